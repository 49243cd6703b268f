"""Checks that a game's rules run all that is declared: its moves and checks, and its cards' abilities."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ... import ir
from ...analysis import playing, reach
from ...ir.declarations import STAYS_IN_PLAY, Game, Move, Verb
from ..report import Report

# What the rules must do for each kind of ability to happen, and how that is written.
_NEEDS = {
    "when": (("stack_triggers", "stack triggers"), ("resolve_top", "resolve top of the stack")),
    "action": (("USE", "offer use to you"), ("resolve_top", "resolve top of the stack")),
    "effect": (("carry_out", "carry out CARD"),),
}


def _check_terms(game: Game, nodes: Sequence[ir.Node], natives: Collection[object], report: Report) -> None:
    terms = [node for node in nodes if isinstance(node, ir.Term)]
    needs = {
        "let price = ... with its terms": any(ir.is_operation(node, "terms") for node in nodes),
        "pay the other costs of CARD": "pay_the_rest" in natives,
        "advance CARD to ZONE": "advance" in natives,
    }
    lacking = [f'"{written}"' for written, is_there in needs.items() if not is_there]
    if terms and lacking:
        message = f"this cannot be paid, because the rules of {game.title} never say {' or '.join(lacking)}"
        report.error("never-happens", message, terms[0].span)


def _check_playing(game: Game, nodes: Sequence[ir.Node], report: Report) -> None:
    doings: list[Move | Verb] = [*game.moves, *game.declared.verbs]
    if any(map(playing.card_played_by, doings)):
        return
    span = game.span
    for node in nodes:
        span = getattr(node, "span", span)
        if ir.is_operation(node, "played", "played from"):
            hint = 'in the rules, call a move "play", or write "advance CARD to ZONE" where a card is played'
            report.useless("never-happens", f"no card is ever played in {game.title}", span, hint)


def _check_sources(game: Game, nodes: Sequence[ir.Node], report: Report) -> None:
    span = game.span
    for node in nodes:
        span = getattr(node, "span", span)
        pattern = node.pattern if isinstance(node, ir.Effect | ir.Restriction) else None
        if ir.is_operation(node, "spent from") or (pattern and pattern.event.native == "PAYS_FOR"):
            message = f'nothing pays for a card, because the rules of {game.title} never say "spend COST on CARD"'
            report.error("never-happens", message, span)


def check_wiring(game: Game, nodes: Sequence[ir.Node], report: Report) -> None:
    reached = reach.reached(routine.body for routine in game.all_routines)
    natives = {thing.native.function if isinstance(thing, Verb) and thing.native else thing.native for thing in reached}
    for move in game.moves:
        if move not in reached and move.span and not move.native:
            hint = f"write in a phase: keep offering {move.name} to you"
            report.error("never-happens", "no phase offers this move", move.span, hint)
    if game.checks and "run_checks" not in natives:
        hint = 'write "run checks" in a phase, or "settle" if the game uses the prelude'
        report.error("never-happens", "no phase runs the checks", game.checks[0].span, hint)
    staying = [kind for kind in game.types.values() if STAYS_IN_PLAY in kind.traits and kind.span]
    if staying and staying[0].span and not any(zone.in_play for zone in game.zones):
        report.error("never-happens", "this type stays in play, but no zone is in play", staying[0].span)
    _check_terms(game, nodes, natives, report)
    if not any(isinstance(n, ir.Do) and n.verb.native and n.verb.native.function == "advance" for n in nodes):
        _check_playing(game, nodes, report)
    if "spend_on" not in natives:
        _check_sources(game, nodes, report)
    forced = {allowed.event for move in game.moves for allowed in move.allowed}
    for node in nodes:
        if isinstance(node, ir.Restriction) and node.modal == "must" and node.pattern.event not in forced:
            message = f'no move of {game.title} is "{node.pattern.form}", so nobody can be made to do it'
            report.error("never-happens", message, node.span)
    resolutions = {node.use.bundle.abilities[0] for node in nodes if isinstance(node, ir.Stacked)}
    for kind, needs in _NEEDS.items():
        effects = [n for n in nodes if isinstance(n, ir.Effect) and n.kind == kind and n not in resolutions]
        lacking = [f'"{written}"' for function, written in needs if function not in natives]
        if effects and lacking:
            message = f'this "{kind}" cannot happen, because the rules of {game.title} never say {" or ".join(lacking)}'
            report.error("never-happens", message, effects[0].span)
