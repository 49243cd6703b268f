"""Changes that are made with a click, as changes to the lines of a file. Comments and all other lines stay."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from ... import files
from ...compiler.check.report import last_line
from ...compiler.ir.declarations import Card, Deck
from ...compiler.phrases.line_shapes import field_name
from ...dsl import lexer
from ...dsl.layout import margin_of
from ...dsl.source import Span, quoted
from ...errors import CardError
from ...export.card_content import fields_of
from ...export.picture_files import SUFFIXES
from ...files import portable_names, writer
from ...project import Build, check_sources
from ...runtime.errors import GameError
from ...runtime.names import fold, unknown
from ..workspace import excerpts
from .folder import Folder
from .overview import Overview

INDENT = "  "
Place = tuple[str, int]  # a file's name, and a line


class Editing:
    def __init__(self, folder: Folder, overview: Overview) -> None:
        self._folder, self._overview = folder, overview
        self._build: Build = overview.playable()

    def _change(self, span: Span, change: Callable[[list[str]], None], *, check_line: int | None = None) -> str:
        """With `check_line`, the change is refused if it leaves an error in the declaration there."""
        if not (name := self._folder.name_of(span.source.path)):
            raise GameError(f"this comes with {self._build.program.game.title}, so it cannot be changed")
        rows = self._folder.read(name).text.split("\n")
        change(rows)
        if check_line:
            project, document = self._folder.as_typed(name, "\n".join(rows))
            sources = excerpts.own_sources(project, document, document.block_at(check_line))
            if errors := [d for d in check_sources(sources, with_warnings=False).diagnostics if d.severity == "error"]:
                raise CardError(errors[:1])
        self._folder.write(name, "\n".join(rows), self._overview.versions[name])
        return name

    def _card(self, name: str) -> Card:
        cards = {card.name: card for declared in self._build.program.declarations for card in declared.cards}
        if name not in cards:
            raise unknown("card", name, cards)
        return cards[name]

    def set_field(self, card_name: str, key: str, typed: str) -> None:
        card, value = self._card(card_name), " ".join(typed.split())
        if card.family or card.is_implied or key not in card.type.all_fields:
            raise GameError(f'no line holds this for "{card.name}" alone: change it under Write')
        is_text = card.type.all_fields[key].property.type.kind == "text"
        if "#" in value and not is_text:
            raise GameError('a value cannot hold "#"')
        value = quoted(value) if value and is_text else value
        fields = [line for line in card.lines if field_name(line) in card.type.all_fields]
        line = next((line for line in fields if field_name(line) == key), None)
        if any(one.span.line == card.span.line for one in card.lines):
            raise GameError(f'"{card.name}" is written on one line: change it under Write')

        def change(rows: list[str]) -> None:
            if line:
                row = rows[line.span.line - 1]
                kept = [_with_code(row, f"{row.partition(':')[0].strip()}: {value}" if value else "")]
                rows[line.span.line - 1 : last_line(line)] = filter(str.strip, kept)
            elif value:
                margin = margin_of(rows[card.lines[0].span.line - 1]) if card.lines else INDENT
                heading = rows[card.span.line - 1]
                rows[card.span.line - 1] = _with_code(heading, _code_of(heading).removesuffix(":") + ":")
                rows.insert(last_line(fields[-1]) if fields else card.span.line, f"{margin}{key}: {value}")

        self._change(card.span, change, check_line=card.span.line)

    def _deck(self, name: str) -> Deck:
        decks = {deck.name: deck for card_set in self._build.program.sets for deck in card_set.decks}
        if name not in decks:
            raise unknown("deck", name, decks)
        return decks[name]

    def change_deck(self, deck_name: str, more: Mapping[str, int]) -> None:
        """A line that lists several cards becomes a line for each, if one of those changes."""
        deck, changed = self._deck(deck_name), set()
        lines: dict[int, Counter[Card]] = {}
        for card, count, span in deck.entries:
            lines.setdefault(span.line, Counter())[card] += count
        added: Counter[Card] = Counter()
        for card, count in ((self._card(name), count) for name, count in more.items()):
            for at in [at for at in reversed(lines) if card in lines[at]]:
                step = max(count, -lines[at][card])
                lines[at][card] += step
                count -= step
                changed.update([at] * bool(step))
            added[card] = count
        if not any(+counts for counts in (*lines.values(), added)):
            raise GameError("a deck needs a card: to remove the deck, delete it under Write")

        def change(rows: list[str]) -> None:
            for at in reversed(lines):
                row, is_the_heading = rows[at - 1], at == deck.span.line
                margin = INDENT if is_the_heading else margin_of(row)
                entries = [_entry(*pair) for pair in (+lines[at]).items()]
                if is_the_heading:
                    row = _with_code(row, f"{deck.span.text}:")
                elif at in changed:
                    row = _with_code(row, entries.pop(0) if entries else "")
                else:
                    entries = []
                entries += [_entry(*pair) for pair in (+added).items() if at == max(lines)]
                rows[at - 1 : at] = filter(str.strip, [row, *(margin + entry for entry in entries)])

        self._change(deck.span, change)

    def _own_set(self, holding: Sequence[Span]) -> Span:
        """In the file of the last of these that is the designer's, or else in any set of theirs."""
        sets = [card_set.span for card_set in self._build.program.sets]
        own = [span for span in (*sets, *holding) if span.source in self._build.given]
        of_sets = [span for span in own if self._folder.as_typed(*self._name_and_text(span))[1].header.kind == "set"]
        if not of_sets:
            raise GameError(f'there is no set here yet: add a {files.SUFFIX} file that starts with set "Name" for ...')
        return of_sets[-1]

    def _name_and_text(self, span: Span) -> tuple[str, str]:
        return self._folder.name_of(span.source.path), span.source.text

    def _append(self, beside: Sequence[Span], lines: Sequence[str]) -> Place:
        start = 0

        def change(rows: list[str]) -> None:
            nonlocal start
            while rows and not rows[-1].strip():
                rows.pop()
            start = len(rows) + 2
            rows += ["", *lines, ""]

        return self._change(self._own_set(beside), change), start

    def copy_deck(self, name: str | None, new_name: str) -> str:
        """With no deck to copy, it has one of each of the designer's cards."""
        decks = [deck for card_set in self._build.program.sets for deck in card_set.decks]
        own = [(card, 1, card.span) for card in self._build.given_cards if not card.is_token]
        deck = self._deck(name) if name else Deck("", self._own_set([]), own, ())
        new_name = free_name(new_name, [one.name for one in decks])
        modes = f" for {', '.join(deck.modes)}" if deck.modes else ""
        heading = f"{'shared ' * deck.is_shared}deck {quoted(new_name)}{modes}:"
        entries = (INDENT + _entry(card, count) for card, count, _ in deck.entries)
        self._append([one.span for one in decks], [heading, *entries])
        return new_name

    def add_card(self, name: str, type_name: str) -> Place:
        """It starts with the fields of another card of its type."""
        cards = [card for declared in self._build.program.declarations for card in declared.cards]
        model = next((card for card in cards if card.type.name == type_name and not card.is_token), None)
        if model is None:
            raise unknown("card type", type_name, [card.type.name for card in cards])
        needed = [one for one in fields_of(model) if not one.spec.optional and one.spec.default is None]
        values = [
            (one.key, quoted(one.words) if one.is_prose else "yes" if one.value is True else one.words)
            for one in needed
        ]
        written = {field_name(line): line.inline.span.text for line in model.lines if line.inline and not model.family}
        described = [
            (key, written[key]) for key, spec in model.type.all_fields.items() if spec.describes and key in written
        ]
        lines = [f"{INDENT}{key}: {written.get(key, value)}" for key, value in (*values, *described)]
        heading = f"{model.type.key} {quoted(free_name(name, [card.name for card in cards]))}{':' * bool(lines)}"
        return self._append([card.span for card in cards], [heading, *lines])

    def add_picture(self, card_name: str, file_name: str, data: bytes) -> str:
        """A picture that the card had is kept, under another ending."""
        card, ending = self._card(card_name), Path(file_name).suffix.lower()
        if ending not in SUFFIXES:
            raise GameError(f"{file_name} is not a picture: its name must end in {', '.join(SUFFIXES)}")
        if not (home := self._folder.name_of(card.span.source.path)):
            raise GameError(f"this comes with {self._build.program.game.title}, so it cannot be changed")
        stem = (Path(home).parent / "art" / portable_names.stem_for(card.name, "-", "card")).as_posix()
        earlier = [path for one in SUFFIXES if (path := self._folder.place(stem + one)).exists()]
        for path in earlier:
            self._folder.add(f"{self._folder.name_of(path)}.bak", files.read_bytes(path))
        writer.write([*((path, None) for path in earlier), (self._folder.place(stem + ending), data)])
        return stem + ending

    def add_scenario(self, lines: Callable[[str], Sequence[str]], name: str) -> Place:
        scenarios = [one for card_set in self._build.program.sets for one in card_set.scenarios]
        return self._append([one.span for one in scenarios], lines(free_name(name, [one.name for one in scenarios])))


def free_name(wanted: str, taken: Sequence[str]) -> str:
    wanted, folded = " ".join(wanted.split()), set(map(fold, taken))
    if not fold(wanted) or not wanted.isprintable():
        raise GameError("give it a name")
    names = itertools.chain([wanted], (f"{wanted} {count}" for count in itertools.count(2)))
    return next(name for name in names if fold(name) not in folded)


def _entry(card: Card, count: int) -> str:
    return f"{count} {quoted(card.name)}"


def _end_of_code(row: str) -> int:
    tokens = lexer.lex(row, 1).tokens
    return (tokens[-1].end_column or 1) - 1 if tokens else 0


def _code_of(row: str) -> str:
    return row[: _end_of_code(row)].strip()


def _with_code(row: str, code: str) -> str:
    """The row's margin and comment, around other code."""
    comment = row[_end_of_code(row) :]
    return margin_of(row) + code + (comment if code else comment.lstrip())
