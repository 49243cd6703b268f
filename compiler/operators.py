"""The built-in operations: each one's Python, its rules text, and the parts of the state that it reads."""

from __future__ import annotations

from typing import NamedTuple

from cardlang.runtime.definitions import ANY_CHANGE as EVERYTHING
from cardlang.runtime.marks import TOKEN


class Operator(NamedTuple):
    python: str
    english: str
    denied: str | None = None  # the rules text of its negation
    reads: tuple[str, ...] = ()


def _comparison(symbol: str, words: str, denied: str) -> tuple[str, Operator]:
    return symbol, Operator(f"({{0}} {symbol} {{1}})", f"{{0}} {words}", f"{{0}} {denied}")


# "{is}" and "{has}" agree with the first operand.
OPERATORS = dict(
    [
        _comparison("==", "{is} {1}", "{is} not {1}"),
        _comparison("!=", "{is} not {1}", "{is} {1}"),
        _comparison("<", "{is} less than {1}", "{is} at least {1}"),
        _comparison("<=", "{is} at most {1}", "{is} more than {1}"),
        _comparison(">", "{is} more than {1}", "{is} at most {1}"),
        _comparison(">=", "{is} at least {1}", "{is} less than {1}"),
    ]
) | {
    "+": Operator("({0} + {1})", "{0} plus {1}"),
    "-": Operator("({0} - {1})", "{0} minus {1}"),
    "*": Operator("bounded({0} * {1})", "{0} times {1}"),
    "for each": Operator("bounded({0} * {1})", "{0} for {1}"),
    "negative": Operator("(-{0})", "minus {0}"),
    "and": Operator("({0} and {1})", "{0} and {1}"),
    "or": Operator("({0} or {1})", "{0} or {1}"),
    "not": Operator("(not {0})", "it is not so that {0}"),
    "min": Operator("min({0}, {1})", "the lesser of {0} and {1}"),
    "max": Operator("max({0}, {1})", "the greater of {0} and {1}"),
    "half_up": Operator("(({0} + 1) // 2)", "half of {0}, rounded up"),
    "half_down": Operator("({0} // 2)", "half of {0}, rounded down"),
    "being played": Operator("g.considered", "the card being played"),
    "generic": Operator("int({0})", "{0}, in any kinds"),
    "with x": Operator("costs.with_x({0}, {1})", "{0}"),
    "terms": Operator("{0}", "{0} with its terms"),
    "paid": Operator(
        "g.marks[{0}].get({1}, {2})",
        "{3}",
    ),
    "was paid": Operator("({1} in g.marks[{0}])", "{2} was paid", "{2} was not paid"),
    "played": Operator('bool(g.marks[{0}].get("paid from"))', "{0} was played", "{0} was not played"),
    "played from": Operator(
        '(g.marks[{0}].get("paid from") == {1}[0])', "{0} was played from {1}", "{0} was not played from {1}"
    ),
    "counters": Operator("g.marks[{0}].get({1}, 0)", "the number of {1} counters on {0}", reads=(EVERYTHING,)),
    "has counter": Operator("({1} > 0)", "{0} {has} {2}", "{0} {has} no {3}"),
    "shares": Operator("(not set({3}).isdisjoint({4}))", "{0} shares {2} with {1}", "{0} does not share {2} with {1}"),
    "count": Operator("len({0})", "the number of {0}"),
    "sum": Operator("sum({0})", "the total {0}"),
    "highest": Operator("max({0}, default=0)", "the highest {0}"),
    "lowest": Operator("min({0}, default=0)", "the lowest {0}"),
    "copies": Operator("dealing.copies(g, {0})", "the number of copies of {0}", reads=(EVERYTHING,)),
    "exists": Operator("bool({0})", "there is {0}", "there is no {0}"),
    "as group": Operator("(({0},) if {0} else ())", "{0}"),
    "among": Operator("({0} in {1})", "{0} {is} among {1}", "{0} {is} not among {1}"),
    "one of": Operator("({0} in {1})", "{1} includes {0}", "{1} does not include {0}"),
    "except": Operator("tuple([kept for kept in {0} if kept not in {1}])", "{0} other than {1}"),
    "led to": Operator("g.led_to({0}, {1})", "{0} {is} {1}"),
    "did not lead to": Operator("(not g.led_to({0}, {1}))", "{0} {is} not {1}"),
    "next to": Operator("zones.are_neighbours(g, {0}, {1})", "{0} {is} next to {1}", reads=(EVERYTHING,)),
    "counter kinds": Operator("counters.kinds_on(g, {0})", "each kind of counter on {0}", reads=(EVERYTHING,)),
    "all counters": Operator("counters.total_on(g, {0})", "the number of counters on {1}", reads=(EVERYTHING,)),
    "different": Operator("len({{*{0}}} - {{''}})", "the number of different {1} among {2}"),
    "joined": Operator("[value for values in {0} for value in values]", "{0}"),
    "names": Operator("[g.face[named].key for named in {0}]", "{0}"),
    "types": Operator("[g.face[typed].type for typed in {0}]", "{0}"),
    "controller": Operator("g.controller[{0}]", "{0's} controller", reads=("controller",)),
    "owner": Operator("g.owner[{0}]", "{0's} owner"),
    "opponent": Operator("g.table.opponent[g.controller[{0}]]", "{0's} opponent"),
    "teammate": Operator("g.table.teammate[{0}]", "{0's} teammate"),
    "name": Operator("g.face[{0}].key", "{0's} name"),
    "named": Operator("g.face[{0}].key == {1}", "{0} {is} named {1}", "{0} {is} not named {1}"),
    "token": Operator(f'("{TOKEN}" in g.marks[{{0}}])', "{0} is a token", "{0} is not a token"),
    "active": Operator("({0} == g.active)", "it is {0's} turn", "it is not {0's} turn", ("turn",)),
    "active player": Operator("g.active", "the active player", reads=("turn",)),
    "turn": Operator("g.turn", "the number of the turn", reads=("turn",)),
    "phase": Operator("g.phase", "the phase", reads=("phase",)),
    "seat": Operator("g.controller[{0}]", "{0's} seat"),
    "team": Operator("g.table.team[g.controller[{0}]]", "{0's} team"),
    "printed": Operator("g.face[{0}].fields[{1}]", "{0's} printed {2}"),
    "new": Operator("({0} >= g.turn_start)", "{0} arrived this turn", "{0} did not arrive this turn", ("turn",)),
    "face-down": Operator("({0} in g.true_face)", "{0} is face down", "{0} is face up"),
    "zone is in play": Operator("({0}[0] in g.table.play_zones)", "{0} is in play", "{0} is not in play"),
    "can afford": Operator("payment.can_afford(g, {0}, {1})", "{0} can pay {1}", "{0} cannot pay {1}", (EVERYTHING,)),
    "mode": Operator("g.table.mode.name", "the mode"),
    "fits": Operator(
        "({1} is not None and {1}(g, {2}, {3}, {0}))", "{0} fits {1}", "{0} does not fit {1}", (EVERYTHING,)
    ),
    "still fits": Operator("control.fits_unaided(g, {2}, {3}, {0})", "{0} still fits {1}", "{0} no longer fits {1}"),
    "missing": Operator("(not {0})", "{0} is missing", "{0} is not missing"),
    "linked": Operator("(g.face[{0}].key in g.book.linked)", "some card names {0}", "no card names {0}"),
    "stack size": Operator("len(g.stack)", "the size of the stack", reads=(EVERYTHING,)),
    "stack is empty": Operator(
        "(not g.stack or stack.is_empty(g))", "the stack is empty", "the stack is not empty", (EVERYTHING,)
    ),
    "nothing is replaced": Operator("(not g.replacing)", "no event is being replaced", "an event is being replaced"),
    "has targets": Operator(
        "(not g.face[{0}].effects or targeting.has_targets(g, {1}, {0}, {2}))",
        "{0} has targets",
        "{0} has no targets",
        (EVERYTHING,),
    ),
    "can go ahead": Operator(
        "(not g.face[{0}].effects and type({3}) is not pricing.Price or pricing.can_go_ahead(g, {1}, {0}, {3}, {2}))",
        "{0} can go ahead",
        "{0} cannot go ahead",
        (EVERYTHING,),
    ),
    "can go ahead for free": Operator(
        "bool(pricing.free_prices(g, {1}, {0}))", "{0} can go ahead", "{0} cannot go ahead", (EVERYTHING,)
    ),
    "has won": Operator("({0} in (g.winners or ()))", "{0} {has} won", "{0} {has} not won"),
    "has lost": Operator("(bool(g.winners) and {0} not in g.winners)", "{0} {has} lost", "{0} {has} not lost"),
    "game is over": Operator("(g.winners is not None)", "the game is over", "the game is not over"),
    "game is a draw": Operator("(g.winners == ())", "the game is a draw", "the game is not a draw"),
}
