"""Card and deck declarations."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardlang.dsl.diagnostics import Mistake, did_you_mean
from cardlang.dsl.nodes import Line, Sentence, Token
from cardlang.dsl.source import Span
from cardlang.runtime.for_compiler import fold

from ... import english
from ...ir.declarations import Card, Deck, Field
from ...ir.types import PLAYER, Type
from ...phrases.index import opening_of
from ...phrases.nodes import Node
from ...phrases.vocabulary import Vocabulary
from ..effects import blocks, closures, costs
from ..meanings import meaning
from ..report import AlreadyReported, Report, alone, body_of
from ..scope import Scope, of_a_bundle
from ..values import expressions
from . import rules_texts
from .fields import FieldReader
from .misspelt_types import Guess
from .reader import Reader

LONGEST_NAME = 200


def is_card(line: Line, words: Vocabulary) -> bool:
    keys = [atom.key for atom in line.head.atoms if isinstance(atom, Token)]
    first = keys[0] if keys else ""
    names = (key.split() for key in words.game.types if key.startswith(first) and key not in ("card", PLAYER))
    return bool(opening_of(line, "card heading")) or any(keys[: len(name)] == name for name in names)


@meaning
def title(node: Node, scope: Scope) -> str:
    name = " ".join(node["name"].split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise node.refuse("wrong-value", f"a name has from 1 to {LONGEST_NAME} letters")
    return name


class Cards(Reader):
    def __init__(self, words: Vocabulary, report: Report, *, is_game: bool) -> None:
        super().__init__(words, report, is_game=is_game)
        self.fields = FieldReader(words, report)

    def declare(self, line: Line) -> None:
        if line.broken and not any(getattr(atom, "kind", "") == "text" for atom in line.head.atoms):
            raise AlreadyReported
        heading = self.read(line.head, "card heading")
        self._read(Card(heading["name"], heading["name"], heading["type"], line.span, heading.phrase.value), line)

    def declare_as(self, line: Line, guess: Guess) -> None:
        """For a card whose heading has been reported as wrong."""
        name = self.read(Sentence(line.head.atoms[-1:], line.head.atoms[-1].span), "title of a card")
        if not guess.is_sure:
            self.report.of_unknown_type.append(line)
        self._read(Card(name, name, guess.type, line.span, guess.is_token), line)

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
        scope = of_a_bundle(card.bundle, self.words)
        card.bundle.self.noun = card.type.name
        if card.has_x:
            costs.give_x(scope)
        with self.report.catching(card.name):
            for line in filter(rules_texts.is_override, lines):
                with self.report.catching():
                    rules_texts.read(card, line, self.report)
            lines = [line for line in lines if not rules_texts.is_override(line)]
            specs = card.type.all_fields
            for key, value in list(card.fields.items()):
                if isinstance(value, Line):
                    del card.fields[key]
                    with self.report.catching():
                        card.fields[key] = self.report.read(value, "described field", scope, specs[key])
            card.bundle.abilities = blocks.abilities(lines, scope, self.report)

    def _types_gained(self, lines: Sequence[Line]) -> Iterator[str]:
        """The types that a card says it also is, so that all its lines can speak of their stats."""
        for line in lines:
            if opening_of(line, "gain of a type", in_full=True):
                keys, types = [getattr(atom, "key", "") for atom in line.head.atoms], self.words.card_types
                yield from (found[0].key for at in range(len(keys)) if (found := types.match(keys, at)))
            yield from self._types_gained(line.body)


@meaning
def described_field(node: Node, scope: Scope, spec: Field) -> object:
    described = node["description"]
    allowed = frozenset().union(*(noun.kinds for noun in spec.describes))
    if allowed and any(noun.name != "card" and not noun.kinds <= allowed for noun in described.nouns):
        wanted = english.with_article(english.listed([noun.name for noun in spec.describes], "or"))
        raise node.refuse("wrong-type", f"a card's {spec.property.words} can only be {wanted}")
    return described


def read_deck(line: Line, words: Vocabulary, report: Report) -> Deck | None:
    """None if some of its lines are wrong: judging the rest would only add noise."""
    heading = report.read(line, "declaration", scope := Scope(words))
    deck = Deck(heading["name"], line.span, [], heading["modes"] or ())
    failures = report.failures
    with report.catching(deck.name):
        for row in body_of(line):
            with report.catching():
                deck.entries += report.read(row, "deck entries", scope, is_list=True)
                alone(row)
    return deck if report.failures == failures else None


@meaning
def mode_called(node: Node, scope: Scope) -> str:
    game, written = scope.words.game, node["name"]
    modes = {mode.name.casefold(): mode.name for mode in game.modes}
    if written.casefold() not in modes:
        hint = did_you_mean(written, modes.values()) or f"there are: {', '.join(modes.values())}"
        raise node.refuse("unknown-word", f'{game.title} has no mode "{written}"', hint=hint)
    return modes[written.casefold()]


@meaning
def deck_entry(node: Node, scope: Scope) -> tuple[Card, int, Span]:
    count = node["count"]
    return expressions.card_called(node, scope, from_any_set=True), 1 if count is None else count, node.span
