"""What has happened since a person last chose, with a deal and the like folded into a few lines."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from rich.console import RenderableType
from rich.text import Text

from ..services.log_words import said_of_several
from .layout import Flow, Indented, text

_MOST_IN_ROWS = 6  # more than this is run together
_LONGEST_CYCLE = 24  # of lines that come round again
_FEWEST_FOLDED = 3  # times round, unless a line is simply repeated
_NUMBERED = ("Player ", "Turn ", "Round ")  # a number after these is no card, though a card may have its name


class _Line(NamedTuple):
    """Cut at the longest name of a card in it."""

    before: str
    card: str = ""
    after: str = ""


def drawn(lines: Sequence[str], card_names: Collection[str]) -> list[RenderableType]:
    items = list(_folded([_cut(line, card_names) for line in lines]))
    rows: list[RenderableType] = [Flow(items)] if items[_MOST_IN_ROWS:] else [Indented(item, 2) for item in items]
    return [text("What happened", "bold"), *rows] if items else []


def _cut(line: str, card_names: Collection[str]) -> _Line:
    words = [word.span() for word in re.finditer(r"\S+", line)]
    spans = [
        (start, end) for at, (start, _) in enumerate(words) for _, end in words[at:] if line[start:end] in card_names
    ]
    spans = [(start, end) for start, end in spans if not line[:start].endswith(_NUMBERED)]
    start, end = max(spans, key=lambda span: span[1] - span[0], default=(len(line), len(line)))
    return _Line(line[:start], line[start:end], line[end:])


def _folded(lines: Sequence[_Line]) -> Iterator[Text]:
    shapes, at = [(line.before, line.after) for line in lines], 0
    while at < len(lines):
        size, times = _cycle(shapes, at)
        if times == 1 and lines[at + 1 : at + 2] == [lines[at]]:
            times = 2
        for first in range(at, at + size):
            yield _as_one(lines[first : at + size * times : size])
        at += size * times


def _cycle(shapes: Sequence[tuple[str, str]], at: int) -> tuple[int, int]:
    """The shortest run of lines from here that comes round again and again, and how many times."""
    for size in range(1, min(_LONGEST_CYCLE, (len(shapes) - at) // _FEWEST_FOLDED) + 1):
        run, times = shapes[at : at + size], 1
        while shapes[at + size * times : at + size * (times + 1)] == run:
            times += 1
        if times >= _FEWEST_FOLDED:
            return size, times
    return 1, 1


def _as_one(alike: Sequence[_Line]) -> Text:
    first = alike[0]
    if len(set(alike)) > 1:
        cards = ", ".join(line.card for line in alike)
        return text(first.before + cards + (first.after if first.before else said_of_several(first.after)))
    return text("".join(first)) + text(f" ×{len(alike)}" if alike[1:] else "", "dim")
