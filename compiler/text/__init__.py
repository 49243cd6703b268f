"""Rules text, made from the checked program so that it cannot drift from what a card does."""
