"""Triggers in words: on a card, for a while, or put off until later."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from cardlang.runtime.for_compiler import END_OF_TURN, policies

from ... import english, ir
from ...analysis import aims
from ...analysis.mentions import UNCLEAR, deed_of, is_a_card, is_found_outside_play, moves_cards, objects_of
from ...ir.declarations import Form, Gap
from ...ir.types import A_PLAYER, DURATION, EVENT, NUMBER, TRUTH
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from ..effects import blocks, closures, facts
from ..effects.compounds import several
from ..effects.told import Told, finished
from ..meanings import meaning
from ..scope import Scope
from ..typed import all_of, each_of, operation
from ..values import descriptions, events, places
from ..values.events import Filler
from . import passages, stats
from .descriptions import BATCH, NTH, noted
from .pronouns import amount_of_the_event
from .rewording import read_as_if
from .zones import where_it_works

Limit = tuple[int, str]
_BOUND = "bound on an amount"
FOR_GOOD = ir.Constant(DURATION, "")
_WORDS_FOR_PLAYING = ("play", "cast", "summon")


class Opening(NamedTuple):
    """All that stands before a trigger's comma."""

    patterns: tuple[ir.Pattern, ...]
    nth: int | None = None
    tests: tuple[ir.Expr, ...] = ()
    until: ir.Expr = FOR_GOOD  # for one that is put off
    before: ir.Block = ()  # what must be noted as it is put off


def pattern_of(event: Any, form: Form, *fillers: ir.Expr | ir.Description) -> ir.Pattern:
    return ir.Pattern(event, form, ir.Variable(EVENT, "event", "event"), fillers)


def under(scope: Scope, pattern: ir.Pattern, *, replacing: bool = False) -> Scope:
    """The scope of what follows an event."""
    inside = blocks.running(scope, replacing=replacing, may_target=not replacing)
    inside.actor = inside.until = inside.amount = inside.subject = None
    inside.opens_a_trigger = False
    earlier, inside.mentions, inside.in_clause = inside.mentions, (), ()
    events.bind(inside, pattern)
    players = [
        one for one in pattern.fillers if isinstance(one, ir.Expr) and one.type == A_PLAYER and one is not scope.you
    ]
    layer = (*inside.mentions, *players)
    layer = tuple(one.result if isinstance(one, ir.Pick) else one for one in layer)
    inside.mentions, inside.recent = earlier, (*scope.recent, layer) if layer else scope.recent
    return inside


@meaning
def events_in_words(node: Node, scope: Scope) -> Opening:
    inside = scope.inner(opens_a_trigger=True)
    patterns = [bounded_event(node, inside)]
    while further := node.following("further", inside, patterns[-1]):
        patterns.append(further)
    return _opening(node, scope, patterns)


def bounded_event(node: Node, scope: Scope, *subject: Filler) -> ir.Pattern:
    """It may say how much, as in "takes 3 or more damage"."""
    matcher = node.matcher
    matcher.infix, matcher.notes[_BOUND] = _BOUND, None
    try:
        pattern: ir.Pattern = node.read("event", scope, *subject)
    finally:
        matcher.infix = ""
    if bound := matcher.notes[_BOUND]:
        if (amount := amount_of_the_event(under(scope, pattern))) is None or amount.gap in pattern.form.gaps:
            raise Mismatch
        matcher.notes[_BOUND, pattern] = bound.on(amount)
    return pattern


def _opening(node: Node, scope: Scope, patterns: Sequence[ir.Pattern]) -> Opening:
    for pattern in patterns:
        pattern.is_of_a_batch = bool(noted(node, pattern, BATCH))
    return with_circumstances(node, scope, Opening(tuple(patterns), noted(node, patterns[0], NTH)))


def with_circumstances(node: Node, scope: Scope, found: Opening) -> Opening:
    inside = under(scope, found.patterns[0]).inner(may_target=False) if len(found.patterns) == 1 else scope
    while more := node.following("circumstance", inside, found):
        found = more
    return found


@meaning
def for_the_nth_time(node: Node, scope: Scope, found: Opening) -> Opening:
    return found._replace(nth=node["nth"])


@meaning
def the_nth_time(node: Node, scope: Scope) -> Opening:
    nth = node["nth"]
    found: Opening = node["events"]
    if not (node["early"] or node["late"]):
        if nth > 1:
            raise Mismatch
        node.matcher.notes["only once"] = found.patterns
        return found
    return found._replace(nth=nth)


@meaning
def meanwhile(node: Node, scope: Scope, found: Opening) -> Opening:
    return found._replace(tests=(*found.tests, node["test"]))


@meaning
def under_your_control(node: Node, scope: Scope, found: Opening) -> Opening:
    subject = found.patterns[0].fillers[0] if len(found.patterns) == 1 else None
    if not isinstance(subject, ir.Description) or subject.side:
        raise Mismatch
    subject.side = "friendly"
    return found


@meaning
def happens_here(node: Node, scope: Scope, found: Opening) -> Opening:
    subject = next(iter(found.patterns[0].fillers), None) if len(found.patterns) == 1 else None
    if not isinstance(subject, ir.Description) or found.patterns[0].event.key != "enters":
        raise Mismatch
    descriptions.look_in(node, subject, places.here(node, scope))
    return found


def events_of_playing(scope: Scope, who: Filler, cards: Filler, verb: str = "play") -> list[ir.Pattern]:
    """However the game says that such a card is played. Those with this very verb come first."""
    left = (cards.it.type if isinstance(cards, ir.Description) else cards.type).names
    forms = [(form, event) for _, form, event in scope.words.forms("events") if _verb_of(form) in _WORDS_FOR_PLAYING]
    found: list[ir.Pattern] = []
    for form, event in sorted(forms, key=lambda pair: _verb_of(pair[0]) != verb):
        if left & form.gaps[1].type.names and (verb == "play" or not found):
            found.append(pattern_of(event, form, who, cards))
            left -= form.gaps[1].type.names
    return found


def _verb_of(form: Form) -> str:
    """Of an event that is written "PLAYER does CARD"."""
    is_so = len(form.parts) == 3 and len(form.gaps) == 2 and form.gaps[0].index == 2
    return english.drop_s(str(form.parts[1])) if is_so else ""


@meaning
def when_played(node: Node, scope: Scope) -> Opening:
    """In a game whose own event does not fit, a card that stays in play is played as it enters."""
    this, inside = scope.names.get("self"), scope.inner(opens_a_trigger=True, may_choose=False, may_target=False)
    who = node.read("who", inside)
    verb = node["verb"] if who else None
    card = node.read("it", inside, Gap(ir.Variable(scope.words.any_card, "card"), 3)) or this
    verb, kind = verb or node["verb"] or "play", getattr(who, "it", who)
    if card is None or (kind and kind.type != A_PLAYER):
        raise Mismatch
    patterns = events_of_playing(scope, who or events.any_player(scope), card, verb)
    is_its_own = bool(patterns) and _verb_of(patterns[0].form) == verb
    if card is this and not is_its_own and scope.stays_in_play:
        found = Opening((read_as_if(node, scope, "event", "self enters"),), tests=(operation(TRUTH, "played", this),))
        return with_circumstances(node, scope, found)
    if not patterns or (is_its_own and len(patterns) == 1 and node["verb"]):
        raise Mismatch  # it is read as any other event
    return _opening(node, scope, patterns)


@meaning
def part_of_the_game(node: Node, scope: Scope) -> list[str]:
    words = [english.drop_s(word) for word in node["name"].casefold().split()]
    return words[:-1] if len(words) > 1 and words[-1] in ("phase", "step") else words


def moment(scope: Scope, whose: ir.Expr | ir.Description, words: Sequence[str], verb: str) -> ir.Pattern:
    """As in "your turn begins" or "the round ends"."""
    is_anyones = isinstance(whose, ir.Description) and not whose.side
    for _, form, event in scope.words.forms("events"):
        written = [english.drop_s(part.casefold()) for part in form.parts if isinstance(part, str)]
        if [word for word in written if word not in ("'s", "the", "a")] != [*words, english.drop_s(verb)]:
            continue
        if len(form.gaps) == 1 and form.parts[1] == "'s":
            return pattern_of(event, form, whose)
        if not form.gaps and is_anyones:
            return pattern_of(event, form)
    raise Mismatch


@meaning
def at_a_moment(node: Node, scope: Scope) -> Opening:
    whose, what = node["whose"], node["what"]
    if node.matcher.keys[node.start] == "during" and what == ["turn"]:
        raise Mismatch
    if "player" not in node.span_of("whose").text.casefold():
        whose = _once_a_turn(whose, scope)
    return Opening((moment(scope, whose, what, node.phrase.value),))


def _once_a_turn(whose: Filler, scope: Scope) -> Filler:
    """Where all players share a turn, it begins and ends for each of them."""
    if not isinstance(whose, ir.Description) or whose.side or policies.SHARED_TURNS not in scope.words.game.policies:
        return whose
    return replace(whose, filters=(ir.Filter("", operation(TRUTH, "active", whose.it), before_noun=True),))


@meaning
def limit_in_words(node: Node, scope: Scope) -> Limit:
    is_only, count, period = node["only"], node["count"], node["period"]
    if not (is_only or period):
        raise Mismatch
    return count, period or ""


def effect_of(node: Node, kind: Any, pattern: ir.Pattern, opening: Opening, scope: Scope, *given: Any) -> ir.Effect:
    """Reads the proviso and the body, for one of the opening's events."""
    inside = under(scope, pattern, replacing=kind == "before")
    found = ir.Effect(node.span, kind, pattern=pattern, nth=opening.nth)
    if provided := node.read("provided", inside.inner(may_target=False)):
        inside = passages.after_a_test(inside, provided)
    tests = [*opening.tests, *filter(None, [node.matcher.notes.get((_BOUND, pattern)), provided])]
    found.provided = all_of(*tests) if tests else None
    if node["is_immediate"]:
        found.is_immediate, inside.may_target = True, False
    found.body = finished(node.read("body", inside, Told(inside), *given).statements)
    found.shares_its_heading = len(opening.patterns) > 1
    aims.check(found)
    return found


def limited(node: Node, found: list[ir.Effect], *limits: Limit | None) -> list[ir.Effect]:
    given = list(filter(None, limits))
    if len(given) > 1:
        raise node.refuse("duplicate", "this ability already has a limit")
    if len(found) > 1 and (given or found[0].nth):
        raise node.refuse("misplaced", "a limit cannot count several events", hint="write an ability for each")
    for effect in found:
        effect.span, effect.limit = node.span, given[0] if given else None
    return found


def _triggers(node: Node, scope: Scope, opening: Opening, limit: Limit | None = None) -> list[ir.Effect]:
    found = [effect_of(node, "when", pattern, opening, scope) for pattern in opening.patterns]
    for effect in found if not scope.is_put_off else ():
        where_it_works(node, effect, scope)
    once = (1, "") if node.matcher.notes.get("only once") is opening.patterns else None
    return limited(node, found, limit, once, node["late_limit"])


@meaning
def trigger_in_words(node: Node, scope: Scope) -> list[ir.Ability]:
    whilst, limit = node["whilst"], node["limit"]
    inside = passages.after_a_test(scope, whilst) if whilst else scope
    found = _triggers(node, inside, node.read("opening", inside), limit)
    return [facts.on_condition(one, whilst, scope) if whilst else one for one in found]


@meaning
def trailing_trigger(node: Node, scope: Scope) -> list[ir.Ability]:
    """ "Draw a card when this dies." """
    return list(_triggers(node, scope, node["opening"]))


def _lasting(node: Node, scope: Scope, abilities: Sequence[ir.Ability], until: ir.Expr, before: ir.Block = ()) -> Told:
    inside = scope.inner(mentions=(*scope.mentions, *(let.variable for let in before if isinstance(let, ir.Let))))
    return Told(scope, (*before, facts.lasting(node.span, inside, abilities, until)))


@meaning
def for_that_long(node: Node, scope: Scope) -> Told:
    until = node["until"]
    return _lasting(node, scope, node.read("ability", scope.inner(is_put_off=True)), until)


@meaning
def trigger_for_a_while(node: Node, scope: Scope) -> Told:
    opening, until = node["events"], node["until"]
    return _lasting(node, scope, _triggers(node, scope.inner(is_put_off=True), opening), until)


@meaning
def later_moment(node: Node, scope: Scope) -> Opening:
    whose = node["whose"] or events.any_player(scope)
    pattern = moment(scope, whose, ["turn"], node.phrase.value.split()[-1])
    if node.phrase.value != "next ends":
        return Opening((pattern,))
    turn, now = operation(NUMBER, "turn"), ir.Variable(NUMBER, "now", "implied")
    return Opening((pattern,), tests=(operation(TRUTH, ">", turn, now),), before=(ir.Let(node.span, now, turn),))


@meaning
def next_time_it_happens(node: Node, scope: Scope) -> Opening:
    opening: Opening = node["events"]
    if len(opening.patterns) > 1:
        raise Mismatch
    return opening._replace(until=node["until"])


@meaning
def later(node: Node, scope: Scope) -> Told:
    opening = node["when"]
    [effect] = _triggers(node, scope.inner(is_put_off=True), opening)
    effect.single_use = True
    return _lasting(node, scope, [effect], opening.until, opening.before)


@meaning
def put_off(node: Node, scope: Scope, found: Told) -> Told:
    """ "Sacrifice it at end of turn." """
    opening, body = node["when"], finished(found.statements)
    if any(isinstance(one, ir.Pick) and one.how == "target" for one in ir.walk(*body)):
        raise node.refuse("ambiguous", "the target may be chosen now, or then", hint='start with "Choose target ..."')
    provided = all_of(*opening.tests) if opening.tests else None
    effect = ir.Effect(node.span, "when", body, opening.patterns[0], provided, single_use=True)
    return _lasting(node, scope, [effect], opening.until, opening.before)


@meaning
def gone_for_a_time(node: Node, scope: Scope, found: Told) -> Told:
    """ "Banish target unit until this leaves play." """
    *before, last = found.statements
    deed = deed_of(last)
    cards = [one for one in objects_of(deed) if is_a_card(one)]
    if len(cards) != 1 or is_found_outside_play(cards[0]) or not moves_cards(deed) or isinstance(last, ir.Naming):
        raise Mismatch
    opening = node.read("events", scope.inner(recent=(*scope.recent, (UNCLEAR,)))) or node["when"]
    if len(opening.patterns) > 1 or opening.tests:
        raise Mismatch
    gone = ir.Variable(cards[0].type, "gone")
    back = read_as_if(node, scope, "action", "put gone into its owner's field", gone=gone)
    effect = ir.Effect(node.span, "when", (back,), opening.patterns[0], single_use=True)
    waiting = facts.lasting(node.span, scope.inner(mentions=(*scope.mentions, gone)), [effect], FOR_GOOD)
    steps: ir.Block = (ir.Naming(last.span, last, gone), waiting)
    if (this := scope.source) in opening.patterns[0].fillers and scope.stays_in_play:
        steps = (ir.If(node.span, read_as_if(node, scope, "condition", "what is in play", what=this), steps),)
    return Told(found.scope, (*before, *steps))


@meaning
def the_next_one_played(node: Node, scope: Scope) -> ir.Statement:
    """ "The next unit you play gets +1 power." """
    described, is_brief = node["description"], node["is_brief"]
    patterns = events_of_playing(scope, scope.doer, replace(described, place=None))
    if len(patterns) != 1 or described.side:
        raise Mismatch
    inside = under(scope, patterns[0])
    card = inside.recent[-1][0]
    body = node.read("predicate", inside.having_met(card, is_the_subject=True), card, False)
    effect = ir.Effect(node.span, "when", (body,), patterns[0], single_use=True)
    return facts.lasting(node.span, scope, [effect], ir.Constant(DURATION, END_OF_TURN if is_brief else ""))


@meaning
def in_their_turn(node: Node, scope: Scope) -> ir.Statement:
    """A rule that holds during a player's next turn. It is theirs, so that it ends with that turn."""
    abilities = node["rule"]
    subject = getattr(abilities[0], "pattern", None) and abilities[0].pattern.fillers[0]
    inside = scope.having_met(subject, is_the_subject=True) if isinstance(subject, ir.Expr) else scope
    player = node.read("player", inside)
    turn, now = operation(NUMBER, "turn"), ir.Variable(NUMBER, "now", "implied")
    theirs = ir.Variable(A_PLAYER, "player", "implied")
    for ability in abilities:
        ability.conditions = (operation(TRUTH, "active", theirs), operation(TRUTH, ">", turn, now))
    picks = [one for one in ir.walk(*abilities) if isinstance(one, ir.Pick) and one.how in ("chosen", "random")]
    if picks:
        raise Mismatch
    until = ir.Constant(DURATION, "end of your next turn")
    rule = facts.lasting(
        node.span, scope.inner(mentions=(*scope.mentions, now, theirs)), abilities, until, whose=theirs
    )
    return several(node.span, ir.Let(node.span, now, turn), ir.Let(node.span, theirs, player), rule)


@meaning
def next_is_cheaper(node: Node, scope: Scope) -> ir.Statement:
    described = node["description"]
    cards = stats.in_hand(node, scope, each_of(replace(described, side="friendly")))
    changes = node.read("change", scope, cards)
    patterns = events_of_playing(scope, scope.doer, replace(described, place=None))
    patterns = [one for one in patterns if described.it.type.names <= one.form.gaps[1].type.names] or patterns
    if len(patterns) != 1 or described.side:
        raise Mismatch
    watcher = ir.Effect(node.span, "when", pattern=patterns[0], single_use=True, is_deadline=True)
    at_latest = END_OF_TURN if node["is_brief"] or node["is_also_brief"] else ""
    until = ir.Deadline(DURATION, scope.source, scope.doer, closures.in_place(scope, [watcher]), at_latest)
    return facts.lasting(node.span, scope, [ir.Modifier(node.span, cards, *change) for change in changes], until)


@meaning
def whenever_for_a_while(node: Node, scope: Scope) -> Told:
    found: Told = node["ability"]
    return found
