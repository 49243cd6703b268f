"""Card and deck declarations."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from cardlang.dsl.diagnostics import Mistake, did_you_mean
from cardlang.dsl.nodes import Line, Token
from cardlang.dsl.source import Span
from cardlang.runtime.for_compiler import fold

from .. import english
from ..ir.declarations import Card, CardType, Deck, Field
from ..ir.types import PLAYER, Type
from . import abilities, closures, costs, descriptions, overrides
from .cursor import Cursor
from .fields import FieldReader
from .mistyped import Guess
from .report import AlreadyReported, Report, alone, body_of
from .vocabulary import Lexicon, Scope, Vocabulary

LONGEST_NAME = 200


def is_card(line: Line, words: Vocabulary) -> bool:
    keys = [atom.key for atom in line.head.atoms if isinstance(atom, Token)]
    names = (key.split() for key in words.game.types if key not in ("card", PLAYER))
    return line.first_key == "token" or any(keys[: len(name)] == name for name in names)


def _types(words: Vocabulary) -> Lexicon[CardType]:
    lexicon: Lexicon[CardType] = Lexicon("card type")
    for key, card_type in words.game.types.items():
        if key not in ("card", PLAYER):
            lexicon.add(card_type.name, card_type)
    return lexicon


def quoted_name(c: Cursor, what: str) -> str:
    name = " ".join(c.text(f"the {what}'s name in quotes").split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise c.complain("wrong-value", f"a name has from 1 to {LONGEST_NAME} letters", c.at - 1)
    return name


class Cards:
    def __init__(self, words: Vocabulary, report: Report) -> None:
        self.words = words
        self.report = report
        self.types = _types(words)
        self.fields = FieldReader(words, report)
        self.later: list[Callable[[], None]] = []

    def declare(self, line: Line) -> None:
        if line.broken and not any(getattr(atom, "kind", "") == "text" for atom in line.head.atoms):
            raise AlreadyReported
        self._read(self.report.cursor(line.head).whole(self._heading), line)

    def declare_as(self, line: Line, guess: Guess) -> None:
        """For a card whose heading has been reported as wrong."""
        c = self.report.cursor(line.head)
        c.at = len(c.tokens) - 1
        name = c.whole(quoted_name, "card")
        if not guess.is_sure:
            self.report.of_unknown_type.append(line)
        self._read(Card(name, name, guess.type, c.sentence.span, guess.is_token), line)

    def _read(self, card: Card, line: Line) -> None:
        with self.report.catching(card.name):
            rows: Sequence[Line] = line.body
            with self.report.catching():
                rows = body_of(line) if line.colon or line.indented else ()
            card.lines, others = tuple(rows), self.fields.read(card, rows)
            parts = [
                card.fields[key]
                for key, spec in card.type.all_fields.items()
                if spec.part_of_name and key in card.fields
            ]
            card.name = ", ".join([card.short_name, *parts])
            self._register(card)
            self.later.append(lambda: self._abilities(card, others))

    def _heading(self, c: Cursor) -> Card:
        is_token = c.take("token")
        card_type = c.need_from(self.types)
        name = quoted_name(c, "card")
        return Card(name, name, card_type, c.sentence.span, is_token)

    def _register(self, card: Card) -> None:
        for other in self.words.cards.get(fold(card.name), []):
            if fold(other.name) == fold(card.name):
                where = f"{other.span.source.name}, line {other.span.line}"
                raise Mistake("duplicate", f'there is already a card "{card.name}", in {where}', card.span)
        for name in dict.fromkeys([fold(card.name), fold(card.short_name)]):
            self.words.cards.setdefault(name, []).append(card)
        self.words.declared.cards.append(card)

    def _abilities(self, card: Card, lines: Sequence[Line]) -> None:
        card.bundle = closures.new_bundle(Type("thing", frozenset([card.type.key, *self._types_gained(lines)])))
        scope = abilities.scope_for(card.bundle, self.words)
        card.bundle.self.noun = card.type.name
        if card.has_x:
            costs.give_x(scope)
        with self.report.catching(card.name):
            for line in filter(overrides.is_override, lines):
                with self.report.catching():
                    overrides.read(card, line, self.report)
            lines = [line for line in lines if not overrides.is_override(line)]
            specs = card.type.all_fields
            for key, value in list(card.fields.items()):
                if isinstance(value, Line):
                    del card.fields[key]
                    with self.report.catching():
                        card.fields[key] = self.report.cursor(value).whole(_description_field, scope, specs[key])
            card.bundle.abilities = abilities.read_all(lines, scope, self.report)

    def _types_gained(self, lines: Sequence[Line]) -> Iterator[str]:
        """The types that a card says it also is, so that all its lines can speak of their stats."""
        for line in lines:
            keys = [getattr(atom, "key", "") for atom in line.head.atoms]
            if keys[:3] in (["self", "is", "also"], ["self", "also", "becomes"]):
                yield from (found[0].key for at in range(len(keys)) if (found := self.types.match(keys, at)))
            yield from self._types_gained(line.body)


def _description_field(c: Cursor, scope: Scope, spec: Field) -> object:
    c.take("a")
    described = descriptions.description(c, scope)
    allowed = frozenset().union(*(noun.kinds for noun in spec.describes))
    if allowed and any(noun.name != "card" and not noun.kinds <= allowed for noun in described.nouns):
        wanted = english.with_article(english.listed([noun.name for noun in spec.describes], "or"))
        raise c.complain("wrong-type", f"a card's {spec.property.words} can only be {wanted}", 0)
    return described


def read_deck(line: Line, words: Vocabulary, report: Report) -> Deck | None:
    """None if some of its lines are wrong: judging the rest would only add noise."""
    deck = report.cursor(line).whole(_deck_heading, words)
    failures = report.failures
    with report.catching(deck.name):
        for row in body_of(line):
            with report.catching():
                deck.entries += report.cursor(row, is_list=True).whole(_deck_entries, words)
                alone(row)
    return deck if report.failures == failures else None


def _deck_heading(c: Cursor, words: Vocabulary) -> Deck:
    c.need("deck")
    deck = Deck(quoted_name(c, "deck"), c.sentence.span, [], ())
    while c.take("," if deck.modes else "for"):
        deck.modes += (mode_name(c, words),)
    return deck


def mode_name(c: Cursor, words: Vocabulary) -> str:
    modes = {mode.name.casefold(): mode.name for mode in words.game.modes}
    written = c.token("word", "the name of a mode")
    if written.key not in modes:
        hint = did_you_mean(written.value, modes.values()) or f"there are: {', '.join(modes.values())}"
        raise c.complain("unknown-word", f'{words.game.title} has no mode "{written.value}"', c.at - 1, hint)
    return modes[written.key]


def _deck_entries(c: Cursor, words: Vocabulary) -> list[tuple[Card, int, Span]]:
    entries: list[tuple[Card, int, Span]] = []
    while not entries or (c.take(",") and not c.done):
        start = c.at
        count = c.number() if c.sees("number") else 1
        name = c.token("text", "a card's name in quotes")
        entries.append((c.named(words.card(name.value, name.span, from_any_set=True)), count, c.span_from(start)))
    return entries
