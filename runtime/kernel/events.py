"""Announcing events, and the moments in which several happen together."""

from __future__ import annotations

from ..model.rulebook import Event, Said
from . import hooks, triggers
from .log import APPLIES
from .state import NO_MOMENT, State
from .table import NOTHING

CANCELLED = "(cancelled) "  # with a key, where the turn's history keeps the events that did not happen

ENTERS = Event("enters", "", ["thing"], affects=3, moves=True)
LEAVES = Event("leaves", "", ["thing"], affects=3, moves=True)
ARRIVES = Event("arrives", "", ["thing", "place"], affects=3, moves=True)
TARGETS = Event("targets", "{0} targets {2}", ["thing"], affects=3)
USES = Event("uses", "", ["thing"], affects=3)
LOSES = Event("loses", "{1} loses the game")
OUT_OF_THE_ROUND = Event("out of the round", "{1} is out of the round")


def begin_moment(g: State) -> None:
    """Until `end_moment`, events wait to be heard, and cards that leave keep their abilities."""
    if not g.moment:
        g.moment_start = len(g.face)
    g.moment += 1


def end_moment(g: State) -> None:
    g.moment -= 1
    if g.moment:
        return
    if g.unheard:
        unheard, g.unheard = g.unheard, ()
        if g.held is None or g.departed:  # a card that has left could not hear it later
            _tell_all(g, unheard, (g.moment_start, len(g.face)))
        else:
            _hold(g, unheard)
    g.moment_start, g.answered = NO_MOMENT, ()
    if g.departed:
        departed, g.departed = g.departed, ()
        hooks.retire(g, departed)


def begin_declaration(g: State) -> None:
    """Until `end_declaration`, events are counted but not heard, so that the order of the moves does not matter."""
    g.held = g.held or ()


def _hold(g: State, events: tuple[Said, ...]) -> None:
    g.held = (*(g.held or ()), *events)
    for event in events:
        _count(g, event)


def end_declaration(g: State) -> None:
    held, g.held = g.held, None
    if held:
        counted = set(map(id, held))
        g.this_turn = {key: tuple([e for e in past if id(e) not in counted]) for key, past in g.this_turn.items()}
        _tell_all(g, tuple(sorted(held, key=lambda event: [event[at] for at in event[0].things])), (0, 0))
        g.answered = ()


def _count(g: State, event: Said) -> None:
    key = event[0].key
    if key in g.book.remembered:
        g.this_turn[key] = g.this_turn.get(key, ()) + (event,)
        g.touch(key)


def _tell_all(g: State, events: tuple[Said, ...], moved: tuple[int, int]) -> None:
    """All are counted before any is heard, so that each listener finds the same past."""
    if len(events) == 1 or g.table.one_by_one or not g.book.remembered:
        for event in events:
            _count(g, event)
            triggers.notify(g, event, moved)
        return
    for event in events:
        _count(g, event)
    for at, event in enumerate(events, start=1):
        g.unheard = events[at:]
        triggers.notify(g, event, moved)


def heard_so_far(g: State, key: str) -> tuple[Said, ...]:
    """The turn's events of one kind, up to the one that is being heard."""
    past = g.this_turn.get(key, ())
    return past[: len(past) - sum(event[0].key == key for event in g.unheard)]


def publish(g: State, card: int, label: str) -> None:
    """Logs an ability. Its text would give a hidden card away, so the card is shown."""
    g.log = ((APPLIES, card, label), g.log)
    g.show(card, g.table.everyone)
    if g.watcher:
        g.watcher.fired(card, label)


def announce(g: State, event: Said) -> None:
    if g.moment:
        g.unheard += (event,)
    elif g.held is None:
        _count(g, event)
        triggers.notify(g, event, (0, 0))
    else:
        _hold(g, (event,))


def announce_later(g: State, event: Said) -> None:
    """An event that the rules announce. A token that they have just made vanish hears it, as a card would."""
    departed = g.departed
    vanished = tuple(event[at] for at in event[0].things if g.became.get(event[at]) == (NOTHING, g.following[0]))
    if g.moment or not vanished:
        announce(g, event)
        return
    g.departed += vanished
    _tell_all(g, (event,), (0, 0))
    g.departed = departed
