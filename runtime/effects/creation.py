"""Making cards from nothing."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from .. import rng
from ..errors import Runaway
from ..kernel import replacements, zones
from ..kernel.events import ENTERS
from ..kernel.state import ONLY_A_TOKEN, State
from ..kernel.table import NOTHING
from ..kernel.zones import ANY_SIDE, OWNER, Place
from ..model.abilities import Face
from ..model.limits import CARD_LIMIT
from ..model.marks import HIDING, TOKEN
from ..model.rulebook import Phrase
from . import movement, room

CREATES = Phrase("creates", "{0} creates {1}", ["thing", "thing"])
TURNS_INTO = Phrase("turns into", "{0} turns into {1}", ["thing", "thing"])


def create(g: State, source: int, you: int, key: str, place: Place) -> bool:
    """The name of nothing, of a player or of a face-down card makes nothing."""
    known = g.table.everyone if key in g.book.linked else 0
    return key in g.book.cards and _make(g, source, you, g.book.cards[key], place, known)


def create_in_place_of(g: State, source: int, you: int, key: str, card: int) -> bool:
    zone = g.zone[card]
    return zone in g.table.play_zones and create(g, source, you, key, (zone, g.controller[card]))


def duplicate(g: State, source: int, you: int, card: int, place: Place) -> bool:
    """Makes a copy of a card, without its damage, counters and effects."""
    if place[1] == OWNER:
        place = (place[0], g.owner[card])
    return bool(g.zone[card]) and _make(g, source, you, g.face[card], place, g.known[card])


def can_create(g: State, source: int, you: int, key: str, place: Place, minds_room: bool = True) -> bool:
    return key in g.book.cards and _can_make(g, source, you, g.book.cards[key], place, minds_room)


def can_duplicate(g: State, source: int, you: int, card: int, place: Place, minds_room: bool = True) -> bool:
    place = (place[0], g.owner[card]) if place[1] == OWNER else place
    return bool(g.zone[card]) and _can_make(g, source, you, g.face[card], place, minds_room)


def _can_make(g: State, source: int, you: int, face: Face, place: Place, minds_room: bool) -> bool:
    zone, player = place[0], you if place[1] == ANY_SIDE else place[1]
    trial = g.copy()  # the card must have a number to be asked about
    card = trial.number(face, player, player, "", 0)
    if zone in g.table.play_zones:
        trial.marks[card] = ONLY_A_TOKEN
        if replacements.forbidden(trial, (ENTERS, source, you, card)):
            return False
    return bool(player) and (not minds_room or room.has_room(trial, card, zone, player))


def can_remake(g: State, source: int, you: int, card: int, key: str, minds_room: bool = True) -> bool:
    card, trial = g.current(card), g.copy()
    zones.remove(trial, source, you, card)
    return bool(g.zone[card]) and can_create(trial, source, you, key, (g.zone[card], g.controller[card]), minds_room)


def remake(g: State, source: int, you: int, card: int, key: str) -> bool:
    """Puts a new card where another is. If that cannot be, the old one stays."""
    if not can_remake(g, source, you, card, key):
        return False
    card, face = g.current(card), g.book.cards[key]
    zone, player = g.zone[card], g.controller[card]
    if zone in g.table.play_zones:
        made = nowhere(g, face, player, g.table.everyone)
        g.marks[made] = ONLY_A_TOKEN
        g.log = ((TURNS_INTO, card, made), g.log)
        _replace_by_nothing(g, card)
        return movement.enter(g, source, you, made, zone, player)
    # Only one who knows which card it was can know where the new one is.
    knowers = sum(1 << viewer for viewer in g.table.players if g.sees(viewer, card))
    made, at = nowhere(g, face, g.owner[card], knowers), g.piles[zone][player].index(card)
    g.marks[made] = {HIDING: True} if card in g.true_face else {}
    g.mark(made, TOKEN, face.token)
    g.log = ((TURNS_INTO, card, made), g.log)
    _replace_by_nothing(g, card)
    made = zones.renew(g, made, zone, player, False)
    *others, _ = g.piles[zone][player]
    g.piles[zone][player] = (*others[:at], made, *others[at:])
    g.set_stack(tuple([replace(item, card=made) if item.is_spell and item.card == card else item for item in g.stack]))
    return False


def _replace_by_nothing(g: State, card: int) -> None:
    zones.remove(g, NOTHING, NOTHING, card)
    g.became[card] = (NOTHING, -1)  # moved by no effect, so that `as NAME` names only the new card


def _make(g: State, source: int, you: int, face: Face, place: Place, known: int) -> bool:
    """A card that is made in play is a token."""
    zone, player = place[0], you if place[1] == ANY_SIDE else place[1]
    if not player:
        return False
    in_play = zone in g.table.play_zones
    card = nowhere(g, face, player, known | 1 << you | g.table.watchers[zone][player])
    if face.token or in_play:
        g.marks[card] = ONLY_A_TOKEN
    if not (
        movement.may_enter(g, source, you, card, zone, player) if in_play else room.finds_room(g, card, zone, player)
    ):
        return False
    g.log = ((CREATES, player, card), g.log)
    if in_play:
        return movement.enter(g, source, you, card, zone, player)
    zones.renew(g, card, zone, player, False)
    return False


def nowhere(g: State, face: Face, owner: int, known: int) -> int:
    """A new card that is in no zone yet, so that it can be asked about, and can enter, like any other."""
    g.tick()
    g.created += 1
    if not g.created % 64 and len(g.all_cards()) > CARD_LIMIT:
        raise Runaway
    return g.number(face, owner, owner, "", known)


def catalogue(g: State, you: int, fits: Callable[[int], object], count: int | None = None) -> list[str]:
    """The keys of all the game's cards that fit, tokens aside; or of so many, at random."""
    keys = sorted(key for key, face in g.book.cards.items() if not (face.token or face.unfinished))
    if count is not None:
        g.random, keys = rng.shuffled(g.random, keys)
    specimen = nowhere(g, g.table.blank, you, 0)

    def is_wanted(key: str) -> object:
        g.face[specimen], g.cache = g.book.cards[key], {}
        return fits(specimen)

    return list(islice(filter(is_wanted, keys), None if count is None else max(0, count)))
