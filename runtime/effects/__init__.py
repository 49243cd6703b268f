"""What cards and rules can do to a game."""
