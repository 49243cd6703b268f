"""Overrules the bots in one game, so that cause can be told from company and no card goes untried."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Sequence

from ...bots.seat import Seat
from ...runtime.for_tools import CardOption, Game, card_options, is_pass
from ..job import Job
from .card_facts import CardFacts

BY_LOT = 0.3  # of the choices among cards
_FEW, _SURE_LOTS = 4, 3  # cards in doubt, and then each seat's first offers of them that all go by lot
_GAMES_TRIED = 0.75  # the rest go on showing whether the bots decline a card
_AT_ONCE = 0.5  # the chance of playing such a card at each decision. Before passing, it is certain.


class Steersman:
    def __init__(self, job: Job, seed: int, seats: Sequence[Seat], facts: CardFacts) -> None:
        self._ways, self._steering, self._seats, self._facts = job.ways, job.steering, seats, facts
        self._taking = job.ways.bought | job.ways.drafted
        self._not_playing = self._taking | job.ways.idle
        self._chance = random.Random(seed).random  # the one method whose numbers no version of Python changes
        self.tried = job.steering.tried if self._chance() < _GAMES_TRIED else frozenset()
        self._lots: Counter[int] = Counter()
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
        sampled = self._steering.sampled
        if len(by_key) < 2 or not (wanted_keys := sampled & by_key.keys()):
            return wanted.at
        # With few cards in doubt, their offers are too rare to waste, and the other choices are still the bot's.
        is_keen = len(sampled) <= _FEW
        if self._chance() >= (1 if is_keen and self._lots[seat] < _SURE_LOTS else BY_LOT):
            return wanted.at
        self._lots[seat] += 1
        more = max(1, len(by_key) // len(wanted_keys) - 1) if is_keen else 1
        tickets = {key: more if key in sampled else 1 for key in sorted(by_key)}
        drum = [key for key, count in tickets.items() for _ in range(count)]
        taken = by_key[drum[int(self._chance() * len(drum))]]
        self._facts.took_by_lot(seat, taken.key, tickets, self._ways.prices)
        if taken is not wanted:
            self._passed_over.add((game.turn, seat, wanted.key))
        return taken.at
