"""Abilities: what a card or keyword has, and what an effect can give."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Line
from cardlang.runtime.for_compiler import FACE_DOWN

from .. import ir
from ..analysis import aims
from ..ir.shapes import Shapes
from . import closures, conditions, costs, durations, facts, phrases, sentences, statements
from .cursor import Cursor, Mismatch
from .report import Report, alone, body_of, explain_missing_colon
from .vocabulary import Scope, Vocabulary

_ORDINAL = re.compile(r"([0-9]{1,4})(st|nd|rd|th)")
_ORDINAL_WORDS = ("first", "second", "third", "fourth", "fifth")
_ALWAYS = {"gets": "has", "get": "have", "becomes": "is", "become": "are"}
_HEADINGS = ("effect", "when", "whenever", "before", "action", "while")
Rest = Callable[[], Sequence[ir.Ability]]


def scope_for(bundle: ir.Bundle, words: Vocabulary) -> Scope:
    names: dict[str, ir.Expr] = {parameter.name.casefold(): parameter for parameter in bundle.parameters}
    return Scope(words, {**names, "self": bundle.self, "you": bundle.you})


def read_all(lines: Sequence[Line], scope: Scope, report: Report) -> tuple[ir.Ability, ...]:
    """Costs are read first, because the other lines may speak of what they used."""
    found: list[Sequence[ir.Ability]] = [()] * len(lines)
    for at, line in sorted(enumerate(lines), key=lambda numbered: not costs.is_term(numbered[1])):
        with report.catching():
            found[at] = _line(line, scope, report)
    return tuple(ability for abilities in found for ability in abilities)


def _line(line: Line, scope: Scope, report: Report) -> Sequence[ir.Ability]:
    if line.colon:
        return report.read(line, _heading, line, scope, report)()
    try:
        found = report.read(line, facts.standing, scope)
    except Mistake:
        _explain_misplaced(line, scope, report)
        raise
    alone(line)
    return found


def _explain_misplaced(line: Line, scope: Scope, report: Report) -> None:
    """Raises a better mistake if the line is right, but for a colon or for where it stands."""
    explain_missing_colon(line, report, lambda c: _heading(c, line, scope, report))
    if line.first_key in _HEADINGS:
        report.read(line, _heading, line, scope, report)
    c = report.cursor(line)
    if c.attempt(sentences.sentence, _running(scope)) and c.done:
        hint = 'indent it under a heading such as "effect:" or "when self enters:"'
        if verb := next((_ALWAYS[key] for key in c.keys if key in _ALWAYS), None):
            hint = f'write "{verb}" for something that is always so, or {hint}'
        raise Mistake("misplaced", "nothing says when this happens", line.span, hint)


def _running(scope: Scope, **changes: object) -> Scope:
    return scope.inner(**{"may_choose": True, "may_target": True, "replacing": False, **changes})


def _heading(c: Cursor, line: Line, scope: Scope, report: Report) -> Rest:
    kind = c.one_of(*_HEADINGS)
    if kind == "while":
        test = conditions.condition(c, scope)
        return lambda: [_provided(a, test, scope) for a in read_all(body_of(line), scope, report)]
    if kind is None:
        if term := c.attempt(costs.term_heading, scope):
            return lambda: [costs.fill_term(term, line, scope, report)]
        subject = facts.subject_of(c, scope)
        c.need("has")
        return lambda: [ir.Grant(line.span, subject, given(line, scope, report, subject))]
    if kind == "effect":
        effect, inside = ir.Effect(line.span, "effect"), _running(scope)
    elif kind == "action":
        effect, inside = _action(c, line, scope)
    else:
        listeners = _listeners(c, line, scope, replacing=kind == "before")
        return lambda: [_with_body(effect, line, inside, report) for effect, inside in listeners]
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


def _listeners(c: Cursor, line: Line, scope: Scope, *, replacing: bool) -> list[tuple[ir.Effect, Scope]]:
    """ "when self enters or attacks" is two abilities with the same lines."""
    patterns = [phrases.pattern(c, scope)]
    while c.take("or"):
        start = c.at
        first = patterns[-1].fillers[0] if phrases.has_subject(patterns[-1].form) else None
        patterns.append((first and c.attempt(phrases.pattern, scope, first)) or phrases.pattern(c, scope))
        known = {name: id(name) for name in scope.names.values() if isinstance(name, ir.Variable)}
        if len({Shapes(known).of(pattern) for pattern in patterns}) < len(patterns):
            raise c.complain("duplicate", "this heading already has this event", start)
    found, clauses = [], c.at
    for pattern in patterns:
        c.at = clauses
        found.append(_listener(c, line, scope, pattern, replacing=replacing))
    if len(found) > 1 and (found[0][0].limit or found[0][0].nth):
        raise c.complain("misplaced", "a limit cannot count several events", clauses, "write an ability for each")
    for effect, _ in found:
        effect.shares_its_heading = len(found) > 1
    return found


def _listener(c: Cursor, line: Line, scope: Scope, pattern: ir.Pattern, *, replacing: bool) -> tuple[ir.Effect, Scope]:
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
    """ "if ...", "once per turn" or "only once"."""
    start = c.at
    if c.take("if"):
        repeated = effect.provided is not None
        effect.provided = conditions.condition(c, scope.inner(may_target=False))
    else:
        only = c.take("only")
        word = c.one_of("once", "twice")
        count = c.number() if word is None else 1 if word == "once" else 2
        if word is None:
            c.need("times")
        is_periodic = c.one_of("per", "each", "a")
        if not (only or is_periodic):
            raise Mismatch
        repeated = effect.limit is not None
        effect.limit = (count, c.need_one_of("turn", "game") if is_periodic else "")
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
    paying, x = costs.with_x(scope)
    before_paying = paying.inner()

    def clause(c: Cursor) -> bool:
        _clause(c, before_paying, effect)
        return True

    c.take(",")
    while not c.done:
        if not c.attempt(clause):
            effect.costs += (costs.cost(c, paying),)
        if not c.done:
            c.need(",")
            if c.done:
                raise c.missing("a cost")
    inside = _running(scope)
    effect.paid = tuple(costs.cards_paid(effect.costs))
    if x in ir.variables_in(*effect.costs):
        effect.x = inside.names["x"] = x
    elif effect.provided and x in ir.variables_in(effect.provided):
        raise c.complain("unknown-word", "no cost of this action says what X is", 0)
    for variable in effect.paid:
        if costs.is_named(variable, effect.costs):
            inside.names[variable.name.casefold()] = variable
    inside.paid = tuple(variable for variable in effect.paid if not costs.is_named(variable, effect.costs))
    return effect, inside


def _provided(ability: ir.Ability, test: ir.Expr, scope: Scope) -> ir.Ability:
    """Puts an ability under a `while`. "while self is in ZONE" makes it work from there, and so does "face-down"."""
    if isinstance(ability, ir.Effect) and ability.kind == "effect":
        raise Mistake("misplaced", 'an effect cannot be under "while"', ability.span, 'put an "if" inside the effect')
    for part in ir.conjuncts(test) if not isinstance(ability, ir.Term) else ():
        if isinstance(part, ir.Matches) and part.subject is scope.names["self"]:
            place = part.description.place
            if isinstance(place, ir.Place) and place.zone and not place.zone.in_play:
                ability.works_in = place.zone.key
            elif any(ir.is_operation(adjective.test, "face-down") for adjective in part.description.filters):
                ability.works_in = FACE_DOWN
    ability.conditions = (test, *ability.conditions)
    return ability


def given(line: Line, scope: Scope, report: Report, receiver: ir.Expr, *, lasts: bool = False) -> ir.Use:
    """The abilities under "has:" or "gets:". In them, self and you are the receiver's."""
    read = partial(read_all, body_of(line), report=report)
    return closures.closure(closures.new_bundle(receiver.type), scope.inner(mentions=()), read, lasts=lasts)


def resolution(line: Line, scope: Scope, report: Report, card: ir.Expr) -> ir.Use:
    """What happens when a card on the stack resolves. In it, self is that card."""

    def read(inside: Scope) -> list[ir.Ability]:
        running = _running(inside, in_rules=True, may_target=False)
        return [ir.Effect(line.span, "effect", statements.block(body_of(line), running, report))]

    return closures.closure(closures.new_bundle(card.type), scope, read)


def _established(line: Line, scope: Scope, until: ir.Expr, read: closures.Read) -> ir.Statement:
    use = closures.closure(closures.outliving(scope), scope, read, lasts=True)
    return ir.Establish(line.span, scope.source, scope.doer, use, until)


def lasting(line: Line, scope: Scope, report: Report, until: ir.Expr) -> ir.Statement:
    return _established(line, scope, until, partial(read_all, body_of(line), report=report))


def next_time(c: Cursor, line: Line, scope: Scope, report: Report) -> Callable[[], ir.Statement]:
    start = c.at
    _listener(c, line, scope, phrases.pattern(c, scope), replacing=False)
    until = durations.or_for_good(c, scope)

    def read(inside: Scope) -> list[ir.Ability]:
        c.at = start
        effect, running = _listener(c, line, inside, phrases.pattern(c, inside), replacing=False)
        return [_with_body(replace(effect, single_use=True), line, running, report)]

    return lambda: _established(line, scope, until, read)
