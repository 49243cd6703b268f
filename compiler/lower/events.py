"""Events: saying them, matching them against a pattern, counting them and asking whether they are allowed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardlang.runtime.for_compiler import CANCELLED

from .. import ir
from ..ir.declarations import Case, Event
from ..ir.types import PLACE, TRUTH
from . import descriptions, stats
from .builder import Body
from .terms import EMPTY, TRUE, ZERO, Term, all_of, among, any_of, binary, builtin, each, g, negated, rt, runtime


def name_of(f: Body, event: Event) -> Term:
    return runtime(event.native) if event.native else f.module.use(event)


def said(f: Body, event: Event, terms: Sequence[Term], supposed: Case | None = None) -> list[Term]:
    """The parts of an event, from its source, its player and its gaps."""
    with f.binding({gap.variable: passed for gap, passed in zip(event.gaps, terms, strict=True)}):
        cases = [TRUE if case is supposed else f.value(case.condition) for case in event.cases if case.condition]
    return [name_of(f, event), *terms, *cases]


def asked(f: Body, allowed: ir.Allowed) -> list[Term]:
    event = allowed.event
    terms = [ZERO, f.value(allowed.you) if allowed.you else ZERO, *[ZERO] * (len(event.gaps) - 2)]
    for gap, argument in zip(allowed.form.gaps, allowed.arguments, strict=True):
        terms[gap.index - 1] = f.value(argument)
    return said(f, event, terms, allowed.form.case)


def may_be_forbidden(f: Body, event: Event | None) -> bool:
    return event is not None and f"cannot {event.key}" in f.survey.heard


def is_allowed(f: Body, event: Event, parts: Sequence[Term]) -> Term:
    return negated(all_of(may_be_heard(f, f"cannot {event.key}", parts), rt.forbidden(g, parts)))


def may_be_heard(f: Body, hook: str, parts: Sequence[Term]) -> Term:
    """A quick test of whether any ability in force is under an event's hook."""
    gaps = [at for at in sorted(f.survey.own_gaps.get(hook, ())) if parts[at] != ZERO]
    gone = [among(parts[1], g.last_abilities)] if 1 in gaps else []
    return any_of(among(hook, g.hooks), *(among(hook, stats.face(f, parts[at]).own) for at in gaps), *gone)


def announce(f: Body, event: Event, variable: Term, how: Term = rt.announce) -> None:
    if event.key in f.survey.remembered:
        f.run(how(g, variable))
    elif f.survey.is_listened_to(event):
        # In a moment, a listener may yet arrive.
        parts = [variable[at] for at in range(len(event.gaps) + 1)]
        with f.branch(any_of(g.moment, may_be_heard(f, f"when {event.key}", parts))):
            f.run(how(g, variable))


def pattern_tests(f: Body, pattern: ir.Pattern, event: Term | None = None) -> list[Term]:
    event = event or f.names[pattern.variable]
    found = [event[pattern.form.case.index]] if pattern.form.case else []
    for gap, filler in zip(pattern.form.gaps, pattern.fillers, strict=True):
        value = event[gap.index]
        if isinstance(filler, ir.Description):
            if pattern.event.native == "OUT_OF_THE_ROUND":  # it is heard once they are out
                filler = descriptions.with_those_out(filler)
            found += descriptions.tests(f, filler, value, known=gap.type if gap.index == 2 else None)
        elif ir.is_operation(filler, "anything but") and isinstance(allowed := filler.operands[0], ir.Each):
            found.append(negated(all_of(value, *descriptions.tests(f, allowed.description, value))))
        elif isinstance(filler, ir.Place) and filler.whose != "player":
            found.append(among(value[0], [filler.zone.key] if filler.zone else descriptions.play_zones(f)))
            found += [among(value[1], g.seating.opposing[f.value(filler.player)])] if filler.player else []
        elif filler.type == PLACE and f.survey.has_sides:
            found.append(rt.is_same_place(value, f.value(filler)))
        else:
            found.append(binary(value, "in" if filler.type.many else "==", f.value(filler)))
            if filler.type.kind == "thing" and not isinstance(filler, ir.Variable):
                found.append(value)
    return found


def times(f: Body, pattern: ir.Pattern, *, attempts: bool = False, so_far: bool = False) -> Term:
    past, key = f.local("past"), pattern.event.key
    history = rt.heard_so_far(g, key) if so_far else g.this_turn.get(key, EMPTY)
    history = history + g.this_turn.get(CANCELLED + key, EMPTY) if attempts else history
    tests = pattern_tests(f, replace(pattern, fillers=tuple(map(_looking_back, pattern.fillers))), past)
    return builtin.len(each(past, (past, history), where=all_of(*tests)))


def _looking_back(filler: ir.Expr | ir.Description) -> ir.Expr | ir.Description:
    """A past event has a card as it was then: "self" and "another" must know it in a hand, before it was played."""
    if isinstance(filler, ir.Description):
        filters = [
            replace(one, test=ir.Operation(TRUTH, "did not lead to", one.test.operands))
            if one.words == "other" and ir.is_operation(one.test, "!=")
            else one
            for one in filler.filters
        ]
        return replace(filler, filters=tuple(filters))
    is_one_thing = filler.type.kind == "thing" and not filler.type.many
    if isinstance(filler, ir.Variable) and is_one_thing and filler.role != "you":
        it = ir.Variable(filler.type, "it", "it")
        return ir.Description(it, None, (), (ir.Filter("", ir.Operation(TRUTH, "led to", (it, filler))),))
    return filler
