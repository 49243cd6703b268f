"""What games add up to. Every sum is of whole numbers, so the order in which games finish changes nothing."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .job import Lineup

LOSS, DRAW, WIN = 0, 1, 2  # in half wins
UNIT = 1 << 24  # a chance of 1
ANY_CARD = ""  # among what fired: an ability that one card gives is fired by another

Outcome = tuple[int, ...]  # the result of each seat. Among more than two sides, a draw is no win for anybody.


class Trouble(NamedTuple):
    """Told apart by place and not by message, which may differ in every game."""

    kind: Literal["failed", "looped", "bot", "crashed"]
    place: str


class Incident(NamedTuple):
    number: int
    choices: tuple[int, ...]
    message: str


class Holding(NamedTuple):
    """The games in which a seat held a card in a deck, and came to one result."""

    card: str
    deck: int
    is_mirror: bool
    result: int


@dataclass
class Tally:
    """One version's games. Its size depends on the decks and cards, and not on how many games there were."""

    outcomes: Counter[tuple[Lineup, Outcome]] = field(default_factory=Counter)
    first_turn: Counter[int] = field(default_factory=Counter)  # results of whoever took it
    lengths: Counter[int] = field(default_factory=Counter)
    places: Counter[tuple[int, int]] = field(default_factory=Counter)  # by seat and place
    scores: Counter[tuple[int, int]] = field(default_factory=Counter)  # by seat and score
    # By card: the seats that "held", had "drawn" and "played" it, their "half wins" when they had drawn it,
    # and the games that it was "held in" and "drawn in". Of the table's: the copies "dealt" blind, and "passed on".
    cards: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    # How many "seats" had the chance of a blind draw, and sums of their "luck", its "square", "variance" and "weight".
    draws: defaultdict[Holding, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    fired: set[tuple[str, str]] = field(default_factory=set)  # a card and an ability's label
    troubles: Counter[Trouble] = field(default_factory=Counter)
    incidents: dict[Trouble, list[Incident]] = field(default_factory=dict)

    def add(self, other: Tally, kept: int) -> None:
        self.outcomes.update(other.outcomes)
        self.first_turn.update(other.first_turn)
        self.lengths.update(other.lengths)
        self.places.update(other.places)
        self.scores.update(other.scores)
        for card, sums in other.cards.items():
            self.cards[card].update(sums)
        for holding, sums in other.draws.items():
            self.draws[holding].update(sums)
        self.fired |= other.fired
        self.troubles.update(other.troubles)
        for trouble, incidents in other.incidents.items():
            self._keep(trouble, incidents, kept)

    def note(self, trouble: Trouble, incident: Incident, kept: int) -> None:
        self.troubles[trouble] += 1
        self._keep(trouble, [incident], kept)

    def _keep(self, trouble: Trouble, incidents: list[Incident], kept: int) -> None:
        """The first games, and at least one for its message."""
        self.incidents[trouble] = sorted([*self.incidents.get(trouble, ()), *incidents])[: max(1, kept)]


@dataclass
class Totals:
    """A tally for each version, and how each game went under both."""

    versions: list[Tally]
    games: int = 0
    pairs: Counter[tuple[Lineup, Outcome, Outcome]] = field(default_factory=Counter)  # now, then before
    longer_by: Counter[int] = field(default_factory=Counter)
    seconds: float = 0.0  # that one batch took; it is not added up
    has_stalled: bool = False  # a bot gave no answer, and each further game might wait as long

    @classmethod
    def empty(cls, versions: int) -> Totals:
        return cls([Tally() for _ in range(versions)])

    def add(self, other: Totals, kept: int) -> None:
        for ours, theirs in zip(self.versions, other.versions, strict=True):
            ours.add(theirs, kept)
        self.games += other.games
        self.has_stalled |= other.has_stalled
        self.pairs.update(other.pairs)
        self.longer_by.update(other.longer_by)
