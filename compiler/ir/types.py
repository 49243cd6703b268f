"""The types of the language."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from cardlang.runtime.for_compiler import TABLE

from .. import english

Kind = Literal[
    "number", "truth", "text", "value", "thing", "place", "card name", "counter", "duration", "description", "event"
]

PLAYER = "player"
UNTYPED = ""  # filler, and whatever else is a card of no type


@dataclass(frozen=True)
class Type:
    """`names` holds the card types that a thing may be, or the lists that a value may come from."""

    kind: Kind
    names: frozenset[str] = frozenset()
    many: bool = False

    @property
    def one(self) -> Type:
        return Type(self.kind, self.names) if self.many else self

    @property
    def several(self) -> Type:
        return self if self.many else Type(self.kind, self.names, True)

    def overlaps(self, other: Type) -> bool:
        return self.kind == other.kind and (not self.names or not other.names or bool(self.names & other.names))

    def __str__(self) -> str:
        if self.names == {TABLE}:
            return "the game"
        if self.kind in ("thing", "value"):
            names = sorted(self.names - {PLAYER, TABLE}) if UNTYPED not in self.names else ["card"]
            names += [PLAYER] if PLAYER in self.names else []
            if self.many and names:
                return "several " + english.listed([english.plural(name) for name in names], "or")
            return english.with_article(english.listed(names, "or")) if names else "a card or player"
        if self.kind == "text" and self.names:
            return english.with_article(min(self.names))
        if self.many:
            return "a list of numbers" if self.kind == "number" else "several values"
        return {"truth": "yes or no", "place": "a zone", "counter": "a kind of counter"}.get(
            self.kind
        ) or english.with_article(self.kind)


NUMBER = Type("number")
TRUTH = Type("truth")
TEXT = Type("text")
KEYWORD = Type("text", frozenset(["keyword"]))  # by its name
STACKED = Type("text", frozenset(["ability"]))  # which of the abilities on the stack are meant
PLACE = Type("place")
CARD_NAME = Type("card name")
COUNTER = Type("counter")
DURATION = Type("duration")
DESCRIPTION = Type("description")
EVENT = Type("event")
A_PLAYER = Type("thing", frozenset([PLAYER]))
THE_TABLE = Type("thing", frozenset([TABLE]))
NO_THING = Type("thing")
