"""Players by where they sit and how they stand, and the game itself."""

from __future__ import annotations

from ... import ir
from ...ir.types import A_PLAYER, NUMBER, TRUTH
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from ..meanings import meaning
from ..scope import Scope
from ..typed import THE_GAME, expect, literal, made, operation, read
from . import mentions


@meaning
def the_game(node: Node, scope: Scope) -> ir.Expr:
    return THE_GAME


@meaning
def games_own(node: Node, scope: Scope) -> ir.Expr:
    if node["stat"].holders != THE_GAME.type.names:
        raise Mismatch
    return read(node["stat"], THE_GAME)


@meaning
def their(node: Node, scope: Scope) -> ir.Expr:
    players = [scope.their] if scope.their else mentions.candidates(scope, lambda one: one.type == A_PLAYER)
    if len(players := mentions.or_the_opponent(node, scope, players)) != 1:
        raise Mismatch
    return players[0]


@meaning
def neighbour(node: Node, scope: Scope) -> ir.Expr:
    return made(node, A_PLAYER, node["of"] or scope.actor or scope.doer)


@meaning
def standing(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    return made(node, TRUTH, expect(node, subject, A_PLAYER, node.lead_span))


@meaning
def final_figure(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    if node.phrase.operator == "score" and scope.words.game.ranking is None:
        raise node.refuse("never-happens", f'{scope.words.game.title} has no "result", so nobody has a score')
    wanted = node["amount"] or literal(node["nth"])
    return operation(TRUTH, "==", made(node, NUMBER, expect(node, subject, A_PLAYER, node.lead_span)), wanted)


@meaning
def numbered_player(node: Node, scope: Scope) -> ir.Expr:
    """An empty seat is nothing."""
    seat, modes = node["seat"], scope.words.game.modes
    sizes = [size for mode in modes for size in mode.seats or [len(mode.teams)]]
    if seat < 1 or seat > max(sizes, default=seat):
        raise node.refuse("wrong-value", f"{scope.words.game.title} has no player {seat}", "seat")
    return ir.Constant(A_PLAYER, seat) if seat <= min(sizes, default=1) else made(node, A_PLAYER, literal(seat))


@meaning
def player_in_a_seat(node: Node, scope: Scope) -> ir.Expr:
    return made(node, A_PLAYER, node["seat"])


@meaning
def extreme_seat(node: Node, scope: Scope, found: ir.Description) -> bool:
    end = node["end"]
    if found.extreme:
        raise node.refuse("wrong-type", f"{found.it.type} cannot be picked out by the {end} seat")
    found.extreme = end, ir.Reference(NUMBER, "the seat", operation(NUMBER, "seat", found.it))
    return False
