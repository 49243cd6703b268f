"""Tests, made beforehand, that a rule or a lack of room will not bring a verb to nothing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from .. import ir
from ..ir.declarations import Verb
from . import descriptions, events
from .builder import Body
from .terms import FALSE, TRUE, Term, all_of, any_of, builtin, each, either, g, runtime

Known = Mapping[ir.Variable, Term]  # the variables whose values are known beforehand


def foreseen(f: Body, expr: ir.Expr, known: Known) -> Term | None:
    nodes = list(ir.walk(expr))
    bound = {*known, *(node.it for node in nodes if isinstance(node, ir.Description))}
    if expr.type.many or any(isinstance(n, ir.Pick) or (isinstance(n, ir.Variable) and n not in bound) for n in nodes):
        return None
    with f.binding(known):
        return f.value(expr)


def passed(f: Body, do: ir.Do, known: Known) -> list[Term | None]:
    return [foreseen(f, operand, known) for operand in (do.source, do.actor, *do.arguments)]


def inside(verb: Verb, terms: Sequence[Term | None]) -> Known:
    changed = {node.target for node in ir.walk(*verb.body) if isinstance(node, ir.Assign)}
    variables = [gap.variable for gap in (verb.source, verb.you, *verb.gaps)]
    return {name: given for name, given in zip(variables, terms, strict=True) if given and name not in changed}


def native_test(f: Body, do: ir.Do, terms: Sequence[Term | None], minds_room: Term = TRUE) -> Term:
    assert do.verb.native is not None
    if not all(terms) or not f.survey.outcomes.may_be_stopped(do, by_room=minds_room is not FALSE):
        return TRUE
    return runtime(do.verb.native.test)(g, *terms, *([] if minds_room is TRUE else [minds_room]))


def unforbidden(f: Body, verb: Verb, terms: Sequence[Term | None]) -> tuple[Term, list[Term] | None]:
    """The test, and the event that it is about."""
    if not verb.event or not events.may_be_forbidden(f, verb.event) or not all(terms):
        return TRUE, None
    said = events.said(f, verb.event, list(filter(None, terms)))
    return events.is_allowed(f, verb.event, said), said


def would_move(f: Body, do: ir.Do, terms: Sequence[Term | None], seen: frozenset[Verb] = frozenset()) -> Term:
    """False if a verb only moves or makes cards, and surely could not."""
    verb, outcomes = do.verb, f.survey.outcomes
    if outcomes.trying_counts or verb in seen or not outcomes.only_moves(verb):
        return TRUE
    if verb.native:
        return native_test(f, do, terms)
    return _any_would_move(f, verb.body, inside(verb, terms), seen | {verb})


def _any_would_move(f: Body, block: ir.Block, known: Known, seen: frozenset[Verb]) -> Term:
    """While the statements before it have done nothing, each finds the game as it is now."""
    tests: list[Term] = []
    for at, statement in enumerate(map(ir.plain_statement, block)):
        if isinstance(statement, ir.Let) and (pick := _end_of_a_pile(statement.value, known)):
            # Which card that is may be a secret, so it is enough that any of them could go.
            card = f.local("each")
            rest = _any_would_move(f, block[at + 1 :], {**known, statement.variable: card}, seen)
            with f.binding(known):
                cards = descriptions.members(f, pick.description)
            return any_of(*tests, builtin.bool(cards) if rest is TRUE else builtin.any(each(rest, (card, cards))))
        if isinstance(statement, ir.Do) and (statement.verb.native or statement.verb.body):
            terms = passed(f, statement, known)
            tests.append(all_of(unforbidden(f, statement.verb, terms)[0], would_move(f, statement, terms, seen)))
        elif isinstance(statement, ir.If):
            then, otherwise = (_any_would_move(f, side, known, seen) for side in (statement.then, statement.otherwise))
            test = foreseen(f, statement.condition, known) if then != otherwise else None
            tests.append(either(test, then, otherwise) if test else any_of(then, otherwise))
        elif isinstance(statement, ir.Repeat | ir.ForEach):
            tests.append(_any_would_move(f, statement.body, known, seen))
        elif not isinstance(statement, ir.Let | ir.Choose | ir.Stop | ir.Do):
            return TRUE
    return any_of(*tests)


def _end_of_a_pile(value: ir.Expr, known: Known) -> ir.Pick | None:
    if isinstance(value, ir.Pick) and value.how in ("top", "bottom") and not value.type.many:
        return value if {*known, value.description.it} >= set(ir.variables_in(value.description)) else None
    return None
