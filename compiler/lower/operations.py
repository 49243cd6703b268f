"""The operations that a lowered program is made of, and the definitions and modules that hold them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardlang.dsl.source import Span

from ..ir.declarations import Card, CardSet, Game
from .terms import Name, Term, flattened


@dataclass(eq=False)
class _Operation:
    span: Span | None = field(default=None, kw_only=True)
    only_for: Term | None = field(default=None, kw_only=True)  # it is dropped unless this variable is used again


@dataclass(eq=False)
class Assign(_Operation):
    target: Term
    term: Term
    sign: str = "="


@dataclass(eq=False)
class Run(_Operation):
    term: Term


@dataclass(eq=False)
class Wait(_Operation):
    """A call that gives True if the game must wait. `waiting.py` leaves none of these."""

    term: Term
    point: int = 0


@dataclass(eq=False)
class Return(_Operation):
    term: Term


@dataclass(eq=False)
class Break(_Operation):
    pass


@dataclass(eq=False)
class Branch(_Operation):
    term: Term
    then: list[Operation] = field(default_factory=list)
    otherwise: list[Operation] = field(default_factory=list)


@dataclass(eq=False)
class Loop(_Operation):
    """Over the sequence `term`, or with no variable, until it is left. `rest` can hold what is left of the sequence."""

    term: Term
    variable: Term | None = None
    rest: Term | None = None
    body: list[Operation] = field(default_factory=list)


Operation = Assign | Run | Wait | Return | Break | Branch | Loop


class Procedure(NamedTuple):
    parameters: Sequence[Term]
    body: list[Operation]
    summary: str | None
    span: Span | None


class Owner(NamedTuple):
    """What is blamed if a definition fails."""

    words: str
    is_card: bool = False


class Definition(NamedTuple):
    """One that is no root is left out unless another uses it."""

    name: str
    value: Term | Procedure
    owner: Owner
    card: Card | None
    is_root: bool


class LoweredModule(NamedTuple):
    name: str
    about: str
    part_of: Game | CardSet | None
    definitions: list[Definition]


def flat(operations: Sequence[Operation]) -> Iterator[Operation]:
    for operation in operations:
        yield operation
        if isinstance(operation, Branch):
            yield from flat(operation.then)
            yield from flat(operation.otherwise)
        elif isinstance(operation, Loop):
            yield from flat(operation.body)


def mentioned(operations: Iterator[Operation] | Sequence[Operation]) -> set[str]:
    """The variables that these read or set, not counting what is under them."""
    terms: list[Term] = []
    for operation in operations:
        if not isinstance(operation, Break):
            terms += (operation.target, operation.term) if isinstance(operation, Assign) else (operation.term,)
    return {term.detail for term in flattened(*terms) if type(term) is Name}
