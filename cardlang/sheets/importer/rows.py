"""Finds a table's header, and says of each row whether it is a card and of each cell what it is for."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ...dsl.diagnostics import closest
from ..cell_text import CONTROL, is_a_dash, one_line, plain
from ..columns import IN_THE_RULES, Column, Columns, Own
from ..tables import Cell, Notes, Place, Table

_ROWS_ABOVE_A_HEADER = 200
_LONGEST_QUOTE = 40
_TOTALS = ("total", "subtotal", "grand total", "sum", "average")


class Entry(NamedTuple):
    column: Column | None  # None for one that the game does not have
    place: Place
    cell: Cell

    @property
    def text(self) -> str:
        return self.cell.text.strip()


@dataclass(eq=False)
class Record:
    """A row, or the rows that share one merged name."""

    place: Place
    entries: list[Entry]
    places: Mapping[Column, Place] = field(default_factory=dict)  # of the header's columns
    header: Place = field(default_factory=Place)  # the row of that header
    headers: Collection[str] = ()
    is_card: bool = False
    usual_type: str = ""  # where no column gives it
    overflow: Entry | None = None  # the first cell past the end of the header

    def all(self, column: Column | None) -> list[Entry]:
        return [entry for entry in self.entries if entry.column == column and entry.text]

    def text(self, column: Column) -> str:
        return "\n".join(entry.text for entry in self.all(column))

    @property
    def struck_name(self) -> list[Entry]:
        """A name that is wholly struck through takes its card out of the set."""
        return [] if self.all(Own.NAME) else [e for e in self.entries if e.column is Own.NAME and e.cell.struck]

    @property
    def names_its_set(self) -> bool:
        return self.is_card or bool(self.all(Own.DEFINITIONS) or self.struck_name)

    @property
    def loose(self) -> list[str]:
        """Of a row that is no card, the texts that have no other use."""
        used = (Own.SET, Own.DEFINITIONS) if self.names_its_set else ()
        return [entry.text for entry in self.entries if entry.text and entry.column not in used]

    def place_of(self, column: Column) -> Place:
        return self.places.get(column, self.place)._replace(row=self.place.row)


def records(table: Table, columns: Columns, notes: Notes) -> list[Record] | None:
    """None if there is no header. A later header starts another table."""
    found: list[Record] = []
    header: _Header | None = None
    for number, cells in table.rows.items():
        texts = {at: one_line(cell.text) for at, cell in cells.items() if cell.text.strip()}
        if not (header and header.sees_a_card(texts)) and columns.fit_as_header(texts):
            if header:
                notes.add("this is read as a header, for the rows under it", table.place(number))
            header = _Header(table, number, texts, columns, notes)
            header.take_type_from(found[-1] if found else None)
            attached = [
                header.entry(number, at, cell._replace(text=""))
                for at, cell in cells.items()
                if cell.attached or cell.struck
            ]
            found += [Record(table.place(number), attached)] if attached else []
        elif header:
            record = header.record(number, cells)
            if any(entry.cell.merged_from > header.row for entry in record.all(Own.NAME) or record.struck_name):
                found[-1].entries += [entry for entry in record.entries if not entry.cell.merged_from]
            elif record.entries:
                found.append(record)
        elif len(found) < _ROWS_ABOVE_A_HEADER:
            entries = [Entry(None, table.place(number, at), _plain(cell)) for at, cell in cells.items()]
            found.append(Record(table.place(number), entries))
        else:
            break
    return list(_sorted_out(found, table, notes)) if header else None


def _plain(cell: Cell) -> Cell:
    caveat = "a control character is spelt out, as <U+...>" if CONTROL.search(cell.text) else cell.caveat
    return cell._replace(text=plain(cell.text), attached=plain(cell.attached), struck=plain(cell.struck), caveat=caveat)


def _sorted_out(found: list[Record], table: Table, notes: Notes) -> Iterator[Record]:
    seen: dict[tuple[object, ...], Record] = {}
    for record in found:
        contents = (*((e.column or e.place.header, e.text, e.cell.attached) for e in record.entries), record.usual_type)
        if record.text(Own.SET) == IN_THE_RULES:
            record.is_card = False
            notes.add("the game's rules declare this card, so its row is kept as a comment", record.place)
        elif record.struck_name:
            record.is_card = False
            notes.add("this name is struck through, so its row is kept as a comment", record.place_of(Own.NAME))
        elif not record.is_card:
            if record.loose:
                notes.add(_why_no_card(record), record.place)
        elif seen.setdefault(contents, record) is not record:
            notes.add("this is the same as a row above, and is imported once", record.place)
            continue
        elif record.place.row in table.hidden:
            notes.add("this is hidden in the spreadsheet, and is imported all the same", record.place)
        for entry in record.entries:
            if entry.cell.caveat and record.is_card:
                notes.add(entry.cell.caveat, entry.place)
            if entry.cell.attached:
                notes.add("the comment or link on this cell is kept as a comment", entry.place)
            if entry.cell.struck and not record.struck_name:
                notes.add("what is struck through here is left out, and kept as a comment", entry.place)
        yield record


def _why_no_card(record: Record) -> str:
    text = one_line(record.text(Own.NAME) or record.loose[0])
    shown = f'"{text[:_LONGEST_QUOTE]}{"..." * (len(text) > _LONGEST_QUOTE)}"'
    if record.all(Own.NAME) and Own.TYPE in record.places and len(record.loose) == 1:
        return f"{shown} has only a name, and is kept as a comment; if it is a card, give it a type"
    return f"{shown} is not a card, and is kept as a comment"


class _Header:
    def __init__(self, table: Table, row: int, texts: Mapping[int, str], columns: Columns, notes: Notes) -> None:
        self.table, self.row, self.texts, self.columns, self.notes = table, row, texts, columns, notes
        self.meanings = columns.read(texts)
        for at, column in self.meanings.items():
            if not columns.spelt(texts[at]):
                notes.add(f'this header is read as "{columns.header(column)}"', self._place(0, at))
        text_at = next((at for at, column in self.meanings.items() if column is Own.TEXT), None)
        scripts = [texts[at] for at, column in self.meanings.items() if column is Own.ABILITIES]
        if text_at and all("keyword" in header.casefold() for header in scripts):
            # As comments, they would leave cards that compile and do nothing.
            self.meanings[text_at] = Own.ABILITIES
            notes.add(
                f'as there is no column "{columns.header(Own.ABILITIES)}", this is read as it', self._place(0, text_at)
            )
        self.places = {column: self._place(0, at) for at, column in reversed(self.meanings.items())}
        only_type = next(iter(columns.types)) if len(columns.types) == 1 else ""
        self.usual_type = table.name if columns.card_type(table.name)[0] else only_type
        self._extras: set[int] = set()

    def _place(self, row: int, at: int) -> Place:
        return self.table.place(row, at, self.texts.get(at, ""))

    def sees_a_card(self, texts: Mapping[int, str]) -> bool:
        """Whether a row is surely no header: it has a card type, as a card called "Name" has, or lacks that word."""
        if Own.TYPE in self.places:
            kind, _ = self.columns.card_type(texts.get(self.places[Own.TYPE].column, ""))
            if kind:
                return True
        return not any(self.columns.spelt(text) is Own.NAME for text in texts.values())

    def take_type_from(self, record: Record | None) -> None:
        """Where no column gives the type, a row that holds only a type's name heads the cards of that type."""
        alone = record.entries[0].text if record and len(record.entries) == 1 else ""
        if record and Own.TYPE not in self.places and self.columns.card_type(alone)[0]:
            self.usual_type, record.is_card = alone, False

    def entry(self, row: int, at: int, cell: Cell) -> Entry:
        return Entry(self.meanings.get(at), self._place(row, at), _plain(cell))

    def record(self, row: int, cells: Mapping[int, Cell]) -> Record:
        entries = [self.entry(row, at, cell) for at, cell in cells.items() if not 0 < cell.merged_from <= self.row]
        record = Record(
            self.table.place(row),
            entries,
            self.places,
            self.table.place(self.row),
            self.texts.values(),
            usual_type=self.usual_type,
        )
        filled = {entry.column for entry in entries if entry.text and not is_a_dash(entry.text)}
        has_fields = any(isinstance(column, str) for column in filled)
        is_typed = Own.TYPE in filled or (Own.TYPE not in self.places and self.usual_type)
        is_a_total = Own.TYPE not in filled and record.text(Own.NAME).casefold().rstrip("s:") in _TOTALS
        record.is_card = Own.ABILITIES in filled or bool(
            ((has_fields or is_typed) and not is_a_total)
            if record.all(Own.NAME)
            else (has_fields and Own.TYPE in filled)
        )
        self.take_type_from(record)
        width = self.table.widths.get(self.row)
        record.overflow = next((entry for entry in entries if width and entry.place.column > width), None)
        for entry in record.all(None) if record.is_card and not record.overflow else ():
            if entry.place.column not in self._extras:
                self._extras.add(entry.place.column)
                self.notes.add(self._why_extra(entry.place.header), entry.place._replace(row=0))
        return record

    def _why_extra(self, header: str) -> str:
        kept = "so its cells are kept as comments"
        if not header:
            return f"this column has no header, {kept}"
        if column := self.columns.spelt(header):
            return f'another column is "{self.columns.header(column)}", {kept}'
        lacking = [key for key in self.columns.fields if key not in self.places]
        guess = closest(header, [key for key in lacking if key[0] == header[0].casefold()])
        return f"{self.columns.title} has no such field, {kept}" + (f'; did you mean "{guess}"?' if guess else "")
