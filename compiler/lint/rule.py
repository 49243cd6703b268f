"""What a rule is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from cardlang.dsl.source import Source, Span

from .. import ir
from ..ir.declarations import Card, Program
from .index import Index, Spot
from .loops.triggers import Trigger, triggers_of
from .outcomes.plain_values import Plain
from .reachability.possible import Possible


class Review:
    """A checked program, and what the rules have worked out about it."""

    def __init__(self, program: Program, given: Collection[Source]) -> None:
        self.program = program
        self.game = program.game
        self.index = Index(program, given)
        self.possible = Possible(program, self.index)
        self.kinds = self.possible.kinds
        self.plain = Plain()

    @cached_property
    def triggers(self) -> list[Trigger]:
        return list(triggers_of(self))

    @cached_property
    def drops_the_unattached(self) -> bool:
        """Whether a state check looks for cards that have no host."""
        nodes = ir.walk(*(statement for check in self.game.checks for statement in check.body))
        return any(isinstance(node, ir.Read) and node.property.key == "host" for node in nodes)

    @cached_property
    def named_cards(self) -> set[Card]:
        """The cards that another card's abilities name, so that their names matter in play."""
        names = self.index.everywhere(ir.CardName)
        return {name.card for name, spot in names if spot.bundle and spot.owner.declared is not name.card}


class Finding(NamedTuple):
    """`span` is given where it is not the spot's own."""

    spot: Spot
    message: str
    help: str | None = None
    span: Span | None = None


class Rule(NamedTuple):
    name: str
    check: Callable[[Review], Iterable[Finding]]
