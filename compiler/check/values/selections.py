"""Which things a sentence is about: "each unit", "up to 2 target cards", "a random enemy", a name."""

from __future__ import annotations

from dataclasses import replace
from functools import reduce
from typing import Any, Literal, NamedTuple

from ... import ir
from ...ir.types import A_PLAYER, NUMBER, PLACE, TEXT
from ...phrases.nodes import Node
from ...phrases.table import spoken
from ...phrases.tokens import Mismatch
from ...text.prose import Prose
from .. import typed
from ..meanings import meaning
from ..scope import Scope
from ..typed import ANY_THING, as_group, each_of, expect, literal, made, negated, operation, words
from . import places


class Manner(NamedTuple):
    """How many are picked, and how. `most` is None for any number."""

    least: ir.Expr
    most: ir.Expr | None
    is_other: bool = False
    how: Literal["chosen", "target", "random", "top", "bottom"] = "chosen"
    end: str | None = None


@meaning
def things(node: Node, scope: Scope) -> ir.Expr:
    found = without_exceptions(node, scope, expect(node, node["it"], ANY_THING))
    return reduce(both, node.each("more"), found)


@meaning
def further_things(node: Node, scope: Scope) -> ir.Expr:
    found: ir.Expr = node["it"]
    if found.type.kind != "thing":
        raise Mismatch
    return found


def both(one: ir.Expr, other: ir.Expr) -> ir.Expr:
    kind = replace(one.type, names=one.type.names | other.type.names, many=True)
    return operation(kind, "both", as_group(one), as_group(other))


def without_exceptions(node: Node, scope: Scope, found: ir.Expr) -> ir.Expr:
    if found.type.kind == "thing" and found.type.many and (left_out := node.read("left_out", scope.reading())):
        return operation(found.type, "except", found, as_group(left_out))
    return found


@meaning
def selected(node: Node, scope: Scope) -> ir.Expr:
    found: ir.Expr = node["it"]
    if found.type == A_PLAYER and node["owns"]:
        raise Mismatch
    return found


@meaning
def named_things(node: Node, scope: Scope) -> ir.Expr:
    """A zone stands for its cards: "discard your hand"."""
    found: ir.Expr = node["it"]
    found = (node.read("zone", scope, found) if found.type == A_PLAYER else None) or found
    if found.type != PLACE:
        return found
    card = typed.built_in_noun("card", scope)
    return each_of(ir.Description(typed.it_of(card.kinds), scope.you, (card,), place=places.as_a_source(node, found)))


@meaning
def each(node: Node, scope: Scope) -> ir.Expr:
    return each_of(node["description"])


@meaning
def as_a_group(node: Node, scope: Scope) -> ir.Expr:
    return as_group(node["it"])


@meaning
def plural(node: Node, scope: Scope) -> ir.Description:
    """ "friendly units", which needs no "each" or "a"."""
    described: ir.Description = node["description"]
    names = [noun.name for noun in described.nouns] or [adjective.words for adjective in described.filters]
    if not any(node.is_plural_of(name) for name in names if name):
        raise Mismatch
    return described


def noting(node: Node, scope: Scope, noted: dict[str, Any]) -> Scope:
    """For a description whose tail may say how it is picked, or name it."""
    return scope.inner(picking=noted) if node.may_say_how_it_is_picked else scope


@meaning
def pick(node: Node, scope: Scope) -> ir.Expr:
    manner: Manner = node["manner"]
    noted: dict[str, Any] = {}
    described = node.read("description", noting(node, scope, noted), True, manner.is_other)
    if manner.end == "the" and described.extreme and any(node.opens_with_plural(n.name) for n in described.nouns[:1]):
        return typed.each_of(described)  # all that are tied
    if ("how" in noted or "chooser" in noted) and manner.how != "chosen":
        raise node.refuse("contradiction", "this already says how it is picked")
    found = picked(node, scope, manner._replace(how=noted.get("how", manner.how)), described)
    found.chooser, found.result.name = noted.get("chooser", found.chooser), noted.get("name", found.result.name)
    return found


def picked(node: Node, scope: Scope, manner: Manner, described: ir.Description) -> ir.Pick:
    least, most, _, how, end = manner
    if end == "the" and not described.extreme:
        raise Mismatch
    if end and end != "the":
        described.place = place = described.place or node["place"]
        if isinstance(place, ir.Place) and place.zone and not place.zone.in_play:
            described.place = places.one_zone(node, place)
    chooser = (node["chooser"] if how == "chosen" else None) or scope.actor or scope.you
    _check_allowed(node, scope, how, least, most)
    if described.extreme and isinstance(least, ir.Constant) and least.value > 1:
        hint = f'to take them in turn, write "repeat {least.value} times:" over a line about one'
        raise node.refuse("contradiction", f"only cards that are tied have the {described.extreme[0]}", hint=hint)
    kind = described.it.type if isinstance(most, ir.Constant) and most.value == 1 else described.it.type.several
    total = node.read("total", scope, described)
    if total and (how != "chosen" or most is not None):
        raise node.refuse("misplaced", 'a total goes with "any number of", and no "target"')
    return ir.Pick(kind, how, described, least, most, chooser, ir.Variable(kind, how), node.span, end=end, total=total)


def _check_allowed(node: Node, scope: Scope, how: str, least: ir.Expr, most: ir.Expr | None) -> None:
    if isinstance(least, ir.Constant) and isinstance(most, ir.Constant) and not 0 <= least.value <= most.value > 0:
        raise node.refuse("wrong-value", f'"{node.span.text}" can never be chosen: check its numbers')
    if how == "target" and not scope.may_target:
        hint = 'only an "effect", a "when" and the lines under an "action" have targets; elsewhere write "a" or "each"'
        raise node.refuse("misplaced-choice", "there can be no target here", hint=hint)
    if how in ("chosen", "random") and not scope.may_choose:
        hint = 'write "each ..." for all of them, or "there is a ..." to ask if one exists'
        raise node.refuse("misplaced-choice", f'nobody can choose "{node.span.text}" here', hint=hint)
    if how == "random" and least is not most:
        raise node.refuse("wrong-value", "a random pick needs an exact number")


@meaning
def total(node: Node, scope: Scope, described: ir.Description) -> ir.Total:
    stat = typed.read(node["stat"], described.it)
    weight, name = typed.converted(stat, NUMBER, scope), stat.property.words
    if not stat.property.holders & described.it.type.names:
        raise node.refuse("wrong-type", f"{described.it.type} has no {name} to add up", "stat")
    if weight.type != NUMBER:
        is_listed = stat.type.kind == "value" and not stat.type.many
        hint = f"to count its values as numbers, write: list {min(stat.type.names)}, in order:" if is_listed else None
        raise node.refuse("wrong-type", f"{name} is no number, so it cannot be added up", "stat", hint)
    return ir.Total(stat, node["amount"], node["sign"] or node.phrase.value, weight)


@meaning
def sets_with_a_total(node: Node, scope: Scope) -> ir.Expr:
    """Whether there are any, or how many. The operands after the cards are `it`, its weight, a sign and an amount."""
    described = node.read("description", scope.reading())
    found: ir.Total = node.read("total", scope.reading(), described)
    spoken_cards = ir.Reference(described.it.type.several, Prose().several(cards := each_of(described)), cards)
    operands = spoken_cards, described.it, found.weight, ir.Constant(TEXT, found.sign), found.amount
    said = words(found.stat.property.words), words(spoken(f"total {found.sign}"))
    return negated(made(node, node.phrase.value, *operands, *said), node["deny"])


@meaning
def counted_pick(node: Node, scope: Scope) -> Manner:
    quantity: Manner = node["quantity"]
    how, is_other = node["how"] or (quantity.how, False)
    return quantity._replace(how=how, is_other=quantity.is_other or is_other)


@meaning
def pick_from_an_end(node: Node, scope: Scope) -> Manner:
    (how, end), count = node["end"], node["count"] or literal(1)
    return Manner(count, count, False, how, end)


@meaning
def one_target(node: Node, scope: Scope) -> Manner:
    return Manner(one := literal(1), one, how="target")


@meaning
def the_one(node: Node, scope: Scope) -> Manner:
    """Of those that are tied, the first."""
    return Manner(one := literal(1), one, how="bottom", end="the")


@meaning
def just_one(node: Node, scope: Scope) -> Manner:
    return Manner(one := literal(1), one, node.phrase.value)


@meaning
def any_number(node: Node, scope: Scope) -> Manner:
    return Manner(literal(0), None)


@meaning
def number_or_range(node: Node, scope: Scope) -> Manner:
    least = node["least"] or literal(0)
    return Manner(least, node["most"] or least)


@meaning
def count_before_a_noun(node: Node, scope: Scope) -> ir.Expr:
    count: ir.Expr = node["count"]
    if node["is_last"]:
        raise node.missing("a card type")
    return count
