"""What a session has shown: its baselines, its test runs, and what the person asked for."""
