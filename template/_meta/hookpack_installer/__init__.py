"""The `hookpack` command that the wheel installs. It is never rendered."""
