"""How a game is set up, run and scored: its settings, modes, resources, routines and scores."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from cardlang.dsl.source import Span

from .. import ir
from .types import Type


@dataclass(eq=False)
class Setting:
    name: str
    type: Type
    default: Any
    choices: tuple[str, ...] = ()
    least: int = 0
    most: int = 1_000_000


@dataclass(eq=False)
class Mode:
    name: str
    teams: tuple[int, ...]
    settings: dict[str, Any]
    turn_order: tuple[int, ...] = ()
    seats: tuple[int, ...] = ()  # the numbers of players that it can have, if there is a choice

    @property
    def fullest(self) -> tuple[int, ...]:
        """Its teams, with as many players as it can have."""
        return tuple(range(1, self.seats[-1] + 1)) if self.seats else self.teams


@dataclass(eq=False)
class Resources:
    """What costs are paid in: the values of the list `kinds`, from a pool or made by `sources`."""

    kinds: str
    you: ir.Variable
    sources: ir.Description | None = None
    most: ir.Expr | None = None
    use: Routine | None = None


@dataclass(eq=False)
class Routine:
    """Statements that the rules run for a player: a stretch of a phase, a check, the setup."""

    name: str
    span: Span
    you: ir.Variable
    body: ir.Block
    starts_scenarios: bool = False  # of a stretch of a round phase


@dataclass(eq=False)
class Stage:
    """Some round phases, which are the rounds for a time."""

    name: str
    span: Span
    round: list[Routine] = field(default_factory=list)


@dataclass(eq=False)
class Score:
    """How well a player is doing, for bots: the sum of some amounts."""

    span: Span
    you: ir.Variable
    parts: list[tuple[ir.Expr, Span]] = field(default_factory=list)


@dataclass(eq=False)
class Ranking(Score):
    """What decides the places: each amount in turn, with 1 if the highest is best and -1 if the lowest is."""

    signs: list[int] = field(default_factory=list)
