"""What games add up to. Every sum is of whole numbers, so the order in which games finish changes nothing."""

from __future__ import annotations

from bisect import bisect
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .job import Lineup, Twin
from .lessons import Lesson

LOSS, DRAW, WIN = 0, 1, 2  # in half wins
UNIT = 1 << 24  # a chance of 1
DEPTHS = 8  # into which a pile is cut
ANY_CARD = ""  # among what fired: an ability that one card gives is fired by another
# How well a player is doing, from -3 to 3, is cut from the log-odds by which they are better off than an even share.
_OUTLOOKS_CUT_AT = (0.5, 1.3, 2.5)
ODDS_OF_OUTLOOKS = (0.0, 0.8, 1.6, 2.8)

Outcome = tuple[int, ...]  # the result of each seat. Among more than two sides, a draw is no win for anybody.
# What a game shows, and of which card, deck or seat.
Point = tuple[Literal["won with", "lost with", "held back", "deck won", "deck lost", "seat won", "seat lost"], str]
FIRST_TURN = "First turn"


def outlook_of(odds: float) -> int:
    return bisect(_OUTLOOKS_CUT_AT, abs(odds)) * (1 if odds > 0 else -1)


class Trouble(NamedTuple):
    """Told apart by place and not by message, which may differ in every game."""

    kind: Literal["failed", "looped", "swamped", "bot", "crashed"]
    place: str
    card: str = ""  # that is to blame, if one plainly is


class Incident(NamedTuple):
    """One game, as far as it went."""

    number: int
    lineup: Lineup
    choices: tuple[int, ...]
    message: str
    twin: Twin | None = None


class Example(NamedTuple):
    """Of two, the one that sorts first shows its point better."""

    merit: tuple[int, ...]
    game: Incident
    seat: int


class Setting(NamedTuple):
    """Where a seat stood when chance gave it a card."""

    deck: int
    is_mirror: bool
    outlook: int


class Holding(NamedTuple):
    """The games in which a seat had a chance of a card in one setting, and came to one result."""

    card: str
    by_lot: bool  # among cards on offer, and not by a shuffle
    is_tried: bool  # the bots were made to play it
    depth: int  # in a player's own pile, from 0 at the top. Any other chance has 0.
    setting: Setting
    result: int


class TwinGame(NamedTuple):
    """How a side fared that lacked a card of the deck which the others played."""

    card: str
    copies: int
    is_tried: bool
    side: int  # its first seat
    result: int


@dataclass
class Tally:
    """One version's games. Its size depends on the decks and cards, and not on how many games there were."""

    outcomes: Counter[tuple[Lineup, Outcome]] = field(default_factory=Counter)
    first_turn: Counter[int] = field(default_factory=Counter)  # results of whoever took it
    lengths: Counter[int] = field(default_factory=Counter)
    places: Counter[tuple[int, int]] = field(default_factory=Counter)  # by seat and place
    scores: Counter[tuple[int, int]] = field(default_factory=Counter)  # by seat and score
    # By card: the seats that "held", had "drawn" and "played" it, their "half wins" when they had drawn it, and of
    # those left to themselves, the ones that were "offered" it and "chose" it. The games that it was "held in",
    # "drawn in" and "played in", and that "stalled with" it played. Of the table's, the copies "dealt" blind.
    cards: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    # How many "seats" had a chance, and sums of their "luck", its "square", "variance", "weight" and "dearness".
    # Of the weight, the part that is "decisive": had the card not come then, it would not have come later either.
    draws: defaultdict[Holding, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    settings: Counter[tuple[Setting, int]] = field(default_factory=Counter)  # seats that were in one, by their result
    twins: Counter[TwinGame] = field(default_factory=Counter)
    fired: set[tuple[str, str]] = field(default_factory=set)  # a card and an ability's label
    troubles: Counter[Trouble] = field(default_factory=Counter)
    incidents: dict[Trouble, list[Incident]] = field(default_factory=dict)
    examples: dict[Point, Example] = field(default_factory=dict)

    def add(self, other: Tally, kept: int) -> None:
        for name, counts in vars(self).items():
            if isinstance(counts, Counter):
                counts.update(getattr(other, name))
        for card, sums in other.cards.items():
            self.cards[card].update(sums)
        for holding, sums in other.draws.items():
            self.draws[holding].update(sums)
        self.fired |= other.fired
        for trouble, incidents in other.incidents.items():
            self._keep(trouble, incidents, kept)
        for point, example in other.examples.items():
            self.show(point, example)

    def note(self, trouble: Trouble, incident: Incident, kept: int) -> None:
        self.troubles[trouble] += 1
        self._keep(trouble, [incident], kept)

    def show(self, point: Point, example: Example) -> None:
        if point not in self.examples or example < self.examples[point]:
            self.examples[point] = example

    def _keep(self, trouble: Trouble, incidents: list[Incident], kept: int) -> None:
        """The first games, and at least one for its message. A twin's come last, as its deck may be illegal."""
        games = [*self.incidents.get(trouble, ()), *incidents]
        self.incidents[trouble] = sorted(games, key=lambda game: (bool(game.twin), game.number))[: max(1, kept)]

    @property
    def given_up(self) -> int:
        """How many games were stopped, as they would not end."""
        return sum(games for trouble, games in self.troubles.items() if trouble.kind in ("looped", "swamped"))


@dataclass
class Totals:
    """A tally for each version, and how each game went under both."""

    versions: list[Tally]
    games: int = 0
    decisions: int = 0
    pairs: Counter[tuple[Lineup, Outcome, Outcome]] = field(default_factory=Counter)  # now, then before
    longer_by: Counter[int] = field(default_factory=Counter)
    lessons: dict[int, Lesson] = field(default_factory=dict)  # by the game's number, when the bot is being fitted
    seconds: float = 0.0  # that one batch took; it is not added up
    has_stalled: bool = False  # a bot gave no answer, and each further game might wait as long

    @classmethod
    def empty(cls, versions: int) -> Totals:
        return cls([Tally() for _ in range(versions)])

    def add(self, other: Totals, kept: int) -> None:
        for ours, theirs in zip(self.versions, other.versions, strict=True):
            ours.add(theirs, kept)
        self.games += other.games
        self.decisions += other.decisions
        self.has_stalled |= other.has_stalled
        self.pairs.update(other.pairs)
        self.longer_by.update(other.longer_by)
        self.lessons |= other.lessons
