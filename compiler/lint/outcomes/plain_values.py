"""Declarations and outcomes as plain values, which mean the same in every run over unchanged files."""

from __future__ import annotations

from typing import NamedTuple

from ... import ir
from ...analysis.survey import printed_keyword
from ...ir.declarations import Card, Event, Keyword, Noun, Property, Verb
from .tracing import Change, Happening, Thing, Value

Declaration = Card | Event | Keyword | Noun | Property | Verb


class Key(NamedTuple):
    """A declaration, by its place. What is built in has no path. `counts` marks the number of some counter."""

    name: str
    path: str = ""
    line: int = 0
    counts: bool = False


class Printed(NamedTuple):
    """A card, with each field's values, and each keyword, that a heading may ask for."""

    key: Key
    values: frozenset[tuple[Key, object]]


class Party(NamedTuple):
    """A `Thing` as a plain value."""

    kinds: frozenset[str]
    zone: str | None
    side: str | None
    who: str | int | None
    card: Printed | None
    is_token: bool | None
    is_filtered: bool


class Shift(NamedTuple):
    """A `Change` as a plain value."""

    what: Key | str | None
    direction: int
    thing: Party
    is_move: bool


class Occurrence(NamedTuple):
    """A `Happening` as a plain value."""

    event: Key
    values: tuple[Party | Key | str | int | None, ...]
    changes: tuple[Shift, ...]


def key_of(declared: Declaration) -> Key:
    words = str(declared.forms[0]) if isinstance(declared, Verb | Event) and declared.forms else ""
    name = f"{type(declared).__name__} {words or getattr(declared, 'name', '')}"
    counts = isinstance(declared, Property) and bool(declared.counts)
    return (
        Key(name, declared.span.source.path, declared.span.line, counts) if declared.span else Key(name, "", 0, counts)
    )


class Plain:
    """Makes each plain value once, as many cards have outcomes in common."""

    def __init__(self) -> None:
        self._keys: dict[Declaration, Key] = {}
        self._cards: dict[Card, Printed] = {}
        self._parties: dict[Thing, Party] = {}
        self._outcomes: dict[Change | Happening, Shift | Occurrence] = {}

    def key(self, declared: Declaration) -> Key:
        if declared not in self._keys:
            self._keys[declared] = key_of(declared)
        return self._keys[declared]

    def card(self, card: Card) -> Printed:
        if card not in self._cards:
            specs, bundle = card.type.all_fields, card.bundle
            values = {
                (self.key(specs[name].property), value)
                for name, held in card.fields.items()
                for value in (held if isinstance(held, tuple) else [held])
                if type(value) in (str, bool)
            }
            keywords = [printed_keyword(ability, bundle) for ability in bundle.abilities] if bundle else []
            values.update((self.key(keyword.property), True) for keyword in keywords if keyword)
            self._cards[card] = Printed(self.key(card), frozenset(values))
        return self._cards[card]

    def outcome(self, outcome: Change | Happening) -> Shift | Occurrence:
        if outcome not in self._outcomes:
            self._outcomes[outcome] = (
                self._shift(outcome)
                if isinstance(outcome, Change)
                else Occurrence(
                    self.key(outcome.event),
                    tuple(map(self._value, outcome.values)),
                    tuple(map(self._shift, outcome.changes)),
                )
            )
        return self._outcomes[outcome]

    def _shift(self, change: Change) -> Shift:
        what = change.what
        assert what is None or isinstance(what, str | Property)
        plain = self.key(what) if isinstance(what, Property) else what
        return Shift(plain, change.direction, self._party(change.thing), change.is_move)

    def _value(self, value: Value) -> Party | Key | str | int | None:
        if isinstance(value, Thing):
            return self._party(value)
        return self.key(value) if isinstance(value, Keyword) else int(value) if isinstance(value, int) else value

    def _party(self, thing: Thing) -> Party:
        if thing not in self._parties:
            card = self.card(thing.card) if thing.card else None
            kinds, zone, side, who, _, is_token, is_filtered = thing
            self._parties[thing] = Party(kinds, zone, side, who, card, is_token, is_filtered)
        return self._parties[thing]


def bundle_key(bundle: ir.Bundle) -> Key:
    span = bundle.abilities[0].span
    return Key(f"abilities {span.column}", span.source.path, span.line)
