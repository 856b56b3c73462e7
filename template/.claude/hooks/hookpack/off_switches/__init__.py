"""Ways to switch the pack or git's hooks off, for protect_hooks."""
