"""The results as one HTML page that needs no other file."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from pathlib import Path
from typing import NamedTuple

from ... import html_templates
from ...messages import harmless
from ..results import Estimate, Results
from . import verdict, wording

# Marks a page as ours, and so as one that a later report may replace.
SIGNATURE = '<meta name="generator" content="cardlang sim">'
MOST_GAMES = 20
_MOST_BARS = 40
_ENDS_OF_A_LOG = 500
_TEMPLATE = Path(__file__).with_name("templates") / "report.html.jinja"


class Scale(NamedTuple):
    """The ends of a chart's axis, and the value that means no difference."""

    least: float
    middle: float
    most: float

    def at(self, value: float) -> str:
        value = max(self.least, min(self.most, value))
        return f"{100 * (value - self.least) / (self.most - self.least):.1f}%"


class Bar(NamedTuple):
    label: str
    games: int


def _around_zero(estimates: Iterable[Estimate | None]) -> Scale:
    """The widest intervals run off the ends, so that they do not squeeze the rest."""
    reach = max((min(max(-e.low, e.high), abs(e.value) + 0.2) for e in estimates if e), default=0)
    reach = max(1, ceil(reach * 10)) / 10
    return Scale(-reach, 0, reach)


def _histogram(games_by_turns: Mapping[int, int]) -> list[Bar]:
    if not games_by_turns:
        return []
    shortest, longest = min(games_by_turns), max(games_by_turns)
    width = ceil((longest - shortest + 1) / _MOST_BARS)
    games = [0] * ((longest - shortest) // width + 1)
    for turns, count in games_by_turns.items():
        games[(turns - shortest) // width] += count
    starts = range(shortest, longest + 1, width)
    labels = [str(start) if width == 1 else f"{start}–{start + width - 1}" for start in starts]
    return [Bar(*bar) for bar in zip(labels, games, strict=True)]


def _harmless(value: object) -> object:
    return harmless(value) if type(value) is str else value


def _shortened(log: Sequence[str]) -> Sequence[str]:
    return log if len(log) <= 2 * _ENDS_OF_A_LOG else [*log[:_ENDS_OF_A_LOG], "...", *log[-_ENDS_OF_A_LOG:]]


def render(results: Results, given: Iterable[str], logs: Sequence[Sequence[str]] = ()) -> str:
    """`logs` are those of the first findings' games."""
    comparison = results.comparison
    changes = [*comparison.decks, *comparison.seats, *comparison.cards] if comparison else []
    return html_templates.template(_TEMPLATE, _harmless).render(
        results=results,
        given=set(given),
        logs=[_shortened(log) for log in logs],
        words=wording,
        verdict=verdict,
        cards=sorted(results.cards, key=lambda card: not card.own),
        rates=Scale(0, results.even_share, 1),
        impacts=_around_zero(map(wording.impact_of, results.cards)),
        changes=_around_zero(change.change for change in changes),
        bars=_histogram(results.length.games_by_turns),
    )
