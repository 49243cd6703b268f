"""Plays a sampled game on to a settled point, where its score means something."""

from __future__ import annotations

from collections.abc import Set
from typing import NamedTuple

from ..runtime import asking
from ..runtime.definitions import Said
from ..runtime.state import State
from .imagining import play_on
from .scoring import WIN, Scorer

MOST_OPTIONS = 60  # that are weighed at one decision
BREADTH = 6  # about how many ways of finishing one move are tried
MOST_STEPS_TO_SETTLE = 60


class Outcome(NamedTuple):
    value: float
    opening: State | None = None


class Lookahead:
    """Values options for one player's side. A step is one decision in an imagined game.

    The settled point is the first decision after the turn, with everyone passing until then. By then a spell has
    resolved and an attack has landed, and every option has been followed equally far, passing included.
    """

    def __init__(self, scorer: Scorer, player: int) -> None:
        self.scorer = scorer
        self.player = player
        self.steps = 0

    def sign(self, g: State) -> int:
        """1 if our side decides, and -1 if an enemy does."""
        return 1 if g.decider in g.table.allies[self.player] else -1

    def step(self, g: State, index: int) -> None:
        assert g.question is not None
        self.steps += 1
        play_on(g, g.question[2][index])

    def outcome(self, g: State, index: int, breadth: int = BREADTH, known: Set[Said] | None = None) -> Outcome:
        """What comes of an option, when its player finishes it as well as they can. `g` is left as it is.

        Given the `known` moves, it also looks out for an opening: a new move later in this phase.
        """
        return self._follow(g, g, index, breadth, known, 0)

    def _follow(self, start: State, g: State, index: int, breadth: int, known: Set[Said] | None, taken: int) -> Outcome:
        opening = None
        g = g.copy()
        self.step(g, index)
        while g.question and g.turn == start.turn and taken < MOST_STEPS_TO_SETTLE:
            kind, _, options, _, _ = g.question
            is_mover = g.decider == start.decider
            taken += 1
            if is_mover and kind == asking.CHOICE and breadth > 1:
                sign, ways = self.sign(g), _spread(len(options), 2 * breadth)
                outcomes = [self._follow(start, g, way, breadth // len(ways), known, taken) for way in ways]
                best = max(outcomes, key=lambda outcome: (sign * outcome.value, outcome.opening is not None))
                return Outcome(best.value, opening or best.opening)
            is_next_move = is_mover and kind == asking.MOVE and g.part == start.part
            if known and is_next_move and not opening and not all(option in known for option in options):
                opening = g.copy()
            declines = kind == asking.MOVE or (kind == asking.CHOICE and not is_mover)
            self.step(g, -1 if declines else 0)
        return Outcome(self.value(g, taken), opening)

    def value(self, g: State, taken: int) -> float:
        lead = self.scorer.lead(g, self.player)
        # The sooner a win, the less can go wrong.
        return lead - taken if lead == WIN else lead + taken if lead == -WIN else lead


def options_of(g: State) -> list[Said]:
    assert g.question is not None
    return g.question[2]


def to_weigh(g: State) -> list[int]:
    """The indexes of the options that there is time for. The last is among them."""
    return _spread(len(options_of(g)), MOST_OPTIONS)


def can_pass(g: State) -> bool:
    """Passing is the last option, but a player who must make a move is not offered it."""
    return options_of(g)[-1] is g.offered[1]


def _spread(count: int, most: int) -> list[int]:
    """All the indexes, or some that run evenly from the first to the last."""
    return list(range(count)) if count <= most else [at * (count - 1) // (most - 1) for at in range(most)]
