"""The stored format of a game."""
