"""The words in force in a file. A set's own come first, then those of the sets it uses, then the game's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from cardlang.dsl.diagnostics import Facts, Hint, Mistake, did_you_mean
from cardlang.dsl.source import Span
from cardlang.runtime.for_compiler import fold

from .. import english
from ..ir.card_texts import Shorthand
from ..ir.declarations import (
    Card,
    CardType,
    Declarations,
    Definition,
    Event,
    Form,
    Game,
    Keyword,
    Noun,
    Property,
    Value,
    Verb,
    Zone,
)
from ..ir.rules import Setting
from ..ir.types import PLAYER, UNTYPED, Type
from .table.gaps import HERE, LEAD_TO_A_PLACE

T = TypeVar("T")
_IN_ANOTHER_FILE = "if it is in another file, give that file too, or the whole folder"
_LEXICONS = "zones card_types nouns lists values properties adjectives keywords settings resource_kinds zone_kinds"
_LEXICONS += " shorthands"
LEXICONS = {name: 128 << at for at, name in enumerate(_LEXICONS.split())}  # each with its bit


class Lexicon(Generic[T]):
    """Names of one or more words, for one kind of thing."""

    def __init__(self, kind: str, name: str, words: Vocabulary, outer_words: Sequence[Vocabulary]) -> None:
        outer: list[Lexicon[T]] = [getattr(one, name) for one in outer_words]
        self.kind = kind
        self._bit, self._bits = LEXICONS[name], words.first_words
        self.own: dict[tuple[str, ...], tuple[str, T]] = {}
        self.layers: list[Lexicon[T]] = list(dict.fromkeys([self, *(x for o in outer for x in o.layers)]))
        # The game's words, which every used set carries along, must not shadow a second used set's.
        self.layers.sort(key=lambda layer: (layer is not self, len(layer.layers) == 1))
        self._by_first_word: dict[str, list[tuple[str, ...]]] = {}

    def add(self, name: str, value: T, *, plural: bool = False) -> None:
        for spelling in (name, english.plural(name)) if plural else (name,):
            keys = tuple(spelling.casefold().split())
            if keys not in self.own:
                self._by_first_word.setdefault(keys[0], []).append(keys)
                self._bits[keys[0]] = self._bits.get(keys[0], 0) | self._bit
            elif spelling is not name:
                continue
            self.own[keys] = (spelling, value)

    def declare(self, name: str, value: T, span: Span, *, plural: bool = False) -> None:
        if self.own.get(tuple(name.casefold().split()), ("",))[0].casefold() == name.casefold():
            raise Mistake("duplicate", f'there is already {english.with_article(self.kind)} "{name}"', span)
        self.add(name, value, plural=plural)

    def get(self, name: str) -> T | None:
        keys = tuple(name.casefold().split())
        for layer in self.layers:
            if keys in layer.own:
                return layer.own[keys][1]
        return None

    def match(self, keys: Sequence[str], at: int) -> tuple[T, int] | None:
        """The longest name that starts here, and its length."""
        best: tuple[T, int] | None = None
        for layer in self.layers if at < len(keys) else ():
            for name in layer._by_first_word.get(keys[at], ()):
                if tuple(keys[at : at + len(name)]) == name and (best is None or len(name) > best[1]):
                    best = layer.own[name][1], len(name)
        return best

    def names(self) -> list[str]:
        return [name for layer in self.layers for name, _ in layer.own.values()]

    def values(self) -> list[T]:
        return list({id(value): value for layer in self.layers for _, value in layer.own.values()}.values())


class Forms(Generic[T]):
    """Declared phrases, in order, indexed by their words."""

    def __init__(self) -> None:
        self.all: list[tuple[Form, T]] = []
        self._by_last_word: dict[str, list[tuple[int, list[frozenset[str]]]]] = {}

    def add(self, form: Form, value: T) -> None:
        words = [english.inflections(part.casefold()) for part in form.parts if isinstance(part, str) and part != "'s"]
        for spelling in words[-1] if words else ("",):
            self._by_last_word.setdefault(spelling, []).append((len(self.all), words))
        self.all.append((form, value))

    def using(self, keys: Sequence[str] | None) -> list[tuple[Form, T]]:
        if keys is None or not self.all:
            return self.all
        found, keys = set(), [*keys, *LEAD_TO_A_PLACE] if HERE in keys else keys
        for key in self._by_last_word.keys() & ("", *keys):
            found |= {at for at, words in self._by_last_word[key] if not any(word.isdisjoint(keys) for word in words)}
        return [self.all[at] for at in sorted(found)]


class Vocabulary:
    def __init__(self, game: Game, declared: Declarations, outer: Sequence[Vocabulary] = ()) -> None:
        self.game = game
        self.declared = declared
        self.first_words: dict[str, int] = {}  # of its own names, each with the bits of the lexicons that have one
        self.zones: Lexicon[Zone] = Lexicon("zone", "zones", self, outer)
        self.card_types: Lexicon[CardType] = Lexicon("card type", "card_types", self, outer)
        self.nouns: Lexicon[Noun] = Lexicon("card type", "nouns", self, outer)
        self.lists: Lexicon[str] = Lexicon("list", "lists", self, outer)
        self.values: Lexicon[Value] = Lexicon("value", "values", self, outer)
        self.properties: Lexicon[Property] = Lexicon("stat", "properties", self, outer)
        self.adjectives: Lexicon[tuple[Property, bool]] = Lexicon("status", "adjectives", self, outer)
        self.keywords: Lexicon[Keyword] = Lexicon("keyword", "keywords", self, outer)
        self.settings: Lexicon[Setting] = Lexicon("setting", "settings", self, outer)
        self.resource_kinds: Lexicon[str] = Lexicon("resource", "resource_kinds", self, outer)
        self.zone_kinds: Lexicon[str] = Lexicon("kind of zone", "zone_kinds", self, outer)
        self.shorthands: Lexicon[Shorthand] = Lexicon("ability word", "shorthands", self, outer)
        self.layers: list[Vocabulary] = list(dict.fromkeys([self, *(x for o in outer for x in o.layers)]))
        self.layers.sort(key=lambda layer: (layer is not self, len(layer.layers) == 1))
        self.open_lists: set[str] = {name for o in outer for name in o.open_lists}
        self.verb_forms: Forms[Verb] = Forms()
        self.event_forms: Forms[Event] = Forms()
        self.definition_forms: Forms[Definition] = Forms()
        self.counters: dict[str, Keyword] = {}
        self.cards: dict[str, list[Card]] = {}
        self.spoken_cards: dict[str, list[Card]] = {}  # the same, by their names with no spaces
        self.implied_tokens: dict[tuple[object, ...], Card] = {}  # those that a sentence describes in full
        self.families: dict[str, list[Card]] = {}  # by the name that they were declared with
        self.elsewhere: dict[str, tuple[Card, str]] = {}  # cards of sets that this one does not use

    @property
    def any_card(self) -> Type:
        return Type("thing", frozenset(self.game.types) - {"card", PLAYER} | {UNTYPED})

    def listed(self, name: str) -> list[str]:
        """A list's values, the game's first."""
        listings = (layer.declared.lists.get(name) for layer in reversed(self.layers))
        return list(dict.fromkeys(value for listing in listings if listing for value in listing.values))

    def ordered_list(self, kind: Type) -> str | None:
        """The list that values of this type come from, if it is one that is in order."""
        for name in sorted(kind.names) if kind.kind == "value" else ():
            if any(name in layer.declared.lists and layer.declared.lists[name].is_ordered for layer in self.layers):
                return name
        return None

    def value_called(self, written: object, kind: Type) -> str | None:
        """A number is no word of the vocabulary, even where a list holds it."""
        if type(written) is int:
            return str(written) if any(str(written) in self.listed(name) for name in kind.names) else None
        value = self.values.get(written) if isinstance(written, str) and written.strip() else None
        return value.name if value and value.lists & kind.names else None

    def forms(self, of: str, among: Sequence[str] | None = None) -> list[tuple[int, Form, Any]]:
        """With each form, how far out it was declared. With `among`, only those whose words are all there."""
        if of == "moves":
            return [(at, move.form, move) for at, move in enumerate(self.game.moves)]
        layers: list[Forms[Any]] = [getattr(one, f"{of.removesuffix('s')}_forms") for one in self.layers]
        return [(depth, form, owner) for depth, forms in enumerate(layers) for form, owner in forms.using(among)]

    def has_the_word(self, key: str) -> bool:
        """As the start of a name, or in a phrase."""
        forms = (form for layer in self.layers for form, _ in (*layer.verb_forms.all, *layer.event_forms.all))
        is_a_name = any(key in layer.first_words for layer in self.layers)
        return is_a_name or not english.inflections(key).isdisjoint(part for form in forms for part in form.parts[:2])

    def is_a_card(self, name: str) -> bool:
        return any(fold(name) in layer.cards for layer in self.layers)

    def card(self, name: str, span: Span, *, from_any_set: bool = False) -> Card:
        folded = fold(name)
        for layer in self.layers:
            found = layer.cards.get(folded, [])
            found = [card for card in found if fold(card.name) == folded] or found
            if len(found) > 1:
                choices = english.listed([f'"{card.name}"' for card in found], "or")
                raise Mistake("ambiguous-card", f'"{name}" could mean several cards', span, f"write {choices}")
            if found:
                return found[0]
        implied = (card for layer in self.layers for card in layer.implied_tokens.values())
        if token := next((card for card in implied if fold(card.name) == folded), None):
            return token
        if folded in self.elsewhere:
            card, set_name = self.elsewhere[folded]
            if from_any_set:
                return card
            hint = Hint(f'add the line: uses "{set_name}"').knowing(Facts(missing_set=set_name))
            raise Mistake("unknown-card", f'"{name}" is in the set "{set_name}", not in this one', span, hint)
        cards = [card for layer in self.layers for named in layer.cards.values() for card in named]
        cards += [card for card, _ in self.elsewhere.values()] if from_any_set else []
        hint_or_none = did_you_mean(name, [n for card in cards for n in (card.short_name, card.name)])
        if self.declared is self.game.declared and not hint_or_none:
            message = f'the rules have no card "{name}", and cannot name one of a set, as they serve every set'
            raise Mistake("unknown-card", message, span, self._how_to_describe(name))
        raise Mistake("unknown-card", f'there is no card "{name}"', span, hint_or_none or _IN_ANOTHER_FILE)

    def _how_to_describe(self, name: str) -> str:
        """A name such as "7 of Coins" is made of the values of its card's fields."""
        fields = [one for one in self.properties.values() if one.storage == "field" and one.type.kind == "value"]
        tests = [
            f"it.{field.name} == {value}"
            for word in name.split()
            for field in fields
            if (value := self.value_called(int(word) if word.isdecimal() and len(word) < 10 else word, field.type))
        ]
        described = f'write "card ... where {" and ".join(tests)}"' if tests else "describe it by a field"
        return f"{described}, or declare the card in the rules"
