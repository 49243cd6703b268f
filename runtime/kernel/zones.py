"""Puts cards into zones and takes them out, with no event. A card that changes zone gets a new number."""

from __future__ import annotations

from ..model.abilities import Face
from ..model.marks import ADVANCING, AFFECTED, ECHO, HIDING, ON_ITS_WAY, PLAYING, ROW, TOKEN, WAS
from . import hooks, listeners
from .state import NO_MARKS, State
from .table import NOTHING

Place = tuple[str, int]  # a zone's name and its player. Nothing goes to a zone of nobody's.
OWNER = -1  # as a place's player: the owner of whichever card goes there
ANY_SIDE = -2  # of a shared zone in play. A card that goes there stays on the side of whoever has it.
_MOVES_ODDLY = frozenset([TOKEN, ADVANCING, PLAYING, ON_ITS_WAY, HIDING, ECHO, WAS, AFFECTED])


def add_card(g: State, face: Face, owner: int, zone: str, controller: int) -> int:
    """Puts a new object into a zone, with no event."""
    card = g.number(face, owner, controller, zone, g.table.watchers[zone][controller])
    g.piles[zone][controller] += (card,)
    if zone in g.table.play_zones:
        _join_play(g, card, face.type, controller)
    if face.listens:
        hooks.register(g, card)
    g.touch(zone)
    return card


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
            _remember_stats(g, card)
        if _vanishes(g, card, zone):
            zone = ""
    private = new = NOTHING
    if old_zone:
        if g.watcher:
            g.watcher.leaving(card)
        piles = g.piles[old_zone]
        piles[holder] = without(piles[holder], card)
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
        g.owner.append(next_owner(g, card, zone, player) if table.itself else g.owner[card])
        g.controller.append(player)
        g.zone.append(zone)
        g.marks.append(NO_MARKS)
        known.append(seen_by)
        if is_odd and table.callouts.inherit(g, card, new):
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
            hooks.register(g, new)
        if private and seen_by | private != table.everyone:
            _lose_track(g, g.piles[old_zone][holder], table.everyone & ~seen_by & ~private)
    g.became[card] = (new, g.following[0])
    if g.cache:
        g.cache = {}
    if g.moment:
        g.departed += (card,)
        if g.replacing:
            hooks.stop_replacing(g, card)
    elif g.lasting or (face.listens and (old_zone in play or old_zone in face.listens)):
        hooks.retire(g, (card,))
    return new


def next_owner(g: State, card: int, zone: str, player: int) -> int:
    """A card from the table is whoever's takes it, and with no decks of the players' own, so is any card."""
    table = g.table
    if player == table.itself:
        return player if table.book.zones[zone].seen_by == "nobody" else g.owner[card]
    return player if g.controller[card] == table.itself or not table.has_seat_decks else g.owner[card]


def remove(g: State, source: int, you: int, card: int) -> None:
    """Takes a card out of the game, with no event."""
    card = g.current(card)
    if g.zone[card]:
        renew(g, card, "", NOTHING, False)


def _join_play(g: State, card: int, kind: str, player: int) -> None:
    alone = (card,)
    g.in_play += alone
    g.of_type[kind] += alone
    g.rows[player] = rows = g.rows[player].copy()
    rows[kind] = row = rows[kind] + alone
    if len(row) > 1 and g.zone[row[-2]] > g.zone[card]:
        rows[kind] = tuple(sorted(row, key=g.zone.__getitem__))


def _part_from_play(g: State, card: int, kind: str, player: int) -> None:
    _remember_stats(g, card)
    if g.hooks:
        listeners.remember_abilities(g, card)
    if g.order_matters:
        _remember_row(g, card)
    g.in_play = without(g.in_play, card)
    g.of_type[kind] = without(g.of_type[kind], card)
    g.rows[player] = rows = g.rows[player].copy()
    rows[kind] = without(rows[kind], card)


def without(cards: tuple[int, ...], card: int) -> tuple[int, ...]:
    if cards[-1] == card:
        return cards[:-1]
    if cards[0] == card:
        return cards[1:]
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


def _vanishes(g: State, card: int, zone: str) -> bool:
    marks, play = g.marks[card], g.table.play_zones
    return zone not in play and (ECHO in marks or (TOKEN in marks and g.zone[card] in play))


def _lose_track(g: State, cards: tuple[int, ...], viewers: int) -> None:
    for card in cards:
        if g.known[card] & viewers and card not in g.true_face:
            g.lost_track[card] = g.lost_track.get(card, 0) | viewers


def _remember_stats(g: State, card: int) -> None:
    """Keeps what the effects in force make of a card that is about to leave."""
    face = g.face[card]
    stats = {}
    for hook, read in g.book.stats.get(face.type, ()):
        if hook in g.hooks or hook in face.own:
            stats[hook] = read(g, card)
    if stats:
        g.last_known[card] = stats


def row_of(g: State, card: int) -> tuple[int, ...]:
    """In play, each type of card has a row of its own."""
    zone, kind = g.zone[card], g.face[card].type
    pile = g.piles[zone][g.controller[card]] if zone else ()
    return tuple([other for other in pile if g.face[other].type == kind]) if zone in g.table.play_zones else pile


def _remember_row(g: State, card: int) -> None:
    earlier = (g.marks[other].get(ROW, ()) for other in g.departed)
    g.marks[card] = {**g.marks[card], ROW: next((row for row in earlier if card in row), row_of(g, card))}
