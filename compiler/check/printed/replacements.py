"""Replacements in words: "If ... would ..., ... instead", "prevent", "takes 1 less", "enters hidden"."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ... import ir
from ...analysis.mentions import identity, steps_of
from ...ir.declarations import Form, Gap
from ...ir.types import NUMBER, Type
from ...phrases.nodes import Node
from ...phrases.printed_words import STOP
from ...phrases.tokens import Mismatch
from .. import typed
from ..effects import facts, statements
from ..effects.compounds import several
from ..effects.told import Told, finished
from ..meanings import meaning
from ..scope import Scope
from ..typed import expect, literal, operation
from ..values import events, tallies
from . import passages, triggers
from .amounts import stat_of
from .pronouns import amount_of_the_event, words_of
from .rewording import read_as_if
from .triggers import FOR_GOOD, Opening

Step = tuple[str, ir.Expr]  # an operator, and an amount
_STEP = "step in an amount"


class Replacement(NamedTuple):
    abilities: Sequence[ir.Ability]
    until: ir.Expr | None = None
    before: ir.Block = ()  # the shield that it wears down


@meaning
def any_subject(node: Node, scope: Scope) -> ir.Description:
    card = typed.built_in_noun("card", scope)
    return ir.Description(typed.it_of(card.kinds), scope.you, (card,))


@meaning
def subject_of_an_event(node: Node, scope: Scope) -> Any:
    return node.read("it", scope, Gap(ir.Variable(Type("thing"), "subject"), 3))


@meaning
def would(node: Node, scope: Scope) -> Replacement:
    whilst, limit, nth = node["whilst"], node["limit"], node["opening"]
    scope = passages.after_a_test(scope, whilst) if whilst else scope
    pattern = triggers.bounded_event(node, scope, node.read("subject", scope))
    opening = triggers.with_circumstances(node, scope, Opening((pattern,), nth if nth > 0 else None))
    until, is_each_turn = node["until"], node["each_turn"] or node.matcher.notes.get("each turn")
    once = (1, "") if nth == 1 and not is_each_turn and not until else None
    opening = opening._replace(nth=None) if once else opening
    found = triggers.limited(
        node, [triggers.effect_of(node, "before", pattern, opening, scope)], limit, once, node["late_limit"]
    )
    found[0].single_use = nth < 0
    abilities = [facts.on_condition(one, whilst, scope) if whilst else one for one in found]
    return Replacement(abilities, until or (scope.until or FOR_GOOD if nth < 0 else None))


@meaning
def nth_each(node: Node, scope: Scope) -> int:
    nth: int = node["nth"]
    node.matcher.notes["each turn"] = node["each_turn"]
    return nth


@meaning
def as_it_happens(node: Node, scope: Scope) -> Replacement:
    whilst, limit = node["whilst"], node["limit"]
    scope = passages.after_a_test(scope, whilst) if whilst else scope
    opening = node.read("events", scope)
    found = triggers.limited(
        node, [triggers.effect_of(node, "before", one, opening, scope) for one in opening.patterns], limit
    )
    return Replacement([facts.on_condition(one, whilst, scope) if whilst else one for one in found])


@meaning
def standing_replacement(node: Node, scope: Scope) -> Sequence[ir.Ability]:
    found: Replacement = node["replacement"]
    if found.until or found.before:
        raise Mismatch
    return found.abilities


@meaning
def replacement_for_a_while(node: Node, scope: Scope) -> Told:
    return Told(scope, steps_of(_lasting(node, scope, node.read("replacement", scope.inner(is_put_off=True)))))


def _lasting(node: Node, scope: Scope, found: Replacement) -> ir.Statement:
    if (until := found.until or scope.until) is None:
        raise node.refuse("incomplete", "say how long this is so", hint='add, for example, "this turn"')
    shields = tuple(let.variable for let in found.before if isinstance(let, ir.Let))
    inside = scope.inner(mentions=(*scope.mentions, *shields))
    return several(node.span, *found.before, facts.lasting(node.span, inside, found.abilities, until))


@meaning
def body_of_a_replacement(node: Node, scope: Scope) -> Told:
    first = node["first"]
    if first is None:
        rest: Told = node.read("rest", scope, Told(scope))
        if "would" in node.matcher.keys[: node.start] and not _changes_its_event(rest.statements):
            hint = 'end the sentence with "instead", or start it with "Before"'
            raise node.refuse("ambiguous", "this may happen in place of the event, or as well", hint=hint)
        return rest
    found = first if isinstance(first, Told) else Told(scope, (first,))
    if scope.is_put_off and node.matcher.keys[node.matcher.at] == STOP:
        return found
    more: Told = node.read("rest", found.scope, found) or found
    return more


def _changes_its_event(body: ir.Block) -> bool:
    nodes = list(ir.walk(*body, into_bundles=False))
    return any(isinstance(one, ir.Instead) or isinstance(getattr(one, "target", None), ir.EventValue) for one in nodes)


def _amount(scope: Scope) -> ir.EventValue:
    if not scope.replacing or (amount := amount_of_the_event(scope)) is None:
        raise Mismatch
    return amount


def _changed(node: Node, amount: ir.EventValue, operator: str, by: ir.Expr) -> ir.Statement:
    if operator == "-=":
        return ir.Assign(
            node.span, amount, "=", operation(NUMBER, "max", literal(0), operation(NUMBER, "-", amount, by))
        )
    if operator == "*":
        return ir.Assign(node.span, amount, "=", operation(NUMBER, "*", amount, by))
    return ir.Assign(node.span, amount, operator, by)  # type: ignore[arg-type]


def _check_words(scope: Scope, words: Sequence[str]) -> None:
    if not isinstance(scope.event, ir.Pattern) or not words_of(scope.event).issuperset(map(str.casefold, words)):
        raise Mismatch


@meaning
def that_event(node: Node, scope: Scope) -> bool:
    _check_words(scope, [node["noun"]] if node["noun"] else [])
    return True


@meaning
def prevent_some(node: Node, scope: Scope) -> ir.Statement:
    node.read("what")
    return _changed(node, _amount(scope), "+=" if node.phrase.value > 0 else "-=", node["amount"])


@meaning
def prevent_all_but(node: Node, scope: Scope) -> ir.Statement:
    most, _ = node["amount"], node["what"]
    return _changed(node, amount := _amount(scope), "=", operation(NUMBER, "min", amount, most))


@meaning
def prevent_it(node: Node, scope: Scope) -> ir.Statement:
    node.read("what")
    statements.check_cancellable(node, scope)
    prevention = ir.Instead(node.span, None)
    return node.read("unless", scope, prevention) or prevention


@meaning
def step_in_an_amount(node: Node, scope: Scope) -> Step:
    return node.phrase.value, node["amount"]


@meaning
def doubled(node: Node, scope: Scope) -> Step:
    return "*", literal(2)


@meaning
def amount_in_place(node: Node, scope: Scope) -> Step:
    return "=", node["amount"]


@meaning
def signed_so(node: Node, scope: Scope) -> Step:
    return "+" if node.phrase.value > 0 else "-", node["amount"]


def _is_of_the_event(thing: ir.Expr, scope: Scope) -> bool:
    assert isinstance(scope.event, ir.Pattern)
    fillers = [identity(one) for one in scope.event.fillers if isinstance(one, ir.Expr)]
    return isinstance(ir.bare(thing), ir.EventValue) or identity(thing) in fillers


@meaning
def new_amount(node: Node, scope: Scope) -> ir.Statement:
    """ "it takes twice that much damage instead" says the event again, with another amount."""
    amount = _amount(scope)
    subject, verb, (operator, by) = node["subject"], node["verb"], node["change"]
    _check_words(scope, [verb, *node.each("noun")])
    if more := node["sum"]:
        if operator != "=":
            raise Mismatch
        by = operation(NUMBER, more[0], by, more[1])
    if not all(_is_of_the_event(one, scope) for one in (subject, node["object"]) if one):
        raise Mismatch
    return _changed(node, amount, operator, by)


@meaning
def redirect(node: Node, scope: Scope) -> ir.Statement:
    node.read("what")
    _check_words(scope, [node["verb"]])
    assert isinstance(scope.event, ir.Pattern)
    gaps = [gap for gap in scope.event.event.gaps[2:] if gap.type.kind == "thing"]
    if len(gaps) != 1 or not scope.replacing:
        raise Mismatch
    victim = ir.EventValue(gaps[0].type, scope.event.variable, gaps[0])
    return ir.Assign(node.span, victim, "=", expect(node, node["object"], victim.type, "object"))


@meaning
def this_instead(node: Node, scope: Scope) -> Told:
    return in_its_place(node, scope, node.read("body", scope, Told(scope)))


@meaning
def all_of_it_instead(node: Node, scope: Scope) -> Told:
    """A last "instead" is for all the clauses before it."""
    inside = scope.inner(ends_in_instead=True)
    body: Told = node.read("body", inside, Told(inside))
    return in_its_place(node, scope, replace(body, scope=body.scope.inner(ends_in_instead=False)))


@meaning
def in_its_place(node: Node, scope: Scope, body: Told) -> Told:
    if scope.ends_in_instead:
        raise Mismatch
    statements.check_cancellable(node, scope)
    done = body.statements
    if isinstance(body.attempt, ir.May):
        more = (
            *done,
            ir.If(node.span, statements.whether_done(node, body.attempt, False), (ir.Instead(node.span, None),)),
        )
    elif len(done) == 1 and isinstance(finished(done)[0], ir.Do):
        more = (ir.Instead(node.span, done[0]),)
    else:
        more = (ir.Instead(node.span, None), *done)
    return Told(body.scope, more, body.attempt)


@meaning
def amount_changed(node: Node, scope: Scope, subject: ir.Expr) -> list[ir.Ability]:
    """ "This takes 1 less damage." """
    matcher = node.matcher
    matcher.infix, matcher.notes[_STEP] = _STEP, None
    try:
        pattern = node.read("event", scope, events.as_a_subject(subject))
    finally:
        matcher.infix = ""
    if (step := matcher.notes[_STEP]) is None:
        raise Mismatch
    change = _changed(node, _amount(triggers.under(scope, pattern, replacing=True)), *step)
    return [ir.Effect(node.span, "before", (change,), pattern)]


@meaning
def enters_so(node: Node, scope: Scope, subject: ir.Expr) -> list[ir.Ability]:
    node.read("place")
    pattern = read_as_if(node, scope, "event", "enters", events.as_a_subject(subject))
    inside = triggers.under(scope, pattern, replacing=True)
    card = inside.recent[-1][0]
    if status := node["status"]:
        if status[0].storage != "mark":
            raise Mismatch
        change: ir.Statement = ir.Assign(node.span, stat_of(node, status[0], card), "=", literal(status[1]))
    else:
        count, kind = node.read("count", inside), node["kind"]
        count = tallies.multiplied(node, count)
        change = read_as_if(node, inside, "action", "put n kind counters on what", n=count, kind=kind, what=card)
    return [ir.Effect(node.span, "before", (change,), pattern)]


@meaning
def word_of_an_event(node: Node, scope: Scope) -> str:
    word: str = node["word"].casefold()
    if not any(word in form.parts[2:] for _, form, _ in scope.words.forms("events")):
        raise Mismatch
    return word


def _forms_for(scope: Scope, nouns: Sequence[str]) -> tuple[Any, Form]:
    """The event that "damage that would be dealt" is about, in its form with a source and a victim."""
    for _, form, event in scope.words.forms("events"):
        words = [part.casefold() for part in form.parts if isinstance(part, str)]
        if len(form.gaps) == 2 and form.gaps[0].index == 1 and words[1:] == [*nouns, "to"]:
            return event, form
    raise Mismatch


def _anything(gap: Gap, scope: Scope) -> ir.Description:
    nouns = gap.description.nouns if gap.description else (typed.built_in_noun("card", scope),)
    return ir.Description(typed.it_of(frozenset().union(*(noun.kinds for noun in nouns))), scope.you, nouns)


@meaning
def prevention(node: Node, scope: Scope) -> Replacement:
    most, nouns = node["how_much"], node["what"]
    victim, early, source = node["victim"], node["early"], node["source"]
    victim, less, until = victim or node["late"], node["less"], node["until"]
    event, form = _forms_for(scope, nouns)
    source_gap, victim_gap = form.gaps
    victims = (
        events.as_a_subject(expect(node, victim, victim_gap.type.several)) if victim else _anything(victim_gap, scope)
    )
    plain = [one for one in event.forms if one.gaps == [victim_gap] and one.case is form.case]
    if plain and not source:  # which is also heard of damage that has no source
        pattern = triggers.pattern_of(event, plain[0], victims)
    else:
        pattern = triggers.pattern_of(
            event, form, events.as_a_subject(source) if source else _anything(source_gap, scope), victims
        )
    if less:
        if most:
            raise Mismatch
        lowering = _changed(node, _amount(triggers.under(scope, pattern, replacing=True)), "-=", less)
        return Replacement([ir.Effect(node.span, "before", (lowering,), pattern)], until)
    if not most:
        return Replacement([ir.Effect(node.span, "before", (ir.Instead(node.span, None),), pattern)], early or until)
    amount, shield = _amount(triggers.under(scope, pattern, replacing=True)), ir.Variable(NUMBER, "shield")
    stopped = ir.Variable(NUMBER, "stopped")
    body = (
        ir.Let(node.span, stopped, operation(NUMBER, "min", shield, amount)),
        *(ir.Assign(node.span, target, "-=", stopped) for target in (amount, shield)),
    )
    lasts = early or until or scope.until or FOR_GOOD
    return Replacement([ir.Effect(node.span, "before", body, pattern)], lasts, (ir.Let(node.span, shield, most),))


@meaning
def prevent_for_a_while(node: Node, scope: Scope) -> ir.Statement:
    return _lasting(node, scope, node["prevention"])
