"""A move as three functions: one lists its options, one finds the ways to make it, and one makes it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack

from cardlang.runtime import asking

from .. import ir
from ..model import ANY_NUMBER, Gap, Move
from . import actions, values
from .blocks import Blocks
from .bundles import Bundles
from .modules import Function, Module, literal, sequence, slug, wording
from .vocabulary import words_of


def move_name(move: Move) -> str:
    nouns = [noun.name for gap in move.form.gaps[:1] if gap.description for noun in gap.description.nouns[:1]]
    return slug(" ".join([words_of(move.form), *nouns]), "move")


def _choice(step: ir.Statement) -> ir.Pick | None:
    value = step.value if isinstance(step, ir.Let) else None
    return value if isinstance(value, ir.Pick) and value.how == "chosen" else None


def write_move(module: Module, move: Move, bundles: Bundles) -> None:
    module.owner = (f'the move "{move.form}"', False)
    name = move_name(move)
    first_choice = next((at for at, step in enumerate(move.steps) if _choice(step)), len(move.steps))
    known, searched = move.steps[:first_choice], move.steps[first_choice:]
    inputs = [gap.variable for gap in move.form.gaps] + [step.variable for step in known if isinstance(step, ir.Let)]
    inputs = [variable for variable in inputs if variable in ir.variables_in(*searched)]
    ways = _ways(module, move, name, inputs, searched) if searched else None

    def find_ways(f: Function, *more: str) -> str:
        return f"{ways}(g, {', '.join(['you', *(f.names[variable] for variable in inputs), *more])})"

    offer = Function(module, module.declare(object(), f"offer_{name}"), move.span).parameter(move.you, "options")
    with ExitStack() as nesting:
        _enumerate(offer, move.form.gaps, list(known), nesting)
        if ways:
            nesting.enter_context(offer.branch(find_ways(offer, "True")))
        offer.line(
            f"options.append({sequence([module.use(move), *(offer.names[g.variable] for g in move.form.gaps)])})"
        )

    run = Function(module, module.declare(object(), f"make_{name}"), move.span)
    run.parameter(move.you, *(gap.variable for gap in move.form.gaps))
    for step in known:
        _let(run, step)
    if ways:
        _choose_way(run, move, find_ways(run), searched)
    Blocks(run, bundles.name).write(move.body)

    text = wording(move.form, {gap: at for at, gap in enumerate(move.form.gaps)})
    arguments = [literal(words_of(move.form).casefold()), literal(text), literal(["thing"] * len(move.form.gaps))]
    twins = ["has_twins=False"] if _is_from_one_pile(move.form.gaps) else []
    module.assign(
        module.use(move), "Move", [*arguments, f"offer={offer.finish()}", f"run={run.finish(str(move.form))}", *twins]
    )


def _let(f: Function, step: ir.Statement) -> None:
    if isinstance(step, ir.Let):
        f.span = step.span
        python, name = values.plain(f, step.value), f.variable(step.variable)
        f.line(f"{name} = {python}", only_for=name)


def _step(f: Function, step: ir.Statement, nesting: ExitStack) -> None:
    _let(f, step)
    if isinstance(step, ir.Require):
        f.span = step.span
        nesting.enter_context(f.branch(values.code(f, step.condition)))


def _is_from_one_pile(gaps: Sequence[Gap]) -> bool:
    """Twins there can be dropped before they are tested, which is most of the cost of listing a hand's moves."""
    place = gaps[0].description.place if len(gaps) == 1 and gaps[0].description else None
    return isinstance(place, ir.Place) and place.whose == "player" and not (place.zone and place.zone.in_play)


def _enumerate(f: Function, gaps: Sequence[Gap], steps: list[ir.Statement], nesting: ExitStack) -> None:
    """Loops over the gaps, with each step as far out as the names that it uses allow."""
    unbound = {gap.variable for gap in gaps} | {step.variable for step in steps if isinstance(step, ir.Let)}
    used = ir.variables_in(*steps)
    for gap in [None, *sorted(gaps, key=lambda gap: used.index(gap.variable) if gap.variable in used else len(used))]:
        if gap and gap.description:
            name = f.variable(gap.variable)
            domain, tests = values.search(f, gap.description, name)
            if _is_from_one_pile(gaps):
                domain = f"likeness.distinct_outside_play(g, you, {domain})"
            nesting.enter_context(f.loop(name, domain))
            if tests:
                nesting.enter_context(f.branch(values.all_of(tests)))
            unbound.discard(gap.variable)
            f.present.add(gap.variable)
        for step in list(steps):
            if not unbound.intersection(ir.variables_in(step.value if isinstance(step, ir.Let) else step)):
                steps.remove(step)
                _step(f, step, nesting)
                unbound -= {step.variable} if isinstance(step, ir.Let) else set()


def _ways(module: Module, move: Move, name: str, inputs: Sequence[ir.Variable], steps: ir.Block) -> str:
    f = Function(module, module.declare(object(), f"ways_to_{name}"), move.span).parameter(move.you, *inputs)
    f.parameters.append("one_is_enough=False")
    f.line("ways = []")
    answers = []
    with ExitStack() as nesting:
        for step in steps:
            pick = _choice(step)
            if pick is None or not isinstance(step, ir.Let):
                _step(f, step, nesting)
                continue
            f.span = step.span
            most = values.plain(f, pick.most) if pick.most else ANY_NUMBER
            sets = f"asking.subsets(g, {values.members(f, pick.description)}, {values.plain(f, pick.least)}, {most})"
            answers.append(f.variable(step.variable if pick.type.many else "answer"))
            nesting.enter_context(f.loop(answers[-1], sets))
            if not pick.type.many:
                f.line(f"{f.variable(step.variable)} = {values.first_or_nothing(answers[-1])}")
        f.line(f"ways.append({sequence(answers)})")
        with f.branch("one_is_enough"):
            f.line("return ways")
    f.line("return ways")
    return f.finish()


def _choose_way(f: Function, move: Move, ways: str, steps: ir.Block) -> None:
    picks = [pick for pick in map(_choice, steps) if pick]
    questions = [(asking.PAYMENT if pick.is_payment else asking.CHOICE, actions.prompt_for(pick)) for pick in picks]
    source = f.names[move.form.gaps[0].variable] if move.form.gaps else "0"
    f.call(f"asking.pick_way(g, {source}, you, {ways}, {literal(questions)})", True)
    for step in steps:
        if (pick := _choice(step)) and isinstance(step, ir.Let):
            answer = f"g.answer[{picks.index(pick)}]"
            f.line(f"{f.variable(step.variable)} = {answer if pick.type.many else values.first_or_nothing(answer)}")
        else:
            _let(f, step)
