"""Expressions as Python. They only read the game; whatever they pick has been picked before."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardlang.runtime.for_compiler import CANCELLED, REMOVALS, TERMS, Cost

from .. import ir
from ..ir.declarations import Case, Event, Property
from ..ir.types import TRUTH
from ..operators import OPERATORS
from . import descriptions
from .logic import FALSE, TRUE, all_of, any_of, grouped, negated
from .modules import Function, literal, sequence, unwrapped


def code(f: Function, expr: ir.Expr) -> str:
    if expr in f.worked_out:
        return f.worked_out[expr]
    match expr:
        case ir.Constant(value=Cost()) if f.name:
            return f.module.constant(expr.value)
        case ir.Constant():
            return literal(expr.value) if not isinstance(expr.value, int) or expr.value >= 0 else f"({expr.value})"
        case ir.Variable():
            return f.names[expr]
        case ir.Reference():
            return code(f, expr.target)
        case ir.EventValue():
            return f"{f.names[expr.event]}[{expr.gap.index}]"
        case ir.Read() if expr.subject.type.many:
            member = f.local("each")
            return f"[{read(f, expr.property, member)} for {member} in {code(f, expr.subject)}]"
        case ir.Read():
            return read(f, expr.property, plain(f, expr.subject))
        case ir.SettingValue():
            return f"g.settings[{literal(expr.setting.name)}]"
        case ir.CardName():
            return literal(expr.card.key)
        case ir.CounterName():
            return literal(expr.counter.property.key)
        case ir.Deadline():
            watcher = f"{f.module.name_bundle(expr.use)}, {kept(f, expr.use)}, {literal(expr.at_latest)}"
            return f"rt.deadline(g, {plain(f, expr.source)}, {plain(f, expr.you)}, {watcher})"
        case ir.Operation(operator="can go ahead" | "can go ahead for free") if TERMS not in f.survey.heard:
            return code(f, ir.Operation(expr.type, "has targets", expr.operands[:3]))
        case ir.Place():
            return _destination(f, expr)
        case ir.Operation(operator="sum", operands=[ir.Read(subject=ir.Variable() as group) as each]):
            return f"(sum({code(f, each)}) if {code(f, group)} else 0)"  # often empty, and then much quicker
        case ir.Operation(operator="and" | "or"):
            return _joined(expr.operator, [code(f, part) for part in ir.joined_by(expr.operator, expr)])
        case ir.Operation(operator="not"):
            return negated(test(f, expr.operands[0]))
        case ir.Operation(operator="max", operands=[ir.Constant(value=0), amount]):
            return at_least_zero(f, amount)
        case ir.Operation():
            return OPERATORS[expr.operator].python.format(*(_operand(f, expr, operand) for operand in expr.operands))
        case ir.Matches():
            return descriptions.matching(f, expr)
        case ir.Each():
            return descriptions.members(f, expr.description)
        case ir.Pick():
            return f.names[expr.result] if expr.result in f.names else descriptions.unasked_pick(f, expr)
        case ir.Times():
            return times(f, expr.pattern)
        case ir.Allowed():
            return _allowed(f, expr)
    raise AssertionError(expr)


def test(f: Function, expr: ir.Expr) -> str:
    """As `code`, for where any value that is true or false will do."""
    if ir.is_operation(expr, "and", "or") and expr not in f.worked_out:
        return _joined(expr.operator, [test(f, part) for part in ir.joined_by(expr.operator, expr)])
    python = code(f, expr)
    if ir.is_operation(expr, "exists") and python.startswith("bool("):
        return FALSE if python == "bool(())" else python.removeprefix("bool")
    return python


def _joined(operator: str, tests: Sequence[str]) -> str:
    return grouped(all_of(tests)) if operator == "and" else any_of(tests)


def kept(f: Function, use: ir.Use) -> str:
    """The arguments of a lasting effect. It keeps the cards as they are now, wherever this effect has moved them."""
    codes = []
    for argument in use.arguments:
        python = plain(f, argument)
        if argument in use.bundle.changed:
            python = f"rt.new_cell(g, {python})"
        elif argument.type.kind == "thing":
            python = f"tuple(map(g.latest, {python}))" if argument.type.many else f"g.latest({python})"
        elif argument.type.many and not isinstance(argument, ir.Constant):
            python = f"tuple({python})"
        codes.append(python)
    return sequence(codes)


def at_least_zero(f: Function, amount: ir.Expr) -> str:
    python = code(f, amount)
    if _is_never_negative(ir.bare(amount)):
        return python
    return f"({python} if {python} > 0 else 0)" if python.isidentifier() else f"at_least_zero({unwrapped(python)})"


def _is_never_negative(amount: ir.Expr) -> bool:
    if isinstance(amount, ir.Constant):
        return bool(amount.value >= 0)
    if ir.is_operation(amount, "max"):
        return any(map(_is_never_negative, amount.operands))
    return ir.is_operation(amount, "count") or (isinstance(amount, ir.Read) and amount.property.storage == "pool")


def plain(f: Function, expr: ir.Expr) -> str:
    return unwrapped(code(f, expr))


def _operand(f: Function, operation: ir.Operation, operand: ir.Expr) -> str:
    python = code(f, operand)
    is_associative = operation.operator in "+-" and operand is operation.operands[0]
    same = isinstance(operand, ir.Operation) and operand.operator == operation.operator
    return unwrapped(python) if same and is_associative else python


def face(f: Function, card: str) -> str:
    return f.faces.get(card) or f"g.face[{card}]"


def mark_holder(stat: Property, subject: str) -> str:
    return f"g.table.captain.get({subject}, 0)" if stat.shared else subject


def read(f: Function, stat: Property, subject: str) -> str:
    if stat.storage == "mark":
        if stat.type.kind == "thing" and not stat.remembers:
            return f"rt.linked(g, {subject}, {literal(stat.key)})"
        marks = f"g.marks[{mark_holder(stat, subject)}]"
        return f"({literal(stat.key)} in {marks})" if stat.type == TRUTH else f"{marks}.get({literal(stat.key)}, 0)"
    if (
        stat.formula
        and stat.subject
        and stat.hook not in f.survey.heard
        and subject.isidentifier()
        and _is_short(stat.formula)
    ):
        return formula(f, stat, subject)
    if ("read", stat) not in f.module.package.symbols:
        return printed_value(f, stat, subject)
    call = f"{f.module.use(('read', stat))}(g, {subject})"
    if subject in f.scanned and stat.storage != "pool" and stat.hook in f.survey.heard:
        # Lists of moves read many cards, of which few are under any effect.
        if stat.formula is None:
            return f"({call} if {may_be_changed(f, stat, subject)} else {printed_value(f, stat, subject)})"
        if stat.subject and _is_short(stat.formula):
            return f"({call} if {may_be_changed(f, stat, subject)} else {formula(f, stat, subject)})"
    return call


def may_be_changed(f: Function, stat: Property, card: str) -> str:
    hook = literal(stat.hook)
    return f"{hook} in g.hooks" + f" or {hook} in {face(f, card)}.own" * (stat.hook in f.survey.own_hooks)


def formula(f: Function, stat: Property, subject: str) -> str:
    assert stat.subject and stat.formula
    f.names[stat.subject] = subject
    known = f.scanned.get(subject)
    if known and known.names <= stat.subject.type.names:
        f.present.add(stat.subject)
    python = code(f, stat.formula)
    f.present.discard(stat.subject)
    return python


def _is_short(formula: ir.Expr) -> bool:
    return sum(1 for _ in ir.walk(formula)) <= 12


def printed_value(f: Function, stat: Property, subject: str) -> str:
    if stat.storage == "keyword":
        # Where abilities are being removed, the keyword's own modifier says whether it is still there.
        stands = f" and ({literal(REMOVALS)} not in g.hooks or {subject} in g.became)" * (REMOVALS in f.survey.heard)
        return f"({literal(stat.key)} in {face(f, subject)}.keywords{stands})"
    return f"{face(f, subject)}.fields[{literal(stat.key)}]"


def event_name(f: Function, event: Event) -> str:
    return event.native or f.module.use(event)


def _destination(f: Function, place: ir.Place) -> str:
    assert place.zone is not None
    player = plain(f, place.player) if place.player else "rt.OWNER"
    return f"({literal(place.zone.key)}, {f'g.table.opponent[{player}]' if place.whose == 'enemy' else player})"


def _allowed(f: Function, allowed: ir.Allowed) -> str:
    if f"cannot {allowed.event.key}" not in f.survey.heard:
        return TRUE
    return negated(forbidden(f, allowed.event, event_asked(f, allowed)))


def event_asked(f: Function, allowed: ir.Allowed) -> list[str]:
    event = allowed.event
    values = ["0", plain(f, allowed.you) if allowed.you else "0", *["0"] * (len(event.gaps) - 2)]
    for gap, argument in zip(allowed.form.gaps, allowed.arguments, strict=True):
        values[gap.index - 1] = plain(f, argument)
    return event_of(f, event, values, allowed.form.case)


def event_of(f: Function, event: Event, codes: Sequence[str], supposed: Case | None = None) -> list[str]:
    """An event's code, from that of its source, its player and its gaps."""
    with f.binding({gap.variable: passed for gap, passed in zip(event.gaps, codes, strict=True)}):
        cases = [TRUE if case is supposed else plain(f, case.condition) for case in event.cases if case.condition]
    return [event_name(f, event), *codes, *cases]


def may_be_heard(f: Function, hook: str, said: Sequence[str]) -> str:
    """A quick test of whether any ability in force is under an event's hook. `said` is the event's code."""
    own = [
        f"{literal(hook)} in {face(f, said[at])}.own"
        for at in sorted(f.survey.own_gaps.get(hook, ()))
        if said[at] != "0"
    ]
    if 1 in f.survey.own_gaps.get(hook, ()) and said[1] != "0":
        own.append(f"{said[1]} in g.last_abilities")
    return f"({' or '.join([f'{literal(hook)} in g.hooks', *own])})"


def forbidden(f: Function, event: Event, said: Sequence[str]) -> str:
    return f"({may_be_heard(f, f'cannot {event.key}', said)} and rt.forbidden(g, {sequence(said)}))"


def pattern_tests(f: Function, pattern: ir.Pattern, event: str) -> list[str]:
    found = [f"{event}[{pattern.form.case.index}]"] if pattern.form.case else []
    for gap, filler in zip(pattern.form.gaps, pattern.fillers, strict=True):
        value = f"{event}[{gap.index}]"
        if isinstance(filler, ir.Description):
            found += descriptions.tests(f, filler, value, known=gap.type if gap.index == 2 else None)
        elif isinstance(filler, ir.Place) and filler.whose != "player":
            found.append(f"{value}[0] in {literal([filler.zone.key] if filler.zone else descriptions.play_zones(f))}")
            found += [f"{value}[1] in g.table.enemies[{code(f, filler.player)}]"] if filler.player else []
        else:
            found.append(f"{value} {'in' if filler.type.many else '=='} {code(f, filler)}")
            if filler.type.kind == "thing" and not isinstance(filler, ir.Variable):
                found.append(value)
    return found


def times(f: Function, pattern: ir.Pattern, *, attempts: bool = False, so_far: bool = False) -> str:
    past, key = f.local("past"), literal(pattern.event.key)
    history = f"rt.heard_so_far(g, {key})" if so_far else f"g.this_turn.get({key}, ())"
    history += f" + g.this_turn.get({literal(CANCELLED + pattern.event.key)}, ())" * attempts
    fillers = tuple(map(_looking_back, pattern.fillers))
    return (
        f"len([{past} for {past} in {history} if {all_of(pattern_tests(f, replace(pattern, fillers=fillers), past))}])"
    )


def _looking_back(filler: ir.Expr | ir.Description) -> ir.Expr | ir.Description:
    """A past event has a card as it was then: "self" and "another" must know it in a hand, before it was played."""
    if isinstance(filler, ir.Description):
        filters = [
            replace(each, test=ir.Operation(TRUTH, "did not lead to", each.test.operands))
            if each.words == "other" and ir.is_operation(each.test, "!=")
            else each
            for each in filler.filters
        ]
        return replace(filler, filters=tuple(filters))
    if (
        isinstance(filler, ir.Variable)
        and filler.type.kind == "thing"
        and not filler.type.many
        and filler.role != "you"
    ):
        it = ir.Variable(filler.type, "it", "it")
        return ir.Description(it, None, (), (ir.Filter("", ir.Operation(TRUTH, "led to", (it, filler))),))
    return filler
