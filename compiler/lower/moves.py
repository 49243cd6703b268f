"""A move as three functions: one lists its options, one finds the ways to make it, and one makes it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack

from cardlang.runtime.for_compiler import CHOICE, PAYMENT, TERMS

from .. import ir
from ..ir.declarations import Move
from ..ir.types import A_PLAYER
from . import descriptions, events, futile_moves, move_choices, prompts, scans, values
from .builder import Body, Module
from .move_choices import Sets, choice_in
from .names import kind_of_option, slug, wording, words_of
from .operations import Owner
from .picks import note_played
from .statements import Statements
from .terms import (
    FALSE,
    NONE,
    TRUE,
    YOU,
    ZERO,
    Name,
    Named,
    Term,
    all_of,
    among,
    binary,
    either,
    g,
    imported,
    list_of,
    of,
    rt,
)
from .values import Function

_FindWays = Callable[..., Term]


def move_name(move: Move) -> str:
    nouns = [noun.name for gap in move.form.gaps[:1] if gap.description for noun in gap.description.nouns[:1]]
    return slug(" ".join([words_of(move.form), *nouns]), "move")


def write_move(module: Module, move: Move) -> None:
    module.owner = Owner(f'the move "{move.form}"')
    name, gaps = move_name(move), [gap.variable for gap in move.form.gaps]
    first_choice = next((at for at, step in enumerate(move.steps) if choice_in(step)), len(move.steps))
    known, searched = move.steps[:first_choice], move.steps[first_choice:]
    search = move_choices.as_a_search(searched)
    inputs = gaps + [step.variable for step in known if isinstance(step, ir.Let)]
    inputs = [variable for variable in inputs if variable in ir.variables_in(*search[1:])]
    # The caller finds the sets for the first choice, as they are often the same for every option.
    first = [step.value for step in search[:1] if isinstance(step, ir.Let) and isinstance(step.value, Sets)]
    sets = [ir.Let(one.pick.span, ir.Variable(one.type, "sets"), one) for one in first]
    ways = _ways(module, move, name, inputs, tuple(search)) if search else None

    def find_ways(f: Body, *more: object) -> Term:
        if not ways:
            return TRUE
        first_sets = f.names.get(sets[0].variable) or move_choices.term(f, first[0])
        return ways(g, YOU, *(f.names[variable] for variable in inputs), first_sets, *more)

    offer = Function(module, module.fresh(f"offer_{name}"), move.span, [move.you, "options"])
    _offer(offer, move, [*known, *sets], find_ways)
    run = Function(module, module.fresh(f"make_{name}"), move.span, [move.you, *gaps])
    _make(run, move, known, searched, find_ways)
    required = None
    if musts := [allowed for allowed in move.allowed if f"must {allowed.event.key}" in module.survey.heard]:
        f = Function(module, module.fresh(f"events_of_{name}"), move.span, [move.you, *gaps])
        required = f.giving([events.asked(f, allowed) for allowed in musts])
    text = wording(move.form, {gap: at for at, gap in enumerate(move.form.gaps)})
    phrase = words_of(move.form).casefold(), text, [kind_of_option(gap) for gap in gaps]
    made = imported.Move(*phrase, offer=offer.finish(), run=run.finish(str(move.form)), events=required)
    module.define(module.use(move), made, is_root=True)  # a scenario may name a move that the game never offers


def _offer(f: Body, move: Move, steps: list[ir.Statement], find_ways: _FindWays) -> None:
    f.is_hot = True
    has_terms = any(_terms(f, step) for step in steps)
    with ExitStack() as nesting:
        _enumerate(f, move, steps, nesting)
        nesting.enter_context(f.branch(futile_moves.MoveObstacles(f, move).test))
        nesting.enter_context(f.branch(find_ways(f, True)))
        f.run(Name("options").append([f.module.use(move), *(f.names[gap.variable] for gap in move.form.gaps)]))
        if has_terms:
            f.leave_loop()
    _consider(f, move, ZERO)


def _make(f: Body, move: Move, known: ir.Block, searched: ir.Block, find_ways: _FindWays) -> None:
    if _is_widened(f, move):
        f.run(rt.turn_face_up(g, 0, YOU, f.names[move.form.gaps[0].variable]))
    _consider(f, move, f.parameters[-1])
    for at, step in enumerate(known):
        if _terms(f, step):
            _choose_terms(f, move, known[at:], find_ways)
        else:
            _let(f, step)
    if searched:
        _choose_way(f, move, find_ways(f), searched)
    _consider(f, move, ZERO)
    f.named_by_move = [gap.variable for gap in move.form.gaps]
    asked, played = futile_moves.MoveObstacles(f, move).events, f.survey.card_that_advances(move)
    if asked:
        f.run(rt.permit(g, *asked))
    if played:
        f.run(rt.begin_playing(g, f.names[played]))
    (Statements(f).write_to_the_end if asked or played else Statements(f).write)(move.body)
    if played:
        f.run(rt.end_playing(g, f.names[played]))
    if asked:
        f.run(rt.permit(g))


def _let(f: Body, step: ir.Statement) -> None:
    if isinstance(step, ir.Let):
        f.span = step.span
        if isinstance(step.value, Sets):
            f.let(step.variable, move_choices.term(f, step.value))
        else:
            scans.assign(f, step.variable, step.value, if_used=True)


def _step(f: Body, step: ir.Statement, nesting: ExitStack) -> None:
    if terms := _terms(f, step):
        assert isinstance(step, ir.Let)
        usual, card = values.settled(f, terms.operands[0], "usual"), f.value(terms.operands[1])
        prices = either(futile_moves.has_terms(card), rt.prices(g, YOU, card, usual), [usual])
        nesting.enter_context(f.loop(f.variable(step.variable), prices))
    else:
        _let(f, step)
    if isinstance(step, ir.Require):
        f.span = step.span
        nesting.enter_context(f.branch(scans.test(f, step.condition)))


def _is_widened(f: Body, move: Move) -> bool:
    return move.is_from_a_pile and f"may {move.name}" in f.survey.heard


def _considers(f: Body, move: Move) -> bool:
    """Whether a stat may depend on which card is being played, so that nothing can be worked out before it."""
    return move.is_from_a_pile and "considering" in f.survey.features


def _consider(f: Body, move: Move, card: Term) -> None:
    if _considers(f, move):
        f.run(g.consider(card))


def _terms(f: Body, step: ir.Statement) -> ir.Operation | None:
    """Where no card has terms, a price is just a number."""
    value = step.value if isinstance(step, ir.Let) else None
    return value if ir.is_operation(value, "terms") and TERMS in f.survey.heard else None


def _choose_terms(f: Body, move: Move, steps: ir.Block, find_ways: _FindWays) -> None:
    """`steps` starts with the one that settles the terms. The player chooses among those that pass the rest."""
    step, terms = steps[0], _terms(f, steps[0])
    assert isinstance(step, ir.Let) and terms
    card = f.value(terms.operands[1])
    with f.branch(futile_moves.has_terms(card)) as branch:
        prices = f.let("prices", list_of())
        with ExitStack() as nesting:
            for later in steps:
                _step(f, later, nesting)
            nesting.enter_context(f.branch(find_ways(f, True)))
            f.run(prices.append(f.names[step.variable]))
        f.assign(f.names[step.variable], _ask_or_give_up(f, move, rt.choose_price(g, card, YOU, prices)))
    with f.inside(branch.otherwise):
        _let(f, step)


def _ask_or_give_up(f: Body, move: Move, call: Term) -> Term:
    """In a sample, the hidden cards that made a move legal may have been dealt elsewhere."""
    answer = f.ask(call)
    with f.branch(binary(answer, "is", NONE)):
        _consider(f, move, ZERO)
        f.give(False)
    return answer


def _enumerate(f: Body, move: Move, steps: list[ir.Statement], nesting: ExitStack) -> None:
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
                domain, hook = f.let("cards", domain), f"may {move.name}"
                with f.branch(among(hook, g.hooks)):
                    f.assign(of([g, domain]), rt.reach(g, YOU, hook, domain))
            nesting.enter_context(f.loop(name, domain))
            f.assign(face, g.face[name], if_used=True)
            nesting.enter_context(f.branch(all_of(*tests)))
            unbound.discard(gap.variable)
            f.present.add(gap.variable)
            _consider(f, move, name)
        elif gap and gap.options:
            nesting.enter_context(f.loop(f.variable(gap.variable), f.value(gap.options)))
            unbound.discard(gap.variable)
        for step in list(steps) if gap or not _considers(f, move) else ():
            if not unbound.intersection(ir.variables_in(step.value if isinstance(step, ir.Let) else step)):
                steps.remove(step)
                _step(f, step, nesting)
                unbound -= {step.variable} if isinstance(step, ir.Let) else set()


def _ways(module: Module, move: Move, name: str, inputs: Sequence[ir.Variable], steps: ir.Block) -> Term:
    f = Function(module, module.fresh(f"ways_to_{name}"), move.span, [move.you, *inputs, "sets"])
    first_sets, one_is_enough = f.parameters[-1], f.local("one_is_enough")
    f.parameters.append(Named(one_is_enough.detail, (FALSE,)))
    f.is_hot = True
    for variable in inputs:
        if any(variable is gap.variable and gap.description for gap in move.form.gaps):
            f.present.add(variable)
            f.faces[f.names[variable]] = face = f.local("face")
            f.assign(face, g.face[f.names[variable]], if_used=True)
    ways = f.let("ways", list_of())
    answers: list[Term] = []
    with ExitStack() as nesting:
        for step in steps:
            if not (isinstance(step, ir.Let) and isinstance(step.value, Sets)):
                _step(f, step, nesting)
                continue
            f.span, pick = step.span, step.value.pick
            sets = move_choices.term(f, step.value) if answers else first_sets
            answers.append(f.variable(step.variable if pick.type.many else "answer"))
            nesting.enter_context(f.loop(answers[-1], sets))
            if not pick.type.many:
                f.let(step.variable, descriptions.one_or_all(pick, answers[-1]))
        nesting.enter_context(f.branch(futile_moves.payment_is_allowed(f, move)))
        f.run(ways.append(answers))
        with f.branch(one_is_enough):
            f.give(ways)
    return f.giving(ways)


def _choose_way(f: Body, move: Move, ways: Term, steps: ir.Block) -> None:
    picks = [pick for pick in map(choice_in, steps) if pick]
    unsettled = [step.variable for step in steps if isinstance(step, ir.Let)]
    questions = [(PAYMENT if pick.is_payment else CHOICE, prompts.term(f, pick, None, unsettled)) for pick in picks]
    source = next((f.names[gap.variable] for gap in move.form.gaps if gap.description and gap.type != A_PLAYER), ZERO)
    answers = _ask_or_give_up(f, move, rt.pick_way(g, source, YOU, ways, questions))
    for step in steps:
        if (pick := choice_in(step)) and isinstance(step, ir.Let):
            f.let(step.variable, descriptions.one_or_all(pick, answers[picks.index(pick)]))
            note_played(f, pick, f.names[step.variable])
        else:
            _let(f, step)
