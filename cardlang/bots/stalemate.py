"""When a game between bots is given up as a draw."""

MOST_DECISIONS = 20_000


def verdict() -> str:
    return f"The game is a draw: the bots made {MOST_DECISIONS} decisions"
