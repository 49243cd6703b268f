"""What is fixed for a whole game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..model import policies
from ..model.abilities import Face, Handler
from ..model.rulebook import Mode, Rulebook
from .seating import NOTHING as NOTHING
from .seating import Seating, seat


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
        # The table holds the shared cards and the game's own values. It has a number only in a game that needs it.
        self.itself = len(players) + 1 if book.has_table else NOTHING
        self.holders = holders = (*players, self.itself) if self.itself else players
        self.team = team = (0, *mode.teams, -1)[: len(holders) + 1]
        self.allies = ((), *(tuple(o for o in players if team[o] == team[p]) for p in holders))
        self.teammate = tuple(next((a for a in allies if a != p), NOTHING) for p, allies in enumerate(self.allies))
        self.captain = {player: self.allies[player][0] for player in players}  # who holds a team's totals
        self._seatings: dict[tuple[int, int, frozenset[int]], Seating] = {}
        self.has_seat_decks = book.deck_zone != book.shared_deck_zone
        # The seats that bring a deck, from 0. The table's comes after the players'.
        self.deck_seats = [
            p - 1 for p in holders if (book.shared_deck_zone if p == self.itself else self.has_seat_decks)
        ]
        self.shares_turns = policies.SHARED_TURNS in book.policies or not book.turn
        self.outlasts_a_loss = len(set(mode.teams)) > 2 and policies.FIRST_LOSS not in book.policies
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
        self.sided_zones = frozenset(name for name in self.play_zones if book.zones[name].is_shared)
        self.kindred = {
            name: tuple(other for other in book.zones if book.zones[other].kind == zone.kind)
            for name, zone in book.zones.items()
            if zone.kind
        }
        seen_by = [
            {"all": everyone, "owner": own, "others": everyone & ~own, "nobody": 0}
            for own in (0 if p and p == self.itself else 1 << p for p in (0, *holders))
        ]
        self.watchers = {name: tuple(one[zone.seen_by] for one in seen_by) for name, zone in book.zones.items()}
        self.wakes = book.wakes()
        self.homes: dict[tuple[Face, bool], str] = {}
        self.blank = Face("nothing", fields=book.blank_fields)
        self.filler = Face("Filler", fields=book.blank_fields)

    def seating(self, active: int, way: int, out: frozenset[int]) -> Seating:
        key = active, way, out
        if key not in self._seatings:
            self._seatings[key] = seat(self.team, self.itself, *key, policies.SEAT_ORDER in self.book.policies)
        return self._seatings[key]
