"""What is fixed for a whole game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..model import policies
from ..model.abilities import Face, Handler
from ..model.rulebook import Mode, Rulebook

NOTHING = 0


@dataclass(frozen=True, slots=True)
class Seating:
    """The players in the order in which they act, during one player's turn. The last two are indexed by player."""

    players: tuple[int, ...]
    allies: tuple[tuple[int, ...], ...]
    enemies: tuple[tuple[int, ...], ...]


@dataclass(frozen=True, slots=True)
class Callouts:
    """All that the kernel asks of the folders around it, which it does not import. Each takes the state first."""

    can_aim: Handler  # whether an ability could find its targets
    choose_aims: Handler
    still_legal: Handler  # what is left of an item's aims as it resolves
    choose_first: Handler  # among triggers or replacements
    decider: Handler  # who answers for a player
    inherit: Handler  # passes on the little that a card keeps when it moves
    narrow_payment: Handler  # drops the options that would leave a cost unpaid


class Table:
    """What is fixed for a whole game: the rules, the mode and who sits where. Tuples are indexed by player."""

    def __init__(self, book: Rulebook, mode: Mode, settings: Mapping[str, Any], callouts: Callouts) -> None:
        self.book = book
        self.callouts = callouts
        self.mode = mode
        self.settings = dict(settings)
        self.players = players = tuple(range(1, len(mode.teams) + 1))
        self.turn_order = mode.turn_order or players
        self.team = team = (0, *mode.teams)
        clockwise = [players[player:] + players[:player] for player in players]
        self.enemies = ((), *(tuple(o for o in clockwise[p - 1] if team[o] != team[p]) for p in players))
        self.allies = ((), *(tuple(o for o in players if team[o] == team[p]) for p in players))
        self.teammate = tuple(next((a for a in allies if a != p), NOTHING) for p, allies in enumerate(self.allies))
        self.captain = {player: self.allies[player][0] for player in players}  # who holds a team's totals
        self.opponent = tuple(enemies[0] if enemies else NOTHING for enemies in self.enemies)
        self.seatings = {player: self._seating(player) for player in players}
        self.one_by_one = policies.ONE_BY_ONE in book.policies
        self.hears_arrival = policies.HEARS_ARRIVAL in book.policies
        self.forgets_cards = policies.FORGETS_CARDS in book.policies
        self.source_hooks = tuple(hook for hook, gaps in book.own_gaps.items() if 1 in gaps or hook == "when uses")
        self.everyone = everyone = sum(1 << player for player in players)
        self.play_zones = frozenset(name for name, zone in book.zones.items() if zone.in_play)
        self.open_zones = frozenset(["", *(name for name, zone in book.zones.items() if zone.seen_by == "all")])
        self.hands = frozenset(name for name, zone in book.zones.items() if zone.seen_by == "owner") - self.play_zones
        self.limited_zones = frozenset(name for name, zone in book.zones.items() if zone.room_left)
        self.leaving_hooks = tuple(sorted(book.heard & {"when leaves", "before leaves", "cannot leaves"}))
        self.leaving_matters = "leaves" in book.remembered or bool(self.leaving_hooks)
        self.arriving_matters = "arrives" in book.remembered or any(hook.endswith(" arrives") for hook in book.heard)
        self.watchers = {
            name: tuple({"all": everyone, "owner": 1 << p, "nobody": 0}[zone.seen_by] for p in (0, *players))
            for name, zone in book.zones.items()
        }
        self.wakes = book.wakes()
        self.homes: dict[Face, str] = {}
        self.blank = Face("nothing", fields=book.blank_fields)
        self.filler = Face("Filler", fields=book.blank_fields)

    def _seating(self, active: int) -> Seating:
        if policies.SEAT_ORDER in self.book.policies:
            return Seating(self.players, self.allies, self.enemies)
        order = self.players[active - 1 :] + self.players[: active - 1]
        sides = [tuple(tuple(p for p in order if p in side) for side in each) for each in (self.allies, self.enemies)]
        return Seating(order, *sides)
