"""Tells a deck list's cards from its headings. A line is skipped only if it cannot be a misspelt card."""

from __future__ import annotations

import difflib
import re
from collections.abc import Sequence

from cardlang.dsl.decklist import ListLine, Reading, parse_decklist
from cardlang.dsl.diagnostics import Diagnostic, Mistake, did_you_mean
from cardlang.dsl.source import Source, Span
from cardlang.runtime.abilities import Face
from cardlang.runtime.names import fold
from cardlang.runtime.rules import Rules

from . import english

# A card's key, how many of it, and where that is written.
Row = tuple[str, int, Span]
_HEADING_WORDS = "main mainboard maindeck deck decklist list card total other and name count quantity qty copies"
_SET_ASIDE = ("sideboard", "side board", "side deck", "side", "maybeboard", "maybe", "considering")
_MOST_GUESSES = 50  # each compares a name with every card
_OF_ANOTHER_SET = "if it is a card of your own, give its set too"
_AS_A_HEADING = "if this is a heading, end it with a colon"


def rows_of(source: Source, rules: Rules) -> tuple[list[Row], list[Diagnostic]]:
    lines, diagnostics = parse_decklist(source)
    reader = _Reader(rules)
    rows = []
    for at, line in enumerate(lines):
        try:
            rows += reader.read(line, lines[at + 1 :])
        except Mistake as mistake:
            diagnostics.append(mistake.diagnostic)
    return rows, diagnostics


class _Reader:
    def __init__(self, rules: Rules) -> None:
        self.cards: dict[str, list[Face]] = {}
        faces = list(dict.fromkeys(rules._cards.values()))
        for face in faces:
            self.cards.setdefault(fold(face.short_name), []).append(face)
        self.cards.update({name: [face] for name, face in rules._cards.items()})
        self.names = [face.name for face in faces]
        self.zones = {fold(zone) for zone in rules._book.zones}
        words = fold(" ".join([_HEADING_WORDS, *self.zones, *{face.type for face in faces}])).split()
        self.heading_words = {*words, *map(english.plural, words)}
        self.guesses = 0

    def read(self, line: ListLine, following: Sequence[ListLine]) -> list[Row]:
        found = {(fold(r.name), r.count): r for r in reversed(line.readings) if fold(r.name) in self.cards}
        if len(found) > 1:
            choices = english.listed(sorted(f'{r.count} "{r.name}"' for r in found.values()), "or")
            raise Mistake("ambiguous-card", "this line can be read in several ways", line.span, f"write {choices}")
        heads_a_section = bool(line.tally) and line.tally == _cards_in_section(following)
        for reading in found.values():
            if heads_a_section:
                raise self._card_or_heading(line, reading.name)
            return [self._row(reading)]
        if line.title is not None and fold(line.title) in set(_SET_ASIDE) - self.zones:
            hint = 'the cards under it would be in the deck: remove them, or start each line with "#"'
            raise Mistake("misplaced", f'a deck list has no "{line.title}"', line.span, hint)
        words = re.findall(r"[^\W\d]+", fold(line.span.text if line.title is None else line.title))
        if line.title is not None and fold(line.title) in self.cards:
            raise self._card_or_heading(line, line.title)
        # "40 cards" is a total, but "3 Spell" is a slip.
        if set(words) <= self.heading_words and (line.title is not None or words == ["cards"]):
            if words or line.is_marked:
                return []
        elif line.title is not None and (line.is_marked or heads_a_section):
            for count, name in [*((r.count, r.name) for r in line.without_markup), (1, line.title)]:
                if near := difflib.get_close_matches(fold(name), self.cards, n=1, cutoff=0.85):
                    raise self._card_or_heading(line, self.cards[near[0]][0].name, count)
            return []
        raise self._unknown(line)

    def _row(self, reading: Reading) -> Row:
        faces = self.cards[fold(reading.name)]
        if len(faces) > 1:
            choices = english.listed([f'"{face.name}"' for face in faces], "or")
            raise Mistake("ambiguous-card", f'"{reading.name}" could mean {choices}', reading.span)
        return faces[0].key, reading.count, reading.span

    def _card_or_heading(self, line: ListLine, name: str, count: int = 1) -> Mistake:
        hint = f'for the card, write: {line.tally or count} {name}; for a heading, start the line with "#"'
        return Mistake("ambiguous-card", f'this could be a heading, or the card "{name}"', line.span, hint)

    def _unknown(self, line: ListLine) -> Mistake:
        reading = line.readings[0]
        self.guesses += 1
        hint = did_you_mean(reading.name, self.names) if self.guesses <= _MOST_GUESSES else None
        hint = hint or (_OF_ANOTHER_SET if line.title is None else _AS_A_HEADING)
        return Mistake("unknown-card", f'there is no card "{reading.name}"', reading.span, hint)


def _cards_in_section(lines: Sequence[ListLine]) -> int:
    total = 0
    for line in lines:
        if line.title is not None:
            break
        total += line.readings[0].count
    return total
