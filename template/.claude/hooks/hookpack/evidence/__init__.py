"""What a session has shown: its test runs, what it wrote, what is gone, and what the person asked for."""
