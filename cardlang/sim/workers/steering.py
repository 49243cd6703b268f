"""Overrules the bots in one game, so that cause can be told from company and no card goes untried."""

from __future__ import annotations

import random
from collections.abc import Sequence

from ...bots.seat import Seat
from ...runtime.for_tools import CardOption, Game, card_options, is_pass
from ..job import Job
from .card_facts import CardFacts

BY_LOT = 0.3  # of the choices among cards
_GAMES_TRIED = 0.75  # the rest go on showing whether the bots decline a card
_AT_ONCE = 0.5  # the chance of playing such a card at each decision. Before passing, it is certain.


class Steersman:
    def __init__(self, job: Job, seed: int, seats: Sequence[Seat], facts: CardFacts) -> None:
        self._ways, self._steering, self._seats, self._facts = job.ways, job.steering, seats, facts
        self._taking = job.ways.bought | job.ways.drafted
        self._not_playing = self._taking | job.ways.idle
        self._chance = random.Random(seed).random  # the one method whose numbers no version of Python changes
        self.tried = job.steering.tried if self._chance() < _GAMES_TRIED else frozenset()
        self._passed_over: set[tuple[int, int, str]] = set()  # a turn, a seat, and what its bot had wanted

    def choose(self, game: Game, seat: int) -> int:
        options = card_options(game)
        takes = [option for option in options if option.way in self._taking]
        plays = [o for o in options if o.is_held and o.is_move and o.way not in self._not_playing]
        self._facts.offered.update((seat, option.key) for option in plays)
        # A card that the lot kept from a player would otherwise just be taken next, and so seem to change nothing.
        without = [option.at for option in takes if (game.turn, seat, option.key) in self._passed_over]
        without += [option.at for option in (*plays, *takes) if option.key in self._steering.barred]
        index = self._seats[seat].choose(game.view(seat), without)
        if wanted := next((option for option in takes if option.at == index), None):
            return self._take(game, seat, wanted, [option for option in takes if option.at not in without])
        due = [option.at for option in plays if option.key in self.tried]
        if due and index not in due and (is_pass(game, index) or self._chance() < _AT_ONCE):
            return due[int(self._chance() * len(due))]
        return index

    def _take(self, game: Game, seat: int, wanted: CardOption, takes: Sequence[CardOption]) -> int:
        by_key = {option.key: option for option in reversed(takes)} | {wanted.key: wanted}
        if len(by_key) < 2 or self._steering.sampled.isdisjoint(by_key) or self._chance() >= BY_LOT:
            return wanted.at
        keys = sorted(by_key)
        taken = by_key[keys[int(self._chance() * len(keys))]]
        self._facts.took_by_lot(seat, taken.key, keys, self._ways.prices)
        if taken is not wanted:
            self._passed_over.add((game.turn, seat, wanted.key))
        return taken.at
