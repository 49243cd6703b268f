"""The language server. Only `server`, `publishing` and `wire` know the protocol."""
