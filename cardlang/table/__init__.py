"""A game at a table on a screen. It needs only the runtime and the bots, so it also runs in a browser."""
