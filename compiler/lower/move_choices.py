"""The sets of cards that a move's choices could be. What is required of a count or a sum narrows the search."""

from __future__ import annotations

from dataclasses import dataclass, replace

from .. import ir
from ..ir.types import NUMBER
from . import descriptions, scans, totals
from .builder import Body
from .picks import most_of
from .terms import EMPTY, TRUE, ZERO, Term, builtin, g, rt

_MIRRORED = {"==": "==", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


@dataclass(eq=False)
class Bound(ir.Node):
    """On how many cards are picked, or with a `weight`, on what that adds up to."""

    sign: str
    amount: ir.Expr
    weight: ir.Expr | None = None


@dataclass(eq=False)
class Sets(ir.Expr):
    """All the ways to make a choice. Unless it `is_tested`, each of them will do."""

    pick: ir.Pick
    bounds: tuple[Bound, ...] = ()
    is_tested: bool = True


def choice_in(step: ir.Statement) -> ir.Pick | None:
    value = step.value if isinstance(step, ir.Let) else None
    return value if isinstance(value, ir.Pick) and value.how == "chosen" else None


def as_a_search(steps: ir.Block) -> list[ir.Statement]:
    """Each choice becomes its `Sets`, which take over what they can of the `require` lines."""
    found: list[ir.Statement] = []
    for step in steps:
        found += (
            [replace(step, condition=part) for part in ir.conjuncts(step.condition)]
            if isinstance(step, ir.Require) and any(map(_is_about_an_amount, ir.conjuncts(step.condition)))
            else [step]
        )
    for step in list(found):
        if (pick := choice_in(step)) and isinstance(step, ir.Let):
            at = found.index(step)
            bounds, later = _bounds(step, pick, found[at + 1 :])
            is_last = not any(map(choice_in, later))
            is_tested = not (is_last and pick.type.many) or pick.is_payment or step.variable in _tested(later)
            later = later if is_tested else _without_idle_lets(later)
            found[at:] = [replace(step, value=Sets(pick.type, pick, bounds, is_tested)), *later]
    return found


def _is_about_an_amount(test: ir.Expr) -> bool:
    return ir.is_operation(test, *_MIRRORED) and any(ir.is_operation(side, "count", "sum") for side in test.operands)


def _tested(steps: list[ir.Statement]) -> set[ir.Variable]:
    """The names that the `require` lines depend on."""
    names: set[ir.Variable] = set()
    for step in reversed(steps):
        if not isinstance(step, ir.Let) or step.variable in names:
            names.update(ir.variables_in(step))
    return names


def _without_idle_lets(steps: list[ir.Statement]) -> list[ir.Statement]:
    tested = _tested(steps)
    return [step for step in steps if not isinstance(step, ir.Let) or step.variable in tested]


def _bounds(let: ir.Let, pick: ir.Pick, later: list[ir.Statement]) -> tuple[tuple[Bound, ...], list[ir.Statement]]:
    """With the steps that are left. Only one stat is added up as the sets are made."""
    total = pick.total
    bounds = [Bound(total.sign, total.amount, total.weight)] if total else []
    unsettled = {step.variable for step in (let, *later) if isinstance(step, ir.Let)}
    left = []
    for step in later:
        bound = _as_a_bound(step.condition, let.variable, pick) if isinstance(step, ir.Require) else None
        if bound and pick.type.many and unsettled.isdisjoint(ir.variables_in(bound.amount)):
            stats = {_stat_of(one.weight).property for one in (*bounds, bound) if one.weight}
            if len(stats) < 2:
                bounds.append(bound)
                continue
        left.append(step)
    return tuple(bounds), left


def _stat_of(weight: ir.Expr) -> ir.Read:
    return next(node for node in ir.walk(weight) if isinstance(node, ir.Read))


def _as_a_bound(test: ir.Expr, picked: ir.Variable, pick: ir.Pick) -> Bound | None:
    if not ir.is_operation(test, *_MIRRORED):
        return None
    left, right = test.operands
    for measure, sign, amount in ((left, test.operator, right), (right, _MIRRORED[test.operator], left)):
        if ir.is_operation(measure, "count") and ir.bare(measure.operands[0]) is picked:
            return Bound(sign, amount)
        if ir.is_operation(measure, "sum"):
            numbers = measure.operands[0]
            stat = numbers.operands[0] if ir.is_operation(numbers, "amount of") else numbers
            if isinstance(stat, ir.Read) and ir.bare(stat.subject) is picked:
                weight: ir.Expr = ir.Read(stat.type.one, stat.property, pick.description.it)
                if isinstance(numbers, ir.Operation):
                    weight = ir.Operation(NUMBER, numbers.operator, (weight, *numbers.operands[1:]))
                return Bound(sign, amount, weight)
    return None


def term(f: Body, sets: Sets) -> Term:
    pick, find = sets.pick, rt.subsets if sets.is_tested else rt.untested_subsets
    most, least, cards = most_of(f, pick), f.value(pick.least), ir.Each(pick.type.several, pick.description)
    if sets.bounds:
        return _within_bounds(f, sets, find, scans.assign(f, "cards", cards), least, most)
    first = descriptions.precondition(pick.description) if least == ZERO else None
    if first is None:
        return find(g, scans.value(f, cards), least, most)
    f.assign(found := f.local("sets"), [EMPTY])
    with f.branch(f.test(first)):
        f.worked_out[first] = TRUE
        f.assign(found, find(g, scans.value(f, cards), 0, most))
    return found


def _within_bounds(f: Body, sets: Sets, find: Term, cards: Term, least: Term, most: Term) -> Term:
    weight, lows, highs = None, [], []
    for bound in sets.bounds:
        low, high = totals.ends(bound.sign, f.value(bound.amount))
        if bound.weight:
            weight = bound.weight
            lows += [low] if low else []
            highs += [high] if high else []
        else:
            least, most = builtin.max(least, low) if low else least, builtin.min(most, high) if high else most
    weights = totals.weights(f, weight, sets.pick.description.it, cards) if weight else None
    return find(g, cards, least, most, weights=weights, low=_end(builtin.max, lows), high=_end(builtin.min, highs))


def _end(tightest: Term, ends: list[Term]) -> Term | None:
    return tightest(*ends) if len(ends) > 1 else next(iter(ends), None)
