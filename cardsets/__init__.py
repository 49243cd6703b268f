"""The prelude and the shipped games, as .cards text."""
