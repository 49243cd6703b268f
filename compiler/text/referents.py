"""Keeps track of what an ability has spoken of, so as to say "it" only where a reader would take it rightly."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable

from .. import english, ir
from ..analysis.mentions import UNCLEAR, identity, is_a_card
from ..ir.types import A_PLAYER
from .sentences import IT, THEY, NounPhrase


class Referents:
    def __init__(self) -> None:
        self.layers: list[list[ir.Expr]] = []  # the things of each clause so far
        self.in_clause: list[ir.Expr] = []
        self.subject: ir.Expr | None = None
        self.aliases: dict[ir.Expr, ir.Expr] = {}  # for a name, what it was given to
        self.nouns: dict[Hashable, tuple[str, frozenset[str]]] = {}  # what each was called, and all that fits that
        self.single: set[Hashable] = set()  # groups that hold one card, unless another card interferes
        self.has_an_amount = True  # so that "that much" may not be the event's
        self.is_in_a_filter = False  # where "it" is the card that is tested

    def key(self, thing: ir.Expr) -> Hashable:
        thing = ir.bare(thing)
        return self.key(self.aliases[thing]) if thing in self.aliases else identity(thing)

    def end_clause(self, things: Iterable[ir.Expr | None]) -> None:
        self.layers.append([one for one in things if one and getattr(one, "role", "") != "you"])
        self.in_clause, self.subject = [], None

    def meet(self, thing: ir.Expr, *, is_the_subject: bool) -> None:
        self.in_clause.append(thing)
        self.subject = thing if is_the_subject else self.subject

    def knows(self, thing: ir.Expr) -> bool:
        return self.key(thing) in self._keys(one for layer in (*self.layers, self.in_clause) for one in layer)

    def is_many(self, thing: ir.Expr) -> bool:
        return thing.type.many and self.key(thing) not in self.single

    def _keys(self, things: Iterable[ir.Expr]) -> set[Hashable]:
        return set(map(self.key, things))

    def latest(self, fits: Callable[[ir.Expr], object]) -> set[Hashable]:
        return next(filter(None, (self._keys(filter(fits, layer)) for layer in reversed(self.layers))), set())

    def _single_cards(self) -> set[Hashable]:
        return self.latest(lambda one: is_a_card(one) and not self.is_many(one))

    def is_its(self, thing: ir.Expr) -> bool:
        subject = self.subject
        if self.is_in_a_filter or self.is_many(thing):
            return False
        if subject and is_a_card(subject) and not _is_this(subject):
            return self.key(subject) == self.key(thing)
        return self._keys(filter(is_a_card, self.in_clause)) | self._single_cards() == {self.key(thing)}

    def pronoun(self, thing: ir.Expr) -> NounPhrase | None:
        key = self.key(thing)
        if self.is_in_a_filter or thing.type == A_PLAYER or thing.type.kind != "thing":
            return None
        if self.is_many(thing):
            return THEY if self.latest(lambda one: one.type.many or one.type == A_PLAYER) == {key} else None
        if self.subject and self.key(self.subject) == key:
            return NounPhrase("itself")
        return IT if self._single_cards() == {key} else None

    def demonstrative(self, thing: ir.Expr) -> NounPhrase | None:
        """ "that unit", "those cards" """
        key, many = self.key(thing), self.is_many(thing)
        noun, kinds = self.nouns.get(key) or _noun_for(thing)

        def fits(one: ir.Expr) -> bool:
            if thing.type.kind != "thing":
                return one.type.overlaps(thing.type)
            is_of_its_kind = is_a_card(one) if kinds is None else bool(one.type.names & kinds)
            is_as_many = one.type.many if many else not self.is_many(one)
            return one is not UNCLEAR and is_as_many and not _is_this(one) and is_of_its_kind

        if (
            self.latest(fits) != {key}
            or thing.type.kind == "card name"
            or (thing.type.many and thing.type.kind != "thing")
        ):
            return None
        return NounPhrase(f"those {english.plural(noun)}" if many else f"that {noun}", many)

    def noun(self, thing: ir.Expr) -> str:
        return (self.nouns.get(self.key(thing)) or _noun_for(thing))[0]


def _is_this(thing: ir.Expr) -> bool:
    return getattr(ir.bare(thing), "role", "") == "self"


def _noun_for(thing: ir.Expr) -> tuple[str, frozenset[str] | None]:
    if thing.type.kind == "thing" and thing.type.one != A_PLAYER:
        return "card", None
    return min(thing.type.names, default=thing.type.kind), thing.type.names
