"""Choices of something other than cards in the game, which stand after "let NAME ="."""

from __future__ import annotations

from .. import ir
from ..ir.types import A_PLAYER, CARD_NAME, NUMBER, Type
from . import descriptions, expressions, selections
from .cursor import Cursor, Mismatch
from .typed import constant, expect
from .vocabulary import Scope

_CAN_BE_CHOSEN = ("number", "value", "card name", "thing")


def value_pick(c: Cursor, scope: Scope) -> ir.Expr:
    start = c.at
    pick = c.attempt(_either, scope) or c.attempt(_one_of, scope) or _by_kind(c, scope)
    if not scope.may_choose:
        raise c.complain("misplaced-choice", f'nobody can choose "{c.span_from(start).text}" here', start)
    if pick.chooser and c.take("chosen by"):
        start = c.at
        pick.chooser = expect(c, expressions.member(c, scope, "a player"), A_PLAYER, start)
    return pick


def _either(c: Cursor, scope: Scope) -> ir.ValuePick:
    start = c.at
    c.need("either")
    options = [expressions.member(c, scope.reading())]
    if not c.next_is("or"):
        raise Mismatch
    while c.take("or"):
        at, first = c.at, options[0].type
        wanted = Type(first.kind, first.names if first.kind == "value" else frozenset(), first.kind == "thing")
        options.append(expect(c, expressions.member(c, scope.reading()), wanted, at))
    kind = options[0].type.kind
    if kind not in _CAN_BE_CHOSEN or (kind != "thing" and options[0].type.many):
        raise c.complain("wrong-type", f"{options[0].type} cannot be chosen in this way", start)
    many = any(option.type.many for option in options)
    names = frozenset().union(*(option.type.names for option in options))
    operands = tuple(map(selections.as_group, options) if many else options)
    return ir.ValuePick(Type(kind, names, many), "either", operands, None, scope.doer, _unless_at_random(c, scope))


def _one_of(c: Cursor, scope: Scope) -> ir.ValuePick:
    c.need("one of")
    start = c.at
    several = expressions.member(c, scope.reading())
    if several.type.kind == "thing":
        raise c.complain("wrong-type", "these are cards in the game", start, 'write "a card among ..."')
    if not several.type.many:
        raise c.complain("wrong-type", f"this is {several.type}, so there is nothing to choose", start)
    return ir.ValuePick(several.type.one, "several", (several,), None, scope.doer, _unless_at_random(c, scope))


def _unless_at_random(c: Cursor, scope: Scope) -> ir.Expr | None:
    return None if c.take("at random") else scope.doer


def _by_kind(c: Cursor, scope: Scope) -> ir.ValuePick:
    start = c.at
    with c.tentatively():  # most values are no count
        count = None if c.take("a") else expressions.short_amount(c, scope)
    chooser = None if c.take("random") else scope.doer
    if count is None and c.take("number from"):
        least = expressions.amount(c, scope)
        c.need("to")
        most = expressions.amount(c, scope)
        if isinstance(least, ir.Constant) and isinstance(most, ir.Constant) and least.value > most.value:
            raise c.complain("wrong-value", "there is no such number", start)
        return ir.ValuePick(NUMBER, "numbers", (least, most), None, scope.doer, chooser)
    if count is None and (listed := c.lookup(scope.words.lists)):
        return ir.ValuePick(Type("value", frozenset([listed])), "list", (), None, scope.doer, chooser)
    described = descriptions.read_description(c, scope.reading(), needs_noun=True)
    c.need("from all cards")
    descriptions.read_tails(c, scope.reading(), described)
    if described.side or described.among or described.extreme or (described.place and not described.place_is_implied):
        raise c.complain(
            "contradiction", "these cards are not in the game yet, so they are nowhere and nobody's", start
        )
    if not described.it.type.overlaps(scope.words.any_card):
        raise Mismatch
    if count and chooser:
        raise c.complain("wrong-value", 'of all cards, choose one, or take several that are "random"', start)
    described.place = None
    kind = CARD_NAME.several if count else CARD_NAME
    return ir.ValuePick(kind, "all cards", (count or constant(1),), described, scope.doer, chooser)
