"""Tests, made beforehand, that a rule or a lack of room will not bring a verb to nothing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from .. import ir
from ..ir.declarations import Verb
from . import descriptions, values
from .logic import FALSE, TRUE, all_of, any_of, negated
from .modules import Function

Known = Mapping[ir.Variable, str]  # the code for the variables whose values are known beforehand


def code(f: Function, expr: ir.Expr, known: Known) -> str | None:
    nodes = list(ir.walk(expr))
    described = {node.it for node in nodes if isinstance(node, ir.Description)}
    is_free = any(
        isinstance(n, ir.Pick) or (isinstance(n, ir.Variable) and n not in {*known, *described}) for n in nodes
    )
    if is_free or expr.type.many:
        return None
    with f.binding(known):
        return values.code(f, expr)


def passed(f: Function, do: ir.Do, known: Known) -> list[str | None]:
    return [code(f, operand, known) for operand in (do.source, do.actor, *do.arguments)]


def inside(verb: Verb, codes: Sequence[str | None]) -> Known:
    changed = {node.target for node in ir.walk(*verb.body) if isinstance(node, ir.Assign)}
    variables = [gap.variable for gap in (verb.source, verb.you, *verb.gaps)]
    return {name: given for name, given in zip(variables, codes, strict=True) if given and name not in changed}


def native_test(f: Function, do: ir.Do, codes: Sequence[str | None], minds_room: str = TRUE) -> str:
    assert do.verb.native is not None
    if None in codes or not f.survey.outcomes.may_be_stopped(do, by_room=minds_room != FALSE):
        return TRUE
    arguments = [*filter(None, codes), *([minds_room] if minds_room != TRUE else [])]
    return f"{do.verb.native.test}(g, {', '.join(arguments)})"


def unforbidden(f: Function, verb: Verb, codes: Sequence[str | None]) -> tuple[str, list[str] | None]:
    """The test, and the event that it is about."""
    if not verb.event or f"cannot {verb.event.key}" not in f.survey.heard or None in codes:
        return TRUE, None
    said = values.event_of(f, verb.event, list(filter(None, codes)))
    return negated(values.forbidden(f, verb.event, said)), said


def would_move(f: Function, do: ir.Do, codes: Sequence[str | None], seen: frozenset[Verb] = frozenset()) -> str:
    """False if a verb only moves or makes cards, and surely could not."""
    verb, outcomes = do.verb, f.survey.outcomes
    if outcomes.trying_counts or verb in seen or not outcomes.only_moves(verb):
        return TRUE
    if verb.native:
        return native_test(f, do, codes)
    return _any_would_move(f, verb.body, inside(verb, codes), seen | {verb})


def _any_would_move(f: Function, block: ir.Block, known: Known, seen: frozenset[Verb]) -> str:
    """While the statements before it have done nothing, each finds the game as it is now."""
    tests: list[str] = []
    for at, statement in enumerate(map(ir.plain_statement, block)):
        if isinstance(statement, ir.Let) and (pick := _end_of_a_pile(statement.value, known)):
            # Which card that is may be a secret, so it is enough that any of them could go.
            card = f.local("each")
            rest = _any_would_move(f, block[at + 1 :], {**known, statement.variable: card}, seen)
            with f.binding(known):
                cards = descriptions.members(f, pick.description)
            return any_of([*tests, f"bool({cards})" if rest == TRUE else f"any([{rest} for {card} in {cards}])"])
        if isinstance(statement, ir.Do) and (statement.verb.native or statement.verb.body):
            codes = passed(f, statement, known)
            tests.append(all_of([unforbidden(f, statement.verb, codes)[0], would_move(f, statement, codes, seen)]))
        elif isinstance(statement, ir.If):
            then, otherwise = (_any_would_move(f, side, known, seen) for side in (statement.then, statement.otherwise))
            test = code(f, statement.condition, known) if then != otherwise else None
            tests.append(f"({then} if {test} else {otherwise})" if test else any_of([then, otherwise]))
        elif isinstance(statement, ir.Repeat | ir.ForEach):
            tests.append(_any_would_move(f, statement.body, known, seen))
        elif not isinstance(statement, ir.Let | ir.Choose | ir.Stop | ir.Do):
            return TRUE
    return any_of(tests)


def _end_of_a_pile(value: ir.Expr, known: Known) -> ir.Pick | None:
    if isinstance(value, ir.Pick) and value.how in ("top", "bottom") and not value.type.many:
        return value if {*known, value.description.it} >= set(ir.variables_in(value.description)) else None
    return None
