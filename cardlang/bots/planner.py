"""What the bots that look ahead share: where their games come from, how they break ties, and when they stop."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence

from ..runtime import asking, rng
from ..runtime.definitions import Said
from ..runtime.state import State
from ..runtime.view import View
from .lookahead import Lookahead
from .scoring import Scorer

MOST_IDLE_REPEATS = 3  # of one move in one turn
MOST_DECISIONS_A_TURN = 150

Rank = tuple[float, ...]


class Planner(ABC):
    def __init__(self, seed: int) -> None:
        self._random = seed & rng.MASK
        self._scorer = Scorer()
        self._turn = -1
        self._taken: Counter[Said] = Counter()  # this turn

    @abstractmethod
    def rank(self, view: View, g: State, look: Lookahead) -> Sequence[Rank]:
        """How good each option is. `g` is a first sample of the view."""

    def sample(self, view: View) -> State:
        return view.sample(self._draw())._state

    def choose(self, view: View) -> int:
        if view.turn != self._turn:
            self._turn, self._taken = view.turn, Counter()
        g = self.sample(view)
        assert view.decision is not None and g.question is not None
        kind, _, options, _, _ = g.question
        last = len(options) - 1
        if self._taken.total() >= MOST_DECISIONS_A_TURN:
            # Some loop pays for ever. Passing leaves one of moves, and chance leaves any other.
            return last if options[last] is g.offered[1] else self._draw() % len(options)
        ranks = self.rank(view, g, Lookahead(self._scorer, view.seat + 1, view.turn))
        top = max(ranks)
        best = [index for index, rank in enumerate(ranks) if rank == top]
        # A move that gains nothing yet, such as making a resource, may open the way to one that does.
        fresh = [index for index in best if self._taken[options[index]] < MOST_IDLE_REPEATS]
        active = [index for index in fresh if kind != asking.MOVE or index != last]
        index = active[self._draw() % len(active)] if active else best[-1]
        self._taken[options[index]] += 1
        return index

    def _draw(self) -> int:
        self._random, number = rng.draw(self._random)
        return number
