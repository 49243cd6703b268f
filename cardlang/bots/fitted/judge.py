"""Weighs positions and options. What each term and sketch comes to is remembered, so that is mostly looking up."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from math import exp, log
from typing import Any

from ...runtime.for_tools import Gauge, Position, Sketch, Table, Term
from .basis import of_sketch, of_term, stamp_of
from .weights import Weights

STAGES = 4  # into which a typical game is cut
LAST_STAGE = 6
DECIDED = 12.0  # the log-odds of a game that is won
_MOST_REMEMBERED = 100_000


class _Memo(dict[Any, float]):
    def __init__(self, work_out: Callable[[Any], float]) -> None:
        self._work_out = work_out

    def __missing__(self, key: Hashable) -> float:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        self[key] = found = self._work_out(key)
        return found


def stage_of(turn: int, typical: int) -> int:
    return min(LAST_STAGE, STAGES * turn // typical)


def lateness(stage: int) -> float:
    """From about -0.4 in the first turn to 0.4 in the last."""
    return (stage + 0.5) / STAGES - 0.5


class Judge:
    def __init__(self, weights: Weights, table: Table) -> None:
        self.weights = weights
        self.gauge = Gauge(table)
        teams = table.mode.teams
        self.teams = [[seat for seat, its in enumerate(teams) if its == team] for team in dict.fromkeys(teams)]
        self.team_of = [next(at for at, team in enumerate(self.teams) if seat in team) for seat in range(len(teams))]
        self._takes_turns = not table.shares_turns
        self._worth = [
            [_Memo(partial(self._worth_of, is_active, stage)) for is_active in (False, True)]
            for stage in range(LAST_STAGE + 1)
        ]
        self.habit = _Memo(self._habit_of).__getitem__

    @staticmethod
    @lru_cache(maxsize=16)
    def of(weights: Weights, table: Table) -> Judge:
        """One serves all the bots of all the games at a table."""
        return Judge(weights, table)

    def _worth_of(self, is_active: bool, stage: int, term: Term) -> float:
        total, late, values = 0.0, lateness(stage), self.weights.values
        for name, amount in of_term(term):
            if name in values:
                usual, in_turn, at_last = values[name]
                total += amount * (usual + (0.5 if is_active else -0.5) * in_turn + late * at_last)
        return total

    def _habit_of(self, sketch: Sketch) -> float:
        habits = self.weights.habits
        return sum(amount * habits.get(name, 0.0) for name, amount in of_sketch(sketch))

    def is_familiar(self, sketch: Sketch) -> bool:
        """Whether the weights were fitted with the cards of an option, as they now are."""
        cards, faces = self.weights.cards, [sketch[2], *(face for _, face, _ in sketch[4])]
        return all(cards.get(face.key) == stamp_of(face) for face in faces if face and face.type)

    def whose_turn(self, g: Position) -> int:
        return g.active if self._takes_turns else -1

    def strengths(self, g: Position) -> list[float]:
        """Of each team. Their differences are log-odds."""
        worth, active = self._worth[stage_of(g.turn, self.weights.turns)], self.whose_turn(g)
        terms, found = g.terms(self.gauge), []
        for team in self.teams:
            total = 0.0
            for seat in team:
                total += sum(map(worth[seat == active].__getitem__, terms[seat]))
            found.append(total / len(team))
        return found

    def odds(self, g: Position, seat: int) -> float:
        """The log-odds that a seat's team wins. A draw is level."""
        if (result := g.result(seat)) is not None:
            return result * DECIDED if result or len(self.teams) < 3 else -log(len(self.teams) - 1)
        return squashed(log_odds(self.strengths(g), self.team_of[seat]))


def log_odds(strengths: Sequence[float], team: int) -> float:
    if len(strengths) < 3:
        return 2 * strengths[team] - sum(strengths)
    others = [strength for at, strength in enumerate(strengths) if at != team]
    best = max(others)
    return strengths[team] - best - log(sum(exp(strength - best) for strength in others))


def squashed(odds: float) -> float:
    """No lead is as good as a win, and yet a greater one is always better."""
    half = DECIDED / 2
    beyond = abs(odds) - half
    return odds if beyond <= 0 else (half + 0.8 * half * beyond / (beyond + half)) * (1 if odds > 0 else -1)
