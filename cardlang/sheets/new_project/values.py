"""A sheet's cards as names, types, values and lines of text, before any of it is the language's."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from ...runtime.names import fold
from ...sheet_cards import SUBTYPES, Column, Role, Sheet, SheetCard
from ..card_list.header_words import words_of
from ..card_list.roles import are_sentences
from ..cell_text import is_a_dash, one_line
from ..columns import Own
from ..tables import letters_of

_LONGEST_NAME, _NAME_FROM_TEXT = 190, 40
_ONLY_TO_READ = frozenset(["note", "notes", "comment", "comments", "description", "story", "source", "tip", "hint"])
_BREAK = re.compile(r"<br ?/?>|\\13\\|\\n|\n", re.IGNORECASE)


class Value(NamedTuple):
    header: str
    role: Role
    text: str


@dataclass(eq=False)
class Row:
    name: str
    type: str  # as written, without its subtypes
    is_token: bool
    copies: int
    place: str
    values: list[Value] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)


def rows_of(sheet: Sheet, settled: Collection[str], tell: Callable[[str], None]) -> list[Row]:
    """`settled` are the headers that are surely fields, whatever their cells look like."""
    texts: dict[Column, list[str]] = {}
    for card in sheet.cards:
        for column, text in card.cells.items():
            texts.setdefault(column, []).append(text)
    # Sentences may be rules. Kept as a field, they would let the card pass as working.
    as_text = {
        column
        for column in texts
        if column.role == "detail" and fold(column.header) not in settled
        if _is_abilities(column) or (are_sentences(texts[column]) and _ONLY_TO_READ.isdisjoint(words_of(column.header)))
    }
    for header in sorted({column.header for column in as_text}):
        tell(f'"{header}" is taken for rules text; if it is none, add --column "{header}=detail"')
    split = {column for column in texts if _has_two_stats(column, texts[column])}
    rows, taken = [_row(card, as_text, split) for card in sheet.cards], set()
    for row in rows:
        name, number = row.name, 1
        while fold(row.name) in taken:
            number += 1
            row.name = f"{name} ({number})"
        taken.add(fold(row.name))
        if number > 1:
            tell(f'{row.place}: another card is named "{name}", so this one is "{row.name}"')
    return rows


def _is_abilities(column: Column) -> bool:
    return " ".join(words_of(column.header)) in Own.ABILITIES.value


def _has_two_stats(column: Column, texts: list[str]) -> bool:
    names = [name.strip() for name in column.header.split("/")]
    pairs = all(text.count("/") == 1 or is_a_dash(text) for text in texts)
    return len(names) == 2 and all(names) and pairs and column.role in ("stat", "detail")


def _row(card: SheetCard, as_text: Collection[Column], split: Collection[Column]) -> Row:
    kind, *subtypes = SUBTYPES.split(card.text("type") or card.tab, maxsplit=1)
    words = [word for word in kind.split() if fold(word).strip("()") not in ("token", "tokens")]
    row = Row(_name_of(card), " ".join(words), len(words) < len(kind.split()), card.copies, card.place)
    row.values += [Value("Subtype", "kind", text.strip()) for text in subtypes if text.strip()]
    for column, text in card.cells.items():
        header = column.header or f"Column {letters_of(column.position)}"
        if column.role == "text" or column in as_text:
            lines = _BREAK.split(f"{header}: {text}" if column in as_text and not _is_abilities(column) else text)
            row.lines += [line.rstrip() for line in lines if not is_a_dash(line.strip())]
        elif column in split:
            pairs = zip(header.split("/"), text.split("/"), strict=False)
            row.values += [Value(name.strip(), "stat", part.strip()) for name, part in pairs if part.strip()]
        elif column.role not in ("name", "type", "hidden") or (column.role == "name" and len(text) > _LONGEST_NAME):
            is_repeated = any(fold(value.header) == fold(header) for value in row.values)
            row.values.append(
                Value(f"{header} {letters_of(column.position)}" if is_repeated else header, column.role, text)
            )
    return row


def _name_of(card: SheetCard) -> str:
    if name := card.text("name"):
        return name[:_LONGEST_NAME].strip()
    corner = sorted(card.at("index").items(), key=lambda item: fold(item[0].header) == "suit")
    words = one_line(" of ".join(text for _, text in corner) or card.text("text") or next(iter(card.cells.values())))
    return words if len(words) <= _NAME_FROM_TEXT else words[:_NAME_FROM_TEXT].rsplit(" ", 1)[0]
