"""The guard log and tracked events."""
