"""What a sentence gives for the gaps of a verb or a keyword."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from ... import english, ir
from ...ir.declarations import Form, Gap
from ...ir.types import A_PLAYER, TRUTH
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from ..meanings import meaning
from ..scope import Scope
from ..typed import expect, read_as

T = TypeVar("T")


def by_gap(form: Form, values: Sequence[T]) -> dict[int, T]:
    return {gap.index: value for gap, value in zip(form.gaps, values, strict=True)}


@meaning
def argument(node: Node, scope: Scope, gap: Gap) -> ir.Expr:
    return read_as(node, "it", gap.type, scope.reading())


@meaning
def number_argument(node: Node, scope: Scope, gap: Gap) -> ir.Expr:
    amount: ir.Expr = node.read("it", scope, gap.is_cost)
    if isinstance(amount, ir.Constant) and amount.value < 0:
        raise node.refuse("wrong-value", "an amount below 0 does nothing")
    return amount


@meaning
def thing_argument(node: Node, scope: Scope, gap: Gap) -> ir.Expr:
    if (found := node["it"]) is None:
        raise node.missing(str(gap.type.one))
    is_one_player = gap.index == 2 and found.type != A_PLAYER.several
    return expect(node, found, gap.type if is_one_player else gap.type.several)


@meaning
def named_argument(node: Node, scope: Scope, gap: Gap | None = None) -> ir.Expr:
    return fitting(node, node["name"], gap)


def fitting(node: Node, name: ir.Expr, gap: Gap | None) -> ir.Expr:
    """A named card is held against what is printed on it: its type, and yes-or-no fields."""
    if not isinstance(name, ir.CardName) or not (wanted := gap and gap.description):
        return name
    fits, hint = name.card.type.key in wanted.it.type.names, None
    for test in (adjective.test for adjective in wanted.filters):
        if fits and isinstance(test, ir.Read) and test.property.storage == "field":
            fits = bool(name.card.fields.get(test.property.key))
            hint = f'give that card the line "{test.property.key}: yes"' if test.type == TRUTH else None
    if not fits:
        words = " ".join([*(f.words for f in wanted.filters if f.before_noun), *(n.name for n in wanted.nouns)])
        raise node.refuse("wrong-value", f'"{name.card.name}" is not {english.with_article(words)}', hint=hint)
    return name


@meaning
def possessor(node: Node, scope: Scope) -> ir.Expr:
    found = node["it"]
    if not node["owns"] and not found.type.overlaps(A_PLAYER):
        raise Mismatch  # it was not meant as a possessor, so a complaint would mislead
    player = expect(node, found, A_PLAYER)
    node.read("mark")
    return player
