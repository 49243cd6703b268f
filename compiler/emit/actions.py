"""Picking things and doing verbs to them, as Python."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from .. import ir
from ..ir.declarations import ANY_NUMBER, Verb
from ..ir.types import NUMBER, PLAYER
from ..text.prose import Prose
from . import descriptions, obstacles, prompts, scans, values
from .logic import TRUE, all_of
from .modules import Function, literal, sequence, unwrapped


def picks_in(*exprs: ir.Expr) -> list[ir.Pick]:
    """The picks that are made as a statement runs, inner ones first. Those in a filter are only read."""
    found: list[ir.Pick] = []

    def visit(node: ir.Node, in_description: bool) -> None:
        if not isinstance(node, ir.Bundle | ir.Filter):
            for child in ir.children(node):
                visit(child, in_description or isinstance(node, ir.Description))
        if isinstance(node, ir.Pick) and node.how not in ("target", "the") and not in_description and node not in found:
            found.append(node)

    for expr in exprs:
        visit(expr, False)
    return found


def source_code(f: Function) -> str:
    return next((name for name in ("self", "source") if name in f.parameters), "0")


def hold(f: Function, variable: ir.Variable) -> None:
    if variable.type.kind == "thing" and variable.type.names != {PLAYER}:
        f.things.append(f"*{f.names[variable]}" if variable.type.many else f.names[variable])


def make_picks(f: Function, *exprs: ir.Expr) -> None:
    for pick in picks_in(*exprs):
        make_pick(f, pick)


def make_pick(f: Function, pick: ir.Pick, cards: str | None = None, do: ir.Do | None = None) -> None:
    if pick.how in ("top", "bottom"):
        picked = descriptions.unasked_pick(f, pick)
    else:
        cards, least = cards or descriptions.members(f, pick.description), values.plain(f, pick.least)
        if pick.how == "random":
            picked = f"rt.pick_at_random(g, {cards}, {least})"
        elif pick.total:
            chooser = values.plain(f, pick.chooser) if pick.chooser else "g.active"
            terms = [_weighed(f, pick.total, cards), values.plain(f, pick.total.amount), str(pick.total.is_least)]
            asked = ", ".join([source_code(f), chooser, *terms, prompts.code(f, pick, do)])
            f.call(f"rt.pick_total(g, {asked})", True)
            picked = "g.answer"
        else:
            most = values.plain(f, pick.most) if pick.most else str(ANY_NUMBER)
            chooser = values.plain(f, pick.chooser) if pick.chooser else "g.active"
            arguments = [source_code(f), chooser, cards, least, most, prompts.code(f, pick, do)]
            f.call(f"rt.pick(g, {', '.join(arguments + ([sequence(f.things)] if f.things else []))})", True)
            picked = "g.answer"
        picked = descriptions.one_or_all(pick, picked)
    f.line(f"{f.variable(pick.result)} = {picked}")
    hold(f, pick.result)


def settled(f: Function, expr: ir.Expr, name: str = "value") -> str:
    """An expression's value now, under a name, for use after things have changed."""
    python = values.plain(f, expr)
    if python.isidentifier() or isinstance(expr, ir.Constant | ir.CardName):
        return python
    variable = f.variable(name)
    f.line(f"{variable} = {python}")
    return variable


@contextmanager
def each_of(f: Function, expr: ir.Expr) -> Iterator[str]:
    if expr.type.many:
        member = f.variable("member")
        with f.loop(member, scans.plain(f, expr), counted=True):
            yield member
    else:
        yield values.plain(f, expr)


def _operands(do: ir.Do) -> list[ir.Expr]:
    return [do.source, do.actor, *do.arguments]


def _argument(f: Function, expr: ir.Expr) -> str:
    return unwrapped(values.at_least_zero(f, expr) if expr.type == NUMBER else values.code(f, expr))


def _can(f: Function, do: ir.Do, codes: Sequence[str]) -> str:
    allowed = TRUE if do.verb.native else f"{f.module.use(('can', do.verb))}(g, {', '.join(codes)})"
    # Under "together", the other verbs may yet make room.
    return allowed if f.deferred else all_of([allowed, obstacles.would_move(f, do, codes)])


def _only_choice(do: ir.Do) -> ir.Pick | None:
    """The one pick in a sentence whose other parts are single and known: its options can then be narrowed."""
    picks, operands = picks_in(*_operands(do)), _operands(do)
    if len(picks) == 1 and picks[0] in operands and picks[0].how in ("chosen", "random"):
        return picks[0] if all(operand is picks[0] or not operand.type.many for operand in operands) else None
    return None


def _possible_picks(f: Function, do: ir.Do, pick: ir.Pick) -> str:
    it = f.local("it")
    codes = [it if operand is pick else _argument(f, operand) for operand in _operands(do)]
    return descriptions.members(f, pick.description, _can(f, do, codes), it)


def _weighed(f: Function, total: ir.Total, cards: str) -> str:
    card = f.local("each")
    return f"{{{card}: {values.read(f, total.stat.property, card)} for {card} in {cards}}}"


def _enough(f: Function, pick: ir.Pick, cards: str) -> str:
    if pick.total and pick.total.is_least:
        return f"rt.can_reach({_weighed(f, pick.total, cards)}, {values.plain(f, pick.total.amount)})"
    is_one = isinstance(pick.least, ir.Constant) and pick.least.value <= 1
    return f"bool({cards})" if is_one else f"len({cards}) >= {values.code(f, pick.least)}"


def doable(f: Function, statement: ir.Statement, *, in_full: bool = False) -> str:
    """Whether there is any point in offering a statement, or with `in_full`, whether it can be paid as a cost."""
    statement = ir.plain_statement(statement)
    if isinstance(statement, ir.Choose) and picks_in(statement.pick) == [statement.pick]:
        return _enough(f, statement.pick, descriptions.members(f, statement.pick.description))
    if not isinstance(statement, ir.Do):
        return "True"
    if pick := _only_choice(statement):
        is_free = in_full and isinstance(pick.least, ir.Constant) and not pick.least.value
        is_free = is_free and not (pick.total and pick.total.is_least)
        return "True" if is_free else _enough(f, pick, _possible_picks(f, statement, pick))
    picks = picks_in(*_operands(statement))
    if any(pick.how in ("chosen", "random") for pick in picks):
        plain_picks = [pick for pick in picks if picks_in(pick) == [pick]]
        return all_of([_enough(f, pick, descriptions.members(f, pick.description)) for pick in plain_picks])
    unpicked = {pick.result: f.names.pop(pick.result) for pick in picks if pick.result in f.names}
    codes, loops = [], ""
    for operand in _operands(statement):
        codes.append(f.local("each") if operand.type.many else _argument(f, operand))
        loops += f" for {codes[-1]} in {values.code(f, operand)}" if operand.type.many else ""
    test = _can(f, statement, codes)
    counts = [_enough(f, pick, descriptions.members(f, pick.description)) for pick in picks if in_full]
    f.names.update(unpicked)
    return all_of([*counts, f"{'all' if in_full else 'any'}([{test}{loops}])" if loops else test])


def do(f: Function, statement: ir.Do) -> None:
    verb, survey, operands = statement.verb, f.survey, _operands(statement)
    function = _function_for(f, verb)
    if not function:
        return
    did = f.tells.get(statement)
    if statement.done:
        f.line(f"{f.variable(statement.done)} = {doable(f, statement)}")
        if verb in survey.outcomes.telling and not survey.outcomes.trying_counts and not f.deferred:
            f.line(f"{(did := f.variable('happened'))} = False")
    if f.is_whole and (possible := doable(f, statement, in_full=True)) != TRUE:
        with f.branch(f"not ({possible})"):
            f.line(f"{f.deferred} += ((rt.fall_short,),)")
    if pick := _only_choice(statement):
        make_pick(f, pick, _possible_picks(f, statement, pick), statement)
    else:
        make_picks(f, *operands)
    several = any(operand.type.many for operand in operands)
    is_heard = verb.event is not None and survey.is_listened_to(verb.event)
    together = several and (survey.moves(verb) or is_heard) and not survey.runs_the_stack(verb) and not f.deferred
    codes = [
        scans.assign(f, "group", operand) if isinstance(operand, ir.Each) else _argument(f, operand)
        for operand in operands
    ]
    if several:
        for at, operand in enumerate(operands):
            if not codes[at].isidentifier() and not isinstance(operand, ir.Constant):
                python, codes[at] = codes[at], f.variable("group" if operand.type.many else "value")
                f.line(f"{codes[at]} = {python}")
    may_hide = statement.order and survey.moves(verb)
    if statement.order:
        at = next(at for at, operand in enumerate(operands) if operand.type.many)
        codes[at] = ordered = _in_order(f, statement, codes[at])
    if may_hide:
        f.line(f"{(log := f.variable('log'))} = g.log")
    with ExitStack() as nesting:
        if together:
            nesting.enter_context(_moment(f, next(c for c, o in zip(codes, operands, strict=True) if o.type.many)))
        for at, operand in enumerate(operands):
            if operand.type.many:
                group, codes[at] = codes[at], f.variable("member")
                nesting.enter_context(f.loop(codes[at], group, counted=True))
        called, passed = _telling(f, statement, function, codes) if did or f.is_whole else (function, codes)
        _call(f, called, passed, survey.asks(verb), verb.native.needed_if if verb.native else "")
        if did:
            f.line(f"{did} |= g.done")
            if statement in f.tells and survey.outcomes.counts_shortfalls and survey.outcomes.only_moves(verb):
                f.line("g.fell_short |= not g.done")
    if did and statement.done:
        f.line(f"{f.names[statement.done]} = {f.names[statement.done]} and {did}")
        if statement in f.tells:
            f.line(f"{f.tells[statement]} |= {did}")
    if may_hide:
        chooser = values.plain(f, statement.actor) if statement.order == "any" else "0"
        _call(f, "rt.keep_order_secret", [ordered, chooser, log], asks=False)
    if survey.moves(verb):
        _follow(f, statement.arguments)


def _telling(f: Function, do: ir.Do, function: str, codes: Sequence[str]) -> tuple[str, Sequence[str]]:
    """A call after which `g.done` says whether the verb happened."""
    if do.verb.native:
        return (do.verb.native.outcome, [function, *codes]) if do.verb.native.outcome else (function, codes)
    cards = [code for code, gap in zip(codes[2:], do.verb.gaps, strict=True) if gap.type.kind == "thing"]
    is_a_step = do in f.tells and cards and f.survey.outcomes.only_moves(do.verb)
    return ("rt.outcome_of_step", [cards[0], function, *codes]) if is_a_step else (function, codes)


def _call(f: Function, function: str, codes: Sequence[str], asks: bool, guard: str = "") -> None:
    call = f"{function}(g, {', '.join(codes)})"
    if f.deferred:
        f.line(f"{f.deferred} += ({sequence([function, *codes])},)")
    else:
        f.call(f"{guard} and {call}" if guard else call, asks)


def _function_for(f: Function, verb: Verb) -> str:
    if verb.native is None:
        return f.module.use(verb)
    return verb.native.function if verb.native.feature in ("", *f.survey.features) else verb.native.otherwise


def _in_order(f: Function, do: ir.Do, cards: str) -> str:
    ordered = f.variable("ordered")
    if do.order == "any":
        f.call(f"rt.pick_order(g, {source_code(f)}, {values.plain(f, do.actor)}, {cards})", True)
    f.line(f"{ordered} = {'g.answer' if do.order == 'any' else f'rt.pick_at_random(g, {cards}, len({cards}))'}")
    return ordered


def pick_value(f: Function, pick: ir.ValuePick) -> str:
    """Makes the choice, and gives the code for its result."""
    make_picks(f, *pick.operands)
    operands, you = [values.plain(f, operand) for operand in pick.operands], values.plain(f, pick.you)
    nothing = "()" if pick.type.many else "0" if pick.type.kind in ("number", "thing") else '""'
    if pick.description:
        it = f.local("it")
        fits = f"lambda {it}: {all_of(descriptions.tests(f, pick.description, it))}"
        if pick.chooser is None:
            names = f"rt.catalogue(g, {you}, {fits}, {operands[0]})"
            return names if pick.type.many else f'({names} or ("",))[0]'
        options = f"rt.catalogue(g, {you}, {fits})"
    elif pick.among == "numbers":
        options = f"range({operands[0]}, ({operands[1]}) + 1)"
    elif pick.among == "list":
        options = literal(f.survey.lists[min(pick.type.names)])
    else:
        options = sequence(operands) if pick.among == "either" else operands[0]
    kind = literal("things" if pick.type.many else pick.type.kind)
    is_public = pick.among != "several" or pick.type.kind != "card name"
    if pick.chooser is None:
        return f"rt.choose_at_random(g, {you}, {kind}, {options}, {is_public}) or {nothing}"
    asked = f"{values.plain(f, pick.chooser)}, {kind}, {options}, {literal(f'Choose {Prose().offered(pick)}')}"
    f.call(f"rt.choose_value(g, {source_code(f)}, {asked}, {is_public})", True)
    return f"g.answer or {nothing}"


@contextmanager
def _moment(f: Function, group: str) -> Iterator[None]:
    with f.branch(group):
        f.line("rt.begin_moment(g)")
        yield
        f.line("rt.end_moment(g)")


def _follow(f: Function, arguments: Sequence[ir.Expr]) -> None:
    """A name goes on to mean the card that the statement has put into play."""
    for argument in map(ir.bare, arguments):
        variable = argument.result if isinstance(argument, ir.Pick) else argument
        if isinstance(variable, ir.Variable) and variable.type.kind == "thing" and variable.type.names != {PLAYER}:
            name = f.names.get(variable, "")
            if name.isidentifier():
                followed = f"[g.arrived(card) for card in {name}]" if variable.type.many else f"g.arrived({name})"
                f.line(f"{name} = {followed}", only_for=name)
