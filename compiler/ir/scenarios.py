"""A scenario: where its cards start, and its steps."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from cardlang.dsl.source import Span

from .. import ir

if TYPE_CHECKING:
    from .declarations import Card, Move, Zone


class Placed(NamedTuple):
    card: Card | None  # None is filler
    label: ir.Variable | None
    face_down: bool


@dataclass(eq=False)
class Placement:
    span: Span
    player: int  # 0 for the table
    zone: Zone
    cards: list[Placed]
    exact: bool = False


@dataclass(eq=False)
class Step:
    """`cards` holds what each gap of the moves may be, or the cards that answer a choice."""

    span: Span
    kind: Literal["move", "cannot", "choose", "cannot choose", "pay", "expect", "end turn", "pass", "cannot pass"]
    player: int = 1
    moves: tuple[Move, ...] = ()
    cards: tuple[ir.Expr, ...] = ()
    answer: int | str | None = None
    condition: ir.Expr | None = None
    is_alternative: bool = False  # another reading of the line of the move before it


@dataclass(eq=False)
class Scenario:
    name: str
    span: Span
    you: ir.Variable
    mode: str
    settings: dict[str, Any] = field(default_factory=dict)
    seed: int = 0
    turn: int | None = None
    round: int = 1
    stage: int | None = None  # an index into the game's
    seats: int | None = None
    placements: list[Placement] = field(default_factory=list)
    labels: list[ir.Variable] = field(default_factory=list)
    given: ir.Block = ()
    steps: list[Step] = field(default_factory=list)
