"""What the bots that look ahead share: where their games come from, how they break ties, and when they stop."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence

from ..runtime.errors import GameError
from ..runtime.for_tools import Position, View, rng
from .lookahead import Lookahead
from .scores import Scorer

# All for one turn. An idle move is one that scores the same as passing.
MOST_IDLE_REPEATS = 2
MOST_IDLE_MOVES = 20
MOST_DECISIONS = 150


def count_options(view: View) -> int:
    if view.decision is None:
        raise GameError(f"seat {view.seat} has no decision to make, so its bot has nothing to choose")
    return len(view.decision.options)


class Planner(ABC):
    def __init__(self, seed: int) -> None:
        self._random = seed & rng.MASK
        self._scorer = Scorer()
        self._turn = -1
        self._decisions = 0
        self._idle_moves: list[Hashable] = []

    @abstractmethod
    def values(self, view: View, g: Position, look: Lookahead) -> Mapping[int, float]:
        """How good each option worth a thought is, by its index. `g` is a first sample of the view."""

    def sample(self, view: View) -> Position:
        """The only way in which a planner gets a game, so that it never sees a hidden card."""
        return Position.of(view.sample(self._draw()))

    def choose(self, view: View) -> int:
        count = count_options(view)
        if view.turn != self._turn:
            self._turn, self._decisions, self._idle_moves = view.turn, 0, []
        self._decisions += 1
        g = self.sample(view)
        options, last = g.options, count - 1
        if self._decisions > MOST_DECISIONS:
            # Some loop pays for ever. Passing leaves one of moves, and chance leaves any other.
            return last if g.can_pass else self._draw() % count
        values = self.values(view, g, Lookahead(self._scorer, g, view.seat))
        top = max(values.values())
        best = sorted(index for index, value in values.items() if value == top)
        if best[-1] != last or not g.can_pass:
            return self._any_of(best)
        # A move that gains nothing yet, such as making a resource, may be the first of several that do.
        fresh = [index for index in best[:-1] if self._idle_moves.count(options[index]) < MOST_IDLE_REPEATS]
        if not fresh or len(self._idle_moves) >= MOST_IDLE_MOVES:
            return last
        index = self._any_of(fresh)
        self._idle_moves.append(options[index])
        return index

    def _any_of(self, indexes: Sequence[int]) -> int:
        return indexes[self._draw() % len(indexes)]

    def _draw(self) -> int:
        self._random, number = rng.draw(self._random)
        return number
