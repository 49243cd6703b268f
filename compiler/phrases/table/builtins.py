"""The verbs and events that the runtime itself provides, declared in the language."""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from cardlang.dsl.nodes import Line
from cardlang.dsl.parser import parse
from cardlang.dsl.source import Source
from cardlang.runtime.for_compiler import MEANS

from ...ir.declarations import Native

_MOVING = ("enters", "leaves", "arrives")


def _mover(function: str) -> Native:
    return Native(function, moves=True, events=_MOVING, outcome="rt.outcome_of_moving", test="rt.can_move")


def _maker(function: str, test: str) -> Native:
    return Native(function, moves=True, events=_MOVING, outcome="rt.outcome_of_making", test=test)


VERBS = {
    "procedure move {card: card anywhere} to {place: zone}": _mover("rt.move"),
    "procedure move {card: card anywhere} to the bottom of {place: zone}": _mover("rt.move_to_bottom"),
    "procedure move {card: card anywhere} face down to {place: zone}": _mover("rt.move_face_down"),
    "procedure advance {card: card anywhere} to {place: zone}": replace(
        _mover("rt.advance"), feature="advancing", otherwise="rt.move"
    ),
    "procedure make {name: card name} in {place: zone}": _maker("rt.create", "rt.can_create"),
    "procedure make {name: card name} where {card: card as it last was} was in play": Native(
        "rt.create_in_place_of", moves=True, events=_MOVING
    ),
    "procedure remake {card: card anywhere} as {name: card name}": _maker("rt.remake", "rt.can_remake"),
    "procedure cede {card} to {taker: player}": replace(_mover("rt.cede"), events=(), test="rt.can_cede"),
    "procedure duplicate {card: card as it last was} in {place: zone}": _maker("rt.duplicate", "rt.can_duplicate"),
    "procedure echo {card: card anywhere}": Native("rt.echo", moves=True),
    "procedure pile {count: number} {kind: counter} counters on {holder: card or player anywhere}": Native(
        "rt.add_counters"
    ),
    "procedure strip {count: number} {kind: counter} counters from {holder: card or player anywhere}": Native(
        "rt.take_counters"
    ),
    "procedure waive the price of {card: card anywhere}": Native("rt.waive", asks=True, feature="terms"),
    "procedure pay the other costs of {card: card anywhere}": Native(
        "rt.pay_the_rest", asks=True, moves=True, needed_if="g.careful", feature="terms"
    ),
    "procedure aim {card: card anywhere} again": Native("rt.aim_again", asks=True),
    "procedure remove {card: card anywhere} from the game": Native("rt.remove", moves=True),
    "procedure mix {place: zone}": Native("rt.shuffle"),
    "procedure show {card: card anywhere} to {viewer: player}": Native("rt.show"),
    "procedure fasten {card} to {host: card or player}": Native("rt.attach"),
    "procedure flip {card: card anywhere} face down": Native("rt.turn_face_down"),
    "procedure flip {card: card anywhere} face down as {name: card name}": Native("rt.turn_face_down"),
    "procedure flip {card: card anywhere} face up": Native("rt.turn_face_up"),
    "procedure conceal {card: card anywhere}": Native("rt.conceal", moves=True),
    "procedure play automatically": Native("rt.play_automatically"),
    "procedure go first": Native("rt.go_first"),
    "procedure choose targets for {card: card anywhere}": Native("rt.aim_spell", asks=True),
    "procedure carry out {card: card anywhere}": Native("rt.carry_out", asks=True, moves=True, takes_time=True),
    "procedure run checks": Native(
        "rt.run_checks", needed_if=f"(g.due > {MEANS} or g.decided)", asks=True, moves=True, takes_time=True
    ),
    "procedure stack triggers": Native("rt.stack_triggers", needed_if="g.waiting", asks=True, takes_time=True),
    "procedure resolve top of the stack": Native(
        "rt.resolve_top", needed_if="g.stack", asks=True, moves=True, takes_time=True
    ),
    "procedure end this turn's effects": Native("rt.end_turn_effects"),
    "verb win the game": Native("rt.win"),
    "verb lose the game": Native("rt.lose", events=("loses",)),
    "verb end the game in a draw": Native("rt.draw_game"),
    "verb skip a turn": Native("rt.skip_turn"),
    "verb take an extra turn": Native("rt.take_extra_turn"),
}

# For a game with resources. KINDS stands for the name of their list.
RESOURCE_VERBS = {
    "procedure spend {price: cost}": Native("rt.spend", asks=True, moves=True),
    "procedure spend {price: cost} on {card: card anywhere}": Native("rt.spend_on", asks=True, moves=True),
    "procedure supply {amount: number} {kind: KINDS}": Native("rt.supply"),
    "procedure empty the pool": Native("rt.empty_pool"),
}

# Each event's key, whether something can happen instead of it, and its declaration.
EVENTS = (
    ("enters", True, "event {card} enters:\n  heard as {card} enters play"),
    ("leaves", True, "event {card} leaves:\n  heard as {card} leaves play"),
    ("arrives", True, "event {card: card anywhere} is put into {place: zone}"),
    (
        "targets",
        False,
        "event {target: card or player} is targeted:\n  heard as {source} targets {target}\n"
        "  heard as {target} is targeted by {source}",
    ),
    ("uses", False, "event {you} uses {card: card anywhere}:\n  heard as {card} is used"),
    ("loses", True, "event {you} loses the game"),
)

USE = "move use {card: card anywhere}"


@cache
def declaration(text: str) -> Line:
    file, mistakes = parse(Source("(built in)", "(built in)", text))
    assert not mistakes, mistakes
    return file.lines[0]
