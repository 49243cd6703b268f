"""Plays a sampled game on to a settled point, where its score means something."""

from __future__ import annotations

from collections.abc import Hashable, Set
from typing import NamedTuple

from ..runtime.for_tools import CHOICE, MOVE, Position
from .scores import WIN, Scorer

MOST_OPTIONS = 60  # that are weighed at one decision
BREADTH = 6  # about how many ways of finishing one move are tried
MOST_STEPS_TO_SETTLE = 60


class Outcome(NamedTuple):
    value: float
    opening: Position | None = None


class Lookahead:
    """Values options for one player's side. A step is one decision in an imagined game.

    The settled point is the first decision after the turn, with everyone passing until then. By then a spell has
    resolved and an attack has landed, and every option has been followed equally far, passing included.
    """

    def __init__(self, scorer: Scorer, g: Position, seat: int) -> None:
        self._scorer = scorer
        self._allies, self._enemies = g.sides(seat)
        self.steps = 0

    def sign(self, g: Position) -> int:
        """1 if our side decides, and -1 if an enemy does."""
        return 1 if g.seat in self._allies else -1

    def step(self, g: Position, index: int) -> None:
        self.steps += 1
        g.choose(index)

    def outcome(self, g: Position, index: int, breadth: int = BREADTH, known: Set[Hashable] | None = None) -> Outcome:
        """What comes of an option, when its player finishes it as well as they can. `g` is left as it is.

        Given the `known` moves, it also looks out for an opening: a new move later in this phase.
        """
        if g.kind == CHOICE and g.is_secret:
            breadth = 1  # each way to go on would need every other player's part played again
        return self._follow(g, g, index, breadth, known, 0)

    def _follow(
        self, start: Position, g: Position, index: int, breadth: int, known: Set[Hashable] | None, taken: int
    ) -> Outcome:
        opening = None
        g = g.copy()
        self.step(g, index)
        while not g.over and g.turn == start.turn and taken < MOST_STEPS_TO_SETTLE:
            kind, options = g.kind, g.options
            is_mover = g.seat == start.seat
            taken += 1
            if is_mover and kind == CHOICE and breadth > 1:
                sign, ways = self.sign(g), _spread(len(options), 2 * breadth)
                outcomes = [self._follow(start, g, way, breadth // len(ways), known, taken) for way in ways]
                best = max(outcomes, key=lambda outcome: (sign * outcome.value, outcome.opening is not None))
                return Outcome(best.value, opening or best.opening)
            is_next_move = is_mover and kind == MOVE and g.step_of_turn == start.step_of_turn
            if known and is_next_move and not opening and not all(option in known for option in options):
                opening = g.copy()
            declines = kind == MOVE or (kind == CHOICE and not is_mover)
            self.step(g, -1 if declines else 0)
        return Outcome(self.value(g, taken), opening)

    def value(self, g: Position, taken: int) -> float:
        lead = self._scorer.lead(g, self._allies, self._enemies)
        # The sooner a win, the less can go wrong.
        return lead - taken if lead == WIN else lead + taken if lead == -WIN else lead


def to_weigh(g: Position) -> list[int]:
    """The indexes of the options that there is time for. The last is among them."""
    return _spread(len(g.options), MOST_OPTIONS)


def _spread(count: int, most: int) -> list[int]:
    """All the indexes, or some that run evenly from the first to the last."""
    return list(range(count)) if count <= most else [at * (count - 1) // (most - 1) for at in range(most)]
