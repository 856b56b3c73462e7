"""What becomes of a finding: excuses, markers, approvals and levels."""
