"""One module per track, each with `observe(workspace, event)`, which yields what to record."""
