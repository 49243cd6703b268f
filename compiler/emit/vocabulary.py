"""Events, stats and verbs as Python."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .. import ir
from ..ir.declarations import Declarations, Event, Form, Property, Verb
from ..ir.types import NUMBER, PLACE
from . import descriptions, values
from .blocks import Blocks, announce_event, kind_shown
from .bundles import Bundles
from .logic import all_of
from .modules import Function, Module, literal, sequence, slug, unwrapped, wording


def words_of(form: Form) -> str:
    return " ".join(part for part in form.parts if isinstance(part, str))


def declare_all(module: Module, declared: Declarations, bundles: Bundles) -> None:
    for event in declared.events:
        if not event.native:
            module.declare(event, f"EVENT_{slug(event.key, 'named').upper()}")
    for stat in declared.properties:
        if stat.storage in ("stat", "pool") or (stat.storage != "mark" and stat.hook in module.survey.heard):
            module.declare(("read", stat), f"read_{slug(stat.key, 'stat')}")
        if stat.storage == "pool":
            module.declare(("set", stat), f"set_{slug(stat.key, 'stat')}")
    for verb in declared.verbs:
        if not verb.native:
            name = slug(words_of(verb.forms[0]), "verb")
            module.declare(verb, f"do_{name}")
            module.declare(("can", verb), f"can_{name}")
    for keyword in (*declared.keywords, *declared.counters):
        bundles.declare_keyword(keyword)


def write_all(module: Module, declared: Declarations, bundles: Bundles) -> None:
    moving = {verb.event for verb in declared.verbs if module.survey.may_move(*verb.body)}
    for event in declared.events:
        if not event.native:
            _event(module, event, event in moving)
    for stat in declared.properties:
        if stat.maximum:
            _pool(module, stat)
        elif ("read", stat) in module.package.symbols:
            _stat(module, stat)
    for verb in declared.verbs:
        if not verb.native:
            module.owner = (f'the verb "{verb.forms[0]}"', False)
            _can(module, verb)
            _do(module, verb)
    bundles.flush()


def _event(module: Module, event: Event, moves: bool) -> None:
    index_of = {gap: gap.index - 1 for gap in event.gaps}
    text = wording(event.logged_as, index_of) if event.logged_as else ""
    kinds = ["cost" if gap.is_cost else kind_shown(gap.variable) for gap in event.gaps[2:]]
    kinds += ["unseen"] * len(event.cases)
    affected = next((gap.index for form in event.forms[:1] for gap in form.gaps if gap.type.kind == "thing"), 2)
    arguments = [literal(event.key), literal(text), literal(kinds), f"affects={affected}", *["moves=True"] * moves]
    if event.logged_without_source:
        arguments.append(f"without_source={literal(wording(event.logged_without_source, index_of))}")
    module.assign(module.use(event), "Event", arguments)


def _stat(module: Module, stat: Property) -> None:
    f = Function(module, module.use(("read", stat)), stat.span).parameter("card")
    f.line(f"return {unwrapped(_value_of(f, stat))}")
    f.finish()


def _value_of(f: Function, stat: Property) -> str:
    if stat.formula and stat.subject:
        f.names[stat.subject] = "card"
        base = values.code(f, stat.formula)
    else:
        base = values.printed_value(f, stat, "card")
    if stat.hook not in f.survey.heard:
        return base
    f.line(f"value = {unwrapped(base)}")
    with f.branch(f"{values.may_be_changed(f, stat, 'card')} or card in g.last_known"):
        f.line(f"value = rt.derive(g, {literal(stat.hook)}, card, value)")
    return "value"


def _pool(module: Module, pool: Property) -> None:
    assert pool.maximum is not None
    key = literal(pool.key)
    f = Function(module, module.use(("read", pool)), pool.span).parameter("card")
    f.line(f"left = {_value_of(f, pool.maximum)} - g.marks[card].get({key}, 0)")
    f.line("return left if left > 0 else 0")
    f.finish()
    f = Function(module, module.use(("set", pool)), pool.span).parameter("card", "value")
    f.line(f"most = {values.read(f, pool.maximum, 'card')}")
    f.line(f"g.mark(card, {key}, 0 if value >= most else most - value if value > 0 else max(0, most))")
    f.finish("What is stored is the loss, so that it outlasts a change of the maximum.")


def _verb_function(module: Module, key: object, verb: Verb) -> Function:
    f = Function(module, module.use(key), verb.span)
    f.parameter(verb.source.variable, verb.you.variable, *(gap.variable for gap in verb.gaps))
    _follow_cards(f, verb)
    return f


def _follow_cards(f: Function, verb: Verb) -> None:
    for gap in verb.gaps:
        if gap.type.kind == "thing" and gap.description:
            name = f.names[gap.variable]
            with f.branch(f"{name} in g.became"):
                f.line(f"{name} = g.current({name})")
    cards = [f.names[gap.variable] for gap in verb.gaps if gap.type.kind == "thing"]
    for place in [f.names[gap.variable] for gap in verb.gaps if gap.type == PLACE and cards]:
        with f.branch(f"{place}[1] == rt.OWNER"):
            f.line(f"{place} = ({place}[0], g.owner[{cards[0]}])")


def _said(f: Function, verb: Verb) -> list[str]:
    assert verb.event is not None
    return values.event_of(f, verb.event, f.parameters[1:])


def _possible(f: Function, verb: Verb) -> str:
    tests = [f"{f.names[gap.variable]}[1]" for gap in verb.gaps if gap.type == PLACE]  # it may be nobody's
    for gap in verb.gaps:
        if gap.description and gap.type.kind == "thing":
            tests += descriptions.tests(f, gap.description, f.names[gap.variable], in_play=True)
    tested = {gap.variable for gap in verb.gaps if gap.description and gap.type.kind == "thing"}
    f.present |= tested
    tests += [values.test(f, require.condition) for require in verb.requires]
    f.present -= tested
    return all_of([*tests, *_unforbidden(f, verb, f.parameters[1:], set())])


def _unforbidden(f: Function, verb: Verb, codes: Sequence[str], seen: set[Verb]) -> Iterator[str]:
    """A verb that only does another is stopped by whatever stops that one, or a cost could be paid for nothing."""
    if verb.event and f"cannot {verb.event.key}" in f.survey.heard:
        yield f"not {values.forbidden(f, verb.event, values.event_of(f, verb.event, codes))}"
    if verb.native and verb.native.function.startswith("rt.move") and "cannot leaves" in f.survey.heard:
        yield f"not rt.must_stay(g, {', '.join(codes)})"
    only = verb.body[0] if len(verb.body) == 1 and verb not in seen else None
    if isinstance(only, ir.Do):
        known = dict(zip((gap.variable for gap in (verb.source, verb.you, *verb.gaps)), codes, strict=True))
        operands = [only.source, only.actor, *only.arguments]
        if all(operand in known or (isinstance(operand, ir.Place) and not operand.player) for operand in operands):
            passed = [known[one] if isinstance(one, ir.Variable) else values.plain(f, one) for one in operands]
            yield from _unforbidden(f, only.verb, passed, {verb, *seen})


def _can(module: Module, verb: Verb) -> None:
    f = _verb_function(module, ("can", verb), verb)
    f.line(f"return {all_of([_possible(f, verb), values.code(f, verb.in_full_if) if verb.in_full_if else 'True'])}")
    f.finish()


def _give_up_unless(f: Function, verb: Verb, test: str) -> None:
    if test != "True":
        with f.branch(f"not ({unwrapped(test)})"):
            if verb in f.survey.outcomes.telling:
                f.line("g.done = False")
            f.line("return False")


def _do(module: Module, verb: Verb) -> None:
    f, event, survey = _verb_function(module, verb, verb), verb.event, module.survey
    if _calls_verbs(verb) and (module.name != "game" or survey.calls_itself(verb)):
        f.line("g.tick()")
    _give_up_unless(f, verb, _possible(f, verb))
    if event:
        if f"before {event.key}" in survey.heard:
            _replace(f, verb, event)
        f.line(f"{f.variable('event')} = {sequence(_said(f, verb))}", only_for="event")
        if event.logged_as:
            f.line("g.log = (event, g.log)")
    tells, happened = verb in survey.outcomes.telling, "True"
    if tells and (parts := survey.outcomes.judged_by(verb)):
        happened = f.variable("happened")
        f.tells = dict.fromkeys(parts, happened)
        f.line(f"{happened} = False")
    announces = any(isinstance(node, ir.Announce) and node.is_own for node in ir.walk(*verb.body))
    heard = event if event and survey.is_listened_to(event) and not announces else None
    is_moment = heard and survey.may_move(*verb.body) and not survey.runs_the_stack(verb)
    if is_moment:  # the event is queued first, so that it is heard before those that it causes
        f.line("rt.begin_moment(g)")
        f.line("rt.announce(g, event)")
    (Blocks(f).write_to_the_end if heard or tells else Blocks(f).write)(verb.body)
    if survey.outcomes.may_be_retracted(verb):
        with f.branch(f"not {happened}"):
            f.line("rt.retract(g, event)")
    if is_moment:
        f.line("rt.end_moment(g)")
    elif heard:
        announce_event(f, heard, "event")
    if tells:
        f.line(f"g.done = {happened}")
    f.finish(str(verb.forms[0]))


def _calls_verbs(verb: Verb) -> bool:
    """Such verbs may call one another without end, so each counts as a step, but for a game's own few."""
    return any(isinstance(node, ir.Do) and not node.verb.native for node in ir.walk(*verb.body))


def _replace(f: Function, verb: Verb, event: Event) -> None:
    hook, said = f"before {event.key}", _said(f, verb)
    with f.branch(values.may_be_heard(f, hook, said)):
        f.call(f"rt.replace_event(g, {sequence(said)})", f.survey.asks(event))
        _give_up_unless(f, verb, "g.answer")
        f.line(f"{', '.join(f.parameters[1:])} = g.answer[1:{len(f.parameters) if event.cases else ''}]")
        for name in (f.names[gap.variable] for gap in verb.gaps if gap.type == NUMBER):
            f.line(f"{name} = max(0, {name})")
        _follow_cards(f, verb)
        _give_up_unless(f, verb, _possible(f, verb))
