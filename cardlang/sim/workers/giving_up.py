"""Stops a game that has stalled or is swamped with cards, before it costs the run its time."""

from __future__ import annotations

from ...runtime.for_tools import Game, crowd
from ..job import Limits
from ..tally import Trouble

_DECISIONS_BETWEEN_LOOKS = 4
_CARDS_TO_A_TOKEN = 10  # cards that are made outside play cost far less time


class Referee:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._cards_at_first = 0
        self.decisions = 0
        self.trouble: Trouble | None = None

    def stops(self, game: Game) -> bool:
        """Asked before each decision."""
        limits = self._limits
        if self.decisions >= limits.decisions:
            self.trouble = Trouble("looped", f"The game is a draw: the bots made {limits.decisions} decisions")
        elif self.decisions % _DECISIONS_BETWEEN_LOOKS == 0:
            tokens, cards = crowd(game)
            self._cards_at_first = self._cards_at_first or cards
            if tokens > limits.tokens:
                self.trouble = Trouble("swamped", f"a player had over {limits.tokens} tokens in play")
            elif cards - self._cards_at_first > (most := _CARDS_TO_A_TOKEN * limits.tokens):
                self.trouble = Trouble("swamped", f"over {most} cards were made")
        self.decisions += self.trouble is None
        return self.trouble is not None
