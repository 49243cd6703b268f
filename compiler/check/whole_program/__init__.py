"""Checks that need all of a game and its sets."""
