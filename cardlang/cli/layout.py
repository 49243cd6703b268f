"""Ways to lay words out on a terminal, as lines that can be counted."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from ..messages import harmless

_NARROWEST = 10
_GAP = 2
_SHORT_LIST = 5  # which is easier to read in one column


def text(words: str, style: str = "") -> Text:
    """Rich reads no markup in a Text. The style does not spread to what is added to it."""
    return Text.assemble((harmless(words), style))


def joined(between: str, *parts: Text) -> Text:
    return Text(between).join(part for part in parts if part)


def height_of(parts: Iterable[RenderableType], console: Console) -> int:
    return sum(len(console.render_lines(part, pad=False)) for part in parts)


@dataclass(frozen=True)
class Indented:
    """A line that is indented, and further where it wraps."""

    line: Text
    columns: int

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for at, piece in enumerate(self.line.wrap(console, max(_NARROWEST, options.max_width - self.columns - 2))):
            piece.rstrip()
            yield Text(" " * (self.columns + 2 * bool(at))) + piece


@dataclass(frozen=True)
class Flow:
    """As many items on a line as fit, after a title. An item is broken only if it is longer than a line."""

    items: Sequence[Text]
    columns: int = 2
    title: Text | None = None

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        line, columns, between = self.title or Text(), self.columns, Text("  ")
        for item in self.items:
            if line and columns + line.cell_len + len(between) + item.cell_len > options.max_width - 2:
                yield Indented(line, columns)
                line, columns = Text(), self.columns + (2 if self.title else 0)
            line, between = line + between + item if line else item, text(" · ", "dim")
        if line:
            yield Indented(line, columns)


def menu(labels: Sequence[str], width: int) -> Iterator[Indented]:
    """Numbered down the columns, of which there are as many as fit."""
    entries = [text(f"{number:>3}. ", "dim") + text(label) for number, label in enumerate(labels, start=1)]
    for is_short, run in groupby(entries, key=lambda entry: entry.cell_len + _GAP <= width // 2):
        yield from _in_columns(list(run), width if is_short else 0)


def _in_columns(entries: Sequence[Text], width: int) -> Iterator[Indented]:
    fewest_rows = len(entries) if len(entries) <= _SHORT_LIST else _SHORT_LIST - 1
    for rows in range(fewest_rows, len(entries) + 1):
        columns = [entries[at : at + rows] for at in range(0, len(entries), rows)]
        widths = [max(entry.cell_len for entry in column) + _GAP for column in columns]
        if sum(widths) <= width or len(columns) == 1:
            break
    for row in range(rows):
        cells = [(column[row], wide) for column, wide in zip(columns, widths, strict=True) if row < len(column)]
        padded = [cell + " " * (wide - cell.cell_len) for cell, wide in cells[:-1]]
        yield Indented(Text().join([*padded, cells[-1][0]]), 0)
