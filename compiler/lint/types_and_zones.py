"""A game's card types and zones, as the sets and keys that the rules compare."""

from __future__ import annotations

from .. import english, ir
from ..ir.declarations import ATTACHES, STAYS_IN_PLAY, Game, Zone
from ..ir.types import PLAYER, UNTYPED

PLAY = "in play"  # stands for every zone that is in play
NOWHERE = "in no zone"  # where a card is before it is made


class Kinds:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.cards = frozenset(game.types) - {"card", PLAYER} | {UNTYPED}
        self.staying = frozenset(key for key, kind in game.types.items() if kind.has(STAYS_IN_PLAY)) | {PLAYER, UNTYPED}
        self.attaching = frozenset(key for key, kind in game.types.items() if kind.has(ATTACHES))
        self._gained = frozenset(key for key, kind in game.types.items() if kind.gained)

    def widened(self, kinds: frozenset[str]) -> frozenset[str]:
        """Once some effect gives cards a type, a card of any printed type may count as that one."""
        return kinds | self.cards if kinds & self._gained else kinds

    def words(self, kinds: frozenset[str]) -> str:
        if kinds >= self.cards:
            return "a card"
        names = [kind.name for key, kind in self.game.types.items() if key in kinds]
        return english.with_article(english.listed(names, "or")) if names else "a card of no type"

    def room(self, kinds: frozenset[str]) -> int | None:
        """How many cards of these kinds one player can have in play, if the rules limit it."""
        zones = [zone for zone in self.game.zones if zone.in_play]
        if len(zones) != 1 or not zones[0].room:
            return None
        most, limited = zones[0].room
        is_limited = is_plain(limited) and self.widened(kinds) <= limited.it.type.names
        return most.value if is_limited and isinstance(most, ir.Constant) else None


def zone_key(zone: Zone | None) -> str:
    return zone.key if zone and not zone.in_play else PLAY


def where(zone: str) -> str:
    return zone if zone == PLAY else f"in {english.with_article(zone)}"


def zone_of(described: ir.Description) -> str | None:
    """Where a search by this description looks, if that is one known place."""
    place = described.place
    if described.among or (place and (not isinstance(place, ir.Place) or place.whose == "anywhere")):
        return None
    return zone_key(place.zone if isinstance(place, ir.Place) else None)


def is_plain(described: ir.Description) -> bool:
    """Whether it asks for nothing but a type."""
    is_named = any(noun.card_name or noun.is_opponent for noun in described.nouns)
    narrowing = (described.filters, described.side, described.place, described.among, described.definitions)
    return not (is_named or described.extreme or any(narrowing))


def is_bearer(expr: ir.Node | None) -> bool:
    return isinstance(expr, ir.Reference) and expr.words == "the bearer"


def is_only_in_play(subject: ir.Node | None) -> bool:
    return is_bearer(subject) or (isinstance(subject, ir.Each | ir.Pick) and zone_of(subject.description) == PLAY)
