"""Reads a wording as the sentence of the short style that it stands for."""

from __future__ import annotations

from typing import Any

from cardlang.dsl.nodes import Sentence
from cardlang.dsl.parser import parse_text

from ... import ir
from ...phrases import printed_words
from ...phrases.matcher import Matcher
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch, Tokens
from ..meanings import MEANINGS, meaning
from ..scope import Scope


def read_as_if(node: Node, scope: Scope, kind: str, text: str, /, *given: Any, **names: ir.Expr) -> Any:
    """`names` stand for what the designer wrote. It may use the verbs that are for rules only."""
    line = parse_text(text)
    assert line is not None, text
    tokens = printed_words.at(node.span, Tokens(line.head, "").tokens)
    inside = scope.inner(in_rules=True, in_clause=(), subject=None)
    inside.names.update(names, **{"doer": doer} if (doer := scope.actor or scope.you) else {})
    matcher = Matcher(Sentence(tuple(tokens), node.span), node.matcher.title, is_hasty=True)
    matcher.knows_printed = False
    try:
        return matcher.whole(MEANINGS, kind, inside, *given)
    except Mismatch:
        found = matcher.complaint[1].diagnostic if matcher.complaint else None
        if found and found.code in ("wrong-zone", "contradiction"):
            raise node.refuse(found.code, found.message) from None
        raise


@meaning
def reworded(node: Node, scope: Scope) -> Any:
    kind, text = node.phrase.value
    names = {gap.name: node[gap.name] for gap in node.pattern.gaps}
    values = {name: _as_a_value(value) for name, value in names.items()}
    return read_as_if(node, scope, kind, text, **values)


def _as_a_value(value: Any) -> ir.Expr:
    if isinstance(value, ir.Expr):
        return value
    return ir.Constant(ir.types.Type("value", value.lists), value.name)
