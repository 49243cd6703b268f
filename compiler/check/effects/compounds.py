"""Statements that a single clause stands for, though they have several parts."""

from __future__ import annotations

from dataclasses import replace

from cardlang.dsl.source import Span

from ... import ir
from ...analysis.mentions import ALWAYS, is_a_card
from ...ir.types import PLACE
from ...phrases.table.gaps import HERE
from .. import typed


def several(span: Span, *statements: ir.Statement) -> ir.Statement:
    return statements[0] if len(statements) == 1 else ir.If(span, ALWAYS, statements)


def over_members(statement: ir.Do | ir.Gets) -> ir.Statement:
    """ "Each unit deals damage to its controller" is done for one unit at a time."""
    things = (statement.subject,) if isinstance(statement, ir.Gets) else (statement.source, *statement.arguments)
    for group in things:
        if isinstance(group, ir.Each):
            member = group.description.it
            if _uses(statement, member) > _uses(group, member):
                return ir.ForEach(statement.span, member, group, (_with(statement, group, member),))
    return statement


def _uses(root: ir.Node, variable: ir.Variable) -> int:
    return sum(node is variable for node in ir.walk(root))


def _with(statement: ir.Do | ir.Gets, group: ir.Expr, member: ir.Expr) -> ir.Statement:
    if isinstance(statement, ir.Gets):
        return replace(statement, subject=member)
    source, *arguments = (member if one is group else one for one in (statement.source, *statement.arguments))
    return replace(statement, source=source, arguments=tuple(arguments))


def with_values_picked(do: ir.Do) -> ir.Statement:
    """ "Move a unit to another lane" picks the unit, and then a lane that it is not in."""
    arguments, first = list(do.arguments), []
    for at, value in enumerate(arguments):
        if isinstance(value, ir.Pick) and value.how != "target":
            first.append(ir.Choose(do.span, value))
        arguments[at] = value.result if first and first[-1].pick is value else value
    cards = [one for one in arguments if is_a_card(one)]
    steps: list[ir.Statement] = [*first]
    for at, value in enumerate(arguments):
        if isinstance(value, ir.ValuePick):
            for here in (node for node in ir.walk(value) if isinstance(node, ir.Reference) and node.words == HERE):
                if len(cards) == 1 and not cards[0].type.many:
                    here.target = typed.operation(PLACE, "zone", cards[0])
            arguments[at] = name = ir.Variable(value.type, "picked")
            steps.append(ir.Let(do.span, name, value))
    return several(do.span, *steps, replace(do, arguments=tuple(arguments)))
