"""Searches, counts and sums as plain loops, which run faster than comprehensions and can stop early.

Only a game's rules are written so, as they run at every decision. Each function here writes the loops that an
expression needs, and gives the term for what is left of it.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from .. import ir
from . import descriptions, stats
from .builder import Body
from .operations import Branch, Loop
from .operators import OPERATORS
from .terms import EMPTY, FALSE, TRUE, ZERO, Term, all_of, list_of, negated

_EVALUATES_ALL = ("not", "+", "-", "*", "min", "max", "==", "!=", "<", "<=", ">", ">=")
_DEEPEST = 6  # Python allows only twenty loops in one another


def value(f: Body, expr: ir.Expr) -> Term:
    with _worked_out(f, expr):
        return f.value(expr)


def test(f: Body, expr: ir.Expr) -> Term:
    with _worked_out(f, expr):
        return f.test(expr)


def assign(f: Body, variable: str | ir.Variable, expr: ir.Expr, *, if_used: bool = False) -> Term:
    if _is_wanted(f) and _is_scan(expr):
        name = f.variable(variable)
        term = _scan(f, expr, name)
    else:
        term, name = value(f, expr), f.variable(variable)
    if term != name:
        f.assign(name, term, if_used=if_used)
    return name


@contextmanager
def each_of(f: Body, expr: ir.Expr) -> Iterator[Term]:
    if expr.type.many:
        member = f.variable("member")
        with f.loop(member, value(f, expr), counted=True):
            yield member
    else:
        yield f.value(expr)


def _is_wanted(f: Body) -> bool:
    return f.is_rules and f.depth < _DEEPEST


@contextmanager
def _worked_out(f: Body, expr: ir.Expr) -> Iterator[None]:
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


def _work_out(f: Body, expr: ir.Expr, name: Term | None = None) -> None:
    if _is_scan(expr):
        f.worked_out[expr] = _scan(f, expr, name)
    elif ir.is_operation(expr, "and", "or"):
        _work_out_in_turn(f, expr, name)
    elif ir.is_operation(expr, *_EVALUATES_ALL):
        for operand in expr.operands:
            _work_out(f, operand)


def _work_out_in_turn(f: Body, joined: ir.Operation, name: Term | None) -> None:
    """A part's loops run only if the parts before it have left the answer open."""
    first, *others = ir.joined_by(joined.operator, joined)
    _work_out(f, first)
    if not f.is_hot or not any(map(_has_scan, others)):
        return
    runs = [[first]]
    for part in others:
        runs += [[]] * _has_scan(part)
        runs[-1] = [*runs[-1], part]
    name = name or f.local("holds")
    for run in runs:
        with f.branch(TRUE if run is runs[0] else name if joined.operator == "and" else negated(name)):
            if run is not runs[0]:
                _work_out(f, run[0], name if len(run) == 1 else None)
            if (term := OPERATORS[joined.operator](*map(f.value, run))) != name:
                f.assign(name, term)
    f.worked_out[joined] = name


def _scan(f: Body, expr: ir.Expr, name: Term | None) -> Term:
    """The term for the result, which is `name` if a loop was needed."""
    kind = expr.operator if isinstance(expr, ir.Operation) else "list"
    group = expr.operands[0] if isinstance(expr, ir.Operation) else expr
    stat, group = (group.property, ir.bare(group.subject)) if isinstance(group, ir.Read) else (None, group)
    it = f.local("it")
    if isinstance(group, ir.Each):
        domain, tests = descriptions.search(f, group.description, it)
        first = descriptions.precondition(group.description)
    else:
        domain, tests, first = f.value(group), [], None
    fits, at_first = all_of(*tests), {"list": EMPTY, "exists": FALSE}.get(kind, ZERO)
    if fits is FALSE:
        return at_first
    if fits is TRUE and kind != "sum":
        return domain if kind == "list" else OPERATORS[kind](domain)
    name = name or f.local({"list": "found", "exists": "is_found"}.get(kind, "total"))
    f.assign(name, list_of() if kind == "list" else at_first, if_used=True)
    loop = Loop(domain, it, span=f.span, only_for=name)
    with f.inside(loop.body), f.branch(fits):
        if kind == "list":
            f.run(name.append(it))
        elif kind == "exists":
            f.assign(name, True)
            f.leave_loop()
        else:
            f.assign(name, stats.read(f, stat, it) if stat else 1, "+=")
    f.operations.append(Branch(f.test(first), [loop], span=f.span, only_for=name) if first else loop)
    return name
