"""Costs: those of an action, and those of playing a card."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from cardlang.dsl.diagnostics import Mistake
from cardlang.runtime.for_compiler import PAID

from ... import ir
from ...ir.types import NUMBER, TRUTH
from ...phrases.nodes import Node
from ...text.names import called
from .. import typed
from ..meanings import meaning
from ..report import alone, body_of
from ..scope import Scope
from ..typed import operation
from .blocks import Block


def with_x(scope: Scope) -> tuple[Scope, ir.Variable]:
    """The scope of some costs, in which X is theirs to choose unless it is a keyword's gap."""
    paying, x = scope.inner(may_choose=True, may_target=False, replacing=False), ir.Variable(NUMBER, "X")
    if not isinstance(paying.names.get("x"), ir.Variable):
        paying.names["x"] = x
    return paying, x


def cards_paid(costs: ir.Block) -> list[ir.Variable]:
    """What the lines after some costs may speak of: the cards that they name, or else those that they pick."""
    found: list[ir.Variable] = []
    for paid in costs:
        picks = [
            node.result for node in ir.walk(paid) if isinstance(node, ir.Pick) and node.how in ("chosen", "random")
        ]
        found += [paid.variable] if isinstance(paid, ir.Naming) else picks
    return list(dict.fromkeys(found))


def is_named(variable: ir.Variable, costs: ir.Block) -> bool:
    has_a_label = variable.name not in ("chosen", "random")
    return has_a_label or any(isinstance(paid, ir.Naming) and paid.variable is variable for paid in costs)


@meaning
def heading_of_a_cost(node: Node, scope: Scope, block: Block) -> Callable[[], list[ir.Ability]]:
    term = ir.Term(node.sentence.span, node.phrase.value, node["name"] or "")
    node.read("face_down", scope, term)
    return lambda: [_filled(term, block)]


@meaning
def cost_of_its_own(node: Node, scope: Scope) -> list[ir.Ability]:
    return [node.read("face_down", scope, ir.Term(node.sentence.span, "extra cost"))]


@meaning
def played_face_down(node: Node, scope: Scope, term: ir.Term) -> ir.Term:
    term.face_down, term.mask = True, node["mask"]
    return term


def _filled(term: ir.Term, block: Block) -> ir.Term:
    line, scope = block.line, block.scope
    paying, x = with_x(scope)
    for row in body_of(line):
        term.costs += block.report.read(row, "costs", paying)
        alone(row)
    if term.kind != "alternative cost" and not term.costs:
        raise Mistake("empty", f"an {term.kind} of nothing does nothing", line.span)
    return settled(term, scope, x)


def settled(term: ir.Term, scope: Scope, x: ir.Variable) -> ir.Term:
    """Lets the card's other abilities speak of what a term's costs used."""
    this = scope.names["self"]
    for node in ir.walk(*term.costs):
        if isinstance(node, ir.Pick | ir.Each):  # a card never pays for itself
            other = ir.Filter("", operation(TRUTH, "!=", node.description.it, this), before_noun=True)
            node.description = replace(node.description, filters=(*node.description.filters, other))
    if x in ir.variables_in(*term.costs):
        term.x = x
        give_x(scope)
    for at, variable in enumerate(cards_paid(term.costs)):
        mark = f"{PAID}card {term.span.line}.{at}"
        term.paid += ((variable, mark),)
        kept = typed.paid(this, mark, variable.type, called(variable.name, variable.type, variable.type.many))
        if is_named(variable, term.costs):
            scope.names[variable.name.casefold()] = kept
        else:
            scope.paid += (kept,)
    return term


def give_x(scope: Scope) -> None:
    """Makes X the number that the card was played with."""
    scope.names["x"] = typed.paid(scope.names["self"], PAID + "x", NUMBER, "X")
