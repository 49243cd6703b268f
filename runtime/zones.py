"""Moving and showing cards."""

from __future__ import annotations

from itertools import islice

from . import effects, events, faces, hearing, lasting, room, stats
from .abilities import Effect, Face
from .definitions import Said
from .marks import ADVANCING, AFFECTED, ARRIVING, ECHO, HIDING, RIGHTFUL, ROW, TOKEN, WAS
from .state import NO_MARKS, NOTHING, Lasting, State

Place = tuple[str, int]  # a zone's name and its player. Nothing goes to a zone of nobody's.
OWNER = -1  # as a place's player: the owner of whichever card goes there

ONLY_A_TOKEN = {TOKEN: True}
PAID = "paid "  # starts the marks that say how a card was played
_MOVES_ODDLY = frozenset([TOKEN, ADVANCING, HIDING, ECHO, WAS, AFFECTED])


def add_card(g: State, face: Face, owner: int, zone: str, controller: int) -> int:
    """Puts a new object into a zone, with no event."""
    card = g.number(face, owner, controller, zone, g.table.watchers[zone][controller])
    g.piles[zone][controller] += (card,)
    if zone in g.table.play_zones:
        _join_play(g, card, face.type, controller)
    if face.listens:
        effects.register(g, card)
    g.touch(zone)
    return card


def _join_play(g: State, card: int, kind: str, player: int) -> None:
    alone = (card,)
    g.in_play += alone
    g.of_type[kind] += alone
    g.rows[player] = rows = g.rows[player].copy()
    rows[kind] += alone


def _part_from_play(g: State, card: int, kind: str, player: int) -> None:
    stats.remember(g, card)
    if g.hooks:
        hearing.remember_abilities(g, card)
    if g.order_matters:
        _remember_row(g, card)
    g.in_play = _without(g.in_play, card)
    g.of_type[kind] = _without(g.of_type[kind], card)
    g.rows[player] = rows = g.rows[player].copy()
    rows[kind] = _without(rows[kind], card)


def _without(cards: tuple[int, ...], card: int) -> tuple[int, ...]:
    if cards[-1] == card:
        return cards[:-1]
    if cards[0] == card:
        return cards[1:]
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


def move(g: State, source: int, you: int, card: int, place: Place, bottom: bool = False, heard: bool = False) -> bool:
    if card in g.became:
        card = g.current(card)
    old_zone, table = g.zone[card], g.table
    zone, player = place
    if player == OWNER:
        player = g.owner[card]
    if not old_zone or not player:
        return False
    if zone == old_zone and (player == g.controller[card] or zone not in table.hands):
        move_within(g, card, player, bottom)
    elif table.arriving_matters and not heard:
        event = (events.ARRIVES, source, you, card, (zone, player))
        if not hearing.forbidden(g, event):
            return g.pause(_move_as_heard, bottom) if events.replace(g, event) else _move_as_heard(g, bottom)
    elif zone in table.play_zones:
        if not may_enter(g, source, you, card, zone, player):
            return False
        if old_zone in table.play_zones and table.leaving_matters:
            return _try_to_leave(g, (events.LEAVES, source, you, card), zone, player, False)
        return enter(g, source, you, card, zone, player)
    elif zone in table.limited_zones and not room.finds_room(g, card, zone, player):
        pass
    elif old_zone in table.play_zones and table.leaving_matters and _may_be_heard_leaving(g, card):
        return _try_to_leave(g, (events.LEAVES, source, you, card), zone, player, bottom)
    else:
        renew(g, card, zone, player, bottom)
    return False


def _move_as_heard(g: State, bottom: bool) -> bool:
    event = g.answer
    if not event:
        return False
    _, source, you, card, place = event
    events.begin_moment(g)
    return g.pause(_tell_of_move, event) if move(g, source, you, card, place, bottom, True) else _tell_of_move(g, event)


def _tell_of_move(g: State, event: Said) -> bool:
    _, _, _, card, (zone, _) = event
    if card in g.became and g.zone[g.became[card][0]] in (zone, ""):
        events.announce(g, event)
    events.end_moment(g)
    return False


def can_move(g: State, source: int, you: int, card: int, place: Place, minds_room: bool = True) -> bool:
    """Whether no rule, and no lack of room, would stop `move`."""
    card = g.current(card)
    zone, player = place[0], g.owner[card] if place[1] == OWNER else place[1]
    if not g.zone[card] or not player:
        return False
    if (zone, player) == (g.zone[card], g.controller[card]):
        return True
    if (zone != g.zone[card] or zone in g.table.hands) and (
        hearing.forbidden(g, (events.ARRIVES, source, you, card, (zone, player)))
        or must_stay(g, source, you, card, place)
        or (zone in g.table.play_zones and hearing.forbidden(g, (events.ENTERS, source, you, card)))
    ):
        return False
    return not minds_room or room.has_room(g, card, zone, player)


def can_cede(g: State, source: int, you: int, card: int, taker: int, minds_room: bool = True) -> bool:
    return can_move(g, source, you, card, (g.zone[g.current(card)], taker), minds_room)


def must_stay(g: State, source: int, you: int, card: int, place: Place) -> bool:
    zone = g.zone[card]
    return zone in g.table.play_zones and place[0] != zone and hearing.forbidden(g, (events.LEAVES, source, you, card))


def _may_be_heard_leaving(g: State, card: int) -> bool:
    for hook in g.table.leaving_hooks:
        if hook in g.hooks or hook in g.face[card].own:
            return True
    return "leaves" in g.book.remembered


def _try_to_leave(g: State, event: Said, zone: str, player: int, bottom: bool) -> bool:
    if "cannot leaves" in g.book.heard and hearing.forbidden(g, event):
        return False
    g.answer = event
    if "before leaves" in g.book.heard and events.replace(g, event):
        return g.pause(_leave, zone, player, bottom)
    return _leave(g, zone, player, bottom)


def move_to_bottom(g: State, source: int, you: int, card: int, place: Place) -> bool:
    return move(g, source, you, card, place, True)


def advance(g: State, source: int, you: int, card: int, place: Place) -> bool:
    """A move on the way to being played. The card keeps how it was paid for, and what is kept when played."""
    return _move_marked(g, source, you, g.current(card), place, ADVANCING)


def move_face_down(g: State, source: int, you: int, card: int, place: Place) -> bool:
    card = g.current(card)
    if g.zone[card] == place[0]:
        faces.turn_face_down(g, source, you, card)
    return _move_marked(g, source, you, card, place, HIDING)


def _move_marked(g: State, source: int, you: int, card: int, place: Place, how: str) -> bool:
    g.mark(card, how, True)
    if move(g, source, you, card, place):
        return g.pause(State.mark, card, how, False)
    g.mark(card, how, False)
    return False


def cede(g: State, source: int, you: int, card: int, taker: int) -> None:
    card = g.current(card)
    if g.zone[card] in g.table.play_zones and taker:
        move_within(g, card, taker, False)


def move_within(g: State, card: int, player: int, bottom: bool) -> None:
    """A change of place or of controller, which leaves the card the same object."""
    zone, holder = g.zone[card], g.controller[card]
    if player == holder or room.finds_room(g, card, zone, player):
        piles = g.piles[zone]
        piles[holder] = _without(piles[holder], card)
        g.touch(zone)
        piles[player] = (card, *piles[player]) if bottom else (*piles[player], card)
        g.controller[card] = player
        g.touch("controller")
        if zone in g.table.play_zones:
            g.index_types()
        g.mark(card, RIGHTFUL, 0)
        if card not in g.true_face:
            g.known[card] |= g.table.watchers[zone][player]


def may_enter(g: State, source: int, you: int, card: int, zone: str, player: int) -> bool:
    if "cannot enters" in g.book.heard and hearing.forbidden(g, (events.ENTERS, source, you, card)):
        return False
    return room.finds_room(g, card, zone, player)


def _leave(g: State, zone: str, player: int, bottom: bool) -> bool:
    event = g.answer
    if event and event[3] not in g.became:
        events.begin_moment(g)
        _, source, you, card = event
        if ARRIVING not in g.marks[card]:
            events.announce(g, event)
        new = renew(g, card, zone, player, bottom)
        events.end_moment(g)
        if zone in g.table.play_zones:
            return _be_heard_entering(g, (events.ENTERS, source, you, new), (g.zone[card], g.controller[card]))
    return False


def enter(g: State, source: int, you: int, card: int, zone: str, player: int) -> bool:
    origin = (g.zone[card], g.controller[card])
    return _be_heard_entering(g, (events.ENTERS, source, you, renew(g, card, zone, player, False)), origin)


def _be_heard_entering(g: State, event: Said, origin: Place) -> bool:
    """Replacements see the card already in place, so that what they do to it stays. Cancelled, it goes back."""
    card = event[3]
    if "before enters" not in g.book.heard:
        if "when enters" in g.hooks or "when enters" in g.face[card].own or "enters" in g.book.remembered:
            events.announce(g, event)
        return False
    g.mark(card, ARRIVING, True)
    return g.pause(_arrive, card, origin) if events.replace(g, event) else _arrive(g, card, origin)


def _arrive(g: State, card: int, origin: Place) -> bool:
    g.mark(card, ARRIVING, False)
    if card not in g.became:
        if g.answer:
            events.announce(g, g.answer)
        else:
            renew(g, card, *origin, False)
    return False


def renew(g: State, card: int, zone: str, player: int, bottom: bool) -> int:
    """Retires a card's number and gives it a new one in another zone. A token that leaves play gets none."""
    table = g.table
    play, known = table.play_zones, g.known
    old_zone, holder, face = g.zone[card], g.controller[card], g.face[card]
    is_odd = g.marks[card] and not _MOVES_ODDLY.isdisjoint(g.marks[card])
    if old_zone in play:
        _part_from_play(g, card, face.type, holder)
    if is_odd:
        if AFFECTED in g.marks[card]:
            stats.remember(g, card)
        if _vanishes(g, card, zone):
            zone = ""
    private = new = NOTHING
    if old_zone:
        piles = g.piles[old_zone]
        piles[holder] = _without(piles[holder], card)
        g.due |= g.wakes[old_zone]
        private = table.watchers[old_zone][holder]
    if zone:
        new, seen_by = len(known), known[card]
        if card in g.true_face:
            g.face.append(g.true_face[card])
        else:
            g.face.append(face)
            if private:
                seen_by &= private  # others cannot tell which of a player's private cards has gone
        g.owner.append(g.owner[card])
        g.controller.append(player)
        g.zone.append(zone)
        g.marks.append(NO_MARKS)
        known.append(seen_by)
        if is_odd and _inherit(g, card, new):
            seen_by |= 1 << player if zone in play else 0
        else:
            seen_by |= table.watchers[zone][player]
        known[new] = seen_by
        known[card] |= seen_by
        piles = g.piles[zone]
        piles[player] = (new,) + piles[player] if bottom else piles[player] + (new,)
        g.due |= g.wakes[zone]
        shown = g.face[new]
        if zone in play:
            _join_play(g, new, shown.type, player)
        if shown.listens and (zone in play or zone in shown.listens):
            effects.register(g, new)
        if private and seen_by | private != table.everyone:
            _lose_track(g, g.piles[old_zone][holder], table.everyone & ~seen_by & ~private)
    g.became[card] = (new, g.following[0])
    if g.cache:
        g.cache = {}
    if g.moment:
        g.departed += (card,)
        if g.replacing:
            effects.stop_replacing(g, card)
    elif g.lasting or (face.listens and (old_zone in play or old_zone in face.listens)):
        lasting.retire(g, (card,))
    return new


def _vanishes(g: State, card: int, zone: str) -> bool:
    marks, play = g.marks[card], g.table.play_zones
    return zone not in play and (ECHO in marks or (TOKEN in marks and g.zone[card] in play))


def _inherit(g: State, card: int, new: int) -> bool:
    """Passes on the little that survives a move. Says whether the card arrives face down."""
    marks = g.marks[card]
    g.face[new] = marks.get(WAS, g.face[new])
    kept = {name: value for name, value in marks.items() if name == TOKEN}
    mask = faces.mask(g) if HIDING in marks else None
    if ADVANCING in marks and "origins" in g.book.features:
        kept |= {PAID + "from": g.zone[card]} | {name: value for name, value in marks.items() if name.startswith(PAID)}
        mask = marks.get(PAID + "mask")
    g.marks[new] = kept
    for effect in lasting.on(g, card) if ADVANCING in marks else ():
        if effect.until == lasting.KEPT or _listens_for_its_playing(g, effect, new):
            lasting.give(g, effect.player, new, effect.bundle, effect.arguments, effect.until)
    if mask:
        g.true_face[new], g.face[new] = g.face[new], mask
    return mask is not None


def _listens_for_its_playing(g: State, gift: Lasting, new: int) -> bool:
    """Such a gift would do nothing if it ended as its card was played."""
    if g.table.forgets_cards or g.zone[gift.card] in g.table.play_zones:
        return False
    hooks = [ability.hook for ability in gift.bundle.abilities if ability.own and isinstance(ability, Effect)]
    return any(hook.endswith(" enters") or g.zone[new] not in g.table.play_zones for hook in hooks)


def moved_since(g: State, count: int) -> list[int]:
    """The cards that the running effect has moved or made, since there had been so many moves."""
    moves = dict(islice(g.became.items(), count, None))
    later = {new for new, _ in moves.values()}
    ours = [old for old, (_, mover) in moves.items() if mover == g.following[0] and old not in later]
    return [g.arrived(card) if g.zone[card] else g.latest(card) for card in ours]


def _lose_track(g: State, cards: tuple[int, ...], viewers: int) -> None:
    for card in cards:
        if g.known[card] & viewers and card not in g.true_face:
            g.lost_track[card] = g.lost_track.get(card, 0) | viewers


def remove(g: State, source: int, you: int, card: int) -> None:
    """Takes a card out of the game, with no event."""
    card = g.current(card)
    if g.zone[card]:
        renew(g, card, "", NOTHING, False)


def show(g: State, source: int, you: int, card: int, viewer: int) -> None:
    g.show(g.current(card), 1 << viewer)


def conceal(g: State, source: int, you: int, card: int) -> None:
    """Turns a card face down as a new object, which only its controller knows."""
    card = g.current(card)
    if g.zone[card]:
        card = renew(g, card, g.zone[card], g.controller[card], False)
        faces.turn_face_down(g, source, you, card)
        g.known[card] = 1 << g.controller[card]


def attach(g: State, source: int, you: int, card: int, host: int) -> None:
    g.link(g.current(card), "host", g.current(host))


def linked(g: State, card: int, link: str) -> int:
    """What a card's link points to, until that has left. A card that has itself left remembers it."""
    other: int = g.marks[card].get(link, NOTHING)
    return NOTHING if other in g.became and other not in g.departed and card not in g.became else other


def _row(g: State, card: int) -> tuple[int, ...]:
    """In play, each type of card has a row of its own."""
    zone, kind = g.zone[card], g.face[card].type
    pile = g.piles[zone][g.controller[card]] if zone else ()
    return tuple([other for other in pile if g.face[other].type == kind]) if zone in g.table.play_zones else pile


def _remember_row(g: State, card: int) -> None:
    earlier = (g.marks[other].get(ROW, ()) for other in g.departed)
    g.marks[card] = {**g.marks[card], ROW: next((row for row in earlier if card in row), _row(g, card))}


def are_neighbours(g: State, one: int, other: int) -> bool:
    """Whether two cards lie side by side, or did when one of them left play."""
    row = g.marks[other].get(ROW) or g.marks[one].get(ROW) or _row(g, one)
    return one in row and other in row and abs(row.index(one) - row.index(other)) == 1
