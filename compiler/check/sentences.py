"""Statements that fit on one line: verbs, changes, gifts of abilities, and "may"."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from .. import ir, types
from ..model import Form, Gap, Verb
from ..types import A_PLAYER, NUMBER, TRUTH
from . import conditions, expressions, grants, phrases, selections, typed
from .cursor import Cursor, Mismatch
from .typed import constant, expect
from .vocabulary import Scope

NO_SOURCE = ir.Constant(types.NO_THING, 0)
_LAST_RESORT = 1_000  # a phrase with a subject of its own wins over a player put before a verb
Reading = tuple[int, object, Callable[[Cursor], ir.Statement]]


def source_of(scope: Scope) -> ir.Expr:
    return scope.names.get("self") or scope.names.get("source") or NO_SOURCE


def you_of(scope: Scope) -> ir.Expr:
    assert scope.you is not None
    return scope.you


def sentence(c: Cursor, scope: Scope) -> ir.Statement:
    start = c.at
    action = _action(c, scope)
    if not c.take("unless"):
        return action
    player = expect(c, expressions.member(c, scope, "a player"), A_PLAYER, c.at - 1)
    way_out = _may(c, scope, player, start)
    return ir.Unless(c.span_from(start), way_out, action)


def _action(c: Cursor, scope: Scope) -> ir.Statement:
    readings = _verb_readings(c, scope, with_gap_first=True)
    readings += [
        (0, "a change", lambda c: _assignment(c, scope)),
        (_LAST_RESORT, "a subject", lambda c: _subject_first(c, scope)),
    ]
    readings.append((0, "choose", lambda c: _choose(c, scope)))
    return phrases.best_of(c, readings)


def imperative(c: Cursor, scope: Scope) -> ir.Statement:
    """A verb with no subject, or "choose"."""
    return phrases.best_of(c, [*_verb_readings(c, scope), (0, "choose", lambda c: _choose(c, scope))])


def _verb_readings(c: Cursor, scope: Scope, *, with_gap_first: bool = False) -> list[Reading]:
    def reading(form: Form, verb: Verb) -> Callable[[Cursor], ir.Statement]:
        return lambda c: _verb(c, scope, form, verb)

    def may_fit(first: str | Gap) -> bool:
        return c.next_is(first.casefold()) if isinstance(first, str) else with_gap_first

    return [
        (depth, form, reading(form, verb))
        for depth, form, verb in scope.words.all_verb_forms()
        if may_fit(form.parts[0])
    ]


def _verb(c: Cursor, scope: Scope, form: Form, verb: Verb) -> ir.Statement:
    start = c.at
    given = phrases.by_gap(form, phrases.fill(c, form, lambda gap, whose: phrases.argument(c, scope, gap, whose)))
    if verb.for_rules_only and not scope.in_rules:
        raise c.complain("rules-only", f'"{form}" is for the rules of a game, not for its cards', start)
    actor = given.get(verb.you.index) or scope.actor or you_of(scope)
    source = given.get(verb.source.index) or source_of(scope)
    arguments = tuple(_with_implied_place(given[gap.index], gap, verb, actor) for gap in verb.gaps)
    for gap, argument in zip(verb.gaps, arguments, strict=True):
        _check_place(c, argument, gap, start)
        is_enemys = isinstance(argument, ir.Pick | ir.Each) and argument.description.side == "enemy"
        if is_enemys and actor is scope.you and _is_for_your_own(gap):
            raise c.complain(
                "contradiction", "you can do this only to your own cards", start, 'start the line with "opponent"'
            )
    return ir.Do(c.span_from(start), verb, form, source, actor, arguments)


def _with_implied_place(argument: ir.Expr, gap: Gap, verb: Verb, actor: ir.Expr) -> ir.Expr:
    """In "discard a card", the verb says where the card is."""
    if not isinstance(argument, ir.Pick | ir.Each) or gap.description is None:
        return argument
    described, place = argument.description, gap.description.place
    if described.place or described.among or not isinstance(place, ir.Place) or place.whose == "anywhere":
        return argument
    place = replace(place, player=actor) if place.player is verb.you.variable else place
    return replace(argument, description=replace(described, place=place, place_is_implied=True))


def _is_for_your_own(gap: Gap) -> bool:
    described = gap.description
    return described is not None and (described.side == "friendly" or ir.whose(described.place) == "player")


def _check_place(c: Cursor, argument: ir.Expr, gap: Gap, start: int) -> None:
    """A verb passes over cards in the wrong zone, so a sentence that names one would do nothing."""
    if not isinstance(argument, ir.Pick | ir.Each) or gap.description is None:
        return
    given, wanted = argument.description.place, gap.description.place or ir.Place(types.PLACE, None, "anyone")
    if not isinstance(given, ir.Place) or not isinstance(wanted, ir.Place) or "anywhere" in (given.whose, wanted.whose):
        return
    both_in_play = all(place.zone is None or place.zone.in_play for place in (given, wanted))
    if given.zone is not wanted.zone and not (both_in_play and None in (given.zone, wanted.zone)):
        where = f"in the {wanted.zone.name}" if wanted.zone else "in play"
        raise c.complain("wrong-zone", f"this can only be done to a card {where}", start)


def _choose(c: Cursor, scope: Scope) -> ir.Statement:
    start = c.at
    c.need("choose")
    picked = selections.selection(c, scope)
    if not isinstance(picked, ir.Pick):
        raise c.complain("wrong-type", 'there is nothing to choose in "each"', start)
    return ir.Choose(c.span_from(start), picked)


def _assignment(c: Cursor, scope: Scope) -> ir.Statement:
    start = c.at
    target = expressions.member(c, scope, "something to do")
    written = c.span_from(start).text
    symbol = c.need_one_of("=", "+=", "-=")
    _check_changeable(c, scope, target, written, start)
    value_at = c.at
    if symbol == "=":
        value = expect(
            c, conditions.value(c, scope), target.type if isinstance(target, ir.Variable) else target.type.one, value_at
        )
        return ir.Assign(c.span_from(start), target, "=", value)
    if target.type.kind != "number":
        raise c.complain("wrong-type", f"{written} is {target.type}, not a number", start)
    value = expressions.amount(c, scope)
    return ir.Assign(c.span_from(start), target, "+=" if symbol == "+=" else "-=", value)


def _check_changeable(c: Cursor, scope: Scope, target: ir.Expr, written: str, start: int) -> None:
    hint = None
    if isinstance(target, ir.Read):
        stat = target.property
        if stat.storage in ("mark", "pool"):
            return
        if stat.type == NUMBER:
            hint = f'{stat.words} follows from the card and its effects: write "... gets +1 {stat.name.lower()}"'
    elif isinstance(target, ir.EventValue):
        if scope.replacing:
            return
        hint = 'an event can be changed only under "before"'
    elif target in scope.changeable:
        return
    elif isinstance(target, ir.Variable) and target.role == "named":
        hint = "an ability that lasts keeps the value that a name had, and cannot change it"
    raise c.complain("read-only", f"{written} cannot be changed", start, hint)


def _subject_first(c: Cursor, scope: Scope) -> ir.Statement:
    start = c.at
    subject = selections.things(c, scope, "something to do")
    if c.take("gets"):
        uses = grants.gifts(c, scope, subject)
        return ir.Gets(c.span_from(start), subject, you_of(scope), uses, grants.duration(c) or "")
    if c.take("becomes"):
        return _becomes(c, scope, subject, start)
    if c.peek() in ("has", "have") and not c.attempt(_by_player, scope, subject, start):
        c.at += 1
        raise c.complain("misplaced", 'an effect gives things with "gets"', c.at - 1, '"has" is for a standing fact')
    c.at = start
    return _by_player(c, scope, selections.things(c, scope), start)


def _by_player(c: Cursor, scope: Scope, subject: ir.Expr, start: int) -> ir.Statement:
    if not subject.type.overlaps(A_PLAYER):
        raise Mismatch
    if subject is scope.you:
        return _may(c, scope, subject, start) if c.take("may") else imperative(c, scope)
    actor = ir.Variable(A_PLAYER, "player")
    theirs = scope.inner(actor=actor)
    action = _may(c, theirs, actor, start) if c.take("may") else imperative(c, theirs)
    return ir.ForEach(c.span_from(start), actor, subject, (action,), is_subject=True)


def _may(c: Cursor, scope: Scope, player: ir.Expr, start: int) -> ir.May:
    inside = scope if player is scope.you else scope.inner(actor=player)
    action = sentence(c, inside) if c.take("have") else imperative(c, inside)
    return ir.May(c.span_from(start), player, source_of(scope), action, ir.Variable(TRUTH, "did"))


def _becomes(c: Cursor, scope: Scope, subject: ir.Expr, start: int) -> ir.Statement:
    status_at = c.at
    status, wanted = grants.status(c, scope, subject)
    if status.storage == "mark":
        if c.peek() == "until":
            raise c.complain("misplaced", f"the rules decide how long a card stays {status.words}", status_at)
        return ir.Assign(c.span_from(start), typed.read(status, subject), "=", constant(wanted))
    use = grants.own_change(c.span_from(start), status, constant(wanted), scope, sets_base=True)
    return ir.Gets(c.span_from(start), subject, you_of(scope), (use,), grants.duration(c) or "")
