"""Source, tests and settings, parsed and compared."""
