"""Builds legal, playable decks around given cards, for any game."""
