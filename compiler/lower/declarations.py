"""The events, stats and verbs that a game or a set declares."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .. import ir
from ..analysis.playing import card_played_in
from ..ir.declarations import Declarations, Event, Property, Verb
from ..ir.types import NUMBER, PLACE
from . import descriptions, events, stats
from .abilities import Bundles
from .builder import Body, Module
from .names import kind_shown, slug, wording, words_of
from .operations import Owner
from .statements import Statements
from .terms import (
    CARD,
    EVENT,
    TRUE,
    Name,
    Term,
    all_of,
    among,
    any_of,
    binary,
    builtin,
    either,
    equal,
    g,
    imported,
    negated,
    of,
    rt,
)
from .values import Function

_VALUE = Name("value")
_PLAIN_MOVES = ("move", "move_to_bottom", "move_face_down")


def write(module: Module, declared: Declarations, bundles: Bundles) -> None:
    own_events = [event for event in declared.events if not event.native]
    verbs = [verb for verb in declared.verbs if not verb.native]
    for event in own_events:
        module.declare(event, f"EVENT_{slug(event.key, 'named').upper()}")
    for stat in declared.properties:
        if (
            stat.storage in ("stat", "pool")
            or stat.elsewhere
            or (stat.storage != "mark" and stat.hook in module.survey.heard)
        ):
            module.declare(("read", stat), f"read_{slug(stat.key, 'stat')}")
        if stat.storage == "pool":
            module.declare(("set", stat), f"set_{slug(stat.key, 'stat')}")
    for verb in verbs:
        name = slug(words_of(verb.forms[0]), "verb")
        module.declare(verb, f"do_{name}")
        module.declare(("can", verb), f"can_{name}")
    for keyword in (*declared.keywords, *declared.counters):
        bundles.declare_keyword(keyword)

    moving = {verb.event for verb in declared.verbs if module.survey.may_move(*verb.body)}
    for event in own_events:
        _event(module, event, event in moving)
    for stat in declared.properties:
        if stat.maximum:
            _pool(module, stat, stat.maximum)
        elif module.has(("read", stat)):
            f = Function(module, module.use(("read", stat)), stat.span, ["card"])
            f.giving(_value_of(f, stat))
    for verb in verbs:
        module.owner = Owner(f'the verb "{verb.forms[0]}"')
        f = _verb_function(module, ("can", verb), verb)
        f.giving(all_of(_possible(f, verb), f.value(verb.in_full_if) if verb.in_full_if else TRUE))
        _do(module, verb)
    bundles.flush()


def _event(module: Module, event: Event, moves: bool) -> None:
    index_of = {gap: gap.index - 1 for gap in event.gaps}
    text = wording(event.logged_as, index_of) if event.logged_as else ""
    kinds = ["cost" if gap.is_cost else kind_shown(gap.variable) for gap in event.gaps[2:]]
    kinds += ["unseen"] * len(event.cases)
    affected = next((gap.index for form in event.forms[:1] for gap in form.gaps if gap.type.kind == "thing"), 2)
    sourceless = wording(event.logged_without_source, index_of) if event.logged_without_source else None
    plays = card_played_in(event) is not None
    made = imported.Event(event.key, text, kinds, affects=affected, moves=moves, without_source=sourceless, plays=plays)
    module.define(module.use(event), made)


def _value_of(f: Body, stat: Property) -> Term:
    if stat.formula and stat.subject:
        f.names[stat.subject] = CARD
        base = f.value(stat.formula)
    else:
        base = stats.printed_value(f, stat, CARD)
    for other in stat.elsewhere:
        base = either(among(g.face[CARD].type, sorted(other.holders)), stats.formula(f, other, CARD), base)
    if stat.hook not in f.survey.heard:
        return base
    f.assign(_VALUE, base)
    with f.branch(any_of(stats.may_be_changed(f, stat, CARD), among(CARD, g.last_known))):
        f.assign(_VALUE, rt.derive(g, stat.hook, CARD, _VALUE))
    return _VALUE


def _pool(module: Module, pool: Property, maximum: Property) -> None:
    f = Function(module, module.use(("read", pool)), pool.span, ["card"])
    left = f.let("left", _value_of(f, maximum) - g.marks[CARD].get(pool.key, 0))
    f.giving(either(binary(left, ">", 0), left, 0))
    f = Function(module, module.use(("set", pool)), pool.span, ["card", "value"])
    most = f.let("most", stats.read(f, maximum, CARD))
    loss = either(binary(_VALUE, ">", 0), most - _VALUE, builtin.max(0, most))
    f.run(g.mark(CARD, pool.key, either(binary(_VALUE, ">=", most), 0, loss)))
    f.finish("What is stored is the loss, so that it outlasts a change of the maximum.")


def _verb_function(module: Module, key: object, verb: Verb) -> Function:
    f = Function(module, module.use(key), verb.span, [gap.variable for gap in (verb.source, verb.you, *verb.gaps)])
    _follow_cards(f, verb)
    return f


def _follow_cards(f: Body, verb: Verb) -> None:
    for gap in verb.gaps:
        if gap.type.kind == "thing" and gap.description:
            name = f.names[gap.variable]
            with f.branch(among(name, g.became)):
                f.assign(name, g.current(name))
    cards = [f.names[gap.variable] for gap in verb.gaps if gap.type.kind == "thing"]
    for place in [f.names[gap.variable] for gap in verb.gaps if gap.type == PLACE and cards]:
        with f.branch(equal(place[1], rt.OWNER)):
            f.assign(place, (place[0], g.owner[cards[0]]))


def _possible(f: Body, verb: Verb) -> Term:
    tests = [f.names[gap.variable][1] for gap in verb.gaps if gap.type == PLACE]  # it may be nobody's
    tested = set()
    for gap in verb.gaps:
        if gap.description and gap.type.kind == "thing":
            tests += descriptions.tests(f, gap.description, f.names[gap.variable], in_play=True)
            tested.add(gap.variable)
    f.present |= tested
    tests += [f.test(require.condition) for require in verb.requires]
    f.present -= tested
    return all_of(*tests, *_unforbidden(f, verb, f.parameters[1:], set()))


def _unforbidden(f: Body, verb: Verb, terms: Sequence[Term], seen: set[Verb]) -> Iterator[Term]:
    """A verb that only does another is stopped by whatever stops that one, or a cost could be paid for nothing."""
    if verb.event and events.may_be_forbidden(f, verb.event):
        yield events.is_allowed(f, verb.event, events.said(f, verb.event, terms))
    if verb.native and verb.native.function in _PLAIN_MOVES and "cannot leaves" in f.survey.heard:
        yield negated(rt.must_stay(g, *terms))
    only = verb.body[0] if len(verb.body) == 1 and verb not in seen else None
    if isinstance(only, ir.Do):
        known = dict(zip((gap.variable for gap in (verb.source, verb.you, *verb.gaps)), terms, strict=True))
        operands = [only.source, only.actor, *only.arguments]
        if all(operand in known or (isinstance(operand, ir.Place) and not operand.player) for operand in operands):
            passed = [known[one] if isinstance(one, ir.Variable) else f.value(one) for one in operands]
            yield from _unforbidden(f, only.verb, passed, {verb, *seen})


def _give_up_unless(f: Body, verb: Verb, test: Term) -> None:
    with f.branch(negated(test)):
        if verb in f.survey.outcomes.telling:
            f.assign(g.done, False)
        f.give(False)


def _do(module: Module, verb: Verb) -> None:
    f, event, survey = _verb_function(module, verb, verb), verb.event, module.survey
    if _calls_verbs(verb) and (not f.is_rules or survey.calls_itself(verb)):
        f.run(g.tick())
    _give_up_unless(f, verb, _possible(f, verb))
    if event:
        if f"before {event.key}" in survey.heard:
            _replace(f, verb, event)
        f.let("event", events.said(f, event, f.parameters[1:]), if_used=True)
        if event.logged_as:
            f.assign(g.log, (EVENT, g.log))
            f.is_logged = True
    tells, happened = verb in survey.outcomes.telling, of(True)
    if tells and (parts := survey.outcomes.judged_by(verb)):
        happened = f.let("happened", False)
        f.tells = dict.fromkeys(parts, happened)
    announces = any(isinstance(node, ir.Announce) and node.is_own for node in ir.walk(*verb.body))
    heard = event if event and survey.is_listened_to(event) and not announces else None
    is_moment = heard and survey.may_move(*verb.body) and not survey.runs_the_stack(verb)
    if is_moment:  # the event is queued first, so that it is heard before those that it causes
        f.run(rt.begin_moment(g))
        f.run(rt.announce(g, EVENT))
    if played := survey.card_that_advances(verb):
        f.run(rt.begin_playing(g, f.names[played]))
    (Statements(f).write_to_the_end if heard or tells or played else Statements(f).write)(verb.body)
    if played:
        f.run(rt.end_playing(g, f.names[played]))
    if survey.outcomes.may_be_retracted(verb):
        with f.branch(negated(happened)):
            f.run(rt.retract(g, EVENT))
    if is_moment:
        f.run(rt.end_moment(g))
    elif heard:
        events.announce(f, heard, EVENT)
    if tells:
        f.assign(g.done, happened)
    f.finish(str(verb.forms[0]))


def _calls_verbs(verb: Verb) -> bool:
    """Such verbs may call one another without end, so each counts as a step, but for a game's own few."""
    return any(isinstance(node, ir.Do) and not node.verb.native for node in ir.walk(*verb.body))


def _replace(f: Body, verb: Verb, event: Event) -> None:
    said = events.said(f, event, f.parameters[1:])
    with f.branch(events.may_be_heard(f, f"before {event.key}", said)):
        f.run(rt.replace_event(g, said), may_wait=f.survey.asks(event))
        _give_up_unless(f, verb, g.answer)
        f.assign(of(f.parameters[1:]), g.answer[1 : len(f.parameters) if event.cases else None])
        for name in (f.names[gap.variable] for gap in verb.gaps if gap.type == NUMBER):
            f.assign(name, builtin.max(0, name))
        _follow_cards(f, verb)
        _give_up_unless(f, verb, _possible(f, verb))
