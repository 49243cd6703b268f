"""What a compiled game module builds its rules from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from .abilities import Bundle, Face, Handler

# An event, a log entry and an option are all a phrase followed by the values for its gaps.
Said = tuple[Any, ...]

ANY_CHANGE = "*"  # among the things that something reads
IMMEDIATE = "immediate triggers"  # among the features
SOURCED = "resources know their source"  # another
GUISES = "cards are played as others"  # and another
# The bits of `State.due`: the lowest is for what players can pay, and each check has one from there on.
MEANS, FIRST_CHECK = 1, 2


class Phrase:
    """`wording` is a format string. `kinds` says how to show each value: see `narration`."""

    __slots__ = ("key", "wording", "kinds", "things")

    def __init__(self, key: str, wording: str, kinds: Sequence[str] = ()) -> None:
        self.key = key
        self.wording = wording
        self.kinds = tuple(kinds)
        self.things = tuple(at for at, kind in enumerate(kinds, start=1) if kind == "thing")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.key!r})"


class Event(Phrase):
    """Its first two values are the card that caused it and the player who acted. `affects` is an index."""

    __slots__ = ("when", "before", "cannot", "can", "again", "affects", "without_source", "moves", "plays")

    def __init__(
        self,
        key: str,
        wording: str,
        kinds: Sequence[str] = (),
        affects: int = 2,
        without_source: str = "",
        moves: bool = False,
        plays: bool = False,
    ) -> None:
        super().__init__(key, wording, ("thing", "thing", *kinds))
        self.when = f"when {key}"
        self.before = f"before {key}"
        self.cannot = f"cannot {key}"
        self.can = f"can {key}"
        self.again = f"again {key}"
        self.affects = affects
        self.without_source = without_source or wording
        self.moves = moves  # it is a card's going somewhere
        self.plays = plays  # it is a card's being played


class Move(Phrase):
    """`offer` adds its legal options to a list, `run` makes one, and `events` says what one would make happen."""

    __slots__ = ("offer", "run", "events")

    def __init__(
        self,
        key: str,
        wording: str,
        kinds: Sequence[str],
        *,
        offer: Handler,
        run: Handler,
        events: Handler | None = None,
    ) -> None:
        super().__init__(key, wording, kinds)
        self.offer = offer
        self.run = run
        self.events = events


@dataclass(frozen=True, slots=True)
class Zone:
    name: str
    seen_by: Literal["all", "owner", "others", "nobody"]
    in_play: bool = False
    starts_with: Handler | None = None
    room_left: Handler | None = None  # for a player, and cards like this one
    is_shared: bool = False
    kind: str = ""  # a card in play that goes to another zone of the same kind stays the same card


@dataclass(frozen=True, slots=True)
class Setting:
    default: int | bool | str
    choices: tuple[str, ...] = ()
    least: int = 0
    most: int = 1_000_000


@dataclass(frozen=True, slots=True)
class Mode:
    name: str
    teams: tuple[int, ...]  # one entry a seat
    settings: Mapping[str, Any]
    turn_order: tuple[int, ...] = ()  # players, from 1; by default each in turn
    seats: tuple[int, ...] = ()  # the numbers of players that it can have, if there is a choice


@dataclass(frozen=True, slots=True)
class Resources:
    pools: Mapping[str, str]  # the marks of unspent resources, in order, each with its kind
    made_by: Handler  # for each of some sources, the kinds that it makes, or none for any
    sources: Handler
    most_sources: Handler
    use: Handler
    reads: frozenset[str]  # all that could change what a player can pay


@dataclass(frozen=True, slots=True)
class Check:
    """A state check. It runs only after something that it reads has changed."""

    run: Handler
    reads: frozenset[str]


@dataclass(frozen=True, slots=True)
class Shown:
    """A number or status that the board shows for cards of these types, or for players."""

    name: str  # as cards write it
    label: str  # as the board does
    types: frozenset[str]
    read: Handler
    is_adjective: bool = False  # its values say what they are without the label


@dataclass(frozen=True, slots=True)
class Deck:
    name: str
    cards: Mapping[str, int]
    modes: tuple[str, ...] = ()
    is_shared: bool = False


@dataclass(frozen=True, slots=True)
class CardSet:
    name: str
    cards: Sequence[Face]
    decks: Sequence[Deck]


@dataclass(frozen=True, slots=True)
class StageOfPlay:
    """Some rounds that are alike. A game that declares none has one with no name."""

    name: str
    round: Sequence[tuple[str, Handler]]  # as `Rulebook.turn`
    scenario_start: int = 0  # an index into `round`


@dataclass(frozen=True, slots=True, kw_only=True)
class Rulebook:
    name: str
    title: str
    zones: Mapping[str, Zone]
    deck_zone: str  # the players', or if they have none, the shared one
    types: Sequence[str]
    modes: Sequence[Mode]
    settings: Mapping[str, Setting]
    blank_fields: Mapping[str, Any]
    tokens: Sequence[Face]
    start_totals: Handler
    check_deck: Handler
    setup: Handler
    scenario_setup: Handler
    turn: Sequence[tuple[str, Handler]]  # a phase's name and a stretch of it
    scenario_start: int  # an index into `turn`
    checks: Sequence[Check]
    stats: Mapping[str, Sequence[tuple[str, Handler]]]  # by card type, the hook and reader of each that can change
    shown: Sequence[Shown]
    keywords: Sequence[Shown]
    linked: frozenset[str]  # the cards that abilities name
    own_gaps: Mapping[str, tuple[int, ...]]  # for a hook, where in its event the card that has the ability may be
    heard: frozenset[str]  # every hook that some ability uses
    features: frozenset[str]  # the rarer things that some card does, which cost time to look for
    remembered: frozenset[str]  # events that something counts
    counters: Mapping[str, tuple[str, Bundle]]  # by the mark that counts them: their name, and what they give
    gained_types: Sequence[tuple[str, Handler]]  # the types that effects can add to a card, each with its test
    losable_types: Sequence[str] = ()  # those of them that effects also take away
    watched_keywords: Sequence[tuple[str, str, Handler]] = ()  # whose coming or going is heard: name, key and test
    resources: Resources | None = None
    score: Handler | None = None  # how well a player is doing, for bots
    lasting_types: frozenset[str] = frozenset()  # those that stay in play
    measures: Sequence[Shown] = ()  # for bots: the numbers of players, and those printed on cards that stay in play
    measured_marks: frozenset[str] = frozenset()  # and the numbers and statuses that are stored on cards
    has_table: bool = False
    start_table: Handler = field(default=lambda *_: None)
    shared_deck_zone: str = ""
    check_shared_deck: Handler | None = None
    stages: Sequence[StageOfPlay] = ()  # of a game with rounds
    scenario_stage: int = 0
    round_marks: Sequence[str] = ()  # those that go as a round ends
    private_marks: frozenset[str] = frozenset()  # of players, which only they see
    ranking: Handler | None = None  # the amounts that decide a player's place. The first is their score.
    ranking_signs: Sequence[int] = ()  # 1 where more is better
    is_score_open: bool = False  # it depends on nothing that is hidden
    advanced_to: frozenset[str] = frozenset()  # the zones that cards go through as they are played
    policies: frozenset[str] = frozenset()
    cards: dict[str, Face] = field(default_factory=dict)  # filled in from the sets
    checks_due: dict[int, Sequence[Handler]] = field(default_factory=dict)  # by their bits, as they are met

    def wakes(self) -> dict[str, int]:
        """For anything that can change, the bits of what must then be worked out again."""
        readers = [self.resources.reads if self.resources else frozenset(), *(check.reads for check in self.checks)]
        always = sum(1 << at for at, reads in enumerate(readers) if ANY_CHANGE in reads)
        bits: dict[str, int] = defaultdict(lambda: always)
        for at, reads in enumerate(readers):
            for name in reads:
                bits[name] |= 1 << at
        return bits
