"""Moving, making, hiding and showing cards."""

from __future__ import annotations

from . import effects, events, rng
from .abilities import Face
from .definitions import Phrase, Said
from .errors import Runaway
from .state import CARD_LIMIT, NO_MARKS, NOTHING, State

# A zone's name and whose it is. Player 0 means the owner of whichever card goes there.
Place = tuple[str, int]

_LEAVING = (events.LEAVES.when, events.LEAVES.before, events.LEAVES.cannot)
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


def _without(cards: tuple[int, ...], card: int) -> tuple[int, ...]:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


def move(g: State, source: int, you: int, card: int, place: Place, bottom: bool = False) -> bool:
    if card in g.became:
        card = g.current(card)
    old_zone, table = g.zone[card], g.table
    zone, player = place
    player = player or g.owner[card]
    if not old_zone:
        return False
    if zone == old_zone:
        _move_within(g, card, player, bottom)
    elif zone in table.play_zones:
        return _may_enter(g, source, you, card, zone, player) and _enter(g, source, you, card, zone, player)
    elif zone in table.limited_zones and not _finds_room(g, card, zone, player):
        pass
    elif old_zone in table.play_zones and table.leaving_matters and _may_be_heard_leaving(g, card):
        return _try_to_leave(g, (events.LEAVES, source, you, card), zone, player, bottom)
    else:
        _renew(g, card, zone, player, bottom)
    return False


def _may_be_heard_leaving(g: State, card: int) -> bool:
    is_unheard = g.hooks.keys().isdisjoint(_LEAVING) and g.face[card].own.keys().isdisjoint(_LEAVING)
    return not is_unheard or "leaves" in g.book.remembered


def _try_to_leave(g: State, event: Said, zone: str, player: int, bottom: bool) -> bool:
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
    if player == g.controller[card] or _finds_room(g, card, zone, player):
        piles = g.piles[zone]
        piles[g.controller[card]] = _without(piles[g.controller[card]], card)
        g.touch(zone)
        piles[player] = (card, *piles[player]) if bottom else (*piles[player], card)
        g.controller[card] = player
        g.touch("controller")
        if card not in g.true_face:
            g.known[card] |= g.table.watchers[zone][player]


def _finds_room(g: State, card: int, zone: str, player: int) -> bool:
    check = g.book.zones[zone].has_room
    if check is None or check(g, player, card):
        return True
    g.log = ((NO_ROOM, card, (zone, player)), g.log)
    return False


def _may_enter(g: State, source: int, you: int, card: int, zone: str, player: int) -> bool:
    if "cannot enters" in g.book.heard and effects.forbidden(g, (events.ENTERS, source, you, card)):
        return False
    return _finds_room(g, card, zone, player)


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
        if "when enters" in g.hooks or "when enters" in g.face[card].own or "enters" in g.book.remembered:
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
    """Retires a card's number and gives it a new one in another zone. A token that leaves play gets none.

    Every move comes through here, so it does its own list-keeping instead of calling helpers.
    """
    table, known, face = g.table, g.known, g.face[card]
    old_zone, holder = g.zone[card], g.controller[card]
    was_in_play = old_zone in table.play_zones
    if was_in_play:
        effects.remember_stats(g, card)
        g.in_play = _without(g.in_play, card)
    private = 0
    if old_zone:
        piles = g.piles[old_zone]
        pile = piles[holder]
        piles[holder] = pile[:-1] if pile[-1] == card else _without(pile, card)
        g.changed.add(old_zone)
        private = table.watchers[old_zone][holder]
    token = "token" in g.marks[card]
    new = NOTHING
    if zone and not (token and was_in_play and zone not in table.play_zones):
        seen_by = known[card]
        if card in g.true_face:
            face = g.true_face[card]
        elif private:
            seen_by &= private  # others cannot tell which of a player's private cards has gone
        seen_by |= table.watchers[zone][player]
        known[card] |= seen_by
        new = len(known)
        known.append(seen_by)
        g.face.append(face)
        g.owner.append(g.owner[card])
        g.controller.append(player)
        g.zone.append(zone)
        g.marks.append(TOKEN if token else NO_MARKS)
        piles = g.piles[zone]
        piles[player] = (new,) + piles[player] if bottom else piles[player] + (new,)
        g.changed.add(zone)
        if zone in table.play_zones:
            g.in_play += (new,)
        if face.listens and (zone in table.play_zones or zone in face.listens):
            effects.register(g, new)
        if private and seen_by != table.everyone:
            _lose_track(g, g.piles[old_zone][holder], table.everyone & ~seen_by)
    g.became[card] = (new, g.following[0])
    if g.cache:
        g.cache = {}
    if g.moment:
        g.departed += (card,)
        if g.replacing:
            effects.stop_replacing(g, card)
    elif g.lasting or (face.listens and (was_in_play or old_zone in face.listens)):
        effects.retire(g, (card,))
    return new


def _lose_track(g: State, cards: tuple[int, ...], viewers: int) -> None:
    for card in cards:
        if g.known[card] & viewers and card not in g.true_face:
            g.lost_track[card] = g.lost_track.get(card, 0) | viewers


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
    in_play = zone in g.table.play_zones
    if not (_may_enter(g, source, you, card, zone, player) if in_play else _finds_room(g, card, zone, player)):
        return False
    g.log = ((CREATES, player, card), g.log)
    if in_play:
        return _enter(g, source, you, card, zone, player)
    _renew(g, card, zone, player, False)
    return False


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
