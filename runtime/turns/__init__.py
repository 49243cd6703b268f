"""How a game begins, goes from turn to turn and move to move, and ends."""
