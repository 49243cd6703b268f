"""The checked program's expressions, statements and abilities. Every word in them is resolved and typed."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, TypeGuard, cast

from cardlang.dsl.source import Span

from .types import Type

if TYPE_CHECKING:
    from .model import Card, Event, Form, Gap, Keyword, Move, Noun, Property, Setting, Verb, Zone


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
    role: Literal["named", "self", "you", "it", "event", "parameter"] = "named"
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
    """A zone, or with none, all of play or the whole game. `player` is whose it is, or whose enemies'."""

    zone: Zone | None
    whose: Literal["player", "enemy", "anyone", "owner", "anywhere"]
    player: Expr | None = None
    several_enemies: bool = False  # in some mode of the game


@dataclass(eq=False)
class Operation(Expr):
    """One of `operators.OPERATORS`."""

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
    extreme: tuple[str, Read] | None = None  # "highest" or "lowest", and of what


@dataclass(eq=False)
class Matches(Expr):
    subject: Expr
    description: Description


@dataclass(eq=False)
class Each(Expr):
    description: Description


@dataclass(eq=False)
class Total(Node):
    """What a stat of the cards of a pick adds up to: `amount` or more, or else that or less."""

    stat: Read
    amount: Expr
    is_least: bool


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
    prompt: str | None = None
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


@dataclass(eq=False)
class Pattern(Node):
    """Which events are meant. Each gap of the form is filled by an expression or a description."""

    event: Event
    form: Form
    variable: Variable
    fillers: tuple[Expr | Description, ...]


@dataclass(eq=False)
class Times(Expr):
    pattern: Pattern


@dataclass(eq=False)
class Allowed(Expr):
    """No restriction forbids this event."""

    event: Event
    form: Form
    arguments: tuple[Expr, ...]
    you: Expr | None


@dataclass(eq=False)
class Statement(Node):
    span: Span


Block = tuple[Statement, ...]


@dataclass(eq=False)
class Let(Statement):
    variable: Variable
    value: Expr


@dataclass(eq=False)
class Choose(Statement):
    pick: Pick


@dataclass(eq=False)
class Assign(Statement):
    target: Expr
    operator: Literal["=", "+=", "-="]
    value: Expr


@dataclass(eq=False)
class Do(Statement):
    """A verb. `arguments` go with the verb's gaps, and `done` is set to whether it could be done."""

    verb: Verb
    form: Form
    source: Expr
    actor: Expr
    arguments: tuple[Expr, ...]
    done: Variable | None = None
    order: Literal["any", "a random"] | None = None  # in which it is done to several cards


@dataclass(eq=False)
class Naming(Statement):
    """Names the cards that a statement moves or makes."""

    action: Statement
    variable: Variable


@dataclass(eq=False)
class May(Statement):
    player: Expr
    source: Expr
    action: Statement
    done: Variable


@dataclass(eq=False)
class Unless(Statement):
    way_out: May
    otherwise: Statement


@dataclass(eq=False)
class If(Statement):
    condition: Expr
    then: Block
    otherwise: Block = ()


@dataclass(eq=False)
class ForEach(Statement):
    """`is_subject` marks the loop behind "each player draws a card", which is spoken that way too."""

    variable: Variable
    group: Expr
    body: Block
    is_subject: bool = False


@dataclass(eq=False)
class Repeat(Statement):
    count: Expr | None
    body: Block


@dataclass(eq=False)
class Split(Statement):
    """Runs its body for each member of a group, with a `share` of the total that the player chooses."""

    total: Expr
    group: Expr
    least: Expr
    chooser: Expr
    member: Variable
    share: Variable
    body: Block
    on_casting: bool = False


@dataclass(eq=False)
class Together(Statement):
    """The verbs in it wait until it has made its choices and read its amounts, and then happen at once."""

    body: Block
    is_whole: bool = False  # they all happen, or none does
    done: Variable | None = None


@dataclass(eq=False)
class Stacked(Statement):
    """Puts a card on the stack. The one effect of `use` is what happens when it resolves."""

    card: Expr
    you: Expr
    use: Use


@dataclass(eq=False)
class Stop(Statement):
    """Leaves the nearest loop or, outside one, the whole effect."""

    condition: Expr | None


@dataclass(eq=False)
class Modes(Statement):
    least: int
    most: int
    branches: tuple[Block, ...]
    source: Expr
    chooser: Expr
    on_casting: bool = False


@dataclass(eq=False)
class Gets(Statement):
    subject: Expr
    you: Expr
    uses: tuple[Use, ...]
    until: Expr


@dataclass(eq=False)
class Copy(Statement):
    """`original` is a card or a card's name, and `uses` are keywords that the copy has as well."""

    subject: Expr
    original: Expr
    you: Expr
    uses: tuple[Use, ...]
    until: Expr


@dataclass(eq=False)
class Establish(Statement):
    """Abilities that last a while and belong to no card in play. `picks` are made first, for them to speak of."""

    source: Expr
    you: Expr
    use: Use
    until: Expr
    picks: tuple[Pick, ...] = ()
    is_one_line: bool = False


@dataclass(eq=False)
class Instead(Statement):
    action: Statement | None


@dataclass(eq=False)
class Announce(Statement):
    """`is_own` marks the point in a verb at which its own event is heard."""

    event: Event
    values: tuple[Expr, ...]
    is_own: bool = False


@dataclass(eq=False)
class Offer(Statement):
    moves: tuple[Move, ...]
    player: Expr
    passing: str
    repeats: bool
    taken: Block
    passed: Block = ()
    is_one_declaration: bool = False


@dataclass(eq=False)
class Require(Statement):
    """`message` has "{}" for each of `shown`."""

    condition: Expr
    message: str | None = None
    shown: tuple[Expr, ...] = ()


@dataclass(eq=False)
class Ability(Node):
    """`conditions` are those of the `while` lines around it, and `works_in` is where one says that it works."""

    span: Span
    conditions: tuple[Expr, ...] = field(default=(), kw_only=True)
    works_in: str | None = field(default=None, kw_only=True)


@dataclass(eq=False)
class Effect(Ability):
    """Whatever has statements to run."""

    kind: Literal["effect", "when", "before", "action"]
    body: Block = ()
    pattern: Pattern | None = None
    provided: Expr | None = None
    nth: int | None = None
    limit: tuple[int, str] | None = None
    costs: Block = ()
    name: str = ""
    single_use: bool = False
    shares_its_heading: bool = False  # with abilities for other events
    is_deadline: bool = False
    x: Variable | None = None
    paid: tuple[Variable, ...] = ()  # the cards that its costs pick or name


@dataclass(eq=False)
class Term(Ability):
    """A cost of playing a card. `paid` has the cards that it picks or names, each with the mark that keeps it."""

    kind: Literal["extra cost", "optional cost", "alternative cost"]
    name: str = ""
    costs: Block = ()
    x: Variable | None = None
    paid: tuple[tuple[Variable, str], ...] = ()
    face_down: bool = False
    mask: CardName | None = None


@dataclass(eq=False)
class Modifier(Ability):
    """With no subject it is the bundle's own card that is changed."""

    subject: Expr | None
    property: Property
    amount: Expr
    sets_base: bool = False
    swaps_with: Property | None = None


@dataclass(eq=False)
class Removal(Ability):
    subject: Expr | None
    only: Keyword | None


@dataclass(eq=False)
class Borrowing(Ability):
    lenders: Expr


@dataclass(eq=False)
class Permission(Ability):
    player: Expr
    move: str
    cards: Expr


@dataclass(eq=False)
class Again(Ability):
    """What an event triggers on these cards triggers once more."""

    subject: Expr
    pattern: Pattern


@dataclass(eq=False)
class Restriction(Ability):
    pattern: Pattern
    modal: Literal["cannot", "must"] = "cannot"


@dataclass(eq=False)
class Grant(Ability):
    subject: Expr
    use: Use


@dataclass(eq=False)
class Bundle(Node):
    """Abilities with the variables that they all take."""

    self: Variable
    you: Variable
    parameters: tuple[Variable, ...] = ()
    abilities: tuple[Ability, ...] = ()
    changed: tuple[Variable, ...] = ()  # the parameters that its abilities change
    is_effect: bool = False  # a bonus or a counter, and no ability of the card that has it
    counted_by: Property | None = None  # a counter's bonuses are for each counter


@dataclass(eq=False)
class Use(Node):
    """A keyword, or abilities written in place, with the arguments for their parameters."""

    given: Keyword | Bundle
    arguments: tuple[Expr, ...]

    @property
    def bundle(self) -> Bundle:
        return self.given if isinstance(self.given, Bundle) else self.given.bundle


@cache
def _field_names(kind: Any) -> tuple[str, ...]:
    return tuple(f.name for f in dataclasses.fields(kind) if f.name not in _HOLD_NO_NODE and f.type not in _PLAIN)


_HOLD_NO_NODE = ("type", "span")
_PLAIN = ("str", "int", "bool", "str | None", "Property", "Verb", "Form", "Event")


def children(node: Node) -> list[Node]:
    found: list[Node] = []
    for name in _field_names(cast("Any", type(node))):
        value = getattr(node, name)
        if isinstance(value, Node):
            found.append(value)
        elif type(value) is tuple:
            for item in value:
                if isinstance(item, Node):
                    found.append(item)
                elif type(item) is tuple:
                    found += [inner for inner in item if isinstance(inner, Node)]
    return found


def walk(*roots: Node, into_bundles: bool = True) -> Iterator[Node]:
    """Every node under the roots, in the order written. It does not go into declared verbs or keywords."""
    pending = list(roots[::-1])
    while pending:
        node = pending.pop()
        yield node
        kind = type(node)
        if kind is not Variable and kind is not Constant and (into_bundles or kind is not Bundle):
            pending += children(node)[::-1]


def bare(expr: Expr) -> Expr:
    while isinstance(expr, Reference):
        expr = expr.target
    return expr


def plain_statement(statement: Statement) -> Statement:
    return statement.action if isinstance(statement, Naming) else statement


def conjuncts(test: Expr) -> list[Expr]:
    """The parts of a condition that must all hold."""
    return joined_by("and", test)


def joined_by(operator: str, test: Expr) -> list[Expr]:
    if isinstance(test, Operation) and test.operator == operator:
        return [part for operand in test.operands for part in joined_by(operator, operand)]
    return [test]


def is_operation(node: Node | None, *operators: str) -> TypeGuard[Operation]:
    return isinstance(node, Operation) and node.operator in operators


def whose(place: Node | None) -> str | None:
    """Whose a zone is, if it is one that is written out."""
    return place.whose if isinstance(place, Place) else None


def variables_in(*roots: Node) -> list[Variable]:
    return list(dict.fromkeys(node for node in walk(*roots) if isinstance(node, Variable)))
