"""Costs: those of an action, and those of playing a card."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Line
from cardlang.runtime.for_compiler import PAID

from .. import ir
from ..ir.types import NUMBER, TRUTH
from ..text.names import called
from . import expressions, sentences, tallies
from .cursor import Cursor
from .report import Report, alone, body_of
from .typed import operation
from .vocabulary import Scope

Kind = Literal["extra cost", "optional cost", "alternative cost"]
KINDS: tuple[Kind, ...] = ("extra cost", "optional cost", "alternative cost")


def with_x(scope: Scope) -> tuple[Scope, ir.Variable]:
    """The scope of some costs, in which X is theirs to choose unless it is a keyword's gap."""
    paying, x = scope.inner(may_choose=True, may_target=False, replacing=False), ir.Variable(NUMBER, "X")
    if not isinstance(paying.names.get("x"), ir.Variable):
        paying.names["x"] = x
    return paying, x


def cost(c: Cursor, paying: Scope) -> ir.Statement:
    return sentences.named(c, paying, sentences.imperative(c, paying))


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
    return any(isinstance(paid, ir.Naming) and paid.variable is variable for paid in costs)


def is_term(line: Line) -> bool:
    """Whether a line is a cost of playing a card, or has one under its "while"."""
    keys = " ".join(getattr(atom, "key", "") for atom in line.head.atoms[:2])
    return keys in KINDS or (line.first_key == "while" and any(map(is_term, line.body)))


def term_heading(c: Cursor, scope: Scope) -> ir.Term:
    kind = KINDS[KINDS.index(c.need_one_of(*KINDS))]
    term = ir.Term(c.sentence.span, kind, c.text() if c.sees("text") else "")
    return _face_down(c, scope, term) if c.take(",") else term


def played_face_down(c: Cursor, scope: Scope) -> list[ir.Ability]:
    return [_face_down(c, scope, ir.Term(c.sentence.span, "extra cost"))]


def _face_down(c: Cursor, scope: Scope, term: ir.Term) -> ir.Term:
    c.need("played face down")
    term.face_down = True
    if c.take("as"):
        if not c.sees("text"):
            raise c.missing("a card's name in quotes")
        mask = expressions.card_name(c, scope)
        assert isinstance(mask, ir.CardName)
        term.mask = mask
    return term


def fill_term(term: ir.Term, line: Line, scope: Scope, report: Report) -> ir.Term:
    """Reads a term's costs, and lets the card's other abilities speak of what they used."""
    paying, x = with_x(scope)
    for row in body_of(line):
        term.costs += report.cursor(row).whole(_listed, paying)
        alone(row)
    if term.kind != "alternative cost" and not term.costs:
        raise Mistake("empty", f"an {term.kind} of nothing does nothing", line.span)
    this = scope.names["self"]
    for node in ir.walk(*term.costs):
        if isinstance(node, ir.Pick | ir.Each):  # a card never pays for itself
            other = ir.Filter("", operation(TRUTH, "!=", node.description.it, this), before_noun=True)
            node.description = replace(node.description, filters=(*node.description.filters, other))
    if x in ir.variables_in(*term.costs):
        term.x = x
        give_x(scope)
    for at, variable in enumerate(cards_paid(term.costs)):
        mark = f"{PAID}card {line.span.line}.{at}"
        term.paid += ((variable, mark),)
        kept = tallies.paid(this, mark, variable.type, called(variable.name, variable.type, variable.type.many))
        if is_named(variable, term.costs):
            scope.names[variable.name.casefold()] = kept
        else:
            scope.paid += (kept,)
    return term


def _listed(c: Cursor, paying: Scope) -> ir.Block:
    if c.take("nothing"):
        return ()
    found = [cost(c, paying)]
    while c.take(","):
        found.append(cost(c, paying))
    return tuple(found)


def give_x(scope: Scope) -> None:
    """Makes X the number that the card was played with."""
    scope.names["x"] = tallies.paid(scope.names["self"], PAID + "x", NUMBER, "X")
