"""Moving, making, hiding and showing cards."""

from __future__ import annotations

from . import effects, events, rng
from .abilities import Face
from .definitions import Phrase
from .errors import Runaway
from .state import CARD_LIMIT, NOTHING, State

# A zone's name and whose it is. Player 0 means the owner of whichever card goes there.
Place = tuple[str, int]

TOKEN = {"token": True}
CREATES = Phrase("creates", "{0} creates {1}", ["thing", "thing"])
NO_ROOM = Phrase("no room", "There is no room for {0} in {1}", ["thing", "place"])


def add_card(g: State, face: Face, owner: int, zone: str, controller: int, bottom: bool = False) -> int:
    """Puts a new object into a zone, with no event."""
    card = g.number(face, owner, controller, zone, g.table.watchers[zone][controller])
    piles = g.piles[zone]
    piles[controller] = (card, *piles[controller]) if bottom else piles[controller] + (card,)
    if zone in g.table.play_zones:
        g.in_play += (card,)
    if face.listens:
        effects.register(g, card)
    g.touch(zone)
    return card


def _take_out(g: State, card: int) -> None:
    zone = g.zone[card]
    piles, controller = g.piles[zone], g.controller[card]
    piles[controller] = _without(piles[controller], card)
    g.touch(zone)


def _without(cards: tuple[int, ...], card: int) -> tuple[int, ...]:
    if cards[-1] == card:
        return cards[:-1]
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


def move(g: State, source: int, you: int, card: int, place: Place, bottom: bool = False) -> bool:
    card = g.current(card)
    return bool(g.zone[card]) and _move(g, source, you, card, place, bottom)


def _move(g: State, source: int, you: int, card: int, place: Place, bottom: bool) -> bool:
    zone, player = place
    player = player or g.owner[card]
    table = g.table
    if zone == g.zone[card]:
        _move_within(g, card, player, bottom)
        return False
    if zone in table.play_zones:
        return _may_enter(g, source, you, card, zone, player) and _enter(g, source, you, card, zone, player)
    if not has_room(g, card, zone, player):
        g.log = ((NO_ROOM, card, (zone, player)), g.log)
        return False
    if g.zone[card] not in table.play_zones:
        _renew(g, card, zone, player, bottom)
        return False
    event = (events.LEAVES, source, you, card)
    if "cannot leaves" in g.book.heard and effects.forbidden(g, event):
        return False
    g.answer = event
    if "before leaves" in g.book.heard and events.replace(g, event):
        return g.pause(_leave, zone, player, bottom)
    return _leave(g, zone, player, bottom)


def move_to_bottom(g: State, source: int, you: int, card: int, place: Place) -> bool:
    return move(g, source, you, card, place, True)


def _move_within(g: State, card: int, player: int, bottom: bool) -> None:
    """A change of place or of controller, which leaves the card the same object."""
    zone = g.zone[card]
    if player == g.controller[card] or has_room(g, card, zone, player):
        _take_out(g, card)
        piles = g.piles[zone]
        piles[player] = (card, *piles[player]) if bottom else (*piles[player], card)
        g.controller[card] = player
        g.touch("controller")
        if card not in g.true_face:
            g.known[card] |= g.table.watchers[zone][player]


def has_room(g: State, card: int, zone: str, player: int) -> bool:
    check = g.book.zones[zone].has_room
    return check is None or bool(check(g, player, card))


def _may_enter(g: State, source: int, you: int, card: int, zone: str, player: int) -> bool:
    if not has_room(g, card, zone, player):
        g.log = ((NO_ROOM, card, (zone, player)), g.log)
        return False
    return not ("cannot enters" in g.book.heard and effects.forbidden(g, (events.ENTERS, source, you, card)))


def _leave(g: State, zone: str, player: int, bottom: bool) -> bool:
    event = g.answer
    if event and event[3] not in g.became:
        events.begin_moment(g)
        arriving = "arriving" in g.marks[event[3]]
        _renew(g, event[3], zone, player, bottom)
        if not arriving:
            events.announce(g, event)
        events.end_moment(g)
    return False


def _enter(g: State, source: int, you: int, card: int, zone: str, player: int) -> bool:
    """Replacements see the card already in place, so that what they do to it stays. Cancelled, it goes back."""
    origin = (g.zone[card], g.controller[card])
    card = _renew(g, card, zone, player, False)
    event = (events.ENTERS, source, you, card)
    if "before enters" not in g.book.heard:
        events.announce(g, event)
        return False
    g.mark(card, "arriving", True)
    return g.pause(_arrive, card, origin) if events.replace(g, event) else _arrive(g, card, origin)


def _arrive(g: State, card: int, origin: Place) -> bool:
    g.mark(card, "arriving", False)
    if card not in g.became:
        if g.answer:
            events.announce(g, g.answer)
        else:
            _renew(g, card, *origin, False)
    return False


def _renew(g: State, card: int, zone: str, player: int, bottom: bool) -> int:
    """Retires a card's number and gives it a new one in another zone. A token that leaves play gets none."""
    table = g.table
    old_zone = g.zone[card]
    was_in_play = old_zone in table.play_zones
    if was_in_play:
        effects.remember_stats(g, card)
        g.in_play = _without(g.in_play, card)
    if old_zone:
        _take_out(g, card)
    token = "token" in g.marks[card]
    new = NOTHING
    if zone and not (token and was_in_play and zone not in table.play_zones):
        new = add_card(g, g.printed(card), g.owner[card], zone, player, bottom)
        if token:
            g.marks[new] = TOKEN
        known = g.known
        # Others cannot tell which of a player's private cards went to another unseen zone.
        private = table.watchers[old_zone][g.controller[card]] if old_zone else 0
        known[new] |= known[card] & private if private and card not in g.true_face else known[card]
        known[card] |= known[new]
        if private and (unsure := table.everyone & ~known[new]):
            for other in g.piles[old_zone][g.controller[card]]:
                if known[other] & unsure and other not in g.true_face:
                    g.lost_track[other] = g.lost_track.get(other, 0) | unsure
    g.became[card] = (new, g.following[0])
    if was_in_play or g.lasting or g.face[card].listens or g.face[card].own:
        events.begin_moment(g)
        g.departed += (card,)
        events.end_moment(g)
    return new


def remove(g: State, source: int, you: int, card: int) -> None:
    """Takes a card out of the game, with no event."""
    card = g.current(card)
    if g.zone[card]:
        _renew(g, card, "", NOTHING, False)


def create(g: State, source: int, you: int, key: str, place: Place) -> bool:
    """Makes a card from nothing. One that is made in play is a token."""
    g.tick()
    if not key:
        return False
    g.created += 1
    if not g.created % 64 and len(g.all_cards()) > CARD_LIMIT:
        raise Runaway
    face = g.book.cards[key]
    zone, player = place[0], place[1] or you
    # It is first nowhere, so that it can be asked about, and can enter, like any other card.
    card = g.number(face, player, player, "", g.table.everyone)
    if face.token or zone in g.table.play_zones:
        g.marks[card] = TOKEN
    if zone in g.table.play_zones and not _may_enter(g, source, you, card, zone, player):
        return False
    g.log = ((CREATES, player, card), g.log)
    return _move(g, source, you, card, (zone, player), False)


def shuffle(g: State, source: int, you: int, place: Place) -> None:
    zone, player = place[0], place[1] or you
    piles = g.piles[zone]
    watchers = g.table.watchers[zone][player]
    # A card that someone had seen becomes a new object, which nobody has, while the log keeps its name.
    for card in [card for card in piles[player] if g.known[card] & ~watchers]:
        seen_by = g.known[card]
        new = _renew(g, card, zone, player, False)
        g.known[card], g.known[new] = seen_by, watchers
    g.random, order = rng.shuffled(g.random, piles[player])
    piles[player] = tuple(order)
    g.touch(zone)


def show(g: State, source: int, you: int, card: int, viewer: int) -> None:
    g.show(g.current(card), 1 << viewer)


def turn_face_down(g: State, source: int, you: int, card: int) -> None:
    """It is then a card with no name, type or abilities."""
    card = g.current(card)
    if g.zone[card] and card not in g.true_face:
        g.true_face[card] = g.face[card]
        _change_face(g, card, g.table.face_down)


def turn_face_up(g: State, source: int, you: int, card: int) -> None:
    card = g.current(card)
    if card in g.true_face:
        _change_face(g, card, g.true_face.pop(card))
        g.show(card, g.table.watchers[g.zone[card]][g.controller[card]])


def _change_face(g: State, card: int, face: Face) -> None:
    effects.unregister(g, card)
    g.face[card] = face
    effects.register(g, card)
    g.touch(g.zone[card])


def conceal(g: State, source: int, you: int, card: int) -> None:
    """Turns a card face down as a new object, which only its controller knows."""
    card = g.current(card)
    if g.zone[card]:
        card = _renew(g, card, g.zone[card], g.controller[card], False)
        turn_face_down(g, source, you, card)
        g.known[card] = 1 << g.controller[card]


def attach(g: State, source: int, you: int, card: int, host: int) -> None:
    g.mark(g.current(card), "host", g.current(host))


def linked(g: State, card: int, link: str) -> int:
    """What a card's link points to, until that has left. A card that has itself left remembers it."""
    other: int = g.marks[card].get(link, NOTHING)
    return NOTHING if other in g.became and other not in g.departed and card not in g.became else other
