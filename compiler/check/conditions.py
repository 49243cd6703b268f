"""Conditions, and values of any type."""

from __future__ import annotations

from cardlang.runtime.for_compiler import PAID

from .. import english, ir
from ..ir import types
from ..ir.declarations import STAYS_IN_PLAY
from ..ir.types import A_PLAYER, NUMBER, TRUTH, Type
from . import costs, descriptions, expressions, phrases, places, selections, tallies, typed
from .cursor import Cursor, Mismatch
from .typed import expect, operation
from .vocabulary import Scope

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


def condition(c: Cursor, scope: Scope) -> ir.Expr:
    start = c.at
    test = value(c, scope.reading())
    if test.type != TRUTH and c.sees("word"):
        raise c.missing('"is", "has" or a comparison such as "==" or ">"')
    return expect(c, test, TRUTH, start)


def value(c: Cursor, scope: Scope, joiner: str = "or") -> ir.Expr:
    def operand() -> ir.Expr:
        return value(c, scope, "and") if joiner == "or" else _negation(c, scope)

    start = c.at
    left = operand()
    while left.type == TRUTH and c.take(joiner):
        start = c.at
        left = operation(TRUTH, joiner, left, expect(c, operand(), TRUTH, start))
    return left


def negated(test: ir.Expr, deny: bool = True) -> ir.Expr:
    return operation(TRUTH, "not", test) if deny else test


def _negation(c: Cursor, scope: Scope) -> ir.Expr:
    if c.take("not"):
        start = c.at
        return negated(expect(c, _test(c, scope), TRUTH, start))
    return _test(c, scope)


def _test(c: Cursor, scope: Scope) -> ir.Expr:
    if fixed := c.attempt(_fixed_test, scope):
        return fixed
    start = c.at
    left = c.attempt(selections.selection, scope) or expressions.arithmetic(c, scope)
    left = selections.without_exceptions(c, scope, left)
    if c.peek() == "=" and c.take("="):
        raise c.complain("unexpected-word", '"=" does not compare', c.at - 1, 'write "=="')
    if c.peek() in _COMPARISONS:
        return _comparison(c, scope, left, start)
    if left.type.kind == "thing":
        return c.attempt(_about_thing, scope, left, start) or left
    if isinstance(left, ir.Variable) and left.type == types.PLACE and c.take("is"):
        deny = c.take("not")
        c.need("in play")
        return negated(operation(TRUTH, "zone is in play", left), deny)
    if left.type.kind in ("value", "card name", "description", "text") and c.take("is"):
        deny = c.take("not")
        if isinstance(left, ir.Read) and c.take("missing"):
            return negated(operation(TRUTH, "missing", left), deny)
        return _compared(c, scope, "!=" if deny else "==", left, start)
    return left


def _fixed_test(c: Cursor, scope: Scope) -> ir.Expr:
    if opening := c.one_of("there is", "you control"):
        none = c.take("no")
        other = not none and c.need_one_of("a", "another") == "another"
        start = c.at
        described = descriptions.read_description(c, scope, needs_noun=True, other=other)
        if opening == "you control":
            if described.side or scope.you is None:
                raise c.complain("contradiction", '"you control" already says whose it is', start)
            described.side = "friendly"
        return negated(selections.exists(described), none)
    if "paid" in c.keys and "self" in scope.names and (paid := c.attempt(_was_paid, scope)):
        return paid
    start = c.at
    if c.take("the stack is"):
        deny = c.take("not")
        c.need("empty")
        if (zone := scope.words.zones.get("stack")) and zone.holds_deck and not scope.in_rules:
            hint = "for the cards, write: count(each card in your stack) == 0"
            raise c.complain("ambiguous", f"in {scope.words.game.title}, a stack is a player's deck", start, hint)
        return negated(operation(TRUTH, "stack is empty"), deny)
    if scope.in_rules and c.take("no event is being replaced"):
        return operation(TRUTH, "nothing is replaced")
    if scope.in_scenario and c.take("the game is"):
        deny = c.take("not")
        return negated(operation(TRUTH, f"game is {c.need_one_of('over', 'a draw')}"), deny)
    raise Mismatch


def _was_paid(c: Cursor, scope: Scope) -> ir.Expr:
    if c.sees("text"):
        words = c.text()
        mark = f'"{words.casefold()}"'
    else:
        c.need("the")
        mark = c.need_one_of(*costs.KINDS[1:])
        words = f"the {mark}"
    c.need("was")
    deny = c.take("not")
    c.need("paid")
    operands = scope.names["self"], ir.Constant(types.TEXT, PAID + mark), typed.words(words)
    return negated(operation(TRUTH, "was paid", *operands), deny)


def _comparison(c: Cursor, scope: Scope, left: ir.Expr, start: int) -> ir.Expr:
    symbol = c.keys[c.at]
    if symbol not in ("==", "!=") or left.type.kind != "value":
        expect(c, left, left.type.one if symbol in ("==", "!=") else NUMBER, start)
    c.at += 1
    return _compared(c, scope, symbol, left, start)


def _compared(c: Cursor, scope: Scope, symbol: str, left: ir.Expr, start: int) -> ir.Expr:
    right_at = c.at
    right: ir.Expr
    if left.type == types.TEXT and c.sees("text"):
        right = ir.Constant(types.TEXT, c.text())
    elif left.type == types.CARD_NAME:
        right = expressions.card_name(c, scope)
    else:
        right = expect(c, expressions.arithmetic(c, scope.reading()), left.type.one, right_at)
    if left.type.many:
        return negated(operation(TRUTH, "one of", right, left), symbol == "!=")
    return operation(TRUTH, symbol, places.one_zone(c, left, start), places.one_zone(c, right, right_at))


def _about_thing(c: Cursor, scope: Scope, subject: ir.Expr, start: int) -> ir.Expr:
    written = c.span_from(start).text
    verb = c.need_one_of("is", "has", "can", "cannot", "fits", "still fits", "was", "shares a")
    if subject.type.many:
        hint = 'write "there is a ...", "there is no ..." or count(...)'
        raise c.complain("wrong-type", f"{written} is {subject.type}, and a condition is about one", start, hint)
    scope = scope.reading()
    if verb == "is":
        deny = c.take("not")
        return negated(_is(c, scope, subject, start), deny)
    if verb == "has":
        return _has(c, scope, subject, start)
    if verb == "was":
        deny = c.take("not")
        c.need("played")
        card = expect(c, subject, scope.words.any_card, start)
        return negated(_played_from(c, scope, card) if c.take("from") else operation(TRUTH, "played", card), deny)
    if verb == "shares a":
        return _shares(c, scope, subject)
    if verb == "can" and scope.in_rules and scope.you and c.take("go ahead for"):
        if c.take("free"):
            return operation(TRUTH, "can go ahead for free", subject, scope.you, _barred(c, scope))
        price = expressions.short_amount(c, scope)
        return operation(TRUTH, "can go ahead", subject, scope.you, _barred(c, scope), price)
    if verb.endswith("fits"):
        field_at = c.at
        wanted = expect(c, expressions.member(c, scope), types.DESCRIPTION, field_at)
        assert isinstance(wanted, ir.Read)
        if verb != "fits":
            return operation(TRUTH, verb, subject, wanted, wanted.subject, ir.Constant(types.TEXT, wanted.property.key))
        controller = operation(A_PLAYER, "controller", wanted.subject)
        return operation(TRUTH, "fits", subject, wanted, wanted.subject, controller)
    if scope.words.game.resources and c.take("afford"):
        price = phrases.cost_or_amount(c, scope)
        return negated(operation(TRUTH, "can afford", expect(c, subject, A_PLAYER, start), price), verb == "cannot")
    return negated(phrases.allowed(c, scope, subject), verb == "cannot")


def _barred(c: Cursor, scope: Scope) -> ir.Expr:
    return selections.group(c, scope) if c.take("except") else ir.Constant(selections.ANY_THING, ())


def _played_from(c: Cursor, scope: Scope, card: ir.Expr) -> ir.Expr:
    start = c.at
    place = places.source(c, scope)
    if not isinstance(place, ir.Place) or place.zone is None or place.zone.in_play:
        raise c.complain("wrong-zone", "no card is played from there", start)
    return operation(TRUTH, "played from", card, place)


def _shares(c: Cursor, scope: Scope, subject: ir.Expr) -> ir.Expr:
    start = c.at
    field = c.need_from(scope.words.properties)
    if field.type.kind != "value":
        raise c.complain("wrong-type", f"{field.words} is {field.type}", start, 'compare it with "=="')
    c.need("with")
    start = c.at
    other = expect(c, expressions.member(c, scope, "a card"), Type("thing", field.holders), start)
    held = [selections.as_group(typed.read(field, card)) for card in (subject, other)]
    return operation(TRUTH, "shares", subject, other, typed.words(english.with_article(field.words)), *held)


def _may_gain(subject: Type, wanted: Type, scope: Scope) -> bool:
    """Whether an effect could make the one the other as well. Whether any does is known only at the end."""
    staying = {key for key, kind in scope.words.game.types.items() if kind.has(STAYS_IN_PLAY)}
    return bool(subject.names & staying and wanted.names & staying)


def _is(c: Cursor, scope: Scope, subject: ir.Expr, start: int) -> ir.Expr:
    if c.take("in"):
        expect(c, subject, scope.words.any_card, start)
        it = ir.Variable(subject.type, "it", "it")
        return ir.Matches(TRUTH, subject, ir.Description(it, scope.you, (), place=places.source(c, scope)))
    if scope.in_deck_rules and c.take("named by some card"):
        return operation(TRUTH, "linked", subject)
    if c.take("among"):
        return operation(TRUTH, "among", subject, selections.group(c, scope))
    described_at = c.at
    article = c.one_of("a", "another")
    is_named = not article and (c.peek() in scope.names or c.peek() in ("opponent", "nothing") or c.sees("text"))
    if not is_named or (c.sees("text") and not scope.in_scenario):
        described = c.attempt(
            descriptions.read_description, scope, needs_noun=bool(article), other=article == "another"
        )
        if described:
            if (
                subject.type.names
                and not subject.type.overlaps(described.it.type)
                and not _may_gain(subject.type, described.it.type, scope)
            ):
                written = c.span_from(described_at).text
                raise c.complain("wrong-type", f"this is {subject.type}, so it is never {written}", described_at)
            return ir.Matches(TRUTH, subject, described)
        c.at = described_at
    return _compared(c, scope, "==", subject, start)


def _has(c: Cursor, scope: Scope, subject: ir.Expr, start: int) -> ir.Expr:
    if scope.in_scenario and subject.type.overlaps(A_PLAYER) and (result := c.one_of("won", "lost")):
        return operation(TRUTH, f"has {result}", expect(c, subject, A_PLAYER, start))
    if scope.in_rules and scope.you and c.take("targets"):
        return operation(TRUTH, "has targets", subject, scope.you, _barred(c, scope))
    wanted = not c.take("no")
    is_of_counters = c.peek() in ("counter", "counters") and not scope.words.keywords.match(c.keys, c.at)
    if c.sees("text") or (wanted and c.take("a")) or is_of_counters:
        return negated(tallies.has_counter(c, scope, subject), not wanted)
    return descriptions.status_test(c.need_from(scope.words.keywords).property, wanted, subject)
