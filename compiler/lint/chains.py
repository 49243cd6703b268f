"""Which triggers can set off which, and which of those chains never run out.

Triggers that listen alike share a hub, so the graph grows with the number of cards and not with its square.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .. import ir
from ..model import Card, Event, Property
from ..survey import printed_keyword
from ..types import PLAYER
from .cycles import knots
from .index import Spot
from .kinds import NOWHERE, PLAY, zone_key
from .listening import Ear, Listening, listening_of
from .rule import Review
from .tracing import Change, Happening, Thing
from .watching import watched

ANY_CARD = "any card"
Graph = dict[Hashable, list[Hashable]]
Supply = tuple[object, int]  # a stat or zone, and the direction in which it runs out


@dataclass(eq=False)
class Trigger:
    """`holder` is the card that it is printed on, or else its bundle. `about` is the one card that it listens for."""

    number: int
    effect: ir.Effect
    spot: Spot
    holder: object
    listening: Listening
    about: object


class _Hub(NamedTuple):
    """An event as some triggers hear it. `spent` is what it uses up, of the card that `ear` listens for."""

    listening: Listening
    about: object
    spent: frozenset[Supply]
    ear: Ear | None


class Chains:
    def __init__(self, review: Review) -> None:
        self.review = review
        self.decks = {zone_key(zone) for zone in review.game.zones if zone.holds_deck}
        self.triggers = list(self._triggers())
        self.listeners: dict[Event, dict[Listening, dict[object, list[Trigger]]]] = defaultdict(dict)
        for trigger in self.triggers:
            alike = self.listeners[trigger.listening.event].setdefault(trigger.listening, {})
            alike.setdefault(trigger.about, []).append(trigger)

    def _triggers(self) -> Iterator[Trigger]:
        index = self.review.index
        printed_on: dict[ir.Bundle | None, list[Card]] = defaultdict(list)
        for grant, spot in index.everywhere(ir.Grant):
            card = spot.owner.declared
            if isinstance(card, Card) and card.bundle and printed_keyword(grant, card.bundle):
                printed_on[grant.use.bundle].append(card)
        for number, (effect, spot) in enumerate(index.everywhere(ir.Effect)):
            if effect.kind != "when" or effect.limit or effect.nth or effect.single_use or not spot.bundle:
                continue
            if not effect.pattern or watched(*effect.conditions, *filter(None, [effect.provided])):
                continue
            declared, bundle = spot.owner.declared, spot.bundle
            own = declared if isinstance(declared, Card) and declared.bundle is bundle else bundle
            for holder in (own, *printed_on.get(bundle, ())):
                kinds = (holder.bundle or bundle if isinstance(holder, Card) else bundle).self.type.names
                if found := listening_of(effect.pattern, bundle, holder, kinds):
                    yield Trigger(number, effect, spot, holder, *found)

    def endless(self) -> Iterator[Graph]:
        """Drops each link that uses up what its knot does not give back, until the knots that are left need none."""
        pending = [self._graph()]
        while pending:
            graph = pending.pop()
            for knot in knots(graph):
                inside, refills = set(knot), _Refills(self, knot)
                whole = {vertex: [target for target in graph[vertex] if target in inside] for vertex in knot}
                kept = {vertex: [t for t in targets if refills.allow(vertex, t)] for vertex, targets in whole.items()}
                if kept == whole:
                    yield kept
                else:
                    pending.append(kept)

    def _graph(self) -> Graph:
        graph: Graph = {}
        for trigger in self.triggers:
            outcomes = self.review.possible.outcomes[trigger.effect]
            caused = [outcome for outcome in outcomes if isinstance(outcome, Happening) and outcome.is_sure]
            hubs = list(dict.fromkeys(hub for happening in caused for hub in self._hubs(happening, trigger)))
            graph[trigger] = [*hubs]
            for hub in hubs:
                if hub not in graph:
                    alike = self.listeners[hub.listening.event][hub.listening]
                    groups = alike.values() if hub.about == ANY_CARD else [alike.get(hub.about, [])]
                    graph[hub] = [listener for group in groups for listener in group]
        return graph

    def _hubs(self, happening: Happening, cause: Trigger) -> Iterator[_Hub]:
        for listening in self.listeners.get(happening.event, ()):
            if not listening.hears(happening):
                continue
            about = happening.values[listening.about - 1] if listening.about else None
            spending = [change for change in happening.changes if self.runs_out(change)]
            heard = [(ear, happening.values[ear.gap - 1]) for ear in listening.ears]
            spent_of = {change.thing.who for change in spending}
            ear = next((ear for ear, v in heard if isinstance(v, Thing) and v.who in spent_of and ear.gap > 2), None)
            spent = frozenset((change.what, change.direction) for change in spending)
            yield _Hub(listening, identity(about, cause) if isinstance(about, Thing) else ANY_CARD, spent, ear)

    def runs_out(self, change: Change) -> bool:
        """A player's totals and a deck do not count: to run through those is to end the game."""
        if change.is_move and change.direction > 0:
            return change.what == PLAY and self.review.kinds.room(change.thing.kinds) is not None
        if change.is_move:
            return change.what not in (None, NOWHERE, *self.decks)
        is_piling = change.direction > 0 and (
            change.what is None or (type(change.what) is Property and change.what.counts)
        )
        return bool(change.direction) and PLAYER not in change.thing.kinds and not is_piling


def identity(thing: Thing, cause: Trigger) -> object:
    return cause.holder if thing.who in ("self", "copy") else thing.card or ANY_CARD


class _Refills:
    """What the triggers of one knot give back."""

    def __init__(self, chains: Chains, knot: list[Hashable]) -> None:
        self.chains = chains
        self.things: dict[Supply, set[Thing]] = defaultdict(set)
        self.cards: set[tuple[Supply, object]] = set()
        self._known: dict[tuple[Supply, Ear | None], bool] = {}
        for trigger in (vertex for vertex in knot if isinstance(vertex, Trigger)):
            for change in self._changes(trigger):
                if change.is_sure:
                    self.things[change.what, -change.direction].add(change.thing)
                    self.cards.add(((change.what, -change.direction), identity(change.thing, trigger)))

    def _changes(self, trigger: Trigger) -> list[Change]:
        return [change for change in self.chains.review.possible.outcomes[trigger.effect] if isinstance(change, Change)]

    def allow(self, hub: Hashable, trigger: Hashable) -> bool:
        if not (isinstance(hub, _Hub) and isinstance(trigger, Trigger)):
            return True
        own = [change for change in self._changes(trigger) if change.is_move and change.thing.who == "self"]
        leaves = any(change.direction > 0 and change.what != PLAY for change in own)
        moves = [supply for supply in hub.spent if isinstance(supply[0], str)]
        follows_its_card = trigger.about is trigger.holder and (moves or hub.listening.event.native)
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
