"""What a test file holds (tests, checks, skips, tables), and how a change weakens it."""
