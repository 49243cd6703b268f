"""Abilities as something to speak of: a keyword by its name, and those that are on the stack."""

from __future__ import annotations

from ... import english, ir
from ...ir.types import KEYWORD, STACKED, TRUTH
from ...phrases.nodes import Node
from ..meanings import meaning
from ..scope import Scope
from ..typed import made


@meaning
def keyword_named(node: Node, scope: Scope) -> ir.Expr:
    return ir.Constant(KEYWORD, node["keyword"].name, node["keyword"].name)


@meaning
def stacked_ability(node: Node, scope: Scope) -> ir.Expr:
    side, kind = node["side"] or "", node["kind"]
    return ir.Constant(STACKED, (side, kind), english.with_article(f"{side} {kind}".strip()))


@meaning
def ability_is_stacked(node: Node, scope: Scope) -> ir.Expr:
    return made(node, TRUTH, node["ability"], scope.doer)
