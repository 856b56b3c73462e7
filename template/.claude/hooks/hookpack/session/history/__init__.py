"""Changes read from git: an agent's turn, or a diff."""
