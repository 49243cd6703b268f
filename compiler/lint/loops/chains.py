"""Which triggers can set off which, and which of those chains never run out.

Triggers that listen alike share a hub, so the graph grows with the number of cards and not with its square.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ...ir.declarations import Game
from ...ir.types import PLAYER
from ..outcomes.plain_values import Key, Occurrence, Party, Shift
from ..types_and_zones import NOWHERE, PLAY, Kinds, zone_key
from .cycles import knots
from .listening import Ear, Listening
from .triggers import Trigger

ANY_CARD = "any card"
Graph = dict[Hashable, list[Hashable]]
Supply = tuple[object, int]  # a stat or zone, and the direction in which it runs out


@dataclass(eq=False, slots=True)
class Link:
    """A trigger as a vertex, which is quick to hash."""

    trigger: Trigger


class _Hub(NamedTuple):
    """An event as some triggers hear it. `spent` is what it uses up, of the card that `ear` listens for."""

    listening: Listening
    about: object
    spent: frozenset[Supply]
    ear: Ear | None


class Chains:
    def __init__(self, game: Game, triggers: Iterable[Trigger]) -> None:
        self.kinds = Kinds(game)
        self.decks = {zone_key(zone) for zone in game.zones if zone.holds_deck}
        self.links = [Link(trigger) for trigger in sorted(triggers, key=lambda one: (one.site[:4], one.holder))]
        self.listeners: dict[Key, dict[Listening, dict[object, list[Link]]]] = defaultdict(dict)
        for link in self.links:
            listening = link.trigger.listening
            self.listeners[listening.event].setdefault(listening, {}).setdefault(link.trigger.about, []).append(link)

    def endless(self) -> Iterator[Graph]:
        """Drops each link that uses up what its knot does not give back, until the knots that are left need none."""
        pending = [self._graph()]
        while pending:
            graph = pending.pop()
            for knot in knots(graph):
                inside, refills = set(knot), Refills(knot)
                whole = {vertex: [target for target in graph[vertex] if target in inside] for vertex in knot}
                kept = {vertex: [t for t in targets if refills.allow(vertex, t)] for vertex, targets in whole.items()}
                if kept == whole:
                    yield kept
                else:
                    pending.append(kept)

    def _graph(self) -> Graph:
        graph: Graph = {}
        for link in self.links:
            caused = [happening for happening in link.trigger.causes if happening.event in self.listeners]
            hubs = list(dict.fromkeys(hub for happening in caused for hub in self._hubs(happening, link.trigger)))
            graph[link] = [*hubs]
            for hub in hubs:
                if hub not in graph:
                    alike = self.listeners[hub.listening.event][hub.listening]
                    groups = alike.values() if hub.about == ANY_CARD else [alike.get(hub.about, [])]
                    graph[hub] = [listener for group in groups for listener in group]
        return graph

    def _hubs(self, happening: Occurrence, cause: Trigger) -> Iterator[_Hub]:
        for listening in self.listeners.get(happening.event, ()):
            if not listening.hears(happening):
                continue
            about = happening.values[listening.about - 1] if listening.about else None
            spending = [change for change in happening.changes if self.runs_out(change)]
            heard = [(ear, happening.values[ear.gap - 1]) for ear in listening.ears]
            spent_of = {change.thing.who for change in spending}
            ear = next((ear for ear, v in heard if isinstance(v, Party) and v.who in spent_of and ear.gap > 2), None)
            spent = frozenset((change.what, change.direction) for change in spending)
            yield _Hub(listening, identity(about, cause) if isinstance(about, Party) else ANY_CARD, spent, ear)

    def runs_out(self, change: Shift) -> bool:
        """A player's totals and a deck do not count: to run through those is to end the game."""
        if change.is_move and change.direction > 0:
            return change.what == PLAY and self.kinds.room(change.thing.kinds) is not None
        if change.is_move:
            return change.what not in (None, NOWHERE, *self.decks)
        is_piling = change.direction > 0 and (
            change.what is None or (isinstance(change.what, Key) and change.what.counts)
        )
        return bool(change.direction) and PLAYER not in change.thing.kinds and not is_piling


def identity(thing: Party, cause: Trigger) -> object:
    return cause.holder if thing.who in ("self", "copy") else thing.card.key if thing.card else ANY_CARD


def _makes(change: Shift) -> bool:
    return change.is_move and change.direction > 0 and change.what == PLAY and change.thing.zone == NOWHERE


def _may_copy_its_card(trigger: Trigger) -> bool:
    """Whether it copies some card of its own card's type, of which it asks nothing more."""
    if any(ear.qualities for ear in trigger.listening.ears) or trigger.about not in (None, trigger.holder):
        return False
    made = (change.thing for change in trigger.changes if _makes(change))
    return any(not (thing.card or thing.is_filtered) and thing.kinds & trigger.born_with for thing in made)


class Refills:
    """What the triggers of one knot give back."""

    def __init__(self, knot: Iterable[Hashable]) -> None:
        self.things: dict[Supply, set[Party]] = defaultdict(set)
        self.cards: set[tuple[Supply, object]] = set()
        self.made: set[object] = set()  # in play
        self.sent_away: set[object] = set()
        self._known: dict[tuple[Supply, Ear | None], bool] = {}
        for trigger in (vertex.trigger for vertex in knot if isinstance(vertex, Link)):
            for change in trigger.changes:
                self.things[change.what, -change.direction].add(change.thing)
                self.cards.add(((change.what, -change.direction), identity(change.thing, trigger)))
                if _makes(change):
                    self.made.add(identity(change.thing, trigger))
                elif change.is_move and change.direction > 0 and change.what != PLAY and change.thing.zone != NOWHERE:
                    self.sent_away.add(identity(change.thing, trigger))

    def renews(self, trigger: Trigger) -> bool:
        """Whether new cards with this trigger keep coming, each with a limit of its own."""
        holder = trigger.holder
        if not trigger.born_with:
            return False
        if holder in self.made or _may_copy_its_card(trigger):
            return True
        comes_back = ((PLAY, -1), holder) in self.cards and not self.sent_away.isdisjoint([holder, ANY_CARD])
        return comes_back and trigger.limit != "game"

    def allow(self, hub: Hashable, link: Hashable) -> bool:
        if not (isinstance(hub, _Hub) and isinstance(link, Link)):
            return True
        trigger = link.trigger
        if trigger.limit is not None and not self.renews(trigger):
            return False
        own = [one for one in (*trigger.changes, *trigger.unsure_changes) if one.is_move and one.thing.who == "self"]
        leaves = any(change.direction > 0 and change.what != PLAY for change in own)
        moves = [supply for supply in hub.spent if isinstance(supply[0], str)]
        follows_its_card = trigger.about == trigger.holder and (moves or hub.listening.is_native)
        if leaves and not follows_its_card and not self._of_card((PLAY, -1), trigger.holder):
            return False
        if moves and hub.ear and hub.ear.is_bearer:
            return False  # whatever comes in its place bears nothing
        about = trigger.about if hub.ear and hub.ear.gap == hub.listening.about else None
        refilled = [self._of_any(s, hub.ear) and (not about or self._of_card(s, about)) for s in moves or hub.spent]
        # A verb may take from several stats in turn, and then it is enough to refill one.
        return all(refilled) if moves else any(refilled) or not refilled

    def _of_card(self, supply: Supply, card: object) -> bool:
        return (supply, card) in self.cards or (supply, ANY_CARD) in self.cards

    def _of_any(self, supply: Supply, ear: Ear | None) -> bool:
        if (supply, ear) not in self._known:
            self._known[supply, ear] = any(ear is None or ear.fits(thing) for thing in self.things.get(supply, ()))
        return self._known[supply, ear]
