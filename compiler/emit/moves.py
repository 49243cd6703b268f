"""A move as three functions: one lists its options, one finds the ways to make it, and one makes it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from cardlang.runtime.for_compiler import CHOICE, PAYMENT, TERMS

from .. import ir
from ..ir.declarations import ANY_NUMBER, Move
from . import actions, descriptions, futile_moves, prompts, scans, values
from .blocks import Blocks
from .logic import TRUE, all_of
from .modules import Function, Module, literal, sequence, slug, unwrapped, wording
from .vocabulary import words_of


@dataclass(eq=False)
class _Sets(ir.Expr):
    """All the ways to make a choice."""

    pick: ir.Pick


def move_name(move: Move) -> str:
    nouns = [noun.name for gap in move.form.gaps[:1] if gap.description for noun in gap.description.nouns[:1]]
    return slug(" ".join([words_of(move.form), *nouns]), "move")


def _choice(step: ir.Statement) -> ir.Pick | None:
    value = step.value if isinstance(step, ir.Let) else None
    return value if isinstance(value, ir.Pick) and value.how == "chosen" else None


def write_move(module: Module, move: Move) -> None:
    module.owner = (f'the move "{move.form}"', False)
    name = move_name(move)
    first_choice = next((at for at, step in enumerate(move.steps) if _choice(step)), len(move.steps))
    known, searched = move.steps[:first_choice], move.steps[first_choice:]
    inputs = [gap.variable for gap in move.form.gaps] + [step.variable for step in known if isinstance(step, ir.Let)]
    inputs = [variable for variable in inputs if variable in ir.variables_in(*searched[1:])]
    # The caller finds the sets for the first choice, as they are often the same for every option.
    first = [pick for pick in map(_choice, searched[:1]) if pick]
    sets = [ir.Let(pick.span, ir.Variable(pick.type, "sets"), _Sets(pick.type, pick)) for pick in first]
    ways = _ways(module, move, name, inputs, searched) if searched else None

    def find_ways(f: Function, *more: str) -> str:
        first_sets = f.names.get(sets[0].variable) or _sets(f, first[0])
        return f"{ways}(g, {', '.join(['you', *(f.names[variable] for variable in inputs), first_sets, *more])})"

    offer = Function(module, module.declare(object(), f"offer_{name}"), move.span).parameter(move.you, "options")
    offer.is_hot = True
    with ExitStack() as nesting:
        _enumerate(offer, move, [*known, *sets], nesting)
        nesting.enter_context(offer.branch(futile_moves.MoveObstacles(offer, move).test))
        if ways:
            nesting.enter_context(offer.branch(find_ways(offer, "True")))
        offer.line(
            f"options.append({sequence([module.use(move), *(offer.names[g.variable] for g in move.form.gaps)])})"
        )
        if any(_terms(offer, step) for step in known):
            offer.line("break")
    _consider(offer, move, "0")

    run = Function(module, module.declare(object(), f"make_{name}"), move.span)
    run.parameter(move.you, *(gap.variable for gap in move.form.gaps))
    if _is_widened(run, move):
        run.line(f"rt.turn_face_up(g, 0, you, {run.names[move.form.gaps[0].variable]})")
    _consider(run, move, run.parameters[-1])
    for at, step in enumerate(known):
        if _terms(run, step):
            _choose_terms(run, move, known[at:], find_ways if ways else None)
        else:
            _let(run, step)
    if ways:
        _choose_way(run, move, find_ways(run), searched)
    _consider(run, move, "0")
    if asked := futile_moves.MoveObstacles(run, move).events:
        run.line(f"rt.permit(g, {', '.join(map(sequence, asked))})")
        Blocks(run).write_to_the_end(move.body)
        run.line("rt.permit(g)")
    else:
        Blocks(run).write(move.body)

    text = wording(move.form, {gap: at for at, gap in enumerate(move.form.gaps)})
    arguments = [literal(words_of(move.form).casefold()), literal(text), literal(["thing"] * len(move.form.gaps))]
    extras = []
    if required := [allowed for allowed in move.allowed if f"must {allowed.event.key}" in module.survey.heard]:
        events = Function(module, module.declare(object(), f"events_of_{name}"), move.span)
        events.parameter(move.you, *(gap.variable for gap in move.form.gaps))
        events.line(f"return {sequence(sequence(values.event_asked(events, allowed)) for allowed in required)}")
        extras.append(f"events={events.finish()}")
    module.assign(
        module.use(move), "Move", [*arguments, f"offer={offer.finish()}", f"run={run.finish(str(move.form))}", *extras]
    )


def _let(f: Function, step: ir.Statement) -> None:
    if isinstance(step, ir.Let):
        f.span = step.span
        if isinstance(step.value, _Sets):
            sets = _sets(f, step.value.pick)
            f.line(f"{f.variable(step.variable)} = {sets}")
        else:
            scans.assign(f, step.variable, step.value, if_used=True)


def _step(f: Function, step: ir.Statement, nesting: ExitStack) -> None:
    if terms := _terms(f, step):
        assert isinstance(step, ir.Let)
        usual, card = actions.settled(f, terms.operands[0], "usual"), values.plain(f, terms.operands[1])
        prices = f"rt.prices(g, you, {card}, {usual}) if {futile_moves.has_terms(card)} else ({usual},)"
        nesting.enter_context(f.loop(f.variable(step.variable), prices))
    else:
        _let(f, step)
    if isinstance(step, ir.Require):
        f.span = step.span
        nesting.enter_context(f.branch(scans.test(f, step.condition)))


def _is_widened(f: Function, move: Move) -> bool:
    return move.is_from_a_pile and f"may {move.name}" in f.survey.heard


def _considers(f: Function, move: Move) -> bool:
    """Whether a stat may depend on which card is being played, so that nothing can be worked out before it."""
    return move.is_from_a_pile and "considering" in f.survey.features


def _consider(f: Function, move: Move, card: str) -> None:
    if _considers(f, move):
        f.line(f"g.consider({card})")


def _terms(f: Function, step: ir.Statement) -> ir.Operation | None:
    """Where no card has terms, a price is just a number."""
    value = step.value if isinstance(step, ir.Let) else None
    return value if ir.is_operation(value, "terms") and TERMS in f.survey.heard else None


def _choose_terms(f: Function, move: Move, steps: ir.Block, find_ways: Callable[..., str] | None) -> None:
    """`steps` starts with the one that settles the terms. The player chooses among those that pass the rest."""
    step, terms = steps[0], _terms(f, steps[0])
    assert isinstance(step, ir.Let) and terms
    card = values.plain(f, terms.operands[1])
    with f.branch(futile_moves.has_terms(card)) as branch:
        prices = f.variable("prices")
        f.line(f"{prices} = []")
        with ExitStack() as nesting:
            for later in steps:
                _step(f, later, nesting)
            nesting.enter_context(f.branch(find_ways(f, "True") if find_ways else "True"))
            f.line(f"{prices}.append({f.names[step.variable]})")
        f.call(f"rt.choose_price(g, {card}, you, {prices})", True)
        _give_up_if_impossible(f, move)
        f.line(f"{f.names[step.variable]} = g.answer")
    with f.inside(branch.otherwise):
        _let(f, step)


def _give_up_if_impossible(f: Function, move: Move) -> None:
    """In a sample, the hidden cards that made a move legal may have been dealt elsewhere."""
    with f.branch("g.answer is None"):
        _consider(f, move, "0")
        f.line("return False")


def _enumerate(f: Function, move: Move, steps: list[ir.Statement], nesting: ExitStack) -> None:
    """Loops over the gaps, with each step as far out as the names that it uses allow."""
    gaps = move.form.gaps
    unbound = {gap.variable for gap in gaps} | {step.variable for step in steps if isinstance(step, ir.Let)}
    used = ir.variables_in(*steps)
    for gap in [None, *sorted(gaps, key=lambda gap: used.index(gap.variable) if gap.variable in used else len(used))]:
        if gap and gap.description:
            name = f.variable(gap.variable)
            f.faces[name] = face = f.local("face")
            domain, tests = descriptions.search(f, gap.description, name)
            if _is_widened(f, move):
                cards, hook = f.variable("cards"), literal(f"may {move.name}")
                f.line(f"{cards} = {domain}")
                with f.branch(f"{hook} in g.hooks"):
                    f.line(f"g, {cards} = rt.reach(g, you, {hook}, {cards})")
                domain = cards
            nesting.enter_context(f.loop(name, unwrapped(domain)))
            f.line(f"{face} = g.face[{name}]", only_for=face)
            if tests:
                nesting.enter_context(f.branch(all_of(tests)))
            unbound.discard(gap.variable)
            f.present.add(gap.variable)
            _consider(f, move, name)
        for step in list(steps) if gap or not _considers(f, move) else ():
            if not unbound.intersection(ir.variables_in(step.value if isinstance(step, ir.Let) else step)):
                steps.remove(step)
                _step(f, step, nesting)
                unbound -= {step.variable} if isinstance(step, ir.Let) else set()


def _sets(f: Function, pick: ir.Pick) -> str:
    most, least = values.plain(f, pick.most) if pick.most else ANY_NUMBER, values.plain(f, pick.least)
    first = descriptions.precondition(pick.description) if least == "0" else None
    if first is None:
        return f"rt.subsets(g, {scans.plain(f, ir.Each(pick.type.several, pick.description))}, {least}, {most})"
    sets = f.local("sets")
    f.line(f"{sets} = ((),)")
    with f.branch(values.test(f, first)):
        f.worked_out[first] = TRUE
        cards = scans.plain(f, ir.Each(pick.type.several, pick.description))
        f.line(f"{sets} = rt.subsets(g, {cards}, 0, {most})")
    return sets


def _ways(module: Module, move: Move, name: str, inputs: Sequence[ir.Variable], steps: ir.Block) -> str:
    f = Function(module, module.declare(object(), f"ways_to_{name}"), move.span).parameter(move.you, *inputs)
    f.parameters += [f.local("sets"), "one_is_enough=False"]
    f.is_hot = True
    for variable in inputs:
        if any(variable is gap.variable for gap in move.form.gaps):
            f.present.add(variable)
            f.faces[f.names[variable]] = face = f.local("face")
            f.line(f"{face} = g.face[{f.names[variable]}]", only_for=face)
    f.line("ways = []")
    answers: list[str] = []
    with ExitStack() as nesting:
        for step in steps:
            pick = _choice(step)
            if pick is None or not isinstance(step, ir.Let):
                _step(f, step, nesting)
                continue
            f.span = step.span
            sets = _sets(f, pick) if answers else "sets"
            answers.append(f.variable(step.variable if pick.type.many else "answer"))
            nesting.enter_context(f.loop(answers[-1], sets))
            if not pick.type.many:
                f.line(f"{f.variable(step.variable)} = {descriptions.one_or_all(pick, answers[-1])}")
        nesting.enter_context(f.branch(futile_moves.payment_is_allowed(f, move)))
        f.line(f"ways.append({sequence(answers)})")
        with f.branch("one_is_enough"):
            f.line("return ways")
    f.line("return ways")
    return f.finish()


def _choose_way(f: Function, move: Move, ways: str, steps: ir.Block) -> None:
    picks = [pick for pick in map(_choice, steps) if pick]
    questions = [(PAYMENT if pick.is_payment else CHOICE, prompts.fixed(pick)) for pick in picks]
    source = f.names[move.form.gaps[0].variable] if move.form.gaps else "0"
    f.call(f"rt.pick_way(g, {source}, you, {ways}, {literal(questions)})", True)
    _give_up_if_impossible(f, move)
    for step in steps:
        if (pick := _choice(step)) and isinstance(step, ir.Let):
            answer = f"g.answer[{picks.index(pick)}]"
            f.line(f"{f.variable(step.variable)} = {descriptions.one_or_all(pick, answer)}")
        else:
            _let(f, step)
