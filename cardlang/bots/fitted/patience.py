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
            face = None if index in shunned else self._card_spent(g, index, sketches[index])
            if not (face and self._is_better_kept(g, index, face)):
                return index
            self._kept.add(g.options[index])

    def _habits(self, g: Position, sketches: Sequence[Sketch], taken: Counter[Hashable]) -> list[float]:
        habits = super()._habits(g, sketches, taken)
        if self._kept and g.kind == MOVE:
            return [NEVER if option in self._kept else habit for option, habit in zip(g.options, habits, strict=True)]
        return habits

    def _card_spent(self, g: Position, index: int, sketch: Sketch) -> Face | None:
        """One from the hand, which does not stay in play, when the player could pass."""
        if g.kind != MOVE or not g.can_pass or g.is_secret or self.is_weary:
            return None
        if not (face := _from_hand(g, sketch)) or self.judge.is_familiar(sketch):
            return None
        line = self._after(g, index)
        self._play_on(line, g, index, _EVEN_CHANCE, is_last=True)
        return face if self._in_play(line, face) <= self._in_play(g, face) else None

    def _in_play(self, g: Position, face: Face) -> int:
        terms = (term for of_a_seat in g.terms(self.judge.gauge) for term in of_a_seat)
        return sum(value is face and zone in g.table.play_zones for zone, value in terms)

    def _is_better_kept(self, g: Position, index: int, face: Face) -> bool:
        kept, taken, option = self._kept, self._taken, g.options[index]
        self._kept = {*kept, option}
        try:
            now = self._gain(g, index)
            self._taken = Counter()
            later: Position | None = g
            for share, worth in _WAITS if now < _LARGE_GAIN else ():
                turn = g.turn + max(2, round(share * self.weights.turns))
                if not (later := later and self._next_chance(later.copy(), option, face, turn, g.step_of_turn)):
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

    def _next_chance(self, g: Position, option: Hashable, face: Face, turn: int, step: Hashable) -> Position | None:
        """Plays on by habit until the option is offered, from that turn on: at the same step if it is, in one round."""
        g.stop_after(turn - g.turn + len(g.table.players) + 1)
        taken, last_turn, first_chance = Counter[Hashable](), g.turn, None
        for _ in range(_LONGEST_WAIT):
            if g.over:
                break
            if g.turn >= turn and g.seat == self.seat and option in g.options:
                if g.step_of_turn == step:
                    return g
                first_chance = first_chance or g.copy()  # by a later step, what would pay for it may be spent
            if g.turn != last_turn:
                taken, last_turn = Counter(), g.turn
            sketches = g.sketches(self.judge.gauge)
            habits = self._habits(g, sketches, taken)
            if g.kind != MOVE and g.seat == self.seat:  # or it might discard the card that it means to keep
                pairs = zip(sketches, habits, strict=True)
                habits = [NEVER if _from_hand(g, sketch) is face else habit for sketch, habit in pairs]
            index = habits.index(max(habits))
            taken[g.options[index]] += 1
            g.choose(index, BUDGET)
        return first_chance


def _from_hand(g: Position, sketch: Sketch) -> Face | None:
    """The first card that an option names, if that is in the player's hand."""
    where, face, _ = sketch[4][0] if sketch[4] else ("", None, ())
    return face if where.removeprefix("own ") in g.table.hands else None
