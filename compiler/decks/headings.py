"""Tells a deck list's cards from its headings, and finds the section of each. No misspelt card is skipped."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardlang.dsl.deck_lists.reader import ListLine, Reading, parse_decklist
from cardlang.dsl.deck_lists.sections import DECK, SIDEBOARD, TOKENS, Section, section_named
from cardlang.dsl.diagnostics import Diagnostic, Mistake, did_you_mean
from cardlang.dsl.source import Source, Span
from cardlang.runtime.for_compiler import Face, Rules, fold

from .. import english

# A card's key, how many of it, and where that is written.
Row = tuple[str, int, Span]
_HEADING_WORDS = "main mainboard maindeck deck decklist list card total other and name count quantity qty copies"
_MOST_GUESSES = 50  # each compares a name with every card
_OF_ANOTHER_SET = "if it is a card of your own, give its set too"
_AS_A_HEADING = "if this is a heading, end it with a colon"


class Listed(NamedTuple):
    """A line that is no heading. It has a card or a mistake."""

    line: ListLine
    reading: Reading
    section: Section
    card: Face | None = None
    mistake: Diagnostic | None = None
    follows_heading: bool = False


def listed_in(source: Source, rules: Rules) -> tuple[list[Listed], list[Diagnostic]]:
    """The diagnostics are those that keep the whole file from being read."""
    lines, diagnostics = parse_decklist(source)
    reader, place = _Reader(rules), _Place(lines)
    found, follows_heading = [], False
    for at, line in enumerate(lines):
        place.pass_over(line.above)
        try:
            named = reader.read(line, lines[at + 1 :])
            one = named and Listed(line, named[0], place.section, named[1])
        except Mistake as mistake:
            one = Listed(line, _likeliest(line), place.section, mistake=mistake.diagnostic)
        if one:
            if line.opens and one.reading.section:
                place.enter(line.opens)
            section = reader.in_this_game(one.reading.section or one.section, one.card)
            found.append(one._replace(section=section, follows_heading=follows_heading))
            place.count_card()
        else:
            place.enter(line.opens)
        follows_heading = not one
    return found, diagnostics


def rows_of(listed: Iterable[Listed]) -> list[Row]:
    return [(one.card.key, one.reading.count, one.reading.span) for one in listed if one.card]


def _likeliest(line: ListLine) -> Reading:
    counted = [reading for reading in line.undressed if not reading.name[:1].isdigit()]
    return min(counted, key=lambda reading: len(reading.name), default=line.readings[0])


class _Place:
    """The section that the reading has come to."""

    def __init__(self, lines: Sequence[ListLine]) -> None:
        self.section = DECK
        self.has_cards = False
        comments = (section_named(text, is_comment=True) for line in lines for text in line.above)
        self.is_deck_elsewhere = DECK in (*comments, *(line.opens for line in lines))

    @property
    def _has_groups(self) -> bool:
        """Any other section ends at a blank line or a heading."""
        return self.section.name == SIDEBOARD.name or (self.section.is_sure and self.section != TOKENS)

    def count_card(self) -> None:
        self.has_cards = True
        self.is_deck_elsewhere |= self.section == DECK

    def enter(self, section: Section | None) -> None:
        """With None, a group under a heading of its own."""
        if section or not self._has_groups:
            self.section, self.has_cards = section or DECK, False

    def pass_over(self, texts: Sequence[str]) -> None:
        is_commented, has_a_gap = False, "" in texts
        for before, text in zip(["", *texts], texts, strict=False):
            if section := section_named(text, is_comment=True):
                self.enter(section)
                is_commented = section not in (DECK, TOKENS)
            elif not text:
                if self.has_cards and not (self._has_groups and self.is_deck_elsewhere):
                    self.enter(DECK)
            elif is_commented:  # the whole section may be commented out, with the deck going on after it
                self.section = self.section._replace(is_sure=False)
            elif not before and has_a_gap:
                self.enter(None)


class _Reader:
    def __init__(self, rules: Rules) -> None:
        self.cards: dict[str, list[Face]] = {}
        faces = list(dict.fromkeys(rules.catalog.cards_by_name.values()))
        for face in faces:
            self.cards.setdefault(fold(face.short_name), []).append(face)
        self.cards.update({name: [face] for name, face in rules.catalog.cards_by_name.items()})
        self.names = [face.name for face in faces]
        own = {fold(name) for name in (*rules.catalog.book.zones, *(face.type for face in faces))}
        self.own_sections = {section.name for name in own if (section := section_named(name.replace("_", " ")))}
        words = " ".join([_HEADING_WORDS, *own]).split()
        self.heading_words = {*words, *map(english.plural, words)}
        self.guesses = 0

    def in_this_game(self, section: Section, card: Face | None) -> Section:
        """A game that has a sideboard or a commander of its own says where those cards start."""
        if section == TOKENS:
            return DECK if card and not card.token else TOKENS
        return DECK if section.name in self.own_sections else section

    def read(self, line: ListLine, following: Sequence[ListLine]) -> tuple[Reading, Face] | None:
        """None for a heading."""
        found = line.readings_among(self.cards, fold)
        if len(found) > 1:
            choices = english.listed(sorted(f'{r.count} "{r.name}"' for r in found), "or")
            raise Mistake("ambiguous-card", "this line can be read in several ways", line.span, f"write {choices}")
        heads_a_section = bool(line.tally) and line.tally == _cards_in_section(following)
        for reading in found:
            if heads_a_section:
                raise self._card_or_heading(line, reading.name)
            return reading, self._card(reading)
        if line.opens and not self._may_be_a_slip(line, line.opens):
            return None
        if line.undressed or line.readings[0].section:
            raise self._unknown(line)
        words = re.findall(r"[^\W\d]+", fold(line.span.text if line.title is None else line.title))
        if line.title is not None and fold(line.title) in self.cards:
            raise self._card_or_heading(line, line.title)
        # "40 cards" is a total, but "3 Spell" is a slip.
        if set(words) <= self.heading_words and (line.title is not None or words == ["cards"]):
            if words or line.is_marked:
                return None
        elif line.title is not None and (line.is_marked or heads_a_section):
            for count, name in [*((r.count, r.name) for r in line.without_markup), (1, line.title)]:
                if near := self._near(name):
                    raise self._card_or_heading(line, self.cards[near[0]][0].name, count)
            return None
        raise self._unknown(line)

    def _may_be_a_slip(self, line: ListLine, opened: Section) -> bool:
        if line.undressed:  # "Sideboard: against aggro" is a heading
            return any(reading.name[:1].isdigit() or self._near(reading.name) for reading in line.undressed)
        return not opened.is_sure and bool(self._near(line.title or ""))

    def _near(self, name: str) -> list[str]:
        return difflib.get_close_matches(fold(name), self.cards, n=1, cutoff=0.85)

    def _card(self, reading: Reading) -> Face:
        faces = self.cards[fold(reading.name)]
        if len(faces) > 1:
            choices = english.listed([f'"{face.name}"' for face in faces], "or")
            raise Mistake("ambiguous-card", f'"{reading.name}" could mean {choices}', reading.span)
        return faces[0]

    def _card_or_heading(self, line: ListLine, name: str, count: int = 1) -> Mistake:
        hint = f'for the card, write: {line.tally or count} {name}; for a heading, start the line with "#"'
        return Mistake("ambiguous-card", f'this could be a heading, or the card "{name}"', line.span, hint)

    def _unknown(self, line: ListLine) -> Mistake:
        reading = _likeliest(line)
        self.guesses += 1
        guess = did_you_mean(reading.name, self.names) if self.guesses <= _MOST_GUESSES else None
        hint = guess or (_OF_ANOTHER_SET if line.is_counted else _AS_A_HEADING)
        return Mistake("unknown-card", f'there is no card "{reading.name}"', reading.span, hint)


def _cards_in_section(lines: Sequence[ListLine]) -> int:
    total = 0
    for line in lines:
        if line.title is not None:
            break
        total += line.readings[0].count
    return total
