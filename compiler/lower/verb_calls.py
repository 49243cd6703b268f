"""Doing a verb, and asking beforehand whether it can be done."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from cardlang.runtime.for_compiler import IMMEDIATE, MEANS

from .. import ir
from ..ir.declarations import Verb
from ..ir.types import NUMBER, PLAYER, STACKED
from . import descriptions, obstacles, scans
from .builder import Body
from .picks import enough, make_pick, make_picks, picks_in, source_of
from .terms import CARD, TRUE, ZERO, Name, Term, all_of, any_of, binary, builtin, each, g, negated, rt, runtime
from .values import at_least_zero

# Built-in verbs that mostly have nothing to do, each with a test that is quicker than the call.
_NEEDED_IF = {
    "pay_the_rest": g.careful,
    "run_checks": any_of(binary(g.due, ">", MEANS), g.decided),
    "stack_triggers": g.waiting,
    "resolve_top": g.stack,
}
_IN_VIEW = {"move": rt.move_in_view, "move_to_bottom": rt.move_to_bottom_in_view}


def _operands(do: ir.Do) -> list[ir.Expr]:
    return [do.source, do.actor, *do.arguments]


def _argument(f: Body, expr: ir.Expr) -> Term:
    return at_least_zero(f, expr) if expr.type == NUMBER else f.value(expr)


def _can(f: Body, do: ir.Do, terms: Sequence[Term]) -> Term:
    if do.verb.native and [gap.type for gap in do.verb.gaps] == [STACKED]:
        return builtin.bool(rt.stacked_abilities(g, *terms[1:]))
    allowed = TRUE if do.verb.native else f.module.use(("can", do.verb))(g, *terms)
    # Under "together", the other verbs may yet make room.
    return allowed if f.deferred else all_of(allowed, obstacles.would_move(f, do, terms))


def _only_choice(do: ir.Do) -> ir.Pick | None:
    """The one pick in a sentence whose other parts are single and known: its options can then be narrowed."""
    picks, operands = picks_in(*_operands(do)), _operands(do)
    if len(picks) == 1 and picks[0] in operands and picks[0].how in ("chosen", "random"):
        others = [operand for operand in operands if operand is not picks[0]]
        is_known = not (picks[0].type.many and picks[0].result in ir.variables_in(*others))
        return picks[0] if is_known and not any(operand.type.many for operand in others) else None
    return None


def _possible_picks(f: Body, do: ir.Do, pick: ir.Pick) -> Term:
    it = f.local("it")
    # An amount may speak of the card that is tried, as in "damage equal to its power".
    names, f.names = f.names, {**f.names, pick.result: it}
    terms = [it if operand is pick else _argument(f, operand) for operand in _operands(do)]
    f.names = names
    return descriptions.members(f, pick.description, _can(f, do, terms), it)


def doable(f: Body, statement: ir.Statement, *, in_full: bool = False) -> Term:
    """Whether there is any point in offering a statement, or with `in_full`, whether it can be paid as a cost."""
    statement = ir.plain_statement(statement)
    if isinstance(statement, ir.Modes) and statement.is_a_cost:
        return any_of(*(all_payable(f, costs) for costs in statement.branches))
    if isinstance(statement, ir.Choose) and picks_in(statement.pick) == [statement.pick]:
        return enough(f, statement.pick)
    if not isinstance(statement, ir.Do):
        return TRUE
    if pick := _only_choice(statement):
        is_free = in_full and isinstance(pick.least, ir.Constant) and not pick.least.value
        is_free = is_free and not (pick.total and pick.total.sign != "<=")
        return TRUE if is_free else enough(f, pick, _possible_picks(f, statement, pick))
    picks = picks_in(*_operands(statement))
    if any(pick.how in ("chosen", "random") for pick in picks):
        return all_of(*[enough(f, pick) for pick in picks if picks_in(pick) == [pick]])
    unpicked = {pick.result: f.names.pop(pick.result) for pick in picks if pick.result in f.names}
    terms, loops = [], []
    for operand in _operands(statement):
        terms.append(f.local("each") if operand.type.many else _argument(f, operand))
        loops += [(terms[-1], f.value(operand))] if operand.type.many else []
    test = _can(f, statement, terms)
    counts = [enough(f, pick) for pick in picks if in_full]
    f.names.update(unpicked)
    return all_of(*counts, (builtin.all if in_full else builtin.any)(each(test, *loops)) if loops else test)


def all_payable(f: Body, costs: ir.Block) -> Term:
    return all_of(*[doable(f, cost, in_full=True) for cost in costs])


def do(f: Body, statement: ir.Do) -> None:
    verb, survey = statement.verb, f.survey
    function = _in_view(f, statement) or _function_for(f, verb)
    if not function:
        return
    did = f.tells.get(statement)
    if statement.done:
        f.let(statement.done, doable(f, statement))
        if verb in survey.outcomes.telling and not survey.outcomes.trying_counts and not f.deferred:
            did = f.let("happened", False)
    if f.is_whole and f.deferred:
        with f.branch(negated(doable(f, statement, in_full=True))):
            f.assign(f.deferred, [[rt.fall_short]], "+=")
    if pick := _only_choice(statement):
        make_pick(f, pick, _possible_picks(f, statement, pick), statement)
    else:
        make_picks(f, *_operands(statement))
    terms = _settled_operands(f, statement)
    may_hide = statement.order and survey.moves(verb)
    if statement.order:
        at = next(at for at, operand in enumerate(_operands(statement)) if operand.type.many)
        terms[at] = ordered = _in_order(f, statement, terms[at])
    if may_hide:
        log = f.let("log", g.log)
    _call_for_each(f, statement, function, terms, did)
    if did and statement.done:
        f.assign(f.names[statement.done], all_of(f.names[statement.done], did))
        if statement in f.tells:
            f.assign(f.tells[statement], did, "|=")
    if may_hide:
        _call(f, rt.keep_order_secret, [ordered, f.value(statement.actor) if statement.order == "any" else ZERO, log])
    if survey.moves(verb):
        _follow(f, statement.arguments)


def _settled_operands(f: Body, do: ir.Do) -> list[Term]:
    """If the verb is done several times, each time must find them as they were at first."""
    operands = _operands(do)
    terms = [scans.assign(f, "group", one) if isinstance(one, ir.Each) else _argument(f, one) for one in operands]
    if any(operand.type.many for operand in operands):
        for at, operand in enumerate(operands):
            if not isinstance(terms[at], Name) and not isinstance(operand, ir.Constant):
                terms[at] = f.let("group" if operand.type.many else "value", terms[at])
    return terms


def _call_for_each(f: Body, do: ir.Do, function: Term, terms: list[Term], did: Term | None) -> None:
    verb, survey = do.verb, f.survey
    groups = [at for at, operand in enumerate(_operands(do)) if operand.type.many]
    is_heard = verb.event is not None and survey.is_listened_to(verb.event)
    with ExitStack() as nesting:
        if groups and (survey.moves(verb) or is_heard) and not survey.runs_the_stack(verb) and not f.deferred:
            nesting.enter_context(_moment(f, terms[groups[0]]))
        for at in groups:
            group, terms[at] = terms[at], f.variable("member")
            nesting.enter_context(f.loop(terms[at], group, counted=True))
        called, passed = _telling(f, do, function, terms) if did or f.is_whole else (function, terms)
        _call(f, called, passed, survey.asks(verb), _NEEDED_IF.get(_native_name(f, verb), TRUE))
        if did:
            f.assign(did, g.done, "|=")
            if do in f.tells and survey.outcomes.counts_shortfalls and survey.outcomes.only_moves(verb):
                f.assign(g.fell_short, negated(g.done), "|=")


def _telling(f: Body, do: ir.Do, function: Term, terms: list[Term]) -> tuple[Term, list[Term]]:
    """A call after which `g.done` says whether the verb happened."""
    if native := do.verb.native:
        return (runtime(native.outcome), [function, *terms]) if native.outcome else (function, terms)
    cards = [term for term, gap in zip(terms[2:], do.verb.gaps, strict=True) if gap.type.kind == "thing"]
    is_a_step = do in f.tells and cards and f.survey.outcomes.only_moves(do.verb)
    return (rt.outcome_of_step, [cards[0], function, *terms]) if is_a_step else (function, terms)


def _call(f: Body, function: Term, terms: Sequence[Term], asks: bool = False, guard: Term = TRUE) -> None:
    if f.deferred:
        f.assign(f.deferred, [[function, *terms]], "+=")
    else:
        f.run(all_of(guard, function(g, *terms)), may_wait=asks)


def _in_view(f: Body, do: ir.Do) -> Term | None:
    """For a move's effect, which must say which cards it lays down if the move's own words do not."""
    if f.named_by_move is None or not do.verb.native or do.verb.native.function not in _IN_VIEW:
        return None
    return None if ir.bare(do.arguments[0]) in f.named_by_move else _IN_VIEW[do.verb.native.function]


def _function_for(f: Body, verb: Verb) -> Term | None:
    if verb.native is None:
        return f.module.use(verb)
    name = _native_name(f, verb)
    return runtime(name) if name else None


def _native_name(f: Body, verb: Verb) -> str:
    if verb.native is None:
        return ""
    if verb.native.function == "run_checks" and IMMEDIATE in f.survey.features:
        return "run_checks_after_immediates"
    return verb.native.function if verb.native.feature in ("", *f.survey.features) else verb.native.otherwise


def _in_order(f: Body, do: ir.Do, cards: Term) -> Term:
    if do.order == "any":
        return f.let("ordered", f.ask(rt.pick_order(g, source_of(f), f.value(do.actor), cards)))
    return f.let("ordered", rt.pick_at_random(g, cards, builtin.len(cards)))


@contextmanager
def _moment(f: Body, group: Term) -> Iterator[None]:
    with f.branch(group):
        f.run(rt.begin_moment(g))
        yield
        f.run(rt.end_moment(g))


def _follow(f: Body, arguments: Sequence[ir.Expr]) -> None:
    """A name goes on to mean the card that the statement has put into play."""
    for argument in map(ir.bare, arguments):
        variable = argument.result if isinstance(argument, ir.Pick) else argument
        if isinstance(variable, ir.Variable) and variable.type.kind == "thing" and variable.type.names != {PLAYER}:
            name = f.names.get(variable)
            if isinstance(name, Name):
                followed = each(g.arrived(CARD), (CARD, name)) if variable.type.many else g.arrived(name)
                f.assign(name, followed, if_used=True)
