"""A line ends with the turn, so it cannot see that a card which is spent now would do far more later. This looks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Sequence

from ...runtime.for_tools import MOVE, Face, Position, Sketch
from .player import BUDGET, NEVER, FittedBot
from .weights import Weights

_WAITS = ((0.25, 0.85), (0.5, 0.7))  # a share of a usual game, and what a gain is worth after so long
# In log-odds. A large gain grows once it is in hand, so it is taken at once.
_LARGE_GAIN, _LEAST_WORTH_WAITING = 1.0, 0.05
_LONGEST_WAIT = 120  # steps
_EVEN_CHANCE = 0.5


class PatientBot(FittedBot):
    """Before it spends a card that the weights have not met, it imagines keeping that for a few turns."""

    def __init__(self, seed: int, weights: Weights) -> None:
        super().__init__(seed, weights)
        self._kept: set[Hashable] = set()  # moves, for the rest of one step of a turn
        self._kept_in: Hashable = None

    def _best(self, g: Position, sketches: Sequence[Sketch], without: Collection[int]) -> int:
        if self._kept_in != (g.turn, g.step_of_turn):
            self._kept_in, self._kept = (g.turn, g.step_of_turn), set()
        while True:
            shunned = {*without, *(index for index, option in enumerate(g.options) if option in self._kept)}
            index = super()._best(g, sketches, shunned if len(shunned) < len(g.options) else without)
            if index in shunned or not (
                self._spends_a_card(g, index, sketches[index]) and self._is_better_kept(g, index)
            ):
                return index
            self._kept.add(g.options[index])

    def _habits(self, g: Position, sketches: Sequence[Sketch], taken: Counter[Hashable]) -> list[float]:
        habits = super()._habits(g, sketches, taken)
        if self._kept and g.kind == MOVE:
            return [NEVER if option in self._kept else habit for option, habit in zip(g.options, habits, strict=True)]
        return habits

    def _spends_a_card(self, g: Position, index: int, sketch: Sketch) -> bool:
        """One from the hand, which does not stay in play, when the player could pass."""
        if g.kind != MOVE or not g.can_pass or g.is_secret or self.is_weary:
            return False
        where, face, _ = sketch[4][0] if sketch[4] else ("", None, ())
        if not face or where.removeprefix("own ") not in g.table.hands or self.judge.is_familiar(sketch):
            return False
        line = self._after(g, index)
        self._play_on(line, g, index, _EVEN_CHANCE, is_last=True)
        return self._in_play(line, face) <= self._in_play(g, face)

    def _in_play(self, g: Position, face: Face) -> int:
        terms = (term for of_a_seat in g.terms(self.judge.gauge) for term in of_a_seat)
        return sum(value is face and zone in g.table.play_zones for zone, value in terms)

    def _is_better_kept(self, g: Position, index: int) -> bool:
        kept, taken, option, later = self._kept, self._taken, g.options[index], g.copy()
        self._kept = {*kept, option}
        try:
            now = self._gain(g, index)
            self._taken = Counter()
            for share, worth in _WAITS if now < _LARGE_GAIN else ():
                if not self._wait(later, option, g.turn + max(2, round(share * self.weights.turns)), g.step_of_turn):
                    break
                if worth * self._gain(later, later.options.index(option)) > now + _LEAST_WORTH_WAITING:
                    return True
            return False
        finally:
            self._kept, self._taken = kept, taken

    def _gain(self, g: Position, index: int) -> float:
        """From a move that is among the kept ones, against a turn without it."""
        self._set_horizon(g := g.copy())
        played, kept = (self._value(g, first, _EVEN_CHANCE) for first in (index, self._by_habit(g, self._taken)))
        return played - kept

    def _wait(self, g: Position, option: Hashable, turn: int, step_of_turn: Hashable) -> bool:
        """Plays on by habit. Whether the option is offered at the same step of that turn, or soon after."""
        g.stop_after(turn - g.turn + len(g.table.players) + 1)
        taken, last_turn = Counter[Hashable](), g.turn
        for _ in range(_LONGEST_WAIT):
            if g.over:
                break
            if g.turn >= turn and (g.seat, g.step_of_turn) == (self.seat, step_of_turn) and option in g.options:
                return True
            if g.turn != last_turn:
                taken, last_turn = Counter(), g.turn
            index = self._by_habit(g, taken)
            taken[g.options[index]] += 1
            g.choose(index, BUDGET)
        return False
