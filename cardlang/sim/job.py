"""All that decides a run. It is plain data, so that a worker on any machine plays the same games."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass

# Each card's key with its count.
Cards = Mapping[str, int]
# For each seat, an index into the decks.
Lineup = tuple[int, ...]


@dataclass(frozen=True)
class Version:
    """A compiled game, with the lists that the run's decks have in it."""

    modules: Mapping[str, str]
    decks: tuple[Cards, ...]
    shared_deck: Cards | None = None


@dataclass(frozen=True, eq=False)
class Job:
    """`versions` has the cards under test and then, in a comparison, the earlier ones."""

    versions: tuple[Version, ...]
    mode: str
    settings: Mapping[str, str]
    players: tuple[str, ...]
    schedule: tuple[Lineup, ...]
    seed: int
    games: int
    kept: int  # how many games with the same problem are saved
    bot_seconds: float  # for one decision of a designer's bot, or 0 for no limit
    sides: int = 2
    takes_turns: bool = True  # or else all players share each turn, and nobody has the first

    def lineup_of(self, number: int) -> Lineup:
        return self.schedule[number % len(self.schedule)]

    def seed_of(self, number: int) -> int:
        """Hashed, so that runs with neighbouring seeds share no games."""
        return int.from_bytes(hashlib.sha256(f"{self.seed} {number}".encode()).digest()[:6], "big")
