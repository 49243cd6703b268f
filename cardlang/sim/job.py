"""All that decides some games. It is plain data, so that a worker on any machine plays the same ones."""

from __future__ import annotations

import hashlib
import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# Each card's key with its count.
Cards = Mapping[str, int]
# For each seat, an index into the decks.
Lineup = tuple[int, ...]


class Twin(NamedTuple):
    """A side that plays without a card of its deck."""

    card: str
    copies: int
    seats: tuple[int, ...]
    stand_ins: tuple[str, ...]  # the other cards of its pile, with a key for each copy

    def deck(self, cards: Cards, seed: int) -> Cards:
        chance = random.Random(seed + 1).random  # the one method whose numbers no version of Python changes
        others = Counter(self.stand_ins[int(chance() * len(self.stand_ins))] for _ in range(self.copies))
        return dict(Counter(cards) - Counter({self.card: self.copies}) + others)


@dataclass(frozen=True)
class Version:
    """A compiled game, with the lists that the run's decks have in it."""

    modules: Mapping[str, str]
    decks: tuple[Cards, ...]
    shared_deck: Cards | None = None


@dataclass(frozen=True)
class Ways:
    """How cards come and go in a game, each way being a move or a question."""

    bought: frozenset[str] = frozenset()  # they take a card from the table
    drafted: frozenset[str] = frozenset()  # they keep one of a hand that then goes on to another player
    idle: frozenset[str] = frozenset()  # they take a card from the hand, and do not play it
    prices: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Steering:
    """Where the bots are overruled, by the keys of cards."""

    sampled: frozenset[str] = frozenset()  # a choice among cards that offers one is sometimes made by lot
    tried: frozenset[str] = frozenset()  # the bots decline these, and in most games are made to play them
    barred: frozenset[str] = frozenset()  # these swamp games, and are not played


@dataclass(frozen=True)
class Limits:
    """When a game is given up."""

    decisions: int = 20_000
    tokens: int = 60  # that one player has in play


@dataclass(frozen=True, eq=False)
class Job:
    """`versions` has the cards under test and then, in a comparison, the earlier ones."""

    versions: tuple[Version, ...]
    mode: str
    settings: Mapping[str, str]
    players: tuple[str, ...]
    schedule: tuple[Lineup, ...]
    seed: int
    games: int  # their numbers run from `first` up to this
    kept: int  # how many games with the same problem are saved
    bot_seconds: float  # for one decision of a designer's bot, or 0 for no limit
    sides: int = 2
    takes_turns: bool = True  # or else all players share each turn, and nobody has the first
    first: int = 0
    twins: tuple[Twin | None, ...] = ()  # for each lineup of the schedule, if any has one
    built_around: frozenset[str] = frozenset()  # the cards that were put into decks for this run
    weights: str = ""  # of the fitted bot, as JSON
    ways: Ways = Ways()
    steering: Steering = Steering()
    limits: Limits = Limits()
    teaching: Literal["", "at random", "by hunches", "by self-play"] = ""  # the games are played to fit the bot

    def lineup_of(self, number: int) -> Lineup:
        return self.schedule[number % len(self.schedule)]

    def twin_of(self, number: int) -> Twin | None:
        return self.twins[number % len(self.twins)] if self.twins else None

    def seed_of(self, number: int) -> int:
        """Hashed, so that runs with neighbouring seeds share no games."""
        return int.from_bytes(hashlib.sha256(f"{self.seed} {number}".encode()).digest()[:6], "big")
