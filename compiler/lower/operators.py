"""The term for each built-in operation, from those of its operands. `ir/operators.py` says what each reads."""

from __future__ import annotations

from collections.abc import Callable

from cardlang.runtime.for_compiler import TOKEN

from .terms import (
    EMPTY,
    NONE,
    TRUE,
    Name,
    Term,
    Unary,
    all_of,
    among,
    any_of,
    binary,
    builtin,
    each,
    either,
    equal,
    g,
    imported,
    negated,
    of,
    rt,
    set_of,
    spread,
)

_ONE, _SOME = Name("one"), Name("some")
_PAID_FROM = "paid from"


def _infix(sign: str) -> Callable[[Term, Term], Term]:
    return lambda left, right: binary(left, sign, right)


def _product(left: Term, right: Term) -> Term:
    return imported.bounded(binary(left, "*", right))


def _can_go_ahead(card: Term, you: Term, x: Term, price: Term) -> Term:
    is_plain = all_of(negated(g.face[card].effects), binary(builtin.type(price), "is not", rt.Price))
    return any_of(is_plain, rt.can_go_ahead(g, you, card, price, x))


OPERATORS: dict[str, Callable[..., Term]] = {
    **{sign: _infix(sign) for sign in ("==", "!=", "<", "<=", ">", ">=", "+", "-")},
    "*": _product,
    "for each": _product,
    "/": lambda number, by: rt.divided(number, by),
    "remainder": lambda number, by: rt.remainder(number, by),
    "if else": either,
    "negative": lambda number: Unary("-", (number,)),
    "and": all_of,
    "or": any_of,
    "not": negated,
    "min": lambda one, other: builtin.min(one, other),
    "max": lambda one, other: builtin.max(one, other),
    "half_up": lambda number: binary(number + 1, "//", 2),
    "half_down": lambda number: binary(number, "//", 2),
    "being played": lambda: g.considered,
    "generic": lambda cost: builtin.int(cost),
    "with x": lambda cost, x: rt.with_x(cost, x),
    "terms": lambda price: price,
    "paid": lambda card, mark, default: g.marks[card].get(mark, default),
    "was paid": lambda card, mark: among(mark, g.marks[card]),
    "played": lambda card: builtin.bool(g.marks[card].get(_PAID_FROM)),
    "played from": lambda card, place: equal(g.marks[card].get(_PAID_FROM), place[0]),
    "counters": lambda holder, kind: g.marks[holder].get(kind, 0),
    "has counter": lambda _, count: binary(count, ">", 0),
    "shares": lambda _card, _list, _other, own, others: negated(builtin.set(own).isdisjoint(others)),
    "count": lambda several: builtin.len(several),
    "sum": lambda numbers: builtin.sum(numbers),
    "highest": lambda numbers: builtin.max(numbers, default=0),
    "lowest": lambda numbers: builtin.min(numbers, default=0),
    "second highest": lambda numbers: rt.runner_up(numbers, 1),
    "second lowest": lambda numbers: rt.runner_up(numbers, -1),
    "longest_run": lambda numbers: rt.longest_run(numbers),
    "most alike": lambda values: rt.most_alike(values),
    "sets": lambda size, count: rt.divided(count, size),
    "sets alike": lambda size, values: rt.sets_alike(size, values),
    "sets unlike": lambda size, values: rt.sets_unlike(size, values),
    "numbers": lambda least, most: rt.numbers(g, least, most),
    "copies": lambda card: rt.copies(g, card),
    "exists": lambda several: builtin.bool(several),
    "as group": lambda thing: either(thing, (thing,), EMPTY),
    "among": among,
    "one of": among,
    "is any of": among,
    "any side": lambda: rt.ANY_SIDE,
    "except": lambda some, others: builtin.tuple(each(_ONE, (_ONE, some), where=binary(_ONE, "not in", others))),
    "led to": lambda earlier, later: g.led_to(earlier, later),
    "did not lead to": lambda earlier, later: negated(g.led_to(earlier, later)),
    "next to": lambda card, other: rt.are_neighbours(g, card, other),
    "counter kinds": lambda holder: rt.counter_kinds(g, holder),
    "all counters": lambda holder: rt.counter_total(g, holder),
    "different": lambda values: builtin.len(set_of(spread(values)) - set_of("")),
    "joined": lambda lists: each(_ONE, (_SOME, lists), (_ONE, _SOME)),
    "names": lambda cards: each(g.face[_ONE].key, (_ONE, cards)),
    "types": lambda cards: each(g.face[_ONE].type, (_ONE, cards)),
    "controller": lambda thing: g.controller[thing],
    "owner": lambda thing: g.owner[thing],
    "opponent": lambda thing: g.seating.opponent[g.controller[thing]],
    "teammate": lambda player: g.table.teammate[player],
    "left of": lambda player: rt.neighbour(g, player, 1),
    "right of": lambda player: rt.neighbour(g, player, -1),
    "after": lambda player: rt.neighbour(g, player, g.way),
    "before": lambda player: rt.neighbour(g, player, Unary("-", (g.way,))),
    "from the next": lambda players: rt.from_the_next(g, players),
    "starting with": lambda players, first: rt.starting_with(g, players, first),
    "seated": lambda: TRUE,
    "seats": lambda: builtin.len(g.table.players),
    "out": lambda player: among(player, g.standing.out),
    "gone": lambda player: among(player, g.standing.gone),
    "still in": lambda player: among(player, g.seating.players),
    "place": lambda player: rt.place_of(g, player),
    "score": lambda player: rt.score_of(g, player),
    "the game": lambda: g.table.itself,
    "round": lambda: g.round,
    "zone": lambda card: rt.zone_of(g, card),
    "of a kind": lambda place, kind: rt.is_of_kind(g, place, kind),
    "zones of": lambda kind, you: rt.zones_of(g, kind, you),
    "best zone": lambda zones: any_of(zones, of([rt.NOWHERE]))[0],
    "count zones": lambda zones: builtin.len(zones),
    "some zone": lambda zones: builtin.bool(zones),
    "no zone": lambda zones: negated(zones),
    "side of": lambda place, player: rt.side_of(g, place, player),
    "zone after": lambda place: rt.zone_beside(g, place, 1),
    "zone before": lambda place: rt.zone_beside(g, place, -1),
    "name": lambda card: g.face[card].key,
    "named": lambda card, name: equal(g.face[card].key, name),
    "token": lambda card: among(TOKEN, g.marks[card]),
    "active": lambda player: equal(player, g.active),
    "active player": lambda: g.active,
    "turn": lambda: g.turn,
    "phase": lambda: g.phase,
    "seat": lambda thing: g.controller[thing],
    "team": lambda thing: g.table.team[g.controller[thing]],
    "printed": lambda card, key: g.face[card].fields[key],
    "printed of several": lambda cards, key: each(g.face[_ONE].fields[key], (_ONE, cards)),
    "actual": lambda card, key: g.printed(card).fields[key],
    "actual of several": lambda cards, key: each(g.printed(_ONE).fields[key], (_ONE, cards)),
    "printed as": lambda card, kind: equal(g.face[card].type, kind),
    "in the guise of": lambda cards: cards,
    "kept for a while": lambda until: until,
    "ability is stacked": lambda which, you: builtin.bool(rt.stacked_abilities(g, you, which)),
    "in seat": lambda seat: either(among(seat, g.table.players), seat, 0),
    "new": lambda card: binary(card, ">=", g.turn_start),
    "face-down": lambda card: among(card, g.true_face),
    "zone is in play": lambda place: among(place[0], g.table.play_zones),
    "can afford": lambda player, price: rt.can_afford(g, player, price),
    "mode": lambda: g.table.mode.name,
    "fits": lambda card, test, holder, you: all_of(binary(test, "is not", NONE), test(g, holder, you, card)),
    "still fits": lambda card, _, holder, you: rt.fits_unaided(g, holder, you, card),
    "missing": negated,
    "linked": lambda card: among(g.face[card].key, g.book.linked),
    "stack size": lambda: builtin.len(g.stack),
    "stack is empty": lambda: any_of(negated(g.stack), rt.stack_is_empty(g)),
    "nothing is replaced": lambda: negated(g.replacing),
    "has targets": lambda card, you, x: any_of(negated(g.face[card].effects), rt.has_targets(g, you, card, x)),
    "can go ahead": _can_go_ahead,
    "can go ahead for free": lambda card, you: builtin.bool(rt.free_prices(g, you, card)),
    "has won": lambda player: among(player, any_of(g.winners, EMPTY)),
    "has lost": lambda player: rt.has_lost(g, player),
    "game is over": lambda: binary(g.winners, "is not", NONE),
    "game is a draw": lambda: rt.is_a_draw(g),
}
# An operation may have more operands, which only its English needs.
NEEDED = {name: build.__code__.co_argcount for name, build in OPERATORS.items()}
# Where the table has cards, a card's player may be nobody, or the one who put it there.
AT_A_TABLE: dict[str, Callable[..., Term]] = {
    "controller": lambda thing: rt.player_of(g, thing),
    "owner": lambda thing: rt.owner_of(g, thing),
    "seat": lambda thing: rt.player_of(g, thing),
}
