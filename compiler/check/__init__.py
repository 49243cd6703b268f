"""Resolves and types every word of a game and its sets."""
