"""A sheet as it was read, whatever its format, and places in it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from ..dsl.diagnostics import Diagnostic
from ..dsl.source import Source, start_of
from ..errors import CardError

MOST_ROWS = 20_000
MOST_CELLS = 500_000
LARGEST_UNPACKED = 64 * 2**20
SPLIT_IT = "copy the cards into a new sheet, or into several"
_MOST_ROWS_NAMED = 6


class Cell(NamedTuple):
    text: str
    fault: str = ""  # why it has no value
    caveat: str = ""  # what the designer should know of how it was read
    attached: str = ""  # a comment or link on it
    merged_from: int = 0  # the row in which it starts, if that is a row above
    number: str = ""  # the one that a workbook stores, where `text` is what it shows
    struck: str = ""  # what is struck through in it, and is no part of `text`
    styled: str = ""  # `text` with <b> and <i> around the parts that are bold or italic, if any are


@dataclass
class Table:
    """Rows and columns count from 1, and only cells that hold something are there."""

    name: str = ""  # of a worksheet
    is_one_of_several: bool = False
    rows: dict[int, dict[int, Cell]] = field(default_factory=dict)
    widths: dict[int, int] = field(default_factory=dict)  # in a text file, how many cells each row has
    hidden: set[int] = field(default_factory=set)

    def place(self, row: int = 0, column: int = 0, header: str = "") -> Place:
        return Place(self.name if self.is_one_of_several else "", row, column, header)


class Place(NamedTuple):
    worksheet: str = ""
    row: int = 0
    column: int = 0
    header: str = ""

    def __str__(self) -> str:
        return self.in_rows([self.row] if self.row else [])

    def in_rows(self, rows: list[int]) -> str:
        more = f" and {len(rows) - _MOST_ROWS_NAMED} more" if len(rows) > _MOST_ROWS_NAMED else ""
        parts = [
            self.worksheet and f'worksheet "{self.worksheet}"',
            f"row{'s' * (len(rows) > 1)} {', '.join(map(str, rows[:_MOST_ROWS_NAMED]))}{more}" if rows else "",
            f"column {letters_of(self.column)}{self.header and f' ({self.header})'}" if self.column else "",
        ]
        return ", ".join(filter(None, parts))


def letters_of(column: int) -> str:
    return letters_of((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""


class Notes:
    """What the designer should know, though it is no mistake. What holds for many rows is said once."""

    def __init__(self) -> None:
        self._rows: dict[tuple[Place, str], list[int]] = {}

    def add(self, message: str, place: Place | None = None) -> None:
        place = place or Place()
        self._rows.setdefault((place._replace(row=0), message), []).extend([place.row] if place.row else [])

    def lines(self) -> list[str]:
        return [
            ": ".join(filter(None, [place.in_rows(sorted(set(rows))), message]))
            for (place, message), rows in self._rows.items()
        ]


def unusable(path: str, message: str, hint: str) -> CardError:
    return CardError([Diagnostic("bad-sheet", message, start_of(Source(path, path, "")), hint)])
