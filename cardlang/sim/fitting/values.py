"""Fits what each feature of a position is worth: a conditional logit, trained on TD(lambda) returns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...bots.fitted import BENT, Judge, lateness, of_term, stage_of
from ...runtime.for_tools import SCORE, Face
from ..lessons import Lesson, Moment, thawed

Floats = NDArray[np.floating[Any]]
Teams = Sequence[Sequence[int]]

MOST_MOMENTS = 30_000  # counted for each seat
_MOST_FEATURES = 350
_KEPT_A_GAME = 0.02  # the share of a game's result that reaches back to its first moment
_MOMENTS_A_GAME = 12  # those of one game say much the same, so together they count for no more than so many
# The standard deviations of the priors, in log-odds for a usual amount of a feature
_OF_A_NUMBER, _OF_A_BEND, _OF_A_CARDS_NUMBER, _OF_THE_SCORE = 0.25, 0.08, 0.07, 2.0
_SHARES = np.array([[1.0], [0.5], [1.0]])  # of those: for the usual weight, for the turn and for lateness
_ROUNDS = 25


def fit_values(
    lessons: Sequence[Lesson], cards: Mapping[str, Face], judge: Judge, turns: int, roominess: float = 1
) -> dict[str, tuple[float, float, float]]:
    """The last lessons are used, as far as there is room."""
    room, used = MOST_MOMENTS * roominess, []
    for lesson in reversed(lessons):
        if room > 0 and lesson.moments:
            room -= len(lesson.moments) * len(lesson.moments[0].seats)
            used.append(lesson)
    if not used:
        return {}
    moments = [moment for lesson in used for moment in lesson.moments]
    names, by_seat = _features(moments, cards, judge.gauge.heaps)
    scale = _scales(names, by_seat)
    found = _solve(_by_team(by_seat * scale, moments, judge.teams, turns), used).reshape(3, -1) * _SHARES
    return {
        name: (rounded(usual), rounded(in_turn), rounded(at_last))
        for name, (usual, in_turn, at_last), size in zip(names, (found * scale).T, abs(found).max(0), strict=True)
        if size > 0.02
    }


def rounded(weight: float) -> float:
    """To three figures, as the last digits of a sum differ between processors."""
    return float(f"{weight:.3g}") + 0.0


def _features(moments: Sequence[Moment], cards: Mapping[str, Face], heaps: Sequence[str]) -> tuple[list[str], Floats]:
    """The commonest, and their amounts by moment and seat."""
    held = [terms for moment in moments for terms in moment.seats]
    counts = Counter(term for terms in held for term in terms)
    spelt = [list(of_term(thawed(term, cards))) for term in counts]
    common: Counter[str] = Counter()
    for features, count in zip(spelt, counts.values(), strict=True):
        common.update({name: count for name, _ in features})
    # A first card in the graveyard goes with a good start, and a bot that took it for the cause would waste a spell.
    for heap in heaps:
        del common[heap + BENT]
    names = sorted(sorted(common, key=lambda name: (-common[name], name))[:_MOST_FEATURES])
    column = {name: at for at, name in enumerate(names)}
    table = np.zeros((len(counts), len(names)), np.float32)
    for row, features in enumerate(spelt):
        for name, amount in features:
            if name in column:
                table[row, column[name]] += amount
    row_of = {term: row for row, term in enumerate(counts)}.__getitem__
    by_seat = np.stack([table[list(map(row_of, terms))].sum(0) for terms in held])
    return names, by_seat.reshape(len(moments), len(moments[0].seats), len(names))


def _scales(names: Sequence[str], by_seat: Floats) -> Floats:
    """What makes each feature's prior a standard normal. A rare feature goes by the times that it is there."""
    apart = by_seat - by_seat.mean(1, keepdims=True) if by_seat.shape[1] > 1 else by_seat - np.median(by_seat, 0)
    usual = 2 * np.sqrt((apart**2).sum((0, 1)) / np.maximum(1, (abs(apart) > 1e-4).sum((0, 1))))
    size = np.sqrt((by_seat**2).sum((0, 1)) / np.maximum(1, (by_seat != 0).sum((0, 1))))
    priors = list(map(_prior_of, names))
    found: Floats = (np.array(priors) / np.maximum(np.maximum(usual, size / 4), 0.5)).astype(np.float32)
    return found


def _prior_of(name: str) -> float:
    if name == SCORE:
        return _OF_THE_SCORE
    return _OF_A_CARDS_NUMBER if " card: " in name else _OF_A_BEND if name.endswith(BENT) else _OF_A_NUMBER


def _by_team(by_seat: Floats, moments: Sequence[Moment], teams: Teams, turns: int) -> Floats:
    """Each team's features less the mean of the teams', and then the same for the turn and for lateness."""
    late = np.array([lateness(stage_of(moment.turn, turns)) for moment in moments])[:, None]
    in_turn = (np.array([moment.active for moment in moments])[:, None] == np.arange(by_seat.shape[1])) - 0.5
    count, _, width = by_seat.shape
    found = np.zeros((count, max(2, len(teams)), 3, width), np.float32)  # a lone team plays against the game itself
    for part, (factor, [share]) in enumerate(zip((np.ones_like(late), in_turn, late), _SHARES, strict=True)):
        scaled = by_seat * (share * factor).astype(np.float32)[:, :, None]
        for at, team in enumerate(teams):
            found[:, at, part] = scaled[:, team].mean(1)
    found -= found.mean(1, keepdims=True)
    return found.reshape(count, -1, 3 * width)


def _solve(by_team: Floats, lessons: Sequence[Lesson]) -> Floats:
    """Newton's method with Böhning's fixed bound for the Hessian. The returns follow the weights as it goes."""
    count, sides, width = by_team.shape
    lengths = [len(lesson.moments) for lesson in lessons]
    share = np.repeat([min(1.0, _MOMENTS_A_GAME / length) for length in lengths], lengths).astype(np.float32)
    rows = ((by_team[:, :1] * 2**0.5 if sides == 2 else by_team) * np.sqrt(share)[:, None, None]).reshape(-1, width)
    inverse = np.linalg.inv((rows.T @ rows).astype(np.float64) / 2 + np.eye(width))
    flat, weights = by_team.reshape(-1, width), np.zeros(width)
    for done in range(_ROUNDS):
        strengths = (flat @ weights.astype(np.float32)).reshape(count, sides)
        chances = np.exp(strengths - strengths.max(1, keepdims=True))
        chances /= chances.sum(1, keepdims=True)
        errors = (_returns(chances, lessons, is_first=done < 3) - chances) * share[:, None]
        weights += inverse @ (errors.reshape(-1).astype(np.float32) @ flat - weights)
    return weights


def _returns(chances: Floats, lessons: Sequence[Lesson], is_first: bool) -> Floats:
    """For each moment, a blend of the result and of how things looked later on. All games go back in step."""
    lengths = np.array([len(lesson.moments) for lesson in lessons])
    ends = np.cumsum(lengths) - 1
    kept = np.ones(len(lessons)) if is_first else _KEPT_A_GAME ** (1 / lengths)
    later = np.array([lesson.shares or chances[end] for lesson, end in zip(lessons, ends, strict=True)], np.float64)
    targets = np.zeros_like(chances)
    for back in range(lengths.max()):
        games = lengths > back
        at = ends[games] - back
        targets[at] = later[games]
        later[games] = kept[games, None] * later[games] + (1 - kept[games, None]) * chances[at]
    return targets
