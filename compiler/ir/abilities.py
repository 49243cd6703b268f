"""Abilities, and the bundles that cards and keywords hold them in."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from cardlang.dsl.source import Span

from .expressions import (
    CardName,
    Expr,
    Node,
    Pattern,
    Variable,
)
from .statements import (
    Block,
)

if TYPE_CHECKING:
    from .declarations import Keyword, Property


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
    is_immediate: bool = False  # a trigger that does not wait for the stack
    users: Literal["", "any player", "opponents"] = ""  # of an action, if not only its controller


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
    overrides: bool = False  # earlier bonuses, as well as the base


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
    """With "can", it lifts others: those that are part of the keyword `despite`, or with none, all."""

    pattern: Pattern
    modal: Literal["cannot", "must", "can"] = "cannot"
    despite: Keyword | None = None


@dataclass(eq=False)
class Grant(Ability):
    subject: Expr
    use: Use


AnyAbility = Effect | Term | Modifier | Removal | Borrowing | Permission | Again | Restriction | Grant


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
