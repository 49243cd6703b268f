"""Which things a sentence is about: "each unit", "up to 2 target cards", "a random enemy", a name."""

from __future__ import annotations

from typing import Literal

from .. import english, ir
from ..ir import types
from ..ir.types import TRUTH, Type
from . import descriptions, expressions, places
from .cursor import Cursor, Mismatch
from .typed import constant, expect, operation, read
from .vocabulary import Scope

How = Literal["chosen", "target", "random", "top", "bottom", "the"]
_ENDS: dict[str, How] = {"top": "top", "bottom": "bottom", "rightmost": "top", "leftmost": "bottom"}
ANY_THING = Type("thing", many=True)


def things(c: Cursor, scope: Scope, what: str = "a card or player") -> ir.Expr:
    """One thing or several, named or selected."""
    start = c.at
    found = c.attempt(selection, scope) or expressions.member(c, scope, what)
    if found.type == types.PLACE or (found.type == types.A_PLAYER and c.peek() == "'s"):
        c.at = start
        found = _cards_in(places.source(c, scope), scope)
    return without_exceptions(c, scope, expect(c, found, ANY_THING, start))


def _cards_in(place: ir.Expr, scope: Scope) -> ir.Each:
    """ "discard your hand" """
    card = scope.words.layers[-1].nouns.get("card")
    assert card is not None
    return each(ir.Description(ir.Variable(Type("thing", card.kinds), "it", "it"), scope.you, (card,), place=place))


def plural(c: Cursor, scope: Scope) -> ir.Description:
    """ "friendly units", which needs no "each" or "a"."""
    start = c.at
    if c.peek() in scope.names or c.peek() == "opponent":
        raise Mismatch
    described = descriptions.description(c, scope)
    names = [noun.name for noun in described.nouns] or [adjective.words for adjective in described.filters]
    if not any(english.plural(name).casefold().split()[-1] in c.keys[start : c.at] for name in names if name):
        raise Mismatch
    return described


def without_exceptions(c: Cursor, scope: Scope, found: ir.Expr) -> ir.Expr:
    if found.type.kind == "thing" and found.type.many and c.take("except"):
        return operation(found.type, "except", found, as_group(things(c, scope.reading())))
    return found


def group(c: Cursor, scope: Scope) -> ir.Expr:
    """Several things, where "each" may be left out: count(friendly units)."""
    if c.peek() not in scope.names and (described := c.attempt(descriptions.description, scope)):
        return each(described)
    return as_group(things(c, scope, 'some cards, such as "each card in your hand"'))


def each(described: ir.Description) -> ir.Each:
    return ir.Each(described.it.type.several, described)


def as_group(found: ir.Expr) -> ir.Expr:
    return found if found.type.many else operation(found.type.several, "as group", found)


def selection(c: Cursor, scope: Scope) -> ir.Expr:
    if c.one_of("each", "every", "all"):
        return each(descriptions.description(c, scope))
    start = c.at
    least, most, other, counted = _quantity(c, scope)
    how: How = "chosen"
    end = None if counted else c.one_of(*_ENDS, *(f"the {word}" for word in _ENDS))
    if end:
        end = end.removeprefix("the ")
        how = _ENDS[end]
        if count := c.attempt(_count_before_noun, scope):
            least = most = count
    elif c.take("target"):
        how = "target"
    elif not counted:
        raise Mismatch
    elif c.take("random"):
        how = "random"
    elif c.take("other target"):
        how, other = "target", True
    described = descriptions.read_description(c, scope, needs_noun=True, other=other)
    if how in ("top", "bottom") and described.place is None and c.take("of"):
        described.place = places.source(c, scope)
    if end and isinstance(place := described.place, ir.Place) and place.zone and not place.zone.in_play:
        described.place = places.one_zone(c, place, start)
    chooser = scope.actor or scope.you
    if how == "chosen" and c.take("chosen by"):
        chooser_at = c.at
        chooser = expect(c, expressions.member(c, scope, "a player"), types.A_PLAYER, chooser_at)
    _check_allowed(c, scope, how, start, least, most)
    if described.extreme and isinstance(least, ir.Constant) and least.value > 1:
        hint = f'to take them in turn, write "repeat {least.value} times:" over a line about one'
        raise c.complain("contradiction", f"only cards that are tied have the {described.extreme[0]}", start, hint)
    single = isinstance(most, ir.Constant) and most.value == 1
    kind = described.it.type if single else described.it.type.several
    total = _total(c, scope, described) if c.take("with total") else None
    if total and (how != "chosen" or most is not None):
        raise c.complain("misplaced", 'a total goes with "any number of", and no "target"', start)
    result = ir.Variable(kind, how)
    return ir.Pick(kind, how, described, least, most, chooser, result, c.span_from(start), end=end, total=total)


def _total(c: Cursor, scope: Scope, described: ir.Description) -> ir.Total:
    start = c.at
    stat = c.need_from(scope.words.properties)
    if stat.type != types.NUMBER or not stat.holders & described.it.type.names:
        raise c.complain("wrong-type", f"{described.it.type} has no {stat.words} to add up", start)
    amount = expressions.short_amount(c, scope)
    return ir.Total(read(stat, described.it), amount, c.need_one_of("or more", "or less") == "or more")


def _count_before_noun(c: Cursor, scope: Scope) -> ir.Expr:
    count = expressions.short_amount(c, scope)
    if c.done:
        raise c.missing("a card type")
    return count


def _quantity(c: Cursor, scope: Scope) -> tuple[ir.Expr, ir.Expr | None, bool, bool]:
    """The least and the most, whether "another" was used, and whether a quantity was written at all."""
    one = constant(1)
    if word := c.one_of("a", "another"):
        return one, one, word == "another", True
    if c.take("any number of"):
        return constant(0), None, False, True
    if c.take("up to"):
        return constant(0), expressions.short_amount(c, scope), False, True
    named = scope.names.get(c.peek() or "")
    if (
        c.sees("number")
        or c.peek() in ("(", "one", "two", "three", "four", "five")
        or (named and named.type == types.NUMBER)
    ):
        least = expressions.short_amount(c, scope)
        return least, expressions.short_amount(c, scope) if c.take("to") else least, False, True
    return one, one, False, False


def _check_allowed(c: Cursor, scope: Scope, how: How, start: int, least: ir.Expr, most: ir.Expr | None) -> None:
    written = c.span_from(start).text
    if isinstance(least, ir.Constant) and isinstance(most, ir.Constant) and not 0 <= least.value <= most.value > 0:
        raise c.complain("wrong-value", f'"{written}" can never be chosen: check its numbers', start)
    if how == "target":
        if not scope.may_target:
            hint = (
                'only an "effect", a "when" and the lines under an "action" have targets; elsewhere write "a" or "each"'
            )
            raise c.complain("misplaced-choice", "there can be no target here", start, hint)
    elif how in ("chosen", "random") and not scope.may_choose:
        hint = 'write "each ..." for all of them, or "there is a ..." to ask if one exists'
        raise c.complain("misplaced-choice", f'nobody can choose "{written}" here', start, hint)
    elif how == "random" and least is not most:
        raise c.complain("wrong-value", "a random pick needs an exact number", start)


def named_card(c: Cursor, scope: Scope) -> ir.Expr:
    """In a scenario: "Gate Recruit", your "Gate Recruit", enemy "Gate Recruit", "Gate Recruit" in your hand."""
    start = c.at
    whose = c.one_of("your", "enemy")
    if not c.sees("text"):
        raise c.missing("a card's name in quotes")
    noun = descriptions.noun_for(expressions.card_name(c, scope), scope)
    it = ir.Variable(Type("thing", noun.kinds), "it", "it")
    place = places.source(c, scope) if c.take("in") else ir.Place(types.PLACE, None, "anywhere")
    described = ir.Description(it, scope.you, (noun,), place=place, place_is_implied=True)
    if whose:
        described.side = "friendly" if whose == "your" else "enemy"
    one = constant(1)
    return ir.Pick(it.type, "the", described, one, one, None, ir.Variable(it.type, "named"), c.span_from(start))


def exists(described: ir.Description) -> ir.Expr:
    return operation(TRUTH, "exists", each(described))
