"""Card and deck declarations."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from cardlang.dsl.diagnostics import Mistake, did_you_mean
from cardlang.dsl.nodes import Line, Sentence, Token
from cardlang.dsl.source import Span
from cardlang.runtime.for_compiler import fold

from ... import english
from ...ir.declarations import Card, Deck, Field
from ...ir.types import PLAYER, Type
from ...phrases.index import WORD_BITS, opening_of
from ...phrases.nodes import Node
from ...phrases.spoken_names import squeezed
from ...phrases.vocabulary import Vocabulary
from ..effects import blocks, closures, costs
from ..meanings import meaning
from ..report import AlreadyReported, Report, alone, body_of
from ..scope import Scope, of_a_bundle
from ..values import expressions
from . import families, not_yet, rules_texts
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
            members = families.members_of(card, rows, self.scope, self.report)
            if not members:
                self.later.append(partial(self._abilities, card, self._fill(card, rows, {})))
                return
            family, failures, others = [], self.report.failures, []
            for name, own in members:
                family.append(Card(name, name, card.type, card.span, card.is_token, family=card.name))
                family[-1].place_in_family = len(family)
                with self.report.catching(card.name) if self.report.failures == failures else self._unheard():
                    others = self._fill(family[-1], rows, own)
            self.words.families[fold(card.name)] = family
            self.later.append(partial(self._abilities_of_all, family, others))

    @contextmanager
    def _unheard(self) -> Iterator[None]:
        """The cards of a family have the same mistakes, which are reported once."""
        count = len(self.report.diagnostics)
        with self.report.catching():
            yield
        del self.report.diagnostics[count:]

    def _fill(self, card: Card, rows: Sequence[Line], own: families.Values) -> list[Line]:
        for line in filter(not_yet.is_one, rows):
            with self.report.catching():
                not_yet.read(card, line, self.report)
        playable = [line for line in rows if not not_yet.is_one(line)] if card.not_yet else rows
        card.lines, others = tuple(rows), self.fields.read(card, playable, own)
        specs = card.type.all_fields.items()
        parts = [card.fields[key] for key, spec in specs if spec.part_of_name and key in card.fields]
        card.name = ", ".join([card.short_name, *parts])
        self._register(card)
        return others

    def _abilities_of_all(self, family: Sequence[Card], lines: Sequence[Line]) -> None:
        self._abilities(family[0], lines)
        for card in family[1:]:
            with self._unheard():
                self._abilities(card, lines)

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
        scope.own_names = _names_for(card, self.words)
        if card.has_x:
            costs.give_x(scope)
        with self.report.catching(card.family or card.name):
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
            card.bundle.abilities = blocks.abilities(lines, scope, self.report, card.wording)
            if card.not_yet:
                not_yet.explain(card.not_yet, partial(self._try, card), self.report)

    def _try(self, card: Card, lines: Sequence[Line], report: Report) -> None:
        left, card.not_yet = card.not_yet, None  # so that its text may name it
        copy = replace(card, fields=dict(card.fields), override=None, wording={})
        Cards(self.words, report, is_game=self.is_game)._abilities(copy, lines)
        card.not_yet = left

    def _types_gained(self, lines: Sequence[Line]) -> Iterator[str]:
        """The types that a card says it also is, so that all its lines can speak of their stats."""
        for line in lines:
            if opening_of(line, "gain of a type", in_full=True):
                keys, types = [getattr(atom, "key", "") for atom in line.head.atoms], self.words.card_types
                yield from (found[0].key for at in range(len(keys)) if (found := types.match(keys, at)))
            yield from self._types_gained(line.body)


def _names_for(card: Card, words: Vocabulary) -> tuple[str, ...]:
    """What its own text may call a card: its name, or a word of that which means nothing else."""
    parts = (word.strip(",") for word in card.short_name.split() if word[0].isupper())
    free = (
        word
        for word in parts
        if not (words.has_the_word(fold(word)) or words.is_a_card(word) or fold(word) in WORD_BITS)
    )
    return tuple(map(squeezed, (card.name, card.short_name, card.name.partition(",")[0], *free)))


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
    deck = Deck(heading["name"], line.span, [], heading["modes"] or (), heading["is_shared"])
    if deck.is_shared and not any(zone.holds_deck and zone.is_shared for zone in words.game.zones):
        raise Mistake("never-happens", f"{words.game.title} has no shared deck", line.span)
    failures = report.failures
    with report.catching(deck.name):
        for row in body_of(line):
            with report.catching():
                deck.entries += (one for some in report.read(row, "deck entries", scope, is_list=True) for one in some)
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
def deck_entry(node: Node, scope: Scope) -> list[tuple[Card, int, Span]]:
    count, name = node["count"], fold(node["name"])
    family = next((layer.families[name] for layer in scope.words.layers if name in layer.families), None)
    if family:
        node.stands_for("name", family[0])
    cards = family or [expressions.card_called(node, scope, from_any_set=True)]
    return [(card, 1 if count is None else count, node.span) for card in cards]


@meaning
def each_in_a_deck(node: Node, scope: Scope) -> list[tuple[Card, int, Span]]:
    count, noun = node["count"], node["noun"]
    if noun.definition:
        raise node.refuse("wrong-type", 'a deck can list each card of a type, or "each card"', "noun")
    declared = (card for layer in scope.words.layers for card in layer.declared.cards)
    if not (cards := [card for card in declared if card.type.key in noun.kinds and not card.is_token]):
        raise node.refuse("never-happens", f"this set has no {noun.name}")
    return [(card, 1 if count is None else count, node.span) for card in cards]
