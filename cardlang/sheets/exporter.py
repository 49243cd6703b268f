"""Cards as a sheet: a header, and then a row for each card and for nothing else, as layout tools want."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from ..compiler import english, ir
from ..compiler.check.declarations.rules_texts import stamp_of
from ..compiler.ir import types
from ..compiler.ir.declarations import Card, CardSet, Deck
from ..compiler.ir.scenarios import Scenario
from ..compiler.phrases.line_shapes import field_name
from ..compiler.text.prose import Prose
from ..dsl.lexer import lex, unquoted
from ..dsl.nodes import Line
from ..dsl.source import Span, quoted
from ..extras import needing
from ..messages import counted
from ..project import Build
from ..runtime.names import fold
from .cell_text import guarded, is_a_dash, looks_empty, plain
from .columns import IN_THE_RULES, Column, Columns, Own, is_prose
from .fixme_comments import MARK, unmarked
from .written_source import Excerpt, Written, excerpts

Row = dict[Column, str | int]
_DEFINITIONS_IN_A_CELL = 30_000  # characters: somewhat fewer than Excel allows


def sheet_bytes(build: Build, cards: Sequence[Card], kind: Literal["csv", "xlsx"], say: Callable[[str], None]) -> bytes:
    """`say` is told of whatever the sheet cannot carry."""
    sheet = _Sheet(build, cards)
    data = table_bytes(sheet.table(), kind)
    for omission in sheet.omissions:
        say(omission)
    return data


def table_bytes(table: Sequence[Sequence[str | int]], kind: Literal["csv", "xlsx"]) -> bytes:
    return _csv(table) if kind == "csv" else _xlsx(table)


def _csv(table: Sequence[Sequence[str | int]]) -> bytes:
    stream = io.StringIO()
    # Quotes keep a text whole where semicolons separate too. Squib would read a byte-order mark into the first header.
    writer = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([guarded(value) if isinstance(value, str) else value for value in row] for row in table)
    return stream.getvalue().encode()


def _xlsx(table: Sequence[Sequence[str | int]]) -> bytes:
    with needing("sheets"):
        from .formats.xlsx_writer import workbook_bytes

    return workbook_bytes(table)


class _Sheet:
    def __init__(self, build: Build, cards: Sequence[Card]) -> None:
        self.program = build.program
        self.cards = cards = [card for card in cards if not card.is_implied]  # a sentence in another row makes those
        self.columns = Columns(self.program.game)
        self.omissions: list[str] = []
        self.set_of = {card: card_set for card_set in self.program.sets for card in card_set.declared.cards}
        self.sets = list(dict.fromkeys(self.set_of[card] for card in cards if card in self.set_of))
        self.absent = {card for card_set in self.sets for card in card_set.declared.cards} - set(cards)
        self.firsts = {card.span: card for card in reversed(cards)}  # of each family, which has its comments once
        self.files = {source: excerpts(source) for source in self.program.sources}
        self.excerpts = {
            (source, excerpt.heading.number): excerpt for source, (found, _) in self.files.items() for excerpt in found
        }

    def table(self) -> list[list[str | int]]:
        stamps = self._stamps()
        rows = [self._row(card, stamps.get(card)) for card in self.cards]
        for card_set in self.sets:
            its_rows = [row for card, row in zip(self.cards, rows, strict=True) if self.set_of.get(card) is card_set]
            _share_out(list(self._definitions(card_set)), its_rows)
        self._tell_of_absent_cards()
        if families := [quoted(name) for name in dict.fromkeys(card.family for card in self.cards) if name]:
            self.omissions.append(
                f"Each card of {english.listed(families)} has its own row, and would be imported as a card of its own."
            )
        order: list[Column] = [Own.NAME, Own.TYPE, *self.columns.fields]
        order += [Own.TEXT, Own.ABILITIES, Own.NOTES, Own.SET, Own.DEFINITIONS]
        self.omissions += [
            f'In the row of "{row[Own.NAME]}", a control character under "{self.columns.header(column)}" '
            "will not come back as it is."
            for row in rows
            for column, value in row.items()
            if plain(str(value)) != str(value) and column is not Own.TEXT
        ]
        return [[*map(self.columns.header, order)], *([row.get(column, "") for column in order] for row in rows)]

    def _excerpt(self, span: Span) -> Excerpt:
        return self.excerpts[span.source, span.line]

    def _row(self, card: Card, stamp: str | None) -> Row:
        excerpt, cells = self._excerpt(card.span), self._field_cells(card)
        in_cells = {line.span.line for line, _ in cells.values()}
        noted = [*excerpt.above, excerpt.heading, *(line for line in excerpt.body if line.number in in_cells)]
        others = [_restamped(line, card, stamp) for line in excerpt.body if line.number not in in_cells]
        abilities = [line.indented(less=1) for line in others]
        if card.lines and card.lines[0].span.line == card.span.line and card.span.line not in in_cells:
            heading = unmarked(card.span.source.lines[card.span.line - 1])
            first = excerpt.heading._replace(text=heading[card.lines[0].span.column - 1 :].rstrip())
            # What is indented belongs to a heading that follows the card's colon, if there is one.
            is_under = _ends_in_a_colon(card.lines[0])
            abilities = [_restamped(first, card, stamp).text, *(line.indented(int(not is_under)) for line in others)]
            noted.remove(excerpt.heading)
        notes = "\n".join(line.comment for line in noted if line.comment is not None).strip()
        return {
            Own.NAME: card.short_name,
            Own.TYPE: f"Token {card.type.name}" if card.is_token else card.type.name,
            **{key: value for key, (_, value) in cells.items()},
            Own.TEXT: "\n".join(Prose().card(card)),
            Own.ABILITIES: "\n".join(abilities),
            Own.NOTES: notes if self.firsts[card.span] is card else "",
            Own.SET: self.set_of[card].name if card in self.set_of else IN_THE_RULES,
        }

    def _field_cells(self, card: Card) -> dict[str, tuple[Line, str | int]]:
        """A value that a cell would not give back exactly, such as an empty text, stays among the abilities."""
        cells: dict[str, tuple[Line, str | int]] = {}
        for line in card.lines:
            key = field_name(line)
            if key not in card.fields or not line.inline:
                continue
            value, spec = card.fields[key], card.type.all_fields[key]
            if card.family and line.inline.first_key == "each" and isinstance(value, int | str):
                cells[key] = line, value
                continue
            if spec.property.type == types.TRUTH:
                cell = "yes" if value else "no"
            elif isinstance(value, str | tuple):
                cell = value if isinstance(value, str) else ", ".join(value)
            else:
                written = line.inline.span.text
                cells[key] = line, int(value) if isinstance(value, int) and written == str(value) else written
                continue
            if not looks_empty(cell) and cell == cell.strip() and (is_prose(spec) or not is_a_dash(cell)):
                cells[key] = line, cell
        return cells

    def _stamps(self) -> dict[Card, str]:
        """A stamp depends on the order of a card's lines, so one that is up to date is taken again in the sheet's."""
        game = self.program.game
        fresh = [card for card in self.cards if card.override and card.override.stamp == stamp_of(card, game)]
        with self._in_column_order():
            return {card: stamp_of(card, game) for card in fresh}

    @contextmanager
    def _in_column_order(self) -> Iterator[None]:
        as_written = {card: card.lines for card in self.cards if card in self.set_of}
        try:
            for card, lines in as_written.items():
                cells = self._field_cells(card)
                fields = [cells[key][0] for key in self.columns.fields if key in cells]
                card.lines = (*fields, *(line for line in lines if line not in fields))
            yield
        finally:
            for card, lines in as_written.items():
                card.lines = lines

    def _definitions(self, card_set: CardSet) -> Iterator[str]:
        partial = [deck for deck in card_set.decks if any(card in self.absent for card, _, _ in deck.entries)]
        others: list[Card | Scenario | Deck] = [*card_set.declared.cards, *card_set.scenarios, *partial]
        passed_over = {(other.span.source, other.span.line) for other in others}
        comments = marks = 0
        for source, (found, after) in self.files.items():
            header = next(excerpt for excerpt in found if excerpt.first_word != "cardlang")
            if not _is_of(header, card_set):
                continue
            top, rest = found[: found.index(header) + 1], found[found.index(header) + 1 :]
            outside = [*after, *(line for part in top for line in (*part.above, part.heading, *part.body))]
            comments += sum(line.comment is not None for line in outside)
            marks += sum(unmarked(line) != line for line in source.lines)
            staying = (part for part in rest if (source, part.heading.number) not in passed_over)
            yield from (self._without_families(part).text for part in staying)
        lost = [counted(len(card_set.scenarios), "scenario")] if card_set.scenarios else []
        lost += [f"{counted(len(partial), 'deck')} with cards that are not in it"] if partial else []
        lost += [f"{counted(comments, 'line')} of comments at the top or end of a file"] if comments else []
        lost += [f"{counted(marks, f'{MARK} comment')} from an import"] if marks else []
        if lost:
            self.omissions.append(f'Of "{card_set.name}", the sheet leaves out {english.listed(lost)}.')

    def _without_families(self, part: Excerpt) -> Excerpt:
        """A deck that names a family would name nothing once its cards are apart, so it lists them."""
        decks = (deck for card_set in self.sets for deck in card_set.decks)
        deck = next((deck for deck in decks if self._excerpt(deck.span) is part), None)
        body = []
        for line in part.body:
            entries = [entry for entry in (deck.entries if deck else ()) if entry[2].line == line.number]
            if any(card.family and fold(card.family) in fold(line.text) for card, _, _ in entries):
                body += [line._replace(text=f"# {line.comment}")] if line.comment else []
                body += [line._replace(text=f"{count} {quoted(card.name)}") for card, count, _ in entries]
            else:
                body.append(line)
        return part._replace(body=body)

    def _tell_of_absent_cards(self) -> None:
        nodes: list[ir.Node] = [card.bundle for card in self.cards if card.bundle]
        for declared in (card_set.declared for card_set in self.sets):
            nodes += [keyword.bundle for keyword in (*declared.keywords, *declared.counters)]
            nodes += [statement for verb in declared.verbs for statement in verb.body]
            nodes += [noun.definition for noun in declared.nouns if noun.definition]
        named = [node.card for node in ir.walk(*nodes) if isinstance(node, ir.CardName) and node.card in self.absent]
        if named:
            names = english.listed(list(dict.fromkeys(quoted(card.name) for card in named)))
            self.omissions.append(f"The sheet names {names} without holding them, so it will not import by itself.")


def _is_of(header: Excerpt, card_set: CardSet) -> bool:
    return header.first_word == "set" and fold(unquoted(lex(header.heading.text, 1).tokens[1])) == fold(card_set.name)


def _ends_in_a_colon(line: Line) -> bool:
    return _ends_in_a_colon(line.inline) if line.inline else line.colon


def _restamped(line: Written, card: Card, stamp: str | None) -> Written:
    if stamp and card.override and card.override.stamp and line.number == card.override.span.line:
        return line._replace(text=line.text.replace(card.override.stamp, stamp, 1))
    return line


def _share_out(definitions: Sequence[str], rows: Sequence[Row]) -> None:
    """They go in the set's first row, and in the next when that is full. Each stays whole, so rows can be sorted."""
    at = 0
    for definition in definitions:
        held = str(rows[at].get(Own.DEFINITIONS, ""))
        if held and len(held) + len(definition) > _DEFINITIONS_IN_A_CELL and at + 1 < len(rows):
            at, held = at + 1, ""
        rows[at][Own.DEFINITIONS] = f"{held}\n\n{definition}" if held else definition
