"""Decks: telling the cards of a list from its other lines, and holding them to the rules of a game."""
