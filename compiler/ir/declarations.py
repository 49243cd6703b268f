"""What a checked program declares: a game's vocabulary and rules, and the sets written in it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from cardlang.dsl.nodes import Line
from cardlang.dsl.source import Source, Span
from cardlang.runtime.for_compiler import FIRST_LOSS, TABLE

from .. import ir
from .card_texts import NotYet, Override
from .rules import Mode, Ranking, Resources, Routine, Score, Setting, Stage
from .scenarios import Scenario
from .types import A_PLAYER, Type

ANY_NUMBER = 999_999_999


@dataclass(eq=False)
class Zone:
    name: str
    span: Span
    seen_by: Literal["all", "owner", "others", "nobody"] = "all"
    in_play: bool = False
    holds_deck: bool = False
    starts_with: ir.Description | None = None
    room: tuple[ir.Expr, ir.Description] | None = None
    other_names: tuple[str, ...] = ()
    is_shared: bool = False
    kind: str = ""

    @property
    def key(self) -> str:
        return self.name.casefold()


@dataclass(eq=False)
class Value:
    """A member of one or more lists."""

    name: str
    lists: frozenset[str]


@dataclass(eq=False)
class Listing:
    """The values that a game's rules, or one set, put in a list."""

    is_open: bool
    values: list[str] = field(default_factory=list)
    is_ordered: bool = False


@dataclass(eq=False)
class Property:
    """Something that a card or player has, read as `thing.name`.

    A field is printed, a stat follows from a formula, and effects can change both. A mark is stored.
    A pool reads as its `maximum` less a stored loss.
    """

    name: str
    key: str
    storage: Literal["field", "stat", "mark", "pool", "keyword"]
    type: Type
    holders: frozenset[str]
    span: Span | None = None
    subject: ir.Variable | None = None
    formula: ir.Expr | None = None  # for a mark, its starting value
    maximum: Property | None = None
    opposite: str | None = None
    for_one_turn: bool = False
    for_one_round: bool = False
    shared: bool = False
    shown: bool = True
    is_always_shown: bool = False
    is_private: bool = False  # only its player sees it
    is_shown_when_changed: bool = False  # by an effect, from what its formula gives
    remembers: bool = False  # a link that still holds a card after it has left
    is_cost: bool = False
    is_maximum: bool = False  # of a pool
    called: str | None = None  # in rules text and on the board
    counts: str | None = None  # the name of the counter that it counts
    is_type: bool = False  # it says whether effects have made a card of this type as well
    can_be_lost: bool = False  # a type that effects also take away. Its formula then says whether it is printed.
    elsewhere: tuple[Property, ...] = ()  # the same stat on other types, each with a formula of its own

    @property
    def formulas(self) -> list[ir.Expr]:
        """All that it may be worked out from, as it is read."""
        return [one.formula for one in (self, *self.elsewhere) if one.formula and one.storage == "stat"]

    @property
    def hook(self) -> str:
        return f"stat {self.key}"

    @property
    def words(self) -> str:
        return self.called or self.name.replace("_", " ")


CONTROL = Property("control", "controller", "stat", A_PLAYER, frozenset())


@dataclass(eq=False)
class Field:
    """What one card type asks of a printed property."""

    property: Property
    least: int | None = None
    most: int | None = None
    pattern: str | None = None
    optional: bool = False
    optional_for: tuple[Property, ...] = ()
    never_for: tuple[Property, ...] = ()
    default: Any = None
    unique: bool = False
    part_of_name: bool = False
    describes: tuple[Noun, ...] = ()  # all that a description may be of
    follows_cost: bool = False  # left out, it lists the kinds in the card's cost
    more_is_better: bool = False


@dataclass(eq=False)
class CardType:
    name: str
    span: Span | None
    parent: CardType | None = None
    fields: dict[str, Field] = field(default_factory=dict)
    traits: set[str] = field(default_factory=set)
    most_abilities: int | None = None
    payable: list[Payable] = field(default_factory=list)
    innate: list[Innate] = field(default_factory=list)
    gained: Property | None = None  # if some effect makes cards of this type

    @property
    def key(self) -> str:
        return self.name.casefold()

    @property
    def lineage(self) -> list[CardType]:
        return [*(self.parent.lineage if self.parent else []), self]

    @property
    def all_fields(self) -> dict[str, Field]:
        return (self.parent.all_fields if self.parent else {}) | self.fields

    def has(self, trait: str) -> bool:
        return trait in self.traits or (self.parent is not None and self.parent.has(trait))


@dataclass(eq=False)
class Innate:
    """Abilities of every card of a type that has, or lacks, certain fields."""

    fields: dict[str, bool]
    bundle: ir.Bundle


@dataclass(eq=False)
class Payable:
    """The most of a price that a player can pay, unaided, for a card that has or lacks certain fields."""

    stat: Property
    most: int
    fields: dict[str, bool]

    def covers(self, card: Card) -> bool:
        return all((key in card.fields) == has for key, has in self.fields.items())


STAYS_IN_PLAY, HAS_AN_EFFECT, ATTACHES = "stays in play", "has an effect", "attaches"


@dataclass(eq=False)
class Noun:
    """A card type, a card's name, "opponent", or a word that the rules define by a description."""

    name: str
    kinds: frozenset[str]
    definition: ir.Description | None = None
    card_name: ir.Expr | None = None
    is_opponent: bool = False
    span: Span | None = None


@dataclass(eq=False)
class Definition:
    """A phrase that stands for a condition about its gaps, the first of which it starts with."""

    gaps: list[Gap]
    you: ir.Variable
    test: ir.Expr
    denied_in: list[Form] = field(default_factory=list)  # the forms that say the opposite, as with "cannot"


@dataclass(eq=False)
class Gap:
    """A place in a phrase. `index` is where its value is in an event: 1 the source, 2 the player, then more."""

    variable: ir.Variable
    index: int
    description: ir.Description | None = None
    is_cost: bool = False
    options: ir.Expr | None = None  # all that a move may fill it with, if that is no card or player

    @property
    def type(self) -> Type:
        return self.variable.type


@dataclass(eq=False)
class Case:
    """A condition under which an event is heard in some form. Its value follows those of the event's gaps."""

    index: int
    condition: ir.Expr | None = None


@dataclass(eq=False)
class Form:
    """One way to write a phrase. A gap followed by "'s" is filled by "your", "enemy" and the like."""

    parts: tuple[str | Gap, ...]
    case: Case | None = None

    @property
    def gaps(self) -> list[Gap]:
        return [part for part in self.parts if isinstance(part, Gap)]

    def __str__(self) -> str:
        words = [part if isinstance(part, str) else f"{{{part.variable.name}}}" for part in self.parts]
        return " ".join(words).replace(" 's", "'s")


@dataclass(eq=False)
class Event:
    key: str
    gaps: list[Gap]  # the source and the player first
    forms: list[Form] = field(default_factory=list)
    logged_as: Form | None = None
    logged_without_source: Form | None = None
    cancellable: bool = False
    native: str | None = None
    span: Span | None = None
    is_heard_afterwards: bool = False  # so that nothing can come before it

    @property
    def cases(self) -> list[Case]:
        return [form.case for form in self.forms if form.case]


@dataclass(eq=False)
class Verb:
    forms: list[Form]
    source: Gap
    you: Gap
    gaps: list[Gap]
    span: Span | None
    for_rules_only: bool = False
    event: Event | None = None
    requires: tuple[ir.Require, ...] = ()
    body: ir.Block = ()
    native: Native | None = None
    needs_no_stack: bool = False
    is_a_price: bool = False  # as a cost of playing a card, it adds to the price
    in_full_if: ir.Expr | None = None
    lines: tuple[Line, ...] = ()


@dataclass(frozen=True)
class Native:
    """A verb that the runtime carries out, by a function of `for_compiler.py`. `asks` may wait for a decision."""

    function: str
    asks: bool = False
    moves: bool = False
    takes_time: bool = False  # it runs the stack, so it cannot be part of one moment
    events: tuple[str, ...] = ()  # that it causes, and that may be replaced
    feature: str = ""  # in a program without it, the call is left out or is to `otherwise`
    otherwise: str = ""
    outcome: str = ""  # if it moves or makes a card, the function that runs it and tells whether it did
    test: str = ""  # and the one that tells whether it could
    needs: Literal["", "rounds", "stages", "a result", "more than two players"] = ""  # of the game


@dataclass(eq=False)
class Move:
    name: str
    form: Form
    you: ir.Variable
    span: Span | None
    steps: ir.Block = ()
    body: ir.Block = ()
    native: str | None = None

    @property
    def is_from_a_pile(self) -> bool:
        """Whether it takes one card, from a zone of the player's that is not in play."""
        gaps = self.form.gaps
        place = gaps[0].description.place if len(gaps) == 1 and gaps[0].description else None
        return isinstance(place, ir.Place) and place.whose == "player" and not (place.zone and place.zone.in_play)

    @property
    def allowed(self) -> list[ir.Allowed]:
        """The events that it asks about for each of its options, and so makes happen."""
        known = {self.you, *(gap.variable for gap in self.form.gaps)}
        tests = [part for step in self.steps if isinstance(step, ir.Require) for part in ir.conjuncts(step.condition)]
        return [test for test in tests if isinstance(test, ir.Allowed) and known.issuperset(ir.variables_in(test))]


@dataclass(eq=False)
class Keyword:
    """A keyword, or a kind of counter."""

    name: str
    form: Form  # what follows the name
    span: Span
    bundle: ir.Bundle
    property: Property
    reminder: str | None = None
    only_on: Noun | None = None
    goes_with: Property | None = None
    is_advantage: bool = False
    lines: tuple[Line, ...] = ()


@dataclass(eq=False)
class Card:
    short_name: str
    name: str
    type: CardType
    span: Span
    is_token: bool = False
    key: str = ""
    fields: dict[str, Any] = field(default_factory=dict)
    bundle: ir.Bundle | None = None
    lines: tuple[Line, ...] = ()
    override: Override | None = None
    not_yet: NotYet | None = None
    family: str = ""  # the name of its declaration, if that makes several cards
    place_in_family: int = 0
    wording: dict[int, str] = field(default_factory=dict)  # by line, the text that is printed as it was written
    is_implied: bool = False  # a token that only a sentence describes

    @property
    def has_x(self) -> bool:
        return any(getattr(value, "xs", 0) for value in self.fields.values())

    @property
    def innate(self) -> list[ir.Bundle]:
        candidates = [innate for kind in self.type.lineage for innate in kind.innate]
        return [i.bundle for i in candidates if all((key in self.fields) == has for key, has in i.fields.items())]


@dataclass(eq=False)
class Deck:
    name: str
    span: Span
    entries: list[tuple[Card, int, Span]]
    modes: tuple[str, ...]
    is_shared: bool = False


@dataclass(eq=False)
class Declarations:
    """What a game's rules, or a set, add to the vocabulary and so to their Python module."""

    properties: list[Property] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    verbs: list[Verb] = field(default_factory=list)
    keywords: list[Keyword] = field(default_factory=list)
    counters: list[Keyword] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    lists: dict[str, Listing] = field(default_factory=dict)
    nouns: list[Noun] = field(default_factory=list)


@dataclass(eq=False)
class Game:
    name: str
    title: str
    span: Span
    declared: Declarations = field(default_factory=Declarations)
    zones: list[Zone] = field(default_factory=list)
    types: dict[str, CardType] = field(default_factory=dict)
    settings: list[Setting] = field(default_factory=list)
    modes: list[Mode] = field(default_factory=list)
    resources: Resources | None = None
    score: Score | None = None
    policies: set[str] = field(default_factory=set)
    moves: list[Move] = field(default_factory=list)
    routines: dict[str, Routine] = field(default_factory=dict)
    turn: list[Routine] = field(default_factory=list)
    scenario_start: int = 0
    checks: list[Routine] = field(default_factory=list)
    round: list[Routine] = field(default_factory=list)
    stages: list[Stage] = field(default_factory=list)
    ranking: Ranking | None = None
    itself: CardType = field(default_factory=lambda: CardType(TABLE, None))  # with what `type game:` declares
    absent_verbs: dict[str, str] = field(default_factory=dict)  # those of the prelude that it lacks, each with a hint

    @property
    def all_routines(self) -> list[Routine]:
        return [*self.routines.values(), *self.round, *self.turn, *self.checks]

    @property
    def all_innate(self) -> list[tuple[CardType, ir.Bundle]]:
        return [(kind, innate.bundle) for kind in (*self.types.values(), self.itself) for innate in kind.innate]

    @property
    def may_outlast_a_loss(self) -> bool:
        return FIRST_LOSS not in self.policies and any(len(set(mode.fullest)) > 2 for mode in self.modes)

    def has(self, needed: str) -> bool:
        """For `Native.needs`."""
        seats = max(len(mode.fullest) for mode in self.modes)
        parts = {"": True, "rounds": self.round, "stages": self.stages, "a result": self.ranking}
        return bool(parts.get(needed, seats > 2))


@dataclass(eq=False)
class CardSet:
    name: str
    span: Span
    declared: Declarations = field(default_factory=Declarations)
    decks: list[Deck] = field(default_factory=list)
    scenarios: list[Scenario] = field(default_factory=list)


@dataclass(eq=False)
class Program:
    game: Game
    sets: list[CardSet]
    sources: list[Source]

    @property
    def declarations(self) -> list[Declarations]:
        return [self.game.declared, *(card_set.declared for card_set in self.sets)]
