"""What compiled rules and cards are made of. It is all plain data, and none of it changes during a game."""
