"""What several players do: in turn, at once or in secret; and taking turns."""

from __future__ import annotations

from ... import ir
from ...ir.types import A_PLAYER, TRUTH
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from .. import typed
from ..meanings import meaning
from ..scope import Scope
from ..typed import as_group, each_of, expect, negated, operation
from . import closures
from .actions import changeable
from .blocks import Block
from .statements import Rest, at_once, starting_with


def _players(node: Node, found: ir.Expr, where: object) -> ir.Expr:
    if not found.type.names <= A_PLAYER.names:
        raise node.refuse("wrong-type", f"this is {found.type}, but it needs players", where)  # type: ignore[arg-type]
    return as_group(found)


def _in_secret(scope: Scope, **changes: object) -> Scope:
    """It is played on a game of the player's own, so it can change no name or event around it."""
    return scope.inner(changeable=frozenset(), may_target=False, replacing=False, **changes)


def _secretly(node: Node, scope: Scope, players: ir.Expr, player: ir.Variable, body: ir.Block) -> ir.Secretly:
    used = ir.variables_in(scope.source, *body)
    kept = tuple(variable for variable in closures.variables_around(scope) if variable in used)
    return ir.Secretly(node.sentence.span, player, players, body, kept)


@meaning
def each_one(node: Node, scope: Scope, block: Block) -> Rest:
    players = starting_with(node, _players(node, node["players"], "players"))
    you, manner = ir.Variable(A_PLAYER, "you", "you"), node.phrase.value
    inside = _in_secret(scope, actor=None) if manner == "in secret" else scope.inner(actor=None)
    inside.names["you"] = you

    def rest() -> ir.Statement:
        body, span = block.under(inside), block.line.span
        if manner == "in secret":
            return _secretly(node, scope, players, you, body)
        loop = ir.ForEach(span, you, players, body)
        return at_once(span, (loop,), manner) if manner == "at once" else loop

    return rest


@meaning
def offer_in_turn(node: Node, scope: Scope, block: Block) -> Rest:
    moves = tuple(move for some in node.each("move") for move in some)
    players, line = starting_with(node, _players(node, node["players"], "players")), block.line
    passing = node["passing"] or "pass"
    return lambda: ir.Offer(line.span, moves, players, passing, False, block.under() if line.colon else ())


@meaning
def secretly(node: Node, scope: Scope, subject: ir.Expr) -> ir.Statement:
    players, player = _players(node, subject, node.lead_span), ir.Variable(A_PLAYER, "player")
    action = node.read("deed", _in_secret(scope, actor=player))
    name = action.variable if isinstance(action, ir.Let) else None
    secret = _secretly(node, scope, players, player, (action,))
    secret.is_subject, secret.result = True, name and ir.Variable(name.type.several, name.name)
    return secret


@meaning
def secret_value(node: Node, scope: Scope) -> ir.Statement:
    pick, stat = node["pick"], node["stat"]
    assert scope.actor is not None
    if not stat.holders & A_PLAYER.names:
        raise node.refuse("wrong-type", f"a player has no {stat.words}", "stat")
    target = changeable(node, scope, typed.read(stat, scope.actor), "stat")
    return ir.Assign(node.span, target, "=", expect(node, pick, target.type, "pick"))


@meaning
def secret_cards(node: Node, scope: Scope) -> ir.Statement:
    if not isinstance(picked := node["selection"], ir.Pick):
        raise node.refuse("wrong-type", 'there is nothing to choose in "each"')
    if not (name := node["name"]):
        hint = f'end the line with "as picked", or say what is done: {_EXAMPLE}'
        raise node.refuse("incomplete", "what is chosen needs a name, for later lines to use", hint=hint)
    return ir.Let(node.span, ir.Variable(picked.type, name), picked)


_EXAMPLE = "each player secretly discards a card"


def _built_in(node: Node, scope: Scope, function: str, actor: ir.Expr) -> ir.Statement:
    game = scope.words.game
    if not game.round:
        hint = 'players take turns by themselves; to say when they do, put this under "round phase NAME:"'
        raise node.refuse("never-happens", f"{game.title} has no rounds", hint=hint)
    verb = next((verb for verb in game.declared.verbs if verb.native and verb.native.function == function), None)
    if verb is None:
        raise Mismatch
    return ir.Do(node.span, verb, verb.forms[0], scope.source, actor, ())


@meaning
def take_turns(node: Node, scope: Scope) -> ir.Statement:
    first, until, span = node["first"], node["test"], node.sentence.span
    player = typed.built_in_noun("player", scope)
    nobody = negated(operation(TRUTH, "exists", each_of(ir.Description(typed.it_of(player.kinds), None, (player,)))))
    stops = [ir.Stop(span, test) for test in (until, nobody) if test]
    turns = ir.Repeat(span, None, (*stops, _built_in(node, scope, "take_next_turn", scope.doer)))
    return ir.If(span, typed.literal(True), (_built_in(node, scope, "go_first", first), turns)) if first else turns


@meaning
def takes_a_turn(node: Node, scope: Scope, subject: ir.Expr) -> ir.Statement:
    players, player = _players(node, subject, node.lead_span), ir.Variable(A_PLAYER, "player")
    players = starting_with(node, operation(players.type, "from the next", players))
    return ir.ForEach(node.span, player, players, (_built_in(node, scope, "take_turn", player),), is_subject=True)
