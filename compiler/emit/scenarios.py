"""The expressions in scenarios as Python. Each function takes the state, `you` and the scenario's labels."""

from __future__ import annotations

from collections.abc import Iterator

from .. import ir
from ..ir.declarations import Program, Scenario
from . import descriptions, values
from .blocks import Blocks
from .bundles import Bundles
from .modules import Function, Module, sequence


def scenario_nodes(program: Program) -> Iterator[ir.Node]:
    for scenario in (scenario for card_set in program.sets for scenario in card_set.scenarios):
        yield from scenario.given
        yield from (step.condition for step in scenario.steps if step.condition)


def parts_of(condition: ir.Expr) -> list[ir.Expr]:
    """The values that explain why a condition does not hold."""
    if isinstance(condition, ir.Operation) and condition.operator in ("has won", "has lost"):
        return []  # the log says how the game stands
    if isinstance(condition, ir.Operation) and condition.type.kind == "truth":
        return [part for operand in condition.operands for part in parts_of(operand)]
    if isinstance(condition, ir.Matches):
        return [condition.subject]
    return [] if isinstance(condition, ir.Constant | ir.CardName) else [condition]


def write_scenario(module: Module, scenario: Scenario) -> None:
    bundles = Bundles(module)
    module.owner = (f'the scenario "{scenario.name}"', False)

    def function(key: object, what: str) -> Function:
        return Function(module, module.declare(key, f"scenario_{what}"), scenario.span).parameter(
            scenario.you, *scenario.labels
        )

    f = function(scenario, "given")
    Blocks(f).write(scenario.given)
    f.finish()
    for step in dict.fromkeys(scenario.steps):
        f = function(step, "step")
        f.first_span = f.span = step.span
        if step.condition:
            shown = sequence(f"lambda: {values.plain(f, part)}" for part in parts_of(step.condition))
            f.line(f"return {values.code(f, step.condition)}, {shown}")
        else:
            f.line(f"return {sequence(_possible(f, card) for card in step.cards)}")
        f.finish()
    bundles.flush()


def _possible(f: Function, card: ir.Expr) -> str:
    """Every card that a step's name could mean; the options on offer narrow them down."""
    return descriptions.members(f, card.description) if isinstance(card, ir.Pick) else f"[{values.plain(f, card)}]"
