"""Reads a sheet as a list of cards, with no game to say what its columns mean."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...dsl.diagnostics import did_you_mean
from ...errors import CardError
from ...progress import Progress
from ...runtime.errors import GameError
from ...runtime.names import fold
from ...sheet_cards import Column, Role, Sheet, SheetCard
from ..cell_text import is_a_dash, one_line, plain
from ..formats import read_tables
from ..tables import Cell, Notes, Table, letters_of, unusable
from . import headers, roles

MOST_CARDS = 20_000
_LONGEST_CARD = 20_000  # letters
_MOST_COLUMNS = 200
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum|summe|gesamt|totale|totaal)( cards)?:?", re.IGNORECASE)
_RULING = re.compile(r"[-–—]+|[=_`:*-]{3,}")
_NO_CARDS = re.compile(r"notes?|read ?me|change ?log|to ?do|instructions|legend|settings", re.IGNORECASE)
_UNNAMED_TAB = re.compile(r"(sheet|tabelle|feuille?|hoja|foglio|blad|planilha|лист) ?\d*", re.IGNORECASE)
_TAKE_STYLES: tuple[Role, ...] = ("text", "flavor", "detail")
_SAID: dict[Role, str] = {"stat": "numbers", "detail": "labelled values", "hidden": "left out"}


@dataclass(frozen=True)
class Reading:
    """What the designer says of a sheet."""

    columns: Sequence[tuple[str, str]] = ()  # each a header, and what it holds
    tabs: Sequence[str] = ()
    header_row: int | None = None  # 0 for none
    places: Mapping[str, Role] = field(default_factory=dict)  # from a style file, which `columns` overrule


def read_sheet(path: Path, reading: Reading, progress: Progress) -> Sheet:
    """`progress` is told what each column was taken for, and of whatever is left out."""
    reader = _Reader(path, reading)
    for table in reader.tables():
        progress.step(0, 1)
        reader.read(table)
    reader.corrections.check_all_used()
    for line in reader.choices:
        progress.note(line)
    for line in reader.notes.lines():
        progress.note(f"note: {path}: {line}")
    for line in reader.doubts.lines():
        progress.warn(f"{path}: {line}")
    if not reader.cards:
        raise unusable(
            str(path), "there are no cards in this sheet", "give it a row of headers, and a row for each card"
        )
    return Sheet(path, list(reader.cards.values()), list(reader.columns))


def _quoted(cells: Mapping[int, Cell]) -> str:
    text = one_line(", ".join(filter(None, (cell.text or cell.struck for cell in cells.values()))))
    return f'"{text}"' if len(text) <= 80 else f'"{text[:77]}..."'


class _Reader:
    def __init__(self, path: Path, reading: Reading) -> None:
        self._path, self._reading = path, reading
        self.corrections = roles.Corrections(reading.columns, reading.places)
        self.notes, self.doubts = Notes(), Notes()
        self.choices: list[str] = []
        self.cards: dict[object, SheetCard] = {}
        self.columns: dict[Column, None] = {}
        self._total = 0
        self._has_tabs = False

    def tables(self) -> list[Table]:
        tables = [table for table in read_tables(self._path, headers.fit_as_header, self.notes) if _texts(table)]
        names = [table.name for table in tables]
        for tab in self._reading.tabs:
            if fold(tab) not in map(fold, names):
                hint = did_you_mean(tab, names) or f"there are: {', '.join(filter(None, names)) or 'none'}"
                raise GameError(f'--tab: {self._path} has no tab "{tab}" with anything in it; {hint}')
        self._has_tabs = len(tables) > 1
        if self._reading.tabs:
            return [table for table in tables if fold(table.name) in map(fold, self._reading.tabs)]
        likely = [table for table in tables if not _NO_CARDS.fullmatch(table.name) and headers.find(_texts(table))]
        for table in (table for table in tables if likely and table not in likely):
            self.doubts.add(f'the tab "{table.name}" does not look like cards, and is left out; to use it, give --tab')
        return likely or tables

    def read(self, table: Table) -> None:
        texts = _texts(table)
        start = headers.find(texts) if self._reading.header_row is None else self._reading.header_row
        if start and start not in texts:
            raise GameError(f"--header-row: {table.place(start)} of {self._path} is empty")
        if not start and self._reading.header_row is None:
            message = "no row looks like headers, so every row is a card; if one is, give its number with --header-row"
            self.notes.add(message, table.place())
        rows: list[int] = []
        first = start
        for number, cells in table.rows.items():
            if number < first:
                self.notes.add(f"{_quoted(cells)} is above the headers, and is no card", table.place(number))
            elif number > first and start and headers.starts_a_table(texts.get(number, {}), texts[start]):
                if texts[number] != texts[start]:
                    self._read_part(table, texts[start], rows)
                    start, rows = number, []
            elif number > first and self._is_a_card(table, number):
                rows.append(number)
        self._read_part(table, texts.get(start, {}), rows)

    def _is_a_card(self, table: Table, number: int) -> bool:
        cells = table.rows[number]
        live = [one_line(cell.text) for cell in cells.values() if cell.text.strip() and not cell.merged_from]
        words = [text for text in live if not headers.is_number(text) and not text.startswith("=")]
        if len(words) == 1 < len(live) and _TOTAL.fullmatch(words[0]):
            self.notes.add(f"{_quoted(cells)} is a total, and is no card", table.place(number))
            return False
        if live and all(map(_RULING.fullmatch, live)):
            self.notes.add(f"{_quoted(cells)} is a ruled line, and is no card", table.place(number))
            return False
        if not live and any(cell.struck for cell in cells.values()):
            self.notes.add("this is struck through, and is left out", table.place(number))
        return bool(live)

    def _read_part(self, table: Table, header: Mapping[int, str], rows: list[int]) -> None:
        cells: dict[int, list[str]] = {}
        for number in rows:
            for at, cell in table.rows[number].items():
                if cell.text.strip():
                    cells.setdefault(at, []).append(one_line(cell.text))
        if len(cells) > _MOST_COLUMNS:
            raise self._fault(table, 0, None, f"a card can have {_MOST_COLUMNS} columns at most", "put each in a row")
        named = {at: header.get(at, "") for at in sorted({*header, *cells})}
        given = self.corrections.of(named)
        if not cells:
            return
        columns = roles.assign(named, dict(sorted(cells.items())), given)
        self.columns |= dict.fromkeys(columns)
        for number in rows:
            self._read_row(table, number, columns, has_header=bool(header))
        where = f'{self._path}, tab "{table.name}"' if self._has_tabs else str(self._path)
        self.choices.append(f"{where}: {'; '.join(_choices(columns))}")

    def _read_row(self, table: Table, number: int, columns: list[Column], *, has_header: bool) -> None:
        row = {
            column: table.rows[number][column.position] for column in columns if column.position in table.rows[number]
        }
        if any(column.role == "name" and cell.struck and not cell.text for column, cell in row.items()):
            self.notes.add("this is struck through, and is left out", table.place(number))
            return
        cells: dict[Column, str] = {}
        for column, cell in row.items():
            self._tell_of(table, number, column, cell, has_header=has_header)
            text = plain(column.role in _TAKE_STYLES and cell.styled or cell.text).strip()
            if text and not (is_a_dash(text) and column.role in ("picture", "back", "quantity")):
                cells[column] = text if column.role in (*_TAKE_STYLES, "back") else one_line(text)
        if sum(map(len, cells.values())) > _LONGEST_CARD:
            raise self._fault(table, number, None, f"a card can have {_LONGEST_CARD:,} letters at most", "shorten it")
        counts = {column: cells.pop(column) for column in list(cells) if column.role == "quantity"}
        has_quantities = any(column.role == "quantity" for column in columns)
        is_alone = [column.role != "picture" for column in cells] == [True] and not counts and len(columns) > 2
        if not cells or (is_alone and has_quantities):
            self.doubts.add(
                f"{_quoted(table.rows[number])} stands alone, and is taken for no card", table.place(number)
            )
            return
        if is_alone:
            self.notes.add("this has only one cell; if it is a heading and no card, delete it", table.place(number))
        if has_quantities and not counts:
            self.notes.add("this has no quantity, so there is one copy", table.place(number))
        if number in table.hidden:
            self.notes.add("this is hidden in the sheet, and is a card all the same", table.place(number))
        self._add(table, number, cells, self._copies(table, number, counts))

    def _tell_of(self, table: Table, number: int, column: Column, cell: Cell, *, has_header: bool) -> None:
        place = table.place(number, column.position, column.header)
        if column.role == "hidden":
            return
        if cell.fault:
            self.doubts.add(cell.fault, place)
        if has_header and not column.header and cell.text:
            self.doubts.add("this has no header, and so no label; if a comma has split a cell, put it in quotes", place)
        struck, attached = "what is struck through is left out", "its comment or link is left out"
        for note in filter(None, [cell.caveat, cell.struck and struck, cell.attached and attached]):
            self.notes.add(note, place)

    def _copies(self, table: Table, number: int, counts: Mapping[Column, str]) -> int:
        copies = 0 if counts else 1
        for column, text in counts.items():
            count = roles.quantity_in(text)
            if count is None:
                hint = f'write a whole number; if this column is no quantity, add --column "{column.header}=detail"'
                raise self._fault(table, number, column, f'"{text[:40]}" is not a number of copies', hint)
            copies += count
        self._total += copies
        if self._total > MOST_CARDS:
            message = f"with this row there are more than {MOST_CARDS:,} cards"
            raise self._fault(table, number, next(iter(counts), None), message, "lower the quantities")
        if not copies:
            self.notes.add("its quantity is 0, so it is not printed", table.place(number))
        return copies

    def _add(self, table: Table, number: int, cells: dict[Column, str], copies: int) -> None:
        tab = table.name.strip() if self._has_tabs and not _UNNAMED_TAB.fullmatch(table.name) else ""
        card = SheetCard(str(table.place(number)), tab, cells, 0)
        self.cards.setdefault((tab, *cells.items()), card).copies += copies

    def _fault(self, table: Table, number: int, column: Column | None, message: str, hint: str) -> CardError:
        place = table.place(number, column.position, column.header) if column else table.place(number)
        return unusable(str(self._path), ": ".join(filter(None, [str(place), message])), hint)


def _texts(table: Table) -> dict[int, dict[int, str]]:
    rows = (
        (number, {at: one_line(cell.text) for at, cell in cells.items() if cell.text.strip()})
        for number, cells in table.rows.items()
    )
    return {number: texts for number, texts in rows if texts}


def _choices(columns: list[Column]) -> Iterator[str]:
    by_role: dict[Role, list[str]] = {}
    for column in columns:
        name = f'"{column.header}"' if column.header else f"column {letters_of(column.position)}"
        by_role.setdefault(column.role, []).append(name)
    if "name" not in by_role:
        yield "no name"
    for role, names in sorted(by_role.items(), key=lambda item: item[0] in _SAID):
        yield f"{_SAID.get(role, role)} = {', '.join(names)}"
