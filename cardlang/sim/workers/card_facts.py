"""Observes one game: which cards were drawn and played, which abilities fired, and each player's luck."""

from __future__ import annotations

from collections import Counter

from ...runtime.for_tools import BlindDraw, Observer
from ..tally import ANY_CARD, UNIT

Held = tuple[int, str]  # a seat, and the key of a card in its deck


class CardFacts(Observer):
    def __init__(self) -> None:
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
        full would only add noise.
        """
        size, share = sum(draw.unseen.values()), UNIT * draw.size // draw.full_size
        self.surplus[draw.seat, draw.card] += share
        for key, copies in draw.unseen.items():
            weight = share * copies * (size - copies) // size**2
            self.surplus[draw.seat, key] -= share * copies // size
            self.weight[draw.seat, key] += weight
            self.variance[draw.seat, key] += weight * share // UNIT
