"""Whether a player could make a move: "you can capture with card", "you cannot play"."""

from __future__ import annotations

from ... import ir
from ...ir.declarations import Form, Gap, Move
from ...ir.types import A_PLAYER, TEXT, TRUTH
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from ..meanings import meaning
from ..scope import Scope
from ..typed import expect, made, operation, words
from .signatures import shape


def _could_make(
    node: Node, scope: Scope, player: ir.Expr, moves: list[Move], said: ir.Expr, *given: ir.Expr
) -> ir.Expr:
    """Its operands are the player, its words, the places of the moves among the game's, and what fills their gaps."""
    if not (places := tuple(scope.words.game.moves.index(move) for move in moves if not move.native)):
        raise Mismatch
    if not (scope.in_rules or scope.in_scenario):
        raise node.refuse("rules-only", "only the rules' own statements can ask whether a move could be made")
    return made(node, TRUTH, expect(node, player, A_PLAYER), said, ir.Constant(TEXT, places), *given)


@meaning
def could_make(node: Node, scope: Scope, player: ir.Expr) -> ir.Expr:
    form: Form = node.declared[0]
    moves = [move for move in scope.words.game.moves if shape(move.form, loosely=True) == shape(form, loosely=True)]
    given = node.read("cards", scope.reading(), form)
    values = dict(zip(form.gaps, given, strict=True))
    said, *parts = (values[part] if isinstance(part, Gap) else words(part) for part in form.parts)
    for part in parts:
        said = operation(TEXT, "followed by", said, part)
    return _could_make(node, scope, player, moves, said, *given)


@meaning
def could_make_any(node: Node, scope: Scope, player: ir.Expr) -> ir.Expr:
    """As in "offer", a word stands for all the moves that start with it."""
    name = node["name"].casefold()
    return _could_make(node, scope, player, [move for move in scope.words.game.moves if move.name == name], words(name))
