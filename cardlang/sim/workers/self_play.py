"""Plays one game to fit the bot by."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace

from ...bots.fitted import FittedBot, Judge, Weighing, Weights
from ...runtime.errors import HandlerError
from ...runtime.for_tools import Face, Observer, Position, Sketch, Start, observed
from ..job import Job
from ..lessons import Lesson, Moment, frozen
from .giving_up import Referee

_SLIPS = 0.03  # of decisions are made at random, so that bad positions are met too
_EAGERNESS = 0.6  # a random player who passed as readily as not would end few games
_ONE_DOUBT_IN = 4
_MOMENTS_A_GAME = 200
_MOST_WORK = 20_000


class _Pupil(FittedBot):
    """It notes its decisions, and now and then doubts its habits."""

    def __init__(self, seed: int, weights: Weights, decisions: list[Weighing]) -> None:
        super().__init__(seed, weights)
        self._decisions = decisions

    def weighed(self, weighing: Weighing) -> None:
        self._decisions.append(weighing._replace(sketches=list(map(frozen, weighing.sketches))))

    def candidates(self, g: Position, sketches: Sequence[Sketch], habits: Sequence[float]) -> list[int]:
        usual = super().candidates(g, sketches, habits)
        if self.draw() % _ONE_DOUBT_IN or self.is_weary:
            return usual
        second = sorted(range(len(habits)), key=lambda index: -habits[index])[1]
        return list(dict.fromkeys([*usual, second, self.draw() % len(habits)]))


class _Diary(Observer):
    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._stride = judge.weights.turns // _MOMENTS_A_GAME | 1  # odd, so that it falls on each player's turns
        self.moments: list[Moment] = []

    def wants_position(self, turn: int) -> bool:
        return turn % self._stride == 0

    def position_reached(self, position: Position) -> None:
        seats = position.terms(self._judge.gauge)
        terms = [[frozen(term) if type(term[1]) is Face else term for term in its] for its in seats]
        self.moments.append(Moment(position.turn, self._judge.whose_turn(position), terms))


def teach(job: Job, start: Start, weights: Weights) -> Lesson:
    judge, chance = Judge.of(weights, start.layout.table), random.Random(start.seed).random
    diary, referee = _Diary(judge), Referee(job.limits)
    decisions: list[Weighing] = []
    minds = [_hunch(weights, judge, chance()) if job.teaching == "by hunches" else weights for _ in job.players]
    bots = [_Pupil(start.seed * 16 + seat, mind, decisions) for seat, mind in enumerate(minds)]
    try:
        with observed(start, diary) as game:
            while game.decision and not referee.stops(game) and sum(bot.steps for bot in bots) < _MOST_WORK:
                count, seat = len(game.decision.options), game.decision.player
                if job.teaching == "at random" or chance() < _SLIPS:
                    game.choose(int(chance() * (count - (job.teaching == "at random" and chance() < _EAGERNESS))))
                else:
                    game.choose(bots[seat].choose(game.view(seat)))
    except HandlerError:  # the run itself will report it
        return Lesson([], [], (), 0, 0, _MOST_WORK // 10)
    shares: tuple[float, ...] = ()
    if game.over and not game.endless:
        won = [team[0] in game.winners for team in judge.teams]
        won += [not won[0]] * (len(won) == 1)  # a lone team plays against the game itself
        shares = tuple(has_won / sum(won) if any(won) else 1 / len(won) for has_won in won)
    work = 2 * referee.decisions + _MOST_WORK // 4 * bool(game.endless) + sum(bot.steps for bot in bots)
    return Lesson(diary.moments, decisions, shares, game.turn, referee.decisions, work + 1)


def _hunch(weights: Weights, judge: Judge, chance: float) -> Weights:
    """Where random play ends no game, each player takes one thing to be good or bad, and some of them are right."""
    hunches = [(name, sign) for name in judge.gauge.names for sign in (-1, 1)]
    name, sign = hunches[int(chance * len(hunches))]
    return replace(weights, values={name: (sign / 2, 0, 0)})
