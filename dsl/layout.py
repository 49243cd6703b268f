"""How deep each line is indented, whether with spaces, tabs or both."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from . import misplaced_lines
from .diagnostics import Diagnostic
from .fixes import Fix
from .lexer import lex
from .limits import MAX_NESTING
from .misplaced_lines import Shape
from .source import INVISIBLE, SPACES, Source, Span

TAB_WIDTHS = (4, 2, 8)
_WITHOUT_WIDTH = str.maketrans("", "", INVISIBLE + "\f")
_MIXED_HINT = "indent all of its lines with spaces, or all with tabs"
_MISPLACED = "this line does not line up with those around it"
_OUT_OF_LINE = "this line does not line up with any line above it"


class Row(NamedTuple):
    """A line that holds more than a comment."""

    number: int
    text: str
    margin: str


class Placed(NamedTuple):
    row: Row
    depth: int
    mistake: Diagnostic | None = None


def margin_of(text: str) -> str:
    return text[: len(text) - len(text.lstrip(SPACES + INVISIBLE))]


@lru_cache(maxsize=256)
def width_of(margin: str, tab_width: int = TAB_WIDTHS[0]) -> int:
    # An ideographic space is as wide as two.
    return len(margin.translate(_WITHOUT_WIDTH).replace("\u3000", "  ").expandtabs(tab_width))


def declarations(source: Source) -> Iterator[list[Placed]]:
    """Each line that starts at the margin, with those under it."""
    rows: list[Row] = []
    shapes: list[Shape] = []
    for number, text in enumerate(source.lines, start=1):
        margin = margin_of(text)
        if text[len(margin) : len(margin) + 1] not in ("", "#"):
            shapes.append(Shape(width_of(margin), text, not rows or rows[-1].number < number - 1))
            rows.append(Row(number, text, margin))
    starts = [at for at, shape in enumerate(shapes) if not (at and shape.width)]
    strays = {at for at in starts if at and misplaced_lines.is_astray_at_the_margin(*shapes[at - 1 : at + 2])}
    step = cache(lambda: misplaced_lines.usual_step([shape.width for shape in shapes]))
    for start, end in pairwise([*(at for at in starts if at not in strays), len(rows)]):
        yield from _realigned(source, rows[start:end], shapes[start:end], step)


def _realigned(
    source: Source, rows: list[Row], shapes: Sequence[Shape], step: Callable[[], int]
) -> Iterator[list[Placed]]:
    """Reads on as if a misplaced line stood where it should."""
    fault = misplaced_lines.first_fault(shapes) or misplaced_lines.under_a_stray(shapes, step)
    is_plain = fault is not None and not shapes[0].width and not "".join(row.margin for row in rows).strip(" ")
    found = misplaced_lines.misplaced(shapes, fault, step()) if fault and is_plain else None
    mistakes = {}
    if found:
        at, width = found
        hint = f"indent it by {width} spaces" if width else "start it at the margin"
        fix = Fix.of_span(_margin(source, rows[at]), " " * width, safe=False)
        mistakes[rows[at].number] = Diagnostic("indentation", _MISPLACED, _margin(source, rows[at]), hint, fix=fix)
        rows[at] = rows[at]._replace(margin=" " * width)
    starts = [at for at, row in enumerate(rows) if not (at and width_of(row.margin))] if fault else [0]
    for start, end in pairwise([*starts, len(rows)]):
        placed = _place(source, rows[start:end])
        yield [one._replace(mistake=mistakes.get(one.row.number, one.mistake)) for one in placed] if found else placed


def _place(source: Source, rows: Sequence[Row]) -> list[Placed]:
    margins = "".join(row.margin for row in rows).translate(_WITHOUT_WIDTH)
    if "\t" not in margins or not margins.strip("\t"):
        return _measured(source, rows, TAB_WIDTHS[0])
    # An editor may show a tab at any width. The colons usually leave only one reading.
    readings = [_measured(source, rows, tab_width) for tab_width in TAB_WIDTHS]
    kinds = [
        [token.type if token not in ("-", "•") else "DASH" for token in lex(row.text, row.number).tokens]
        for row in rows
    ]
    headings = [line[-1:] == ["COLON"] for line in kinds]
    bullets = [line[:1] == ["DASH"] for line in kinds]
    for may_open in (bullets, ["COLON" in line or "DASH" in line[:1] for line in kinds]):
        sound = [reading for reading in readings if _is_sound(reading, headings, may_open)]
        if sound:
            return _agreed(source, sound)
    return [_blaming_tabs(placed) for placed in _agreed(source, readings)]


def _is_sound(reading: Sequence[Placed], must_open: Sequence[bool], may_open: Sequence[bool]) -> bool:
    depths = [*(placed.depth for placed in reading), 0]
    return not any(placed.mistake for placed in reading) and all(
        must or may if depths[at + 1] > depths[at] else not must
        for at, (must, may) in enumerate(zip(must_open, may_open, strict=True))
    )


def _agreed(source: Source, readings: Sequence[list[Placed]]) -> list[Placed]:
    """The first reading, with a mistake where the others part from it."""
    chosen = readings[0]
    for at, placed in enumerate(chosen):
        if any(other[at].depth != placed.depth for other in readings):
            message = "tabs and spaces are mixed here, so it is not clear what this line is under"
            mistake = Diagnostic("indentation", message, _margin(source, placed.row), _MIXED_HINT)
            return [*chosen[:at], placed._replace(mistake=mistake), *chosen[at + 1 :]]
    return chosen


def _blaming_tabs(placed: Placed) -> Placed:
    if placed.mistake and placed.mistake.code == "indentation":
        return placed._replace(mistake=replace(placed.mistake, help=_MIXED_HINT))
    return placed


def _measured(source: Source, rows: Sequence[Row], tab_width: int) -> list[Placed]:
    indents = [0]
    placed: list[Placed] = []
    for row in rows:
        width, fault = width_of(row.margin, tab_width), None
        while width < indents[-1] and width <= indents[-2]:
            indents.pop()
        if width < indents[-1]:
            hint = f"indent it by {indents[-2]} or {indents[-1]} spaces"
            fault = Diagnostic("indentation", _OUT_OF_LINE, _margin(source, row), hint)
        elif width > indents[-1] and not placed:
            fault = Diagnostic("indentation", "the first line of a file starts at the margin", _margin(source, row))
        elif width > indents[-1] and len(indents) > MAX_NESTING:
            fault = Diagnostic("too-deep", f"lines can be nested {MAX_NESTING} deep at most", _margin(source, row))
        elif width > indents[-1]:
            indents.append(width)
        placed.append(Placed(row, len(indents) - 1, fault))
    return placed


def _margin(source: Source, row: Row) -> Span:
    return Span(source, row.number, 1, len(row.margin) + 1)
