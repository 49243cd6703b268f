"""The bot that plays each likely option through to the end of the turn, with everyone playing on by habit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from math import log
from typing import NamedTuple

from ...runtime.for_tools import MOVE, PASSING, Position, Sketch, View, rng
from ..planner import MOST_DECISIONS, count_options
from . import guessing
from .basis import routine_of
from .judge import DECIDED, Judge
from .weights import Weights

MOST_CANDIDATES = 5
UNLIKELY = 0.04  # beside the likeliest option
TRUST_IN_HABIT = 0.02  # log-odds of winning, for each of habit
TRUST_FOR_DOUBT = 2.0  # and so many more, for each by which the values are uncertain
MOST_WAYS = 3  # to finish one move
LONGEST_LINE = 40
SHORT_TURNS = 2  # with fewer decisions, as in a trick, a line goes on until the player's own next turn
STEPS_A_TURN = 600  # after which it plays by habit alone, so that a crowded board cannot hold up a game
STEPS_OF_GUESSING = 60
_MOST_IDLE_GUESSES = 8  # in a row
BUDGET = 5000  # of the engine's steps, for one imagined move
_SPREAD = 4  # options from all through the order of habit, for a secret choice
_STALE = 2.0  # what an option loses in habit each time that it is taken again in one turn
_FREE_REPEATS = 1
NEVER = -1e9


class Weighing(NamedTuple):
    """One decision: each option, and what each that was played through came to."""

    sketches: Sequence[Sketch]
    favourite: int
    values: dict[int, float]


class FittedBot:
    """A step is one decision in an imagined game, and a line is one such game from an option to the horizon."""

    def __init__(self, seed: int, weights: Weights) -> None:
        self.weights = weights
        self.steps = 0
        self._random = seed & rng.MASK
        self._turn = -1
        self._taken: Counter[Hashable] = Counter()  # in this turn
        self._last_step = 0
        self._idle_guesses = 0

    def choose(self, view: View, without: Collection[int] = ()) -> int:
        """`without` are options that it takes only if there is no other."""
        count = count_options(view)
        if view.turn != self._turn:
            self._turn, self._taken, self._last_step = view.turn, Counter(), self.steps + STEPS_A_TURN
        g = self.sample(view)
        if self._taken.total() > MOST_DECISIONS:
            # Some loop pays for ever. Passing leaves one of moves, and chance leaves any other.
            return count - 1 if g.can_pass else self.draw() % count
        self.judge, self.seat = Judge.of(self.weights, g.table), view.seat
        self._set_horizon(g)
        index = self._best(g, g.sketches(self.judge.gauge), without if len(without) < count else ())
        self._taken[g.options[index]] += 1
        return index

    def _set_horizon(self, g: Position) -> None:
        if self.weights.pace < SHORT_TURNS and not g.table.shares_turns:
            g.stop_after(len(g.table.players) + 1, self.seat)
        else:
            g.stop_after(1)

    @property
    def is_weary(self) -> bool:
        return self.steps > self._last_step

    def sample(self, view: View) -> Position:
        """The only way in which it gets a game, so that it never sees a hidden card."""
        return Position.of(view.sample(self.draw()))

    def _best(self, g: Position, sketches: Sequence[Sketch], without: Collection[int]) -> int:
        habits = self._habits(g, sketches, self._taken)
        for index in without:
            habits[index] = NEVER
        candidates = [index for index in self.candidates(g, sketches, habits) if index not in without]
        favourite = candidates[0]
        if len(candidates) == 1:
            return favourite
        chance = self.draw() / rng.MASK
        guesses = self._guesses(g, candidates, chance)
        values = dict(zip(candidates, guessing.means(guesses), strict=True))
        trust = TRUST_IN_HABIT + TRUST_FOR_DOUBT * guessing.doubt(guesses)
        best = max(values, key=lambda index: values[index] + trust * habits[index])
        if sketches[best][0] == PASSING and best != favourite:
            # It may be a later move or choice, made by habit, that spoilt each line.
            for index in (index for index in candidates if habits[index] > habits[best]):
                values[index] = max(values[index], self._value(g, index, chance, is_last=True))
            best = max(values, key=lambda index: values[index] + trust * habits[index])
        self.weighed(Weighing(sketches, favourite, values))
        return best

    def _must_guess(self, g: Position) -> bool:
        """In a draft, for one, what the others choose in secret turns out to change nothing."""
        return g.is_secret and self._idle_guesses < _MOST_IDLE_GUESSES

    def _guesses(self, g: Position, candidates: Sequence[int], chance: float) -> list[list[float]]:
        """What each option comes to. In secret, that is for each of several guesses at the others' choices."""
        last_step = self.steps + STEPS_OF_GUESSING
        guesses = [[self._value(g, index, chance) for index in candidates]]
        while self._must_guess(g) and self.steps < last_step:
            chance = guessing.next_guess(chance)
            guesses.append([self._value(g, index, chance) for index in candidates])
            self._idle_guesses = 0 if guessing.differ(*guesses[-2:]) else self._idle_guesses + 1
        return guesses

    def weighed(self, weighing: Weighing) -> None:
        """For a bot that is being fitted."""

    def _habits(self, g: Position, sketches: Sequence[Sketch], taken: Counter[Hashable]) -> list[float]:
        habits = list(map(self.judge.habit, sketches))
        if g.kind == MOVE and not taken.keys().isdisjoint(g.options):
            for index, option in enumerate(g.options):
                if sketches[index][0] != PASSING and taken[option] > _FREE_REPEATS:
                    habits[index] -= _STALE * (taken[option] - _FREE_REPEATS)
        return habits

    def _by_habit(self, g: Position, taken: Counter[Hashable]) -> int:
        habits = self._habits(g, g.sketches(self.judge.gauge), taken)
        return habits.index(max(habits))

    def candidates(self, g: Position, sketches: Sequence[Sketch], habits: Sequence[float]) -> list[int]:
        """The options that are worth playing through, with the one that habit would take first."""
        order = sorted(range(len(habits)), key=lambda index: -habits[index])
        if self.is_weary:
            return order[:1]
        # Habit says little of a card that it has not met, so that is always tried, and so is doing without it.
        new = [index for index in order if not self.judge.is_familiar(sketches[index])]
        if not new and not self._must_guess(g) and routine_of(sketches[order[0]]) in self.weights.routines:
            return order[:1]
        likely = [index for index in order if habits[index] - habits[order[0]] > log(UNLIKELY)][:MOST_CANDIDATES]
        last = [len(order) - 1] if new and g.can_pass else []
        if self._must_guess(g):
            # Habit learns what is most often best, and against a guess that is seldom the best on the whole.
            likely[2:] = [order[at * (len(order) - 1) // _SPREAD] for at in range(1, _SPREAD + 1)]
        return list(dict.fromkeys([*likely, *new[:MOST_CANDIDATES], *last]))

    def _value(self, start: Position, index: int, chance: float, is_last: bool = False) -> float:
        """What comes of an option. If a choice follows that habit cannot be trusted with, a few ways are tried."""
        g = self._after(start, index)
        lines = [g]
        if start.kind == MOVE and not g.over and g.kind != MOVE and g.seat == self.seat:
            sketches = g.sketches(self.judge.gauge)
            if is_last or not self.judge.is_familiar(sketches[0]):
                order = sorted(range(len(sketches)), key=lambda way: -self.judge.habit(sketches[way]))
                # One way for each side that it could be aimed at comes before a second for any.
                sides = {tuple(named[0] for named in sketches[way][4]): way for way in reversed(order)}
                ways = list(dict.fromkeys([*sorted(sides.values(), key=order.index), *order]))
                lines = [self._after(g, way) for way in ways[:MOST_WAYS]]
        best = -DECIDED
        for line in lines:
            steps = self._play_on(line, start, index, chance, is_last)
            odds = self.judge.odds(line, self.seat)
            if abs(odds) == DECIDED:  # the sooner a win, the less can go wrong
                odds -= odds * (steps + 5 * (line.turn - start.turn)) / 2000
            best = max(best, odds)
        return best

    def _after(self, g: Position, index: int) -> Position:
        g = g.copy()
        self.steps += 1
        g.choose(index, BUDGET)
        return g

    def _play_on(self, g: Position, start: Position, first: int, chance: float, is_last: bool) -> int:
        """Returns the steps taken. With `is_last`, the player makes no further move in this phase."""
        gauge, steps, taken, turn = self.judge.gauge, 0, self._taken.copy(), start.turn
        taken[start.options[first]] += 1
        while not g.over and steps < LONGEST_LINE:
            steps += 1
            if g.turn != turn:
                taken, turn = Counter(), g.turn
            if is_last and g.seat == self.seat and g.step_of_turn == start.step_of_turn and g.can_pass:
                index = -1
            else:
                if g.seat != self.seat and g.is_secret:  # they cannot be counted on to do the likeliest thing
                    index, chance = guessing.choice(self._habits(g, g.sketches(gauge), taken), chance)
                else:
                    index = self._by_habit(g, taken)
                taken[g.options[index]] += 1
            g.choose(index, BUDGET)
        self.steps += steps
        return steps

    def draw(self) -> int:
        self._random, number = rng.draw(self._random)
        return number
