"""The machine: git, its folders, and where a path lies."""
