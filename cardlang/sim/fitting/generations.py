"""Plays games and fits weights in turn. The same job always gives the same weights."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import ceil
from statistics import median_low

from ...bots.fitted import Judge, Weights, stamp_of
from ...runtime.for_tools import PASSING, SCORE, Face, Table
from ..job import Job
from ..lessons import Lesson
from .habits import fit_habits, routines
from .values import fit_values

SEED = -1  # no run is given this by default, so the games that it reports are not those that the bot learnt from
# For each generation, the work that it may take, and the most games. The first plays at random.
_GENERATIONS = ((16_000, 200), (15_000, 60), (15_000, 60), (20_000, 80), (25_000, 100), (35_000, 140))
_LAST_FROM_RANDOM_PLAY = 3
_USUAL_MOST_EFFORT = 2.5  # with more, the fits take in more of what was played, and more memory
_PILOT_GAMES = 2
_LEAST_FINISHED = 0.25
_FIRST_WEIGHTS = Weights(values={SCORE: (0.05, 0, 0)}, habits={PASSING: -1})

Teacher = Callable[[Job], Mapping[int, Lesson]]


def fit(job: Job, table: Table, effort: float, teach: Teacher, on_step: Callable[[int, int], object]) -> Weights:
    """`effort` scales the games. With less than 1, there are fewer generations too."""
    cards, weights = table.book.cards, _FIRST_WEIGHTS
    job = replace(job, seed=SEED, games=0, teaching="at random")
    plan = _GENERATIONS if effort >= 1 else _GENERATIONS[::2]
    roominess = max(1, effort / _USUAL_MOST_EFFORT)
    generations: list[list[Lesson]] = []
    for at, (work, most) in enumerate(plan):
        on_step(at, len(plan))
        job = replace(job, weights=weights.to_json())
        job, lessons = _play(job, work * effort, ceil(most * effort), teach)
        if at == 0 and _finished(lessons) < _LEAST_FINISHED:
            hunches = replace(job, teaching="by hunches")
            job, lessons = _play(hunches, 4 * work * effort, ceil(most * effort), teach)
        job = replace(job, teaching="by self-play")
        generations.append(lessons)
        recent = [lesson for some in generations[-2:] for lesson in some]
        taught = [lesson for some in generations[at > _LAST_FROM_RANDOM_PLAY :] for lesson in some]
        turns = max(1, median_low([lesson.turns for lesson in lessons] or [1]))
        judge = Judge.of(weights, table)
        weights = Weights(
            values=(fit_values(taught, cards, judge, turns, roominess) if _finished(taught) else {}) or weights.values,
            habits=fit_habits(recent, cards, roominess) or weights.habits,
            routines=routines(recent, cards) if at > 1 else frozenset(),
            cards=_met(job, cards) if at else {},
            turns=turns,
            pace=round(sum(one.length for one in lessons) / max(1, sum(one.turns for one in lessons)), 2),
            games=job.games,
        )
    return weights


def _play(job: Job, work: float, most: int, teach: Teacher) -> tuple[Job, list[Lesson]]:
    """A few games say how many the work allows. Counting that, and not seconds, gives the same games anywhere."""
    lessons: list[Lesson] = []
    count = _PILOT_GAMES
    while count > 0:
        job = replace(job, first=job.games, games=job.games + count)
        taught = [lesson for _, lesson in sorted(teach(job).items())]
        lessons += taught
        done = sum(lesson.work for lesson in lessons)
        fitting = int(len(lessons) * (work - done) / done) if taught else 0
        count = min(fitting, most - len(lessons), 8 * len(lessons))
    return job, lessons


def _finished(lessons: Sequence[Lesson]) -> float:
    return sum(bool(lesson.shares) for lesson in lessons) / max(1, len(lessons))


def _met(job: Job, cards: Mapping[str, Face]) -> dict[str, str]:
    version = job.versions[0]
    listed = {key for deck in (*version.decks, version.shared_deck or {}) for key in deck}
    return {key: stamp_of(face) for key, face in cards.items() if key in listed or face.token}
