"""Which things a sentence is about: "each unit", "up to 2 target cards", "a random enemy", a name."""

from __future__ import annotations

from typing import Literal

from .. import ir, types
from ..types import TRUTH, Type
from . import descriptions, expressions, places
from .cursor import Cursor, Mismatch
from .typed import constant, expect, operation
from .vocabulary import Scope

How = Literal["chosen", "target", "random", "top", "bottom", "the"]
ANY_THING = Type("thing", many=True)


def things(c: Cursor, scope: Scope, what: str = "a card or player") -> ir.Expr:
    """One thing or several, named or selected."""
    start = c.at
    found = c.attempt(selection, scope) or expressions.member(c, scope, what)
    return without_exceptions(c, scope, expect(c, found, ANY_THING, start))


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
    if not counted and (end := c.one_of("the top", "top", "the bottom", "bottom")):
        how = "top" if end.endswith("top") else "bottom"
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
    chooser = scope.actor or scope.you
    if how == "chosen" and c.take("chosen by"):
        chooser_at = c.at
        chooser = expect(c, expressions.member(c, scope, "a player"), types.A_PLAYER, chooser_at)
    _check_allowed(c, scope, how, start, least, most)
    single = isinstance(most, ir.Constant) and most.value == 1
    kind = described.it.type if single else described.it.type.several
    return ir.Pick(kind, how, described, least, most, chooser, ir.Variable(kind, how), c.span_from(start))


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
