"""Statements: what an effect, a verb or a phase does."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from cardlang.dsl.source import Span

from .expressions import (
    Expr,
    Node,
    Pick,
    Variable,
)

if TYPE_CHECKING:
    from .abilities import Use
    from .declarations import Event, Form, Move, Verb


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
class Secretly(Statement):
    """Each player of a group makes the choices of the body unseen, and it is then run for each with those.

    `kept` are the variables from around it that it reads. `result` names all that its last `Let` gives.
    """

    variable: Variable
    group: Expr
    body: Block
    kept: tuple[Variable, ...]
    is_subject: bool = False
    result: Variable | None = None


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
    is_a_cost: bool = False  # so that only those which can be paid are offered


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
    """If `player` is several, each is asked until one makes a move."""

    moves: tuple[Move, ...]
    player: Expr
    passing: str
    repeats: bool
    taken: Block
    passed: Block = ()
    is_one_declaration: bool = False
    may_pass: bool = True


@dataclass(eq=False)
class Require(Statement):
    """`message` has "{}" for each of `shown`."""

    condition: Expr
    message: str | None = None
    shown: tuple[Expr, ...] = ()


AnyStatement = (
    Let | Choose | Assign | Do | Naming | May | Unless | If | ForEach | Repeat | Split | Together | Stacked | Stop
    | Modes | Gets | Copy | Establish | Instead | Announce | Offer | Require | Secretly
)  # fmt: skip
