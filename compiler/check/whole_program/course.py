"""Checks that a game's rounds, turns and secret choices fit together."""

from __future__ import annotations

from collections.abc import Sequence

from ... import ir
from ...analysis.reach import all_that_runs, takes_turns
from ...ir.declarations import Game, Program
from ..report import Report


def check_course(program: Program, nodes: Sequence[ir.Node], report: Report) -> None:
    game = program.game
    if game.round:
        _check_turns(game, report)
    for stat in (stat for declared in program.declarations for stat in declared.properties):
        if stat.for_one_round and stat.span and not game.round:
            report.error("never-happens", f"{game.title} has no rounds, so this would never be cleared", stat.span)
    for node in nodes:
        if isinstance(node, ir.Secretly):
            _check_secret(node, report)


def _check_turns(game: Game, report: Report) -> None:
    taking = [routine for routine in game.round if takes_turns(routine.body)]
    if game.turn and not taking:
        hint = 'write in a round phase: "take turns until ...", or "each player takes a turn"'
        report.error("never-happens", "no round phase has players take their turns", game.turn[0].span, hint)
    if taking and not game.turn:
        hint = 'say what happens in a turn, under "phase NAME:"'
        report.error("incomplete", "players take turns here, but a turn has no phase", taking[0].span, hint)
    others = [routine for routine in game.all_routines if routine not in game.round]
    for body, span in [*((one.body, one.span) for one in others), *((move.body, move.span) for move in game.moves)]:
        if span and takes_turns(body):
            report.error("misplaced", "only a round phase can have players take turns", span)


def _check_secret(secret: ir.Secretly, report: Report) -> None:
    """What is chosen in secret is carried out later, and must then go as the player saw it go."""
    after = 'do it after the lines that are "in secret"'
    for node in all_that_runs(secret.body):
        if isinstance(node, ir.Do) and node.verb.native and node.verb.native.takes_time:
            message = f'"{node.form}" is for all to see, so it cannot be part of a secret choice'
            report.error("misplaced", message, secret.span, after)
            return
        place = node.description.place if isinstance(node, ir.Pick) else None
        if not isinstance(place, ir.Place) or not place.zone or place.zone.seen_by == "all":
            continue
        if place.zone.is_shared or place.whose != "player":
            message = f"this takes an unseen card from the {place.zone.name}, which another player may take first"
            report.error("misplaced", message, secret.span, after)
            return
