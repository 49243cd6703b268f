"""Statements that fit on one line: verbs, changes, gifts of abilities, and "may"."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from .. import english, ir
from ..analysis import sides
from ..ir import types
from ..ir.declarations import Form, Gap, Verb
from ..ir.types import A_PLAYER, NUMBER, TRUTH
from . import conditions, durations, expressions, facts, grants, phrases, places, selections, statements, tallies, typed
from .cursor import Cursor, Mismatch
from .typed import constant, expect
from .vocabulary import Scope

NO_SOURCE = ir.Constant(types.NO_THING, 0)
_LAST_RESORT = 1_000  # a phrase with a subject of its own wins over a player put before a verb
_LET_THEM = 'start the line with "opponent"; to pick the card yourself, end it with "chosen by you"'
Reading = tuple[int, object, Callable[[Cursor], ir.Statement]]


def sentence(c: Cursor, scope: Scope) -> ir.Statement:
    start = c.at
    return unless(c, scope, _action(c, scope), start)


def unless(c: Cursor, scope: Scope, action: ir.Statement, start: int) -> ir.Statement:
    if not c.take("unless"):
        return action
    player = expect(c, expressions.member(c, scope, "a player"), A_PLAYER, c.at - 1)
    way_out = _may(c, scope, player, start)
    return ir.Unless(c.span_from(start), way_out, action)


def named(c: Cursor, scope: Scope, action: ir.Statement) -> ir.Statement:
    """ "... as NAME" names the cards that a statement moves or makes."""
    start = c.at
    if not c.take("as"):
        return action
    name = statements.new_name(c, scope)
    done = next((node for node in ir.walk(action, into_bundles=False) if isinstance(node, ir.Do)), None)
    if done is None:
        raise c.complain("misplaced", "this moves no card, so there is nothing to name", start, 'use "let"')
    cards = [a for a in done.arguments if a.type.kind in ("thing", "card name") and a.type != A_PLAYER]
    cards = [a for a in cards if a.type.kind == "card name"][:1] or cards[:1]
    counts = [argument for argument in done.arguments if argument.type == NUMBER]
    kinds = scope.words.any_card.names
    if cards and cards[0].type.kind == "thing":
        kinds = cards[0].type.names & kinds
    elif cards and isinstance(cards[0], ir.CardName):
        kinds = frozenset([cards[0].card.type.key])
    is_one = all(isinstance(count, ir.Constant) and count.value == 1 and not cards for count in counts)
    by_several = isinstance(action, ir.ForEach) and action.group.type.many
    many = by_several or not is_one or any(argument.type.many for argument in done.arguments)
    return ir.Naming(action.span, action, ir.Variable(types.Type("thing", kinds, many), name))


def _action(c: Cursor, scope: Scope) -> ir.Statement:
    readings = _verb_readings(c, scope, with_gap_first=True)
    readings += [
        (0, "a change", lambda c: _assignment(c, scope)),
        (_LAST_RESORT, "a subject", lambda c: _subject_first(c, scope)),
        (_LAST_RESORT + 1, "a rule", lambda c: facts.for_a_while(c, scope)),
    ]
    readings.append((0, "choose", lambda c: _choose(c, scope)))
    return phrases.best_of(c, readings)


def imperative(c: Cursor, scope: Scope) -> ir.Statement:
    """A verb with no subject, or "choose"."""
    return phrases.best_of(c, [*_verb_readings(c, scope), (0, "choose", lambda c: _choose(c, scope))])


def _verb_readings(c: Cursor, scope: Scope, *, with_gap_first: bool = False) -> list[Reading]:
    def reading(form: Form, verb: Verb) -> Callable[[Cursor], ir.Statement]:
        return lambda c: (_forbidden_verb if verb.for_rules_only and not scope.in_rules else _verb)(
            c, scope, form, verb
        )

    def may_fit(first: str | Gap, verb: Verb) -> bool:
        if not isinstance(first, str):
            return with_gap_first
        is_usable = scope.in_rules or not verb.for_rules_only
        return c.next_is(first.casefold()) if is_usable else c.peek() in english.inflections(first.casefold())

    return [
        (depth, form, reading(form, verb))
        for depth, form, verb in scope.words.all_verb_forms(c.keys if c.is_hasty else None)
        if may_fit(form.parts[0], verb)
    ]


def _forbidden_verb(c: Cursor, scope: Scope, form: Form, verb: Verb) -> ir.Statement:
    """Only a sentence that fits it in full is told of it, so that no hint leads a designer to it."""
    start = c.at
    with c.unheeded():
        _verb(c, scope, form, verb)
    usable = (other for _, other, its in scope.words.all_verb_forms(None) if not its.for_rules_only)
    alike = list(dict.fromkeys(str(other) for other in usable if other.parts[0] == form.parts[0]))
    hint = f"a card can write: {'; or: '.join(alike)}" if alike and isinstance(form.parts[0], str) else None
    raise c.complain("rules-only", f'"{form}" is for the rules of a game, not for its cards', start, hint)


def _verb(c: Cursor, scope: Scope, form: Form, verb: Verb) -> ir.Statement:
    start = c.at
    given = phrases.by_gap(form, phrases.fill(c, form, lambda gap, whose: phrases.argument(c, scope, gap, whose)))
    actor = given.get(verb.you.index) or scope.actor or scope.doer
    source = given.get(verb.source.index) or scope.source
    counts = [gap.index for gap in verb.gaps if gap.type == NUMBER]
    if (
        len(counts) == 1
        and not ir.is_operation(given[counts[0]], "with x")
        and not getattr(getattr(given[counts[0]], "value", 0), "symbols", ())
    ):
        given[counts[0]] = tallies.for_each(c, scope, given[counts[0]])
    arguments = tuple(_with_implied_place(given[gap.index], gap, verb, actor) for gap in verb.gaps)
    for gap, argument in zip(verb.gaps, arguments, strict=True):
        _check_place(c, argument, gap, start)
        if ir.whose(argument) == "owner" and not any(g.type.kind == "thing" and g.description for g in verb.gaps):
            hint = 'name the player, as in "your hand" or "self.owner.hand"'
            raise c.complain("unclear-reference", 'no card is moved here, so "its owner" is nobody', start, hint)
        is_enemys = isinstance(argument, ir.Pick | ir.Each) and sides.side_of(argument.description) == "enemy"
        if is_enemys and actor is scope.you and sides.is_for_your_own(gap):
            raise c.complain("contradiction", "you can do this only to your own cards", start, _LET_THEM)
    done = ir.Do(c.span_from(start), verb, form, source, actor, arguments)
    if sum(argument.type.many for argument in arguments) == 1:
        done.order = "any" if c.take("in any order") else "a random" if c.take("in a random order") else None
    return done


def _with_implied_place(argument: ir.Expr, gap: Gap, verb: Verb, actor: ir.Expr) -> ir.Expr:
    """In "discard a card", the verb says where the card is."""
    if not isinstance(argument, ir.Pick | ir.Each) or gap.description is None:
        return argument
    described, place = argument.description, gap.description.place
    if described.place or described.among or not isinstance(place, ir.Place) or place.whose == "anywhere":
        return argument
    place = replace(place, player=actor) if place.player is verb.you.variable else place
    return replace(argument, description=replace(described, place=place, place_is_implied=True))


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
    if c.peek() in ("a", "an") and (c.peek(1) == "number" or scope.words.lists.match(c.keys, c.at + 1)):
        c.at = len(c.keys)
        hint = f"write: let picked = {c.span_from(start + 1).text}"
        raise c.complain("incomplete", "what is chosen needs a name, for later lines to use", start, hint)
    picked = selections.selection(c, scope)
    if not isinstance(picked, ir.Pick):
        raise c.complain("wrong-type", 'there is nothing to choose in "each"', start)
    return ir.Choose(c.span_from(start), picked)


def _assignment(c: Cursor, scope: Scope) -> ir.Statement:
    start = c.at
    if not c.may_have("=", "+=", "-="):
        raise Mismatch
    target = expressions.member(c, scope, "something to do")
    written = c.span_from(start).text
    symbol = c.need_one_of("=", "+=", "-=")
    _check_changeable(c, scope, target, written, start)
    value_at = c.at
    if symbol == "=":
        value = expect(
            c, conditions.value(c, scope), target.type if isinstance(target, ir.Variable) else target.type.one, value_at
        )
        value = places.one_zone(c, value, value_at, for_a_card=isinstance(target, ir.EventValue))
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
        hint = "only an effect that lasts can change a name from outside it, and only a number"
    raise c.complain("read-only", f"{written} cannot be changed", start, hint)


def _subject_first(c: Cursor, scope: Scope) -> ir.Statement:
    start = c.at
    several = c.attempt(selections.plural, scope)
    subject = selections.each(several) if several else selections.things(c, scope, "something to do")
    if c.take("gets"):
        uses = grants.given(c.span_from(start), grants.changes_and_keywords(c, scope, subject), scope)
        return _gets(c, scope, subject, uses, start)
    if losses := c.attempt(grants.losses, scope):
        return _gets(c, scope, subject, grants.given(c.span_from(start), losses, scope), start)
    if also := c.one_of("becomes", "also becomes"):
        if copy := c.attempt(_copy, scope, subject, start) if also == "becomes" else None:
            return copy
        if identity := c.attempt(grants.identity, scope, subject, also=also != "becomes"):
            grants.widen(subject, identity)
            return _gets(c, scope, subject, grants.given(c.span_from(start), identity, scope), start)
        if also != "becomes":
            raise Mismatch
        return _becomes(c, scope, subject, start)
    if c.peek() in ("has", "have") and not c.attempt(_by_player, scope, subject, start):
        c.at += 1
        raise c.complain("misplaced", 'an effect gives things with "gets"', c.at - 1, '"has" is for a standing fact')
    c.at = start
    return _by_player(c, scope, selections.things(c, scope), start)


def _gets(c: Cursor, scope: Scope, subject: ir.Expr, uses: tuple[ir.Use, ...], start: int) -> ir.Statement:
    return ir.Gets(
        c.span_from(start), subject, scope.doer, uses, durations.of_a_gift(c, durations.after(subject, scope))
    )


def _copy(c: Cursor, scope: Scope, subject: ir.Expr, start: int) -> ir.Statement:
    c.need("a copy of")
    expect(c, subject, scope.words.any_card.several, start)
    at = c.at
    original = c.attempt(selections.selection, scope) or expressions.member(c, scope, "a card, or its name in quotes")
    if original.type != types.CARD_NAME:
        expect(c, original, scope.words.any_card, at)
    uses: list[ir.Use] = []
    while c.one_of("and", ",") if uses else c.take("plus"):
        uses.append(grants.keyword_use(c, scope))
    return ir.Copy(
        c.span_from(start),
        subject,
        original,
        scope.doer,
        tuple(uses),
        durations.or_for_good(c, durations.after(subject, scope)),
    )


def _by_player(c: Cursor, scope: Scope, subject: ir.Expr, start: int) -> ir.Statement:
    if not subject.type.overlaps(A_PLAYER):
        raise Mismatch
    if subject is scope.you and scope.actor is None:
        return _may(c, scope, subject, start) if c.take("may") else imperative(c, scope)
    actor = ir.Variable(A_PLAYER, "player")
    theirs = scope.inner(actor=actor)
    action = _may(c, theirs, actor, start) if c.take("may") else imperative(c, theirs)
    return ir.ForEach(c.span_from(start), actor, subject, (action,), is_subject=True)


def _may(c: Cursor, scope: Scope, player: ir.Expr, start: int) -> ir.May:
    inside = scope if player is scope.you and scope.actor is None else scope.inner(actor=player)
    action = sentence(c, inside) if c.take("have") else imperative(c, inside)
    return ir.May(c.span_from(start), player, scope.source, action, ir.Variable(TRUTH, "did"))


def _becomes(c: Cursor, scope: Scope, subject: ir.Expr, start: int) -> ir.Statement:
    status_at = c.at
    status, wanted = grants.status(c, scope, subject)
    if status.storage == "mark":
        if c.peek() == "until":
            raise c.complain("misplaced", f"the rules decide how long a card stays {status.words}", status_at)
        return ir.Assign(c.span_from(start), typed.read(status, subject), "=", constant(wanted))
    change = grants.Change(status, constant(wanted), sets_base=True)
    return _gets(c, scope, subject, grants.given(c.span_from(start), [change], scope), start)
