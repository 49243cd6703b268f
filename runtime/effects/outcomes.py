"""Whether a verb really happened. Where that is asked, it leaves the answer in `State.done`."""

from __future__ import annotations

from typing import Any

from ..kernel.state import State
from ..kernel.zones import OWNER, Place
from ..model.abilities import Handler
from ..model.rulebook import Said


def _place_of(g: State, card: int) -> Place:
    card = g.current(card)
    return g.zone[card], g.controller[card]


def outcome_of_moving(g: State, verb: Handler, source: int, you: int, card: int, to: Place | int) -> bool:
    """Runs a built-in verb that takes a card to a place, or to a player."""
    was = _place_of(g, card)
    zone, player = (was[0], to) if isinstance(to, int) else to
    is_there = was == (zone, g.owner[card] if player == OWNER else player) and bool(zone)
    return g.pause(_moved, card, was, is_there) if verb(g, source, you, card, to) else _moved(g, card, was, is_there)


def outcome_of_step(g: State, card: int, verb: Handler, *arguments: Any) -> bool:
    """Runs one step of a move. If a replacement takes the card elsewhere, the move has still been made."""
    was = _place_of(g, card)
    return g.pause(_done_or_moved, card, was) if verb(g, *arguments) else _done_or_moved(g, card, was)


def _done_or_moved(g: State, card: int, was: Place) -> bool:
    return _moved(g, card, was, g.done)


def _moved(g: State, card: int, was: Place, anyway: bool) -> bool:
    g.done = anyway or _place_of(g, card) != was
    return False


def outcome_of_making(g: State, verb: Handler, *arguments: Any) -> bool:
    card = len(g.face)
    return g.pause(_made, card) if verb(g, *arguments) else _made(g, card)


def _made(g: State, card: int) -> bool:
    g.done = card < len(g.face) and bool(g.zone[g.latest(card)])
    return False


def retract(g: State, event: Said) -> None:
    """An event is logged and queued before what it causes. If that was nothing, it has not happened."""
    g.unheard = tuple([other for other in g.unheard if other is not event])
    later: list[Said] = []
    log = g.log if event[0].wording else None
    while log:
        entry, log = log
        if entry is event:
            for entry in reversed(later):
                log = (entry, log)
            g.log = log
            return
        later.append(entry)
