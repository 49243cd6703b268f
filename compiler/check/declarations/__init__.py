"""Reads what a file declares: its header, cards, types, verbs, keywords, turns, decks and scenarios."""
