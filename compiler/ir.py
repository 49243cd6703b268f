"""The checked program's expressions, statements and abilities. Every word in them is resolved and typed."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, cast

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


@dataclass(eq=False)
class Variable(Expr):
    name: str
    role: Literal["named", "self", "you", "it", "event", "parameter"] = "named"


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
class Place(Expr):
    """A zone, or with none, all of play or the whole game. `player` is whose it is, or whose enemies'."""

    zone: Zone | None
    whose: Literal["player", "enemy", "anyone", "owner", "anywhere"]
    player: Expr | None = None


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


@dataclass(eq=False)
class Matches(Expr):
    subject: Expr
    description: Description


@dataclass(eq=False)
class Each(Expr):
    description: Description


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


@dataclass(eq=False)
class Together(Statement):
    """The verbs in it wait until it has made its choices and read its amounts, and then happen at once."""

    body: Block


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
    until: str


@dataclass(eq=False)
class Establish(Statement):
    """Abilities that last a while and belong to no card in play."""

    source: Expr
    you: Expr
    use: Use
    until: str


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


@dataclass(eq=False)
class Require(Statement):
    """`message` has "{}" for each of `shown`."""

    condition: Expr
    message: str | None = None
    shown: tuple[Expr, ...] = ()


@dataclass(eq=False)
class Ability(Node):
    """`conditions` are those of the `while` lines around it, and `works_in` is the zone that one names."""

    span: Span
    conditions: tuple[Expr, ...] = field(default=(), kw_only=True)
    works_in: Zone | None = field(default=None, kw_only=True)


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


@dataclass(eq=False)
class Modifier(Ability):
    """With no subject it is the bundle's own card that is changed."""

    subject: Expr | None
    property: Property
    amount: Expr
    sets_base: bool = False


@dataclass(eq=False)
class Restriction(Ability):
    pattern: Pattern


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
    return tuple(f.name for f in dataclasses.fields(kind) if f.name not in ("type", "span"))


def children(node: Node) -> Iterator[Node]:
    for name in _field_names(cast("Any", type(node))):
        value = getattr(node, name)
        if isinstance(value, Node):
            yield value
        elif type(value) is tuple:
            for item in value:
                if isinstance(item, Node):
                    yield item
                elif type(item) is tuple:
                    yield from (inner for inner in item if isinstance(inner, Node))


def walk(*roots: Node, into_bundles: bool = True) -> Iterator[Node]:
    """Every node under the roots, in the order written. It does not go into declared verbs or keywords."""
    pending = list(reversed(roots))
    while pending:
        node = pending.pop()
        yield node
        if into_bundles or not isinstance(node, Bundle):
            pending.extend(reversed(list(children(node))))


def bare(expr: Expr) -> Expr:
    while isinstance(expr, Reference):
        expr = expr.target
    return expr


def whose(place: Node | None) -> str | None:
    """Whose a zone is, if it is one that is written out."""
    return place.whose if isinstance(place, Place) else None


def variables_in(*roots: Node) -> list[Variable]:
    return list(dict.fromkeys(node for node in walk(*roots) if isinstance(node, Variable)))
