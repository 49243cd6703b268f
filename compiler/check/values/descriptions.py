"""Descriptions: "other friendly unit with Flight", "card in your hand where it.cost <= 3"."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from cardlang.dsl.diagnostics import Mistake
from cardlang.runtime.for_compiler import TABLE

from ... import ir
from ...ir.declarations import Noun
from ...ir.types import A_PLAYER, NUMBER, PLACE, PLAYER, TRUTH, Type
from ...phrases.nodes import Node
from ...phrases.table import ENGLISH
from ...phrases.tokens import Mismatch
from .. import typed
from ..meanings import meaning
from ..scope import Scope
from ..typed import as_group, it_of, made, negated, operation, read_as, status_test
from . import expressions, places
from .past_deeds import look_where_they_went

MAX_NESTED_DESCRIPTIONS = 6


class Adjective(NamedTuple):
    words: str
    test: Callable[[ir.Expr], ir.Expr]
    holders: frozenset[str] | None = None
    stands_alone: bool = False  # "each Wolf"
    is_denied: bool = False
    extreme: str = ""  # of "highest-power", whose `test` gives the amount


@meaning
def description(node: Node, scope: Scope) -> ir.Description:
    remembered: ir.Description = node["it"]
    return replace(remembered)  # the caller may fill in what the sentence implies, so each gets its own


@meaning
def open_description(node: Node, scope: Scope, needs_noun: bool = True, is_other: bool = False) -> ir.Description:
    side, adjectives = _modifiers(node, [other(node, scope)] if is_other else [])
    first = node["noun"]
    is_bare = not (side or adjectives)
    nouns = (first, *node.each("further", scope, first, is_bare)) if first else ()
    if not nouns and not ((adjectives and adjectives[-1].stands_alone) or ((adjectives or side) and not needs_noun)):
        raise node.missing("a card type")
    kinds = frozenset().union(*(noun.kinds for noun in nouns))
    kinds = kinds or scope.words.any_card.names | (set() if needs_noun else {PLAYER})
    if not nouns and not needs_noun and any(TABLE in (adjective.holders or ()) for adjective in adjectives):
        kinds |= {TABLE}
    for adjective in adjectives:
        if adjective.holders is not None:
            if not kinds & adjective.holders:
                raise node.refuse("wrong-type", f"{Type('thing', kinds)} cannot be {adjective.words}")
            kinds = kinds if adjective.is_denied else kinds & adjective.holders
    it = it_of(kinds)
    filters = tuple(ir.Filter(a.words, a.test(it), before_noun=True) for a in adjectives if not a.extreme)
    definitions = tuple(noun.definition for noun in nouns if noun.definition)
    found = ir.Description(it, scope.you, nouns, filters, side, definitions=definitions)
    found.extreme = next(((a.extreme, a.test(it)) for a in adjectives if a.extreme), None)
    read_tails(node, scope, found)
    found.several_enemies = found.side == "enemy" and places.has_several_enemies(scope)
    if found.place is None and found.among is None and any(definition.place for definition in definitions):
        if len(nouns) > 1:
            raise node.refuse("contradiction", 'these are found in different places, so say which with "in"')
        found.place, found.place_is_implied = definitions[0].place, True
    look_where_they_went(found, scope)
    return found


def _modifiers(node: Node, adjectives: list[Adjective]) -> tuple[Any, list[Adjective]]:
    side = None
    for modifier in node.each("modifier"):
        if isinstance(modifier, str) and side:
            raise node.refuse("contradiction", f'this is already "{side}"', "modifier")
        if isinstance(modifier, str):
            side = modifier
        elif any(earlier.words == modifier.words for earlier in adjectives):
            raise node.refuse("duplicate", f'this already says "{modifier.words}"', "modifier")
        else:
            adjectives.append(modifier)
    return side, adjectives


def read_tails(node: Node, scope: Scope, found: ir.Description) -> None:
    if scope.depth >= MAX_NESTED_DESCRIPTIONS:
        message = f"descriptions can be nested {MAX_NESTED_DESCRIPTIONS} deep at most"
        raise Mistake("too-deep", message, node.last_span, 'name a part of it with "let"')
    for tail in node.each("tail", scope, found):
        found.filters += (tail,) if tail else ()


@meaning
def other(node: Node, scope: Scope) -> Adjective:
    this, you = scope.names.get("self") or scope.names.get("source"), scope.you
    span = node.last_span

    def test(it: ir.Expr) -> ir.Expr:
        left_out = you if you and it.type == you.type else this
        if left_out is None:
            raise node.refuse("unclear-reference", '"other" means "not self", and there is no self here', span)
        return operation(TRUTH, "!=", it, left_out)

    return Adjective(ENGLISH["other"].english, test)


@meaning
def denied_adjective(node: Node, scope: Scope) -> Adjective:
    denied = node["it"] or as_an_adjective(node["noun"], scope)
    words = node.phrase.english.format(denied.words)
    return Adjective(words, lambda it: negated(denied.test(it)), denied.holders, is_denied=True)


def as_an_adjective(noun: Noun, scope: Scope) -> Adjective:
    definitions = (noun.definition,) if noun.definition else ()
    only_noun = ir.Description(it_of(noun.kinds), scope.you, (noun,), definitions=definitions)
    return Adjective(noun.name, lambda subject: ir.Matches(TRUTH, subject, only_noun))


@meaning
def card_adjective(node: Node, scope: Scope) -> Adjective:
    holders = scope.words.any_card.names
    return Adjective(node.phrase.operator, lambda it: made(node, TRUTH, it), holders, bool(node.phrase.value))


@meaning
def face_up(node: Node, scope: Scope) -> Adjective:
    return Adjective("face-up", lambda it: negated(operation(TRUTH, "face-down", it)), scope.words.any_card.names)


@meaning
def active(node: Node, scope: Scope) -> Adjective:
    return Adjective(node.phrase.operator, lambda it: made(node, TRUTH, it), A_PLAYER.names)


@meaning
def status_adjective(node: Node, scope: Scope) -> Adjective:
    status, wanted = node["status"]
    words = status.words if wanted else status.opposite
    return Adjective(words, lambda it: status_test(status, wanted, it), status.holders)


@meaning
def value_adjective(node: Node, scope: Scope) -> Adjective:
    value = node["value"]
    field, wanted = typed.field_for(value, scope.words), ir.Constant(Type("value", value.lists), value.name)
    if field is None:
        raise Mismatch

    def test(it: ir.Expr) -> ir.Expr:
        held = typed.read(field, it)
        return operation(TRUTH, "one of", wanted, held) if field.type.many else operation(TRUTH, "==", held, wanted)

    return Adjective(value.name, test, field.holders, True)


@meaning
def named_noun(node: Node, scope: Scope) -> Noun:
    return expressions.noun_for(node["name"])


@meaning
def opponent_noun(node: Node, scope: Scope) -> Noun:
    return Noun("opponent", A_PLAYER.names, is_opponent=True)


@meaning
def declared_noun(node: Node, scope: Scope) -> Noun:
    noun: Noun = node["noun"]
    if PLAYER not in noun.kinds and noun.name != "card":
        node.read("suffix")  # "unit card in your hand"
    return noun


@meaning
def further_noun(node: Node, scope: Scope) -> Noun:
    noun: Noun = node["noun"]
    if node["is_a_subject"] and (noun.is_opponent or node["is_a_name"]):
        raise Mismatch
    return noun


def inside(scope: Scope) -> Scope:
    return scope.inner(may_choose=False, may_target=False, depth=scope.depth + 1, picking=None)


@meaning
def extreme(node: Node, scope: Scope, found: ir.Description) -> bool:
    end, stat, kind = node["end"], node["stat"], found.it.type
    amount = typed.converted(typed.read(stat, found.it), NUMBER, scope)
    if amount.type != NUMBER or not stat.holders & kind.names or found.extreme:
        raise node.refuse("wrong-type", f"{kind} cannot be picked out by the {end} {stat.words}")
    found.extreme = end, amount
    return False


@meaning
def extreme_amount(node: Node, scope: Scope, found: ir.Description) -> bool:
    end, within = node["end"], inside(scope)
    within.names["it"], within.actor = found.it, found.it if found.it.type == A_PLAYER else scope.actor
    amount = node.read("amount", within)
    if found.extreme or found.it not in ir.variables_in(amount):
        hint = 'say what it has to do with each, as in "the most cards in their hand" or "the highest (it.cost + 1)"'
        raise node.refuse("contradiction", "this is the same for all of them", "amount", hint)
    found.extreme = end, amount
    return False


@meaning
def with_counter(node: Node, scope: Scope, found: ir.Description) -> ir.Filter:
    has = node.read("counter", inside(scope), found.it)
    return ir.Filter(node.phrase.english, negated(has, not node.phrase.value), has.operands[2])


@meaning
def with_keyword(node: Node, scope: Scope, found: ir.Description) -> ir.Filter:
    keyword, words = node["keyword"], ENGLISH[node.phrase.operator].english
    return ir.Filter(f"{words} {keyword.name}", status_test(keyword.property, node.phrase.value, found.it))


@meaning
def where(node: Node, scope: Scope, found: ir.Description) -> ir.Filter:
    within = inside(scope)
    within.names["it"], within.holder = found.it, found.it if found.it.type == A_PLAYER else None
    test = node.read("test", within)
    return ir.Filter(node.phrase.english, test, test)


@meaning
def other_than(node: Node, scope: Scope, found: ir.Description) -> ir.Filter:
    left_out = as_group(node.read("left_out", inside(scope)))
    return ir.Filter(node.phrase.english, negated(operation(TRUTH, "among", found.it, left_out)), left_out)


@meaning
def named(node: Node, scope: Scope, found: ir.Description) -> ir.Filter:
    name = node.read("name", inside(scope))
    return ir.Filter(node.phrase.operator, made(node, TRUTH, found.it, name), name)


@meaning
def next_to(node: Node, scope: Scope, found: ir.Description) -> ir.Filter:
    neighbour = read_as(node, "other", scope.words.any_card, inside(scope))
    return ir.Filter(node.phrase.operator, made(node, TRUTH, found.it, neighbour), neighbour)


def look_in(node: Node, found: ir.Description, place: ir.Expr | None = None, among: ir.Expr | None = None) -> bool:
    if found.place or found.among:
        raise node.refuse("contradiction", "this already says where to look")
    if place and found.it.type.names <= {PLAYER}:
        raise node.refuse("wrong-type", "a player is not in any zone")
    found.place, found.among = place, among
    return False


@meaning
def found_in(node: Node, scope: Scope, found: ir.Description) -> ir.Filter | bool:
    place = node.read("place", scope.inner(depth=scope.depth + 1, picking=None))
    look_in(node, found, place)
    kinds = {zone.kind: zone.in_play for zone in scope.words.game.zones if zone.kind}
    if getattr(place, "words", "") != ENGLISH["here"].english or list(kinds.values()) != [True]:
        return False
    # Where cards are played into lanes, the others in a card's hand or deck are not "here".
    return ir.Filter("", places.is_of_kind(place, *kinds))


@meaning
def found_among(node: Node, scope: Scope, found: ir.Description) -> bool:
    return look_in(node, found, among=node.read("group", inside(scope)))


@meaning
def found_anywhere(node: Node, scope: Scope, found: ir.Description) -> bool:
    return look_in(node, found, ir.Place(PLACE, None, "anywhere"))


@meaning
def found_in_a_kind(node: Node, scope: Scope, found: ir.Description) -> ir.Filter:
    kind = node["kind"]
    look_in(node, found, ir.Place(PLACE, None, "anywhere"))
    found.place_is_implied = True
    return ir.Filter(f"in any {kind}", places.is_of_kind(operation(PLACE, "zone", found.it), kind))
