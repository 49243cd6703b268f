"""The verbs and events that the runtime itself provides, declared in the language."""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from cardlang.dsl.nodes import Line
from cardlang.dsl.parser import parse
from cardlang.dsl.source import Source

from ...ir.declarations import Native

OUT = "out of the round"
_MOVING = ("enters", "leaves", "arrives")


def _mover(function: str) -> Native:
    return Native(function, moves=True, events=_MOVING, outcome="outcome_of_moving", test="can_move")


def _maker(function: str, test: str) -> Native:
    return Native(function, moves=True, events=_MOVING, outcome="outcome_of_making", test=test)


VERBS = {
    "procedure move {card: card anywhere} to {place: zone}": _mover("move"),
    "procedure move {card: card anywhere} to the bottom of {place: zone}": _mover("move_to_bottom"),
    "procedure move {card: card anywhere} face down to {place: zone}": _mover("move_face_down"),
    "procedure advance {card: card anywhere} to {place: zone}": replace(
        _mover("advance"), feature="advancing", otherwise="move"
    ),
    "procedure make {name: card name} in {place: zone}": _maker("create", "can_create"),
    "procedure make {name: card name} where {card: card as it last was} was in play": Native(
        "create_in_place_of", moves=True, events=_MOVING
    ),
    "procedure remake {card: card anywhere} as {name: card name}": _maker("remake", "can_remake"),
    "procedure cede {card} to {taker: player}": replace(_mover("cede"), events=(), test="can_cede"),
    "procedure duplicate {card: card as it last was} in {place: zone}": _maker("duplicate", "can_duplicate"),
    "procedure echo {card: card anywhere}": Native("echo", moves=True),
    "procedure pile {count: number} {kind: counter} counters on {holder: card or player anywhere}": Native(
        "add_counters"
    ),
    "procedure strip {count: number} {kind: counter} counters from {holder: card or player anywhere}": Native(
        "take_counters"
    ),
    "procedure waive the price of {card: card anywhere}": Native("waive", asks=True, feature="terms"),
    "procedure pay the other costs of {card: card anywhere}": Native(
        "pay_the_rest", asks=True, moves=True, feature="terms"
    ),
    "procedure aim {card: card anywhere} again": Native("aim_again", asks=True),
    "procedure remove {card: card anywhere} from the game": Native("remove", moves=True),
    "procedure mix {place: zone}": Native("shuffle"),
    "procedure show {card: card anywhere} to {viewer: player}": Native("show"),
    "procedure fasten {card} to {host: card or player}": Native("attach"),
    "procedure flip {card: card anywhere} face down": Native("turn_face_down"),
    "procedure flip {card: card anywhere} face down as {name: card name}": Native("turn_face_down"),
    "procedure flip {card: card anywhere} face up": Native("turn_face_up"),
    "procedure conceal {card: card anywhere}": Native("conceal", moves=True),
    "procedure play automatically": Native("play_automatically"),
    "procedure go first": Native("go_first"),
    "procedure choose targets for {card: card anywhere}": Native("aim_spell", asks=True),
    "procedure carry out {card: card anywhere}": Native("carry_out", asks=True, moves=True, takes_time=True),
    "procedure run checks": Native("run_checks", asks=True, moves=True, takes_time=True),
    "procedure stack triggers": Native("stack_triggers", asks=True, takes_time=True),
    "procedure resolve top of the stack": Native("resolve_top", asks=True, moves=True, takes_time=True),
    "procedure end this turn's effects": Native("end_turn_effects"),
    "verb win the game": Native("win"),
    "verb lose the game": Native("lose", events=("loses",)),
    "verb end the game in a draw": Native("draw_game"),
    "verb skip a turn": Native("skip_turn"),
    "verb take an extra turn": Native("take_extra_turn"),
}

# A game that has a phrase of its own like one of these keeps it.
YIELDING_VERBS = {
    "procedure take ownership of {card: card anywhere}": Native("take_ownership"),
    "procedure disown {card: card anywhere}": Native("disown"),
    "procedure take the next turn": Native("take_next_turn", asks=True, moves=True, takes_time=True, needs="rounds"),
    "procedure have a turn": Native("take_turn", asks=True, moves=True, takes_time=True, needs="rounds"),
    "verb drop out of the round": Native("drop_out", events=(OUT,), needs="rounds"),
    "verb {you} is out of the round": Native("drop_out", events=(OUT,), needs="rounds"),
    "verb come back in": Native("come_back", needs="rounds"),
    "procedure match {card: card anywhere} to {original: card as it last was}": Native("copy_state"),
    "verb counter {ability: ability on the stack}": Native("counter_ability", asks=True),
    "verb copy {ability: ability on the stack}": Native("copy_ability", asks=True),
    "verb end the game": Native("end_game", needs="a result"),
    "verb take the next place": Native("take_next_place", needs="more than two players"),
    "verb go out as a winner": Native("go_out_as_a_winner"),
    "procedure end the stage after this round": Native("end_stage", needs="stages"),
    "verb reverse the order of play": Native("reverse_play", needs="more than two players"),
    "verb play goes to the left": Native("play_to_the_left", needs="more than two players"),
    "verb play goes to the right": Native("play_to_the_right", needs="more than two players"),
}
EVENT_OF_ROUNDS = (OUT, True, "event {you} drops out of the round:\n  heard as {you} is out of the round")
EVENTS_OF_KEYWORDS = (
    ("keyword gained", False, "event {card} gains {keyword: keyword by name}:\n  heard only afterwards"),
    ("keyword lost", False, "event {card} loses {keyword: keyword by name}:\n  heard only afterwards"),
)

# For a game with resources. KINDS stands for the name of their list.
RESOURCE_VERBS = {
    "procedure spend {price: cost}": Native("spend", asks=True, moves=True),
    "procedure spend {price: cost} on {card: card anywhere}": Native("spend_on", asks=True, moves=True),
    "procedure supply {amount: number} {kind: KINDS}": Native("supply"),
    "procedure empty the pool": Native("empty_pool"),
}
EVENT_OF_RESOURCES = ("pays for", False, "event {source} pays for {card: card anywhere}")

# Each event's key, whether something can happen instead of it, and its declaration.
EVENTS = (
    ("enters", True, "event {card} enters:\n  heard as {card} enters play"),
    ("leaves", True, "event {card} leaves:\n  heard as {card} leaves play"),
    ("arrives", True, "event {card: card anywhere} is put into {place: zone}"),
    (
        "targets",
        False,
        "event {target: card or player} is targeted:\n  heard as {source} targets {target}\n"
        "  heard as {target} is targeted by {source}\n  heard as {target} is the target of {source}",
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
