"""Observes one game: which cards were drawn and played, which abilities fired, and each player's luck."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container

from ...runtime.for_tools import BlindDraw, Observer
from ..tally import ANY_CARD, UNIT

Held = tuple[int, str]  # a seat, and the key of a card in its deck or the table's


class CardFacts(Observer):
    def __init__(self, only_shared: Container[Held] = ()) -> None:
        """`only_shared` are the cards that a seat can get only from the table."""
        self._only_shared = only_shared
        self.dealt: Counter[str] = Counter()  # blind, from the table
        self.passed_on: Counter[str] = Counter()  # of those
        self.drawn: set[Held] = set()
        self.played: set[Held] = set()
        self.fired: set[tuple[str, str]] = set()
        self.first_seat: int | None = None
        self.surplus: Counter[Held] = Counter()  # how many more copies came up than chance would give
        self.variance: Counter[Held] = Counter()
        self.weight: Counter[Held] = Counter()  # what turns a surplus into a difference between rates

    def turn_began(self, seat: int) -> None:
        if self.first_seat is None:
            self.first_seat = seat

    def ability_fired(self, card: str, label: str) -> None:
        self.fired |= {(card, label), (ANY_CARD, label)}

    def card_drawn(self, seat: int, card: str) -> None:
        self.drawn.add((seat, card))

    def card_played(self, seat: int, card: str) -> None:
        self.played.add((seat, card))

    def drew_blind(self, draw: BlindDraw) -> None:
        """Each is a small experiment, randomised by the shuffle. It counts for the share of the pile that is left.

        Late draws matter less, as the card had less time to act and would soon have come anyway, and counting them in
        full would only add noise. A card that a player chose to put into their pile did not come by chance.
        """
        size, share = sum(draw.unseen.values()), UNIT * draw.size // draw.full_size
        if draw.is_shared:
            self.dealt[draw.card] += 1
            self.passed_on[draw.card] += draw.is_passed_on
        for key, copies in draw.unseen.items():
            if not draw.is_shared and (draw.seat, key) in self._only_shared:
                continue
            self.surplus[draw.seat, key] += share * (key == draw.card)
            weight = share * copies * (size - copies) // size**2
            self.surplus[draw.seat, key] -= share * copies // size
            self.weight[draw.seat, key] += weight
            self.variance[draw.seat, key] += weight * share // UNIT
