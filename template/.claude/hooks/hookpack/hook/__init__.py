"""The pipeline from a client's event to the reply, and the clients' adapters."""
