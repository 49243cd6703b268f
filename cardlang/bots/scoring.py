"""How good a position is for a side: by the rules' score, or else by a guess that knows no game."""

from __future__ import annotations

from ..runtime.errors import Runaway
from ..runtime.state import STEP_BUDGET, State
from .guessing import Guess

WIN = 1e15  # beyond any score


class Scorer:
    def __init__(self) -> None:
        self._guess = Guess()

    def lead(self, g: State, player: int) -> float:
        """The mean score of the player's team, less that of their enemies."""
        if g.winners is not None:
            return 0.0 if not g.winners else WIN if player in g.winners else -WIN
        score = g.book.score or self._guess.score
        allies, enemies = g.table.allies[player], g.table.enemies[player]
        g.steps = STEP_BUDGET
        try:
            ours: int = sum(score(g, ally) for ally in allies)
            theirs: int = sum(score(g, enemy) for enemy in enemies)
        except (Runaway, RecursionError):
            g.deriving = ()
            return 0.0  # as for any other game that will not stop
        return ours / len(allies) - theirs / max(1, len(enemies))
