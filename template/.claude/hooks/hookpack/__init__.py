"""Guards and local telemetry for coding agents. Rendered by Copier: change it with `copier update`."""
