"""The expressions in scenarios. Each function takes the state, `you` and the scenario's labels."""

from __future__ import annotations

from collections.abc import Iterator

from .. import ir
from ..ir.declarations import Program
from ..ir.scenarios import Scenario
from . import descriptions
from .abilities import Bundles
from .builder import Body, Module
from .operations import Owner
from .statements import Statements
from .terms import Term, function, list_of
from .values import Function


def scenario_nodes(program: Program) -> Iterator[ir.Node]:
    for scenario in (scenario for card_set in program.sets for scenario in card_set.scenarios):
        yield from scenario.given
        yield from (step.condition for step in scenario.steps if step.condition)


def write_scenario(module: Module, scenario: Scenario) -> None:
    bundles, takes = Bundles(module), [scenario.you, *scenario.labels]
    module.owner = Owner(f'the scenario "{scenario.name}"')
    f = Function(module, module.declare(scenario, "scenario_given"), scenario.span, takes)
    Statements(f).write(scenario.given)
    f.finish(is_root=True)
    for step in dict.fromkeys(scenario.steps):
        f = Function(module, module.declare(step, "scenario_step"), step.span, takes)
        if step.condition:
            parts = []  # each that must hold, with the values that explain it
            for test in ir.conjuncts(step.condition):
                shown = [function(gives=f.value(reason)) for reason in ir.reasons_for(test)]
                parts.append([function(gives=f.value(test)), shown])
            f.give(parts)
        else:
            f.give([_possible(f, card) for card in step.cards])
        f.finish(is_root=True)
    bundles.flush()


def _possible(f: Body, card: ir.Expr) -> Term:
    """Every card that a step's name could mean; the options on offer narrow them down."""
    return descriptions.members(f, card.description) if isinstance(card, ir.Pick) else list_of(f.value(card))
