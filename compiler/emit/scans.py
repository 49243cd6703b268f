"""Searches, counts and sums as plain loops, which run faster than comprehensions and can stop early.

Only a game's rules are written so, as they run at every decision. Each function here writes the loops that an
expression needs, and gives the code for what is left of it.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from .. import ir
from . import descriptions, flow, values
from .logic import FALSE, TRUE, all_of, any_of
from .modules import Function, unwrapped

_EVALUATES_ALL = ("not", "+", "-", "*", "min", "max", "==", "!=", "<", "<=", ">", ">=")
_DEEPEST = 6  # Python allows only twenty loops in one another


def plain(f: Function, expr: ir.Expr) -> str:
    with _worked_out(f, expr):
        return values.plain(f, expr)


def test(f: Function, expr: ir.Expr) -> str:
    with _worked_out(f, expr):
        return values.test(f, expr)


def assign(f: Function, variable: str | ir.Variable, expr: ir.Expr, *, if_used: bool = False) -> str:
    if _is_wanted(f) and _is_scan(expr):
        name = f.variable(variable)
        python = _scan(f, expr, name)
    else:
        python, name = plain(f, expr), f.variable(variable)
    if python != name:
        f.line(f"{name} = {python}", only_for=name if if_used else None)
    return name


def _is_wanted(f: Function) -> bool:
    return f.is_rules and f.depth < _DEEPEST


@contextmanager
def _worked_out(f: Function, expr: ir.Expr) -> Iterator[None]:
    if _is_wanted(f):
        _work_out(f, expr)
    yield
    f.worked_out.clear()


def _is_scan(expr: ir.Expr) -> bool:
    if ir.is_operation(expr, "count", "exists"):
        return isinstance(expr.operands[0], ir.Each)
    if ir.is_operation(expr, "sum"):
        return isinstance(expr.operands[0], ir.Read) and not expr.operands[0].property.type.many
    return isinstance(expr, ir.Each)


def _has_scan(expr: ir.Expr) -> bool:
    is_open = ir.is_operation(expr, "and", "or", *_EVALUATES_ALL)
    return _is_scan(expr) or (is_open and isinstance(expr, ir.Operation) and any(map(_has_scan, expr.operands)))


def _work_out(f: Function, expr: ir.Expr, name: str | None = None) -> None:
    if _is_scan(expr):
        f.worked_out[expr] = _scan(f, expr, name)
    elif ir.is_operation(expr, "and", "or"):
        _work_out_in_turn(f, expr, name)
    elif ir.is_operation(expr, *_EVALUATES_ALL):
        for operand in expr.operands:
            _work_out(f, operand)


def _work_out_in_turn(f: Function, joined: ir.Operation, name: str | None) -> None:
    """A part's loops run only if the parts before it have left the answer open."""
    first, *others = ir.joined_by(joined.operator, joined)
    _work_out(f, first)
    if not f.is_hot or not any(map(_has_scan, others)):
        return
    runs = [[first]]
    for part in others:
        runs += [[]] * _has_scan(part)
        runs[-1] = [*runs[-1], part]
    join, name = all_of if joined.operator == "and" else any_of, name or f.local("holds")
    for run in runs:
        with f.branch(TRUE if run is runs[0] else name if join is all_of else f"not {name}"):
            if run is not runs[0]:
                _work_out(f, run[0], name if len(run) == 1 else None)
            if (python := unwrapped(join([values.code(f, part) for part in run]))) != name:
                f.line(f"{name} = {python}")
    f.worked_out[joined] = name


def _scan(f: Function, expr: ir.Expr, name: str | None) -> str:
    """The code for the result, which is `name` if a loop was needed."""
    kind = expr.operator if isinstance(expr, ir.Operation) else "list"
    group = expr.operands[0] if isinstance(expr, ir.Operation) else expr
    stat, group = (group.property, ir.bare(group.subject)) if isinstance(group, ir.Read) else (None, group)
    it = f.local("it")
    if isinstance(group, ir.Each):
        domain, tests = descriptions.search(f, group.description, it)
        first = descriptions.precondition(group.description)
    else:
        domain, tests, first = values.plain(f, group), [], None
    fits = unwrapped(all_of(tests))
    if fits == FALSE:
        return {"list": "()", "exists": FALSE}.get(kind, "0")
    if fits == TRUE and kind != "sum":
        return {"count": f"len({domain})", "exists": f"bool({domain})"}.get(kind, domain)
    name = name or f.local({"list": "found", "exists": "is_found"}.get(kind, "total"))
    start, step = {
        "list": ("[]", [f"{name}.append({it})"]),
        "count": ("0", [f"{name} += 1"]),
        "sum": ("0", [f"{name} += {unwrapped(values.read(f, stat, it)) if stat else 0}"]),
        "exists": (FALSE, [f"{name} = True", "break"]),
    }[kind]
    body: list[flow.Item] = [flow.Code(line, f.span) for line in step]
    loop: flow.Item = flow.Loop(domain, f.span, it, body=[flow.Branch(fits, f.span, body)], only_for=name)
    f.line(f"{name} = {start}", only_for=name)
    f.items.append(flow.Branch(unwrapped(values.test(f, first)), f.span, [loop], only_for=name) if first else loop)
    return name
