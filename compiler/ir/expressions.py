"""Expressions: values, descriptions of things, picks and patterns of events."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NoReturn

from cardlang.dsl.source import Span

from .types import Type

if TYPE_CHECKING:
    from .abilities import Use
    from .declarations import Card, Event, Form, Gap, Keyword, Noun, Property, Zone
    from .rules import Setting


@dataclass(eq=False)
class Node:
    pass


@dataclass(eq=False)
class Expr(Node):
    type: Type


@dataclass(eq=False)
class Constant(Expr):
    value: Any
    words: str | None = None  # where the value alone does not say how to speak it


@dataclass(eq=False)
class Variable(Expr):
    name: str
    role: Literal["named", "self", "you", "it", "event", "parameter", "implied"] = "named"
    noun: str = "card"  # what a self is called


@dataclass(eq=False)
class Reference(Expr):
    """Another expression, under the words that were used for it: "that unit", "bearer"."""

    words: str
    target: Expr


@dataclass(eq=False)
class EventValue(Expr):
    event: Variable
    gap: Gap


@dataclass(eq=False)
class Read(Expr):
    property: Property
    subject: Expr


@dataclass(eq=False)
class SettingValue(Expr):
    setting: Setting


@dataclass(eq=False)
class CardName(Expr):
    card: Card


@dataclass(eq=False)
class CounterName(Expr):
    counter: Keyword


@dataclass(eq=False)
class Deadline(Expr):
    """A duration that ends at the event of the one ability of `use`, or else `at_latest`."""

    source: Expr
    you: Expr
    use: Use
    at_latest: str


@dataclass(eq=False)
class Place(Expr):
    """A zone, or with none, all of play or the whole game. `player` is whose it is, or whose enemies'.

    A shared zone is the table's, unless it is in play: it then has a side for each player, and is "shared" as a whole.
    """

    zone: Zone | None
    whose: Literal["player", "enemy", "anyone", "owner", "anywhere", "shared"]
    player: Expr | None = None
    several_enemies: bool = False  # in some mode of the game


@dataclass(eq=False)
class Operation(Expr):
    """One of the built-in operations, which `lower/operators.py` lists."""

    operator: str
    operands: tuple[Expr, ...]


@dataclass(eq=False)
class Filter(Node):
    """A test of a description's `it`. It is spoken as its words, and then `spoken` if there is one."""

    words: str
    test: Expr
    spoken: Expr | None = None
    before_noun: bool = False


@dataclass(eq=False)
class Description(Node):
    """ "other friendly unit with Flight in your hand": what it takes for `it` to count."""

    it: Variable
    you: Expr | None
    nouns: tuple[Noun, ...]
    filters: tuple[Filter, ...] = ()
    side: Literal["friendly", "enemy", "allied"] | None = None
    place: Expr | None = None
    place_is_implied: bool = False
    among: Expr | None = None
    definitions: tuple[Description, ...] = ()  # of the nouns that the rules define by a description
    extreme: tuple[str, Expr] | None = None  # such as "highest", and of what amount about `it`
    several_enemies: bool = False  # in some mode of the game


@dataclass(eq=False)
class Matches(Expr):
    subject: Expr
    description: Description


@dataclass(eq=False)
class Each(Expr):
    description: Description


@dataclass(eq=False)
class Total(Node):
    """What a stat of the cards of a pick adds up to. `weight` is the stat as a number."""

    stat: Read
    amount: Expr
    sign: Literal[">=", "<=", "=="]
    weight: Expr


@dataclass(eq=False)
class Question(Node):
    """What a player is asked, in a designer's words. `text` is a format string, with a gap for each of `shown`."""

    text: str
    shown: tuple[Expr, ...]


@dataclass(eq=False)
class Pick(Expr):
    """Some of the things that fit a description. `most` is None for any number; `result` names them."""

    how: Literal["chosen", "target", "random", "top", "bottom", "the"]
    description: Description
    least: Expr
    most: Expr | None
    chooser: Expr | None
    result: Variable
    span: Span
    prompt: Question | None = None
    is_payment: bool = False
    end: str | None = None  # the word for a "top" or "bottom"
    total: Total | None = None


@dataclass(eq=False)
class ValuePick(Expr):
    """A choice of something other than cards in the game. With no `chooser` it is made at random.

    `operands` are the ends of a range of numbers, how many names to take from all cards, the several that
    it is one of, or the alternatives.
    """

    among: Literal["numbers", "list", "all cards", "several", "either"]
    operands: tuple[Expr, ...]
    description: Description | None
    you: Expr
    chooser: Expr | None
    prompt: Question | None = None


@dataclass(eq=False)
class Pattern(Node):
    """Which events are meant. Each gap of the form is filled by an expression or a description."""

    event: Event
    form: Form
    variable: Variable
    fillers: tuple[Expr | Description, ...]
    is_of_a_batch: bool = False  # "one or more": it is heard once for all that happens at one moment


@dataclass(eq=False)
class Times(Expr):
    pattern: Pattern
    is_once_a_card: bool = False  # as the event moves its card


@dataclass(eq=False)
class Allowed(Expr):
    """No restriction forbids this event."""

    event: Event
    form: Form
    arguments: tuple[Expr, ...]
    you: Expr | None


AnyExpr = (
    Constant | Variable | Reference | EventValue | Read | SettingValue | CardName | CounterName | Deadline | Place
    | Operation | Matches | Each | Pick | ValuePick | Times | Allowed
)  # fmt: skip


def unhandled(node: NoReturn) -> AssertionError:
    """Ends a `match` on every kind of node, so that mypy names any that it lacks."""
    return AssertionError(node)


def reasons_for(condition: Expr) -> list[Expr]:
    """The values that explain why a condition does not hold."""
    if isinstance(condition, Operation) and condition.operator in ("has won", "has lost"):
        return []  # the log says how the game stands
    if isinstance(condition, Operation) and condition.operator in ("defined", "could make", "has total"):
        return [condition]  # its operands have no value by themselves
    if isinstance(condition, Operation) and condition.type.kind == "truth":
        return [part for operand in condition.operands for part in reasons_for(operand)]
    if isinstance(condition, Matches):
        return [condition.subject]
    return [] if isinstance(condition, Constant | CardName) else [condition]
