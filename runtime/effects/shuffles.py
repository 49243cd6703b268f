"""Putting cards in an order that players cannot follow."""

from __future__ import annotations

from collections.abc import Sequence

from .. import rng
from ..kernel import zones
from ..kernel.log import UNTOLD, Chain
from ..kernel.state import State
from ..kernel.zones import Place


def shuffle(g: State, source: int, you: int, place: Place) -> None:
    zone, player = place
    if player <= 0:
        for holder in g.seating.holders if player == zones.ANY_SIDE else ():
            shuffle(g, source, you, (zone, holder))
        return
    piles = g.piles[zone]
    watchers = g.table.watchers[zone][player]
    for card in [card for card in piles[player] if g.known[card] & ~watchers]:
        _forget(g, card, watchers)
    g.random, order = rng.shuffled(g.random, piles[player])
    piles[player] = tuple(order)
    if g.watcher:
        g.watcher.shuffled(zone, player)
    if zone in g.table.play_zones:
        g.index_types()
    g.touch(zone)


def _forget(g: State, card: int, keepers: int) -> int:
    """The card becomes a new object that only these players know, while the log keeps its name."""
    seen_by = g.known[card]
    new = zones.renew(g, card, g.zone[card], g.controller[card], False)
    g.known[card], g.known[new] = seen_by, keepers
    return new


def keep_order_secret(g: State, cards: Sequence[int], chooser: int, log_before: Chain) -> None:
    """After cards have been put away in an order that only the chooser knows, or nobody."""
    hidden = {card: now for card in cards if (now := g.current(card)) and _is_put_away(g, card, now)}
    if len(hidden) < 2:
        return
    keepers = 1 << chooser if chooser else 0
    entries, log = 0, g.log
    while log and log is not log_before:
        entries, log = entries + 1, log[1]
    g.log = ((UNTOLD, tuple(hidden), ~keepers, entries), g.log)
    for card in hidden.values():
        zone, player = g.zone[card], g.controller[card]
        if card in g.true_face:
            g.known[card] &= keepers | 1 << player
        elif g.known[card] & ~keepers:
            pile = g.piles[zone][player]
            new = _forget(g, card, g.known[card] & keepers)
            g.piles[zone][player] = tuple([new if other == card else other for other in pile])


def _is_put_away(g: State, card: int, now: int) -> bool:
    if now in g.true_face:
        return now != card
    zone = g.zone[now]  # a player has none
    return bool(zone) and not g.table.watchers[zone][g.controller[now]]
