"""Adapters: the only code that knows a client's payloads and replies."""
