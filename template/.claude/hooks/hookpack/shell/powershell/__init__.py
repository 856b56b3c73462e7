"""PowerShell, followed over the same disk and programs as bash."""
