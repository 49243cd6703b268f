"""Abilities: what a card or keyword has, and what an effect can give."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Line

from .. import aims, ir
from . import conditions, descriptions, grants, phrases, selections, sentences, statements
from .cursor import Cursor, Mismatch
from .report import Report, alone, body_of
from .typed import constant
from .vocabulary import Scope, Vocabulary

_ORDINAL = re.compile(r"([0-9]{1,4})(st|nd|rd|th)")
_ORDINAL_WORDS = ("first", "second", "third", "fourth", "fifth")
Rest = Callable[[], Sequence[ir.Ability]]


def scope_for(bundle: ir.Bundle, words: Vocabulary) -> Scope:
    names: dict[str, ir.Expr] = {parameter.name.casefold(): parameter for parameter in bundle.parameters}
    return Scope(words, {**names, "self": bundle.self, "you": bundle.you})


def read_all(lines: Sequence[Line], scope: Scope, report: Report) -> tuple[ir.Ability, ...]:
    found: list[ir.Ability] = []
    for line in lines:
        with report.catching():
            found += _line(line, scope, report)
    return tuple(found)


def _line(line: Line, scope: Scope, report: Report) -> Sequence[ir.Ability]:
    if line.colon:
        return report.cursor(line).whole(_heading, line, scope, report)()
    try:
        found = report.cursor(line).whole(_standing, scope)
    except Mistake:
        _explain_misplaced(line, scope, report)
        raise
    alone(line)
    return found


def _explain_misplaced(line: Line, scope: Scope, report: Report) -> None:
    """Raises a better mistake if the line is right, but for a colon or for where it stands."""
    c = report.cursor(line)
    if c.attempt(_heading, line, scope, report) and c.done:
        body_of(line)
    c = report.cursor(line)
    if c.attempt(sentences.sentence, _running(scope)) and c.done:
        hint = 'indent it under a heading such as "effect:" or "when self enters:"'
        if "gets" in c.keys:
            hint += ', or write "has" for something that is always so'
        raise Mistake("misplaced", "nothing says when this happens", line.span, hint)


def _running(scope: Scope, **changes: object) -> Scope:
    return scope.inner(**{"may_choose": True, "may_target": True, "replacing": False, **changes})


def _heading(c: Cursor, line: Line, scope: Scope, report: Report) -> Rest:
    kind = c.one_of("effect", "when", "whenever", "before", "action", "while")
    if kind == "while":
        test = conditions.condition(c, scope)
        return lambda: [_provided(a, test, scope) for a in read_all(body_of(line), scope, report)]
    if kind is None:
        subject = _subject(c, scope)
        c.need("has")
        return lambda: [ir.Grant(line.span, subject, given(line, scope, report, subject))]
    if kind == "effect":
        effect, inside = ir.Effect(line.span, "effect"), _running(scope)
    elif kind == "action":
        effect, inside = _action(c, line, scope)
    else:
        effect, inside = _listener(c, line, scope, replacing=kind == "before")
    return lambda: [_with_body(effect, line, inside, report)]


def _with_body(effect: ir.Effect, line: Line, scope: Scope, report: Report) -> ir.Effect:
    effect.body = statements.block(body_of(line), scope, report)
    aims.check(effect)
    written: set[object] = set()
    for node, mode in aims.aims_of(effect):
        is_named = isinstance(node, ir.Pick) and node.result in aims.target_names(effect).values()
        if isinstance(node, ir.Pick) and not is_named:
            if (node.span.text.casefold(), mode) in written:
                hint = 'for the same card again write "that ...", and for two different ones name each with "let"'
                report.warn("two-targets", "this is a second target, chosen apart from the first", node.span, hint)
            written.add((node.span.text.casefold(), mode))
    return effect


def _listener(c: Cursor, line: Line, scope: Scope, *, replacing: bool) -> tuple[ir.Effect, Scope]:
    pattern = phrases.pattern(c, scope)
    effect = ir.Effect(line.span, "before" if replacing else "when", pattern=pattern)
    inside = _running(scope, replacing=replacing, may_target=not replacing)
    phrases.bind(inside, pattern)
    while c.take(","):
        if effect.nth is None and (nth := c.attempt(_ordinal)):
            effect.nth = nth
        else:
            _clause(c, inside, effect)
    return effect, inside


def _clause(c: Cursor, scope: Scope, effect: ir.Effect) -> None:
    """ "if ..." or "once per turn"."""
    start = c.at
    if c.take("if"):
        repeated = effect.provided is not None
        effect.provided = conditions.condition(c, scope.inner(may_target=False))
    else:
        word = c.one_of("once", "twice")
        count = c.number() if word is None else 1 if word == "once" else 2
        if word is None:
            c.need("times")
        c.need_one_of("per", "each", "a")
        repeated = effect.limit is not None
        effect.limit = (count, c.need_one_of("turn", "game"))
    if repeated:
        raise c.complain("duplicate", "this heading already has such a clause", start)


def _ordinal(c: Cursor) -> int:
    c.take("the")
    word = c.peek() or ""
    match = _ORDINAL.fullmatch(word)
    if not match and word not in _ORDINAL_WORDS:
        raise Mismatch
    c.at += 1
    c.need("time each turn")
    return int(match[1]) if match else _ORDINAL_WORDS.index(word) + 1


def _action(c: Cursor, line: Line, scope: Scope) -> tuple[ir.Effect, Scope]:
    effect = ir.Effect(line.span, "action", name=c.text() if c.sees("text") else "")
    paying = _running(scope, may_target=False)

    def clause(c: Cursor) -> bool:
        _clause(c, paying, effect)
        return True

    c.take(",")
    while not c.done:
        if not c.attempt(clause):
            effect.costs += (sentences.imperative(c, paying),)
        if not c.done:
            c.need(",")
            if c.done:
                raise c.missing("a cost")
    return effect, _running(scope)


def _provided(ability: ir.Ability, test: ir.Expr, scope: Scope) -> ir.Ability:
    """Puts an ability under a `while`. "while self is in ZONE" makes it work from that zone."""
    if isinstance(ability, ir.Effect) and ability.kind == "effect":
        raise Mistake("misplaced", 'an effect cannot be under "while"', ability.span, 'put an "if" inside the effect')
    pending = [test]
    while pending:
        part = pending.pop()
        if isinstance(part, ir.Operation) and part.operator == "and":
            pending += part.operands
        elif isinstance(part, ir.Matches) and part.subject is scope.names["self"]:
            place = part.description.place
            if isinstance(place, ir.Place) and place.zone and not place.zone.in_play:
                ability.works_in = place.zone
    ability.conditions = (test, *ability.conditions)
    return ability


def _subject(c: Cursor, scope: Scope) -> ir.Expr:
    """Whom a standing fact is about. "friendly units" is "each friendly unit"."""
    if c.peek() not in scope.names and c.peek() != "opponent":
        described = c.attempt(descriptions.description, scope)
        if described:
            return selections.each(described)
    return selections.things(c, scope, "an ability")


def _standing(c: Cursor, scope: Scope) -> list[ir.Ability]:
    readers = {"keywords": _keywords, "a standing fact": _fact, "a restriction": _nobody_can}
    return phrases.best_of(c, [(0, what, partial(read, scope=scope)) for what, read in readers.items()])


def _keywords(c: Cursor, scope: Scope) -> list[ir.Ability]:
    found: list[ir.Ability] = []
    while not found or c.take(","):
        start = c.at
        use = grants.keyword_use(c, scope)
        found.append(ir.Grant(c.span_from(start), scope.names["self"], use))
    return found


def _fact(c: Cursor, scope: Scope) -> list[ir.Ability]:
    span = c.sentence.span
    subject = _subject(c, scope)
    verb = c.need_one_of("has", "is", "cannot")
    if verb == "cannot":
        filler = subject.description if isinstance(subject, ir.Each) else subject
        return [ir.Restriction(span, phrases.pattern(c, scope, filler))]
    if verb == "is":
        start = c.at
        status, wanted = grants.status(c, scope, subject)
        if status.storage == "mark":
            hint = f'in an effect, write "... becomes {status.words}"'
            raise c.complain("wrong-type", f"a card becomes {status.words}; it cannot always be so", start, hint)
        return [ir.Modifier(span, subject, status, constant(wanted), sets_base=True)]
    inside = scope.inner()
    if isinstance(subject, ir.Each):
        inside.names["it"] = subject.description.it
    items = grants.changes_and_keywords(c, inside, subject)
    return [
        ir.Grant(span, subject, item) if isinstance(item, ir.Use) else ir.Modifier(span, subject, *item)
        for item in items
    ]


def _nobody_can(c: Cursor, scope: Scope) -> list[ir.Ability]:
    c.need("no")
    described = descriptions.description(c, scope)
    c.need("can")
    return [ir.Restriction(c.sentence.span, phrases.pattern(c, scope, described))]


def _closure(bundle: ir.Bundle, scope: Scope, read: Callable[[Scope], Sequence[ir.Ability]]) -> ir.Use:
    """Abilities written in place. They take along the names that they use from around them."""
    inside = Scope(scope.words, {**scope.names, "self": bundle.self, "you": bundle.you}, scope.mentions)
    bundle.abilities = tuple(read(inside))
    outer = ir.variables_in(*scope.names.values(), *scope.mentions)
    if isinstance(scope.event, ir.Pattern):
        outer.append(scope.event.variable)
    used = ir.variables_in(*bundle.abilities)
    bundle.parameters = tuple(v for v in dict.fromkeys(outer) if v in used and v not in (bundle.self, bundle.you))
    return ir.Use(bundle, bundle.parameters)


def given(line: Line, scope: Scope, report: Report, receiver: ir.Expr) -> ir.Use:
    """The abilities under "has:" or "gets:". In them, self and you are the receiver's."""
    bundle = grants.new_bundle(receiver.type)
    return _closure(bundle, scope.inner(mentions=()), lambda inside: read_all(body_of(line), inside, report))


def resolution(line: Line, scope: Scope, report: Report, card: ir.Expr) -> ir.Use:
    """What happens when a card on the stack resolves. In it, self is that card."""

    def read(inside: Scope) -> list[ir.Ability]:
        running = _running(inside, in_rules=True, may_target=False)
        return [ir.Effect(line.span, "effect", statements.block(body_of(line), running, report))]

    return _closure(grants.new_bundle(card.type), scope, read)


def _established(line: Line, scope: Scope, until: str, read: Callable[[Scope], Sequence[ir.Ability]]) -> ir.Statement:
    source, you = sentences.source_of(scope), sentences.you_of(scope)
    bundle = grants.new_bundle(source.type if source.type.names else scope.words.any_card)
    return ir.Establish(line.span, source, you, _closure(bundle, scope, read), until)


def lasting(line: Line, scope: Scope, report: Report, until: str) -> ir.Statement:
    return _established(line, scope, until, lambda inside: read_all(body_of(line), inside, report))


def next_time(c: Cursor, line: Line, scope: Scope, report: Report) -> Callable[[], ir.Statement]:
    start = c.at
    _listener(c, line, scope, replacing=False)
    until = grants.duration(c) or ""

    def read(inside: Scope) -> list[ir.Ability]:
        c.at = start
        effect, running = _listener(c, line, inside, replacing=False)
        return [_with_body(replace(effect, single_use=True), line, running, report)]

    return lambda: _established(line, scope, until, read)
