"""Which decks play, and in which seats. It builds legal decks around given cards, for any game."""
