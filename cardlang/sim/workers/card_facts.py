"""Observes one game: which cards were drawn and played, which abilities fired, and each player's luck."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from ...bots.fitted import Judge, log_odds
from ...runtime.for_tools import BlindDraw, Observer, Position
from ..tally import ANY_CARD, DEPTHS, UNIT, outlook_of

Held = tuple[int, str]  # a seat, and the key of a card in its deck or the table's
_LOOKS_A_GAME = 60


class Chance(NamedTuple):
    seat: int
    card: str
    by_lot: bool  # and not by a shuffle
    depth: int
    outlook: int


@dataclass(slots=True)
class Luck:
    luck: int = 0  # how many more copies came up than chance would give
    variance: int = 0
    weight: int = 0  # what turns it into a difference between rates
    decisive: int = 0
    dearness: int = 0  # by how much the card was dearer than the others


class _Trial(NamedTuple):
    """Chance gave a seat one card `among` some."""

    seat: int
    card: str
    among: Mapping[str, int]
    outlooks: Sequence[int]
    share: int = UNIT  # that it counts for
    depth: int = 0
    prices: Mapping[str, int] | None = None  # of a lot
    had: Mapping[str, int] | None = None  # the copies that the seat had drawn, of cards that decks were built around


class CardFacts(Observer):
    def __init__(
        self, own: Sequence[Container[str]] = (), judge: Judge | None = None, built_around: Container[str] = ()
    ) -> None:
        """`own` has each seat's deck. With a `judge`, each chance is filed under how well its player was doing."""
        self._own, self._built_around = own, built_around
        self._judge = judge
        self._stride = 1 + judge.weights.turns // _LOOKS_A_GAME if judge else 0
        self._outlooks: Sequence[int] = ()
        self._outlooks_by_turn: dict[int, Sequence[int]] = {}
        self.dealt: Counter[str] = Counter()  # blind, from the table
        self.drawn: set[Held] = set()
        self.offered: set[Held] = set()  # a move could have played it
        self.played: set[Held] = set()
        self.fired: Counter[tuple[str, str]] = Counter()
        self.first_seat: int | None = None
        self._trials: list[_Trial] = []
        self._own_draws: defaultdict[tuple[int, str], list[tuple[BlindDraw, Sequence[int]]]] = defaultdict(list)

    def turn_began(self, seat: int) -> None:
        if self.first_seat is None:
            self.first_seat = seat

    def wants_position(self, turn: int) -> bool:
        return bool(self._stride) and turn % self._stride == 0

    def position_reached(self, position: Position) -> None:
        assert self._judge is not None
        strengths = self._judge.strengths(position)
        even = -log(max(1, len(strengths) - 1))
        self._outlooks = [outlook_of(log_odds(strengths, team) - even) for team in self._judge.team_of]
        self._outlooks_by_turn.update(dict.fromkeys(range(position.turn, position.turn + self._stride), self._outlooks))

    def ability_fired(self, card: str, label: str) -> None:
        self.fired[card, label] += 1
        self.fired[ANY_CARD, label] += 1

    def card_drawn(self, seat: int, card: str) -> None:
        self.drawn.add((seat, card))

    def card_played(self, seat: int, card: str) -> None:
        self.played.add((seat, card))

    def drew_blind(self, draw: BlindDraw) -> None:
        """Each is a small experiment, randomised by the shuffle."""
        if draw.is_shared:
            self.dealt[draw.card] += 1
            outlooks = self._outlooks_by_turn.get(draw.turn, ())  # these are told when the game is over
            # A late deal has less time to act, and counting it in full would only add noise.
            self._trials.append(_Trial(draw.seat, draw.card, draw.unseen, outlooks, UNIT * draw.size // draw.full_size))
        else:
            self._own_draws[draw.seat, draw.zone].append((draw, self._outlooks))

    def took_by_lot(self, seat: int, card: str, tickets: Mapping[str, int], prices: Mapping[str, int]) -> None:
        self._trials.append(_Trial(seat, card, tickets, self._outlooks, prices=prices))

    def chances(self) -> dict[Chance, Luck]:
        """Once the game is over."""
        found: defaultdict[Chance, Luck] = defaultdict(Luck)
        for trial in self._trials:
            _count(found, trial, UNIT)
        for draws in self._own_draws.values():
            had: Counter[str] = Counter()
            for earlier, (draw, outlooks) in enumerate(draws):
                later = len(draws) - 1 - earlier
                # A card that a player started with is not set against those gained since, which are meant to be better.
                among = {key: copies for key, copies in draw.unseen.items() if key in self._own[draw.seat]}
                if draw.card in among and draw.size > 1:
                    depth = DEPTHS * (draw.full_size - draw.size) // draw.full_size
                    never_drawn = UNIT * max(0, draw.size - 1 - later) // (draw.size - 1)
                    _count(found, _Trial(draw.seat, draw.card, among, outlooks, depth=depth, had=had), never_drawn)
                had[draw.card] += draw.card in self._built_around
        return dict(found)

    def busiest_card(self) -> tuple[str, int]:
        """The one whose abilities fired most, and how often."""
        by_card: Counter[str] = Counter()
        for (card, _), times in self.fired.items():
            by_card[card] += times * (card != ANY_CARD)
        return max(sorted(by_card.items()), key=lambda item: item[1], default=("", 0))


def _count(found: defaultdict[Chance, Luck], trial: _Trial, decisive: int) -> None:
    seat, card, among, outlooks, whole, depth, prices, had = trial
    size, outlook = sum(among.values()), outlooks[seat] if outlooks else 0
    total = sum(prices.get(key, 0) * copies for key, copies in among.items()) if prices else 0
    for key, copies in among.items():
        # A deck has several copies only so that one is seen often, and a second may add far less than the first.
        share = whole // (1 + had.get(key, 0)) ** 2 if had else whole
        if weight := share * copies * (size - copies) // size**2:
            sums = found[Chance(seat, key, prices is not None, depth, outlook)]
            sums.luck += share * (key == card) - share * copies // size
            sums.variance += weight * share // UNIT
            sums.weight += weight
            sums.decisive += weight * decisive // UNIT
            if prices:
                sums.dearness += weight * (size * prices.get(key, 0) - total) // (size - copies)
