"""Records as the lines of a card file, each of which knows its cell.

A cell can never start a declaration: a name or a text is escaped, a type is one of the game's or a word that starts
nothing, other cells of a card are indented line by line, and the rest are comments. Only `definitions` reaches the
margin, and not with a card.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...compiler.check.declarer import FOR_GAMES, FOR_SETS
from ...compiler.ir.declarations import CardType
from ...dsl import limits
from ...dsl.diagnostics import closest, guessed
from ...dsl.formatter import INDENT
from ...dsl.lexer import lex, unquoted
from ...dsl.source import quoted
from ...runtime.names import fold
from .. import cell_values
from ..cell_text import is_a_dash, one_line
from ..columns import Columns, Own
from ..fixme_comments import LONGEST_MARK, MARK
from ..tables import Notes, Place
from .rows import Entry, Record

_LONGEST_LINE = limits.MAX_LINE_LENGTH - 2 * LONGEST_MARK
_NOW_ONE_LINE = "this can only be one line, so its line breaks are now spaces"
_TOO_LONG = "this is too long for a line of a card file"
_DEFINITIONS = ("uses", "list", "type", "noun", "keyword", "counter", "verb", "deck")
_NO_TYPES = (*FOR_SETS, *FOR_GAMES, "cardlang", "set", "game", "rules", "token", "card", "player")
_LONGEST_TYPE = 40


class Fault(NamedTuple):
    message: str
    hint: str | None = None
    word: str = MARK  # what it points at


class Drafted(NamedTuple):
    text: str
    place: Place | None = None
    fault: Fault | None = None  # one that the checker could not see, or could not explain
    checked_as: str | None = None  # a guess at what was meant, so that the rest of its card is checked too
    is_kept: bool = False  # from the file that the import replaces


def comments(text: str, label: str = "", margin: str = "") -> list[Drafted]:
    lines = (f"{label}: {text}" if label else text).split("\n")
    return [Drafted(f"{margin}# {piece}".rstrip()) for line in lines for piece in _pieces(line)]


def _pieces(line: str) -> list[str]:
    """Even a comment has limits: on its length, and on the accents in a row."""
    pieces = _cut(line, _LONGEST_LINE)
    return _cut(line, limits.MAX_ACCENTS) if _is_too_large(pieces) else pieces


def _cut(line: str, size: int) -> list[str]:
    return [line[at : at + size] for at in range(0, len(line) or 1, size)]


def _is_too_large(lines: Sequence[str]) -> bool:
    return any(len(line) > _LONGEST_LINE for line in lines) or bool(limits.too_large("\n".join(lines)))


def _label(entry: Entry) -> str:
    return entry.place.header or str(Place(column=entry.place.column))


def _written_type(record: Record) -> str:
    return one_line(record.text(Own.TYPE)) or record.usual_type


def _harmless_word(written: str) -> str | None:
    """An unknown type that can stand in the file, where lint and the editor will offer the right one."""
    word = " ".join(word for word in written.split() if fold(word).strip("()") != "token")
    is_plain = word.isalpha() and len(word) <= _LONGEST_TYPE and [t.type for t in lex(word, 1).tokens] == ["WORD"]
    return word if is_plain and fold(word) not in _NO_TYPES else None


class Drafter:
    def __init__(self, columns: Columns, notes: Notes) -> None:
        self.columns = columns
        self.notes = notes

    def above(self, record: Record, *, with_text: bool) -> list[Drafted]:
        """The comments over a card, or for a row that is none. `with_text` keeps the cell of rules text."""
        above = [line for entry in record.entries for line in self._attached(entry)]
        if not record.is_card:
            return [*(comments(" | ".join(record.loose)) if record.loose else []), *above]
        above += [line for entry in record.all(Own.NOTES) for line in comments(entry.text)]
        kept = [*record.all(None), *(record.all(Own.TEXT) if with_text else [])]
        kept = [entry for entry in kept if entry is not record.overflow]
        return above + [line for entry in kept for line in comments(entry.text, _label(entry))]

    def card(self, record: Record) -> list[Drafted]:
        heading = self._heading(record)
        body = [*self._body(record, self.kind(record))]
        if any(is_code(line.text) for line in body):
            checked_as = heading.checked_as and f"{heading.checked_as}:"
            return [heading._replace(text=f"{heading.text}:", checked_as=checked_as), *body]
        return [*(line._replace(text=line.text.lstrip()) for line in body if line.text), heading]

    def _attached(self, entry: Entry) -> list[Drafted]:
        kept = {f"on {_label(entry)}": entry.cell.attached, f"struck from {_label(entry)}": entry.cell.struck}
        return [line for label, text in kept.items() if text for line in comments(text, label)]

    def kind(self, record: Record) -> CardType | None:
        """The card's type, or the one that was probably meant."""
        written = _written_type(record)
        if kind := self.columns.card_type(written)[0]:
            return kind
        guess = closest(written[:LONGEST_MARK].casefold().removeprefix("token "), self.columns.types)
        return self.columns.types[guess] if guess else None

    def _heading(self, record: Record) -> Drafted:
        written = _written_type(record)
        kind, is_token = self.columns.card_type(written)
        start = "token " * bool(is_token or cell_values.truth(record.text(Own.TOKEN)))
        name = "" if self._has_no_usable_name(record) else one_line(record.text(Own.NAME))
        if "\n" in record.text(Own.NAME):
            self.notes.add(_NOW_ONE_LINE, record.place_of(Own.NAME))
        if kind:
            return Drafted(f"{start}{kind.name.lower()} {quoted(name)}", record.place_of(Own.NAME))
        names = [known.name for known in self.columns.types.values()]
        guess = meant.name if (meant := self.kind(record)) else None
        message = (
            f'{self.columns.title} has no card type "{written[:LONGEST_MARK]}"' if written else "this card has no type"
        )
        hint: str = guessed(written, guess) if guess else f"there are: {', '.join(names)}"
        if Own.TYPE not in record.places:
            hint = f'add a column "{self.columns.header(Own.TYPE)}"; {hint}'
        checked_as = guess and f"{start}{guess} {quoted(name)}"
        fault = Fault(message, hint, _harmless_word(written) or MARK)
        return Drafted(f"{start}{fault.word} {quoted(name)}", record.place_of(Own.TYPE), fault, checked_as)

    def _has_no_usable_name(self, record: Record) -> bool:
        return _is_too_large([quoted(one_line(record.text(Own.NAME)))])

    def _body(self, record: Record, kind: CardType | None) -> Iterator[Drafted]:
        if record.overflow:
            hint = "a cell that holds a separator goes in quotes; check that the others are in their columns"
            yield from _set_aside(record.overflow, Fault("this row has more cells than the header", hint))
        for entry in record.all(Own.NAME):
            if entry.cell.fault or self._has_no_usable_name(record):
                yield from _set_aside(entry, Fault(entry.cell.fault or "this is too long for a name"))
        for entry in record.all(Own.TYPE):
            if not self.columns.card_type(entry.text)[0] and not _harmless_word(_written_type(record)):
                yield from comments(entry.text, _label(entry), INDENT)
        for entry in record.all(Own.TOKEN):
            if cell_values.truth(entry.text) is None and not is_a_dash(entry.text):
                yield from _set_aside(entry, Fault("this must be yes or no"))
        for key in self.columns.fields:
            for entry in record.all(key):
                yield from self._field(key, entry, kind)
        for entry in record.all(Own.ABILITIES):
            yield from [] if is_a_dash(entry.text) else self._abilities(entry)

    def _field(self, key: str, entry: Entry, kind: CardType | None) -> list[Drafted]:
        own = kind.all_fields.get(key) if kind else None
        spec, start = own or self.columns.fields[key], f"{key}: "
        entry = entry._replace(cell=cell_values.as_meant(entry.cell, spec))
        if entry.cell.fault:
            return _set_aside(entry, Fault(entry.cell.fault), start)
        if cell_values.says_nothing(entry.text, spec, is_for_this_type=bool(own)):
            return []
        try:
            line = start + cell_values.field_value(entry.cell, spec)
        except cell_values.Unclear as unclear:
            return _set_aside(entry, Fault(str(unclear), "write it with digits alone"), start)
        if _is_too_large([line]):
            return _set_aside(entry, Fault(_TOO_LONG), start)
        if "\n" in entry.text and not spec.property.type.many:
            self.notes.add(_NOW_ONE_LINE, entry.place)
        is_tidy = line.removeprefix(start).isalnum() and line.isascii()
        return [Drafted(INDENT + line if is_tidy else cell_values.formatted([line], 1)[0], entry.place)]

    def _abilities(self, entry: Entry) -> list[Drafted]:
        typed = cell_values.aligned(entry.cell.text)
        if entry.cell.fault or _is_too_large(typed):
            return _set_aside(entry, Fault(entry.cell.fault or _TOO_LONG))
        lines = cell_values.under_headings(typed, self.columns.keywords)
        if sum(line != before for line, before in zip(lines, typed, strict=True)) > 1:
            self.notes.add("nothing was indented, so check which lines went under a heading", entry.place)
        return [Drafted(line, entry.place) for line in cell_values.formatted(lines, 1)]

    def definitions(self, entry: Entry, merged_sets: Sequence[str]) -> Iterator[list[Drafted]]:
        """A block for each declaration. The sets in `merged_sets` are now this one, and are not used."""
        lines = cell_values.aligned(entry.cell.text)
        if entry.cell.fault or _is_too_large(lines):
            fault = Fault(entry.cell.fault or _TOO_LONG)
            yield [*comments(entry.text), Drafted(MARK, entry.place, fault)]
            return
        for block in _blocks(lines):
            at, heading = next(((at, line) for at, line in enumerate(block) if is_code(line)), (0, ""))
            tokens = lex(heading, 1).tokens
            first = tokens[0].casefold() if tokens else ""
            if heading and (first not in _DEFINITIONS or first in self.columns.types):
                hint = f"a definition starts with one of: {', '.join(_DEFINITIONS)}"
                yield [*comments("\n".join(block)), Drafted(MARK, entry.place, Fault("this is not a definition", hint))]
                continue
            used = [token for token in tokens if token.type == "TEXT"] if first == "uses" else []
            others = [token for token in used if fold(unquoted(token)) not in map(fold, merged_sets)]
            if others != used:
                block[at] = f"uses {', '.join(others)}" if others else f"# {heading}"
            yield [Drafted(line, entry.place) for line in cell_values.formatted(block, 0)]


def _set_aside(entry: Entry, fault: Fault, start: str = "") -> list[Drafted]:
    return [*comments(entry.text, _label(entry), INDENT), Drafted(f"{INDENT}{start}{MARK}", entry.place, fault)]


def is_code(line: str) -> bool:
    return line.lstrip()[:1] not in ("", "#")


def _blocks(lines: Sequence[str]) -> Iterator[list[str]]:
    """Each line at the margin, with the comments above it and the lines under it."""
    starts = [0]
    for at in [at for at, line in enumerate(lines) if is_code(line) and not line.startswith(" ")][1:]:
        while lines[at - 1][:1] in ("", "#"):
            at -= 1
        starts.append(at)
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        yield "\n".join(lines[start:end]).strip("\n").split("\n")
