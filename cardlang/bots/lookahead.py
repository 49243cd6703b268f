"""Plays a sampled game on to a settled point, where its score means something."""

from __future__ import annotations

from ..runtime import asking, driver
from ..runtime.state import State
from .scoring import WIN, Scorer

BREADTH = 6  # about how many ways of finishing one move are tried
MOST_STEPS_TO_SETTLE = 60


class Lookahead:
    """Values positions for one player. A step is one decision in an imagined game.

    The settled point is the first decision after this turn, with everyone passing until then. By then a spell has
    resolved and an attack has landed, and every option has been followed equally far, passing included.
    """

    def __init__(self, scorer: Scorer, player: int, turn: int) -> None:
        self.scorer = scorer
        self.player = player
        self.turn = turn
        self.steps = 0

    def is_settled(self, g: State) -> bool:
        return g.question is None or g.turn > self.turn

    def sign(self, g: State) -> int:
        """1 if our side decides, and -1 if an enemy does."""
        return 1 if g.decider in g.table.allies[self.player] else -1

    def step(self, g: State, index: int) -> None:
        assert g.question is not None
        self.steps += 1
        driver.answer(g, g.question[2][index])

    def value_of(self, g: State, index: int, breadth: int = BREADTH, taken: int = 0) -> float:
        """The value of an option, when its player finishes it as well as they can. `g` is left as it is."""
        mover, sign = g.decider, self.sign(g)
        g = g.copy()
        self.step(g, index)
        while g.question and not self.is_settled(g) and taken < MOST_STEPS_TO_SETTLE:
            kind, _, options, _, _ = g.question
            taken += 1
            if g.decider == mover and kind in (asking.CHOICE, asking.PAYMENT) and breadth > 1:
                ways = _spread(len(options), 2 * breadth)
                return sign * max(sign * self.value_of(g, way, breadth // len(ways), taken) for way in ways)
            declines = kind == asking.MOVE or (kind == asking.CHOICE and g.decider != mover)
            self.step(g, -1 if declines else 0)
        return self.value(g, taken)

    def value(self, g: State, taken: int) -> float:
        lead = self.scorer.lead(g, self.player)
        # The sooner a win, the less can go wrong.
        return lead - taken if lead == WIN else lead + taken if lead == -WIN else lead


def _spread(count: int, most: int) -> list[int]:
    """All the indexes, or some that run evenly from the first to the last."""
    return list(range(count)) if count <= most else [at * (count - 1) // (most - 1) for at in range(most)]
