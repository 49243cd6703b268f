"""Observes one game: which cards were drawn and played, which abilities fired, and each player's luck."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from math import log

from ...bots.fitted import Judge, log_odds
from ...runtime.for_tools import BlindDraw, Observer, Position
from ..tally import ANY_CARD, UNIT, outlook_of

Held = tuple[int, str]  # a seat, and the key of a card in its deck or the table's
Chance = tuple[int, str, bool, int]  # that, whether it came by lot and not by a shuffle, and the seat's outlook
_LOOKS_A_GAME = 60


class CardFacts(Observer):
    def __init__(self, own: Sequence[Container[str]] = (), judge: Judge | None = None) -> None:
        """`own` has each seat's deck. With a `judge`, each chance is filed under how well its player was doing."""
        self._own = own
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
        # How many more copies came up than chance would give, the variance of that, what turns it into a difference
        # between rates, and by how much the card was dearer than the others.
        self.chances: dict[Chance, list[int]] = {}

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
        """Each is a small experiment, randomised by the shuffle. It counts for the share of the pile that is left.

        Late draws matter less, as the card had less time to act and would soon have come anyway, and counting them in
        full would only add noise. A card that a player started with is set only against others of those, as the ones
        that they have since gained are meant to be better.
        """
        unseen, outlooks = draw.unseen, self._outlooks
        if draw.is_shared:
            self.dealt[draw.card] += 1
            outlooks = self._outlooks_by_turn.get(draw.turn, ())  # these are told when the game is over
        elif self._own:
            unseen = {key: copies for key, copies in unseen.items() if key in self._own[draw.seat]}
        if draw.card in unseen:
            self._count(draw.seat, draw.card, unseen, UNIT * draw.size // draw.full_size, outlooks, None)

    def took_by_lot(self, seat: int, card: str, tickets: Mapping[str, int], prices: Mapping[str, int]) -> None:
        self._count(seat, card, tickets, UNIT, self._outlooks, prices)

    def _count(
        self,
        seat: int,
        card: str,
        among: Mapping[str, int],
        share: int,
        outlooks: Sequence[int],
        prices: Mapping[str, int] | None,
    ) -> None:
        size, outlook = sum(among.values()), outlooks[seat] if outlooks else 0
        total = sum(prices.get(key, 0) * copies for key, copies in among.items()) if prices else 0
        for key, copies in among.items():
            if weight := share * copies * (size - copies) // size**2:
                sums = self.chances.setdefault((seat, key, prices is not None, outlook), [0, 0, 0, 0])
                sums[0] += share * (key == card) - share * copies // size
                sums[1] += weight * share // UNIT
                sums[2] += weight
                if prices:
                    sums[3] += weight * (size * prices.get(key, 0) - total) // (size - copies)

    def busiest_card(self) -> tuple[str, int]:
        """The one whose abilities fired most, and how often."""
        by_card: Counter[str] = Counter()
        for (card, _), times in self.fired.items():
            by_card[card] += times * (card != ANY_CARD)
        return max(sorted(by_card.items()), key=lambda item: item[1], default=("", 0))
