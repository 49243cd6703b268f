"""Things that are done: verbs, choices and changes, with who does them, "may" and "unless"."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cardlang.dsl.diagnostics import Mistake

from ... import ir
from ...analysis import sides
from ...ir.declarations import Form, Gap, Verb
from ...ir.types import A_PLAYER, NUMBER, PLACE, TRUTH, Type
from ...phrases.filling import Divided
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from ..meanings import meaning
from ..scope import Scope
from ..typed import as_group, each_of, expect, literal
from ..values import arguments, places, tallies
from .compounds import over_members, with_values_picked

_LET_THEM = 'start the line with "opponent"; to pick the card yourself, end it with "chosen by you"'


@meaning
def sentence(node: Node, scope: Scope) -> ir.Statement:
    action: ir.Statement = node["action"]
    return node.read("unless", scope, action) or action


@meaning
def unless(node: Node, scope: Scope, action: ir.Statement) -> ir.Statement:
    way_out = _may(node, scope, expect(node, node["player"], A_PLAYER, node.last_span))
    return ir.Unless(node.span, way_out, action)


def _may(node: Node, scope: Scope, player: ir.Expr) -> ir.May:
    action = node.read("option", scope if player is scope.you and scope.actor is None else scope.inner(actor=player))
    return ir.May(node.span, player, scope.source, action, ir.Variable(TRUTH, "did"))


@meaning
def named_sentence(node: Node, scope: Scope) -> ir.Statement:
    action: ir.Statement = node["action"]
    return node.read("naming", scope, action) or action


@meaning
def naming(node: Node, scope: Scope, action: ir.Statement) -> ir.Statement:
    """Names the cards that a statement moves or makes."""
    name = node["name"]
    done = next((inner for inner in ir.walk(action, into_bundles=False) if isinstance(inner, ir.Do)), None)
    if done is None:
        raise node.refuse("misplaced", "this moves no card, so there is nothing to name", hint='use "let"')
    cards = [a for a in done.arguments if a.type.kind in ("thing", "card name") and a.type != A_PLAYER]
    cards = [a for a in cards if a.type.kind == "card name"][:1] or cards[:1]
    counts = [argument for argument in done.arguments if argument.type == NUMBER]
    kinds = scope.words.any_card.names
    if cards and cards[0].type.kind == "thing":
        kinds = cards[0].type.names & kinds
    elif cards and isinstance(cards[0], ir.CardName):
        kinds = frozenset([cards[0].card.type.key])
    is_one = all(isinstance(count, ir.Constant) and count.value == 1 and not cards for count in counts)
    by_several = isinstance(action, ir.ForEach) and action.group.type.many
    many = by_several or not is_one or any(argument.type.many for argument in done.arguments)
    return ir.Naming(action.span, action, ir.Variable(Type("thing", kinds, many), name))


@meaning
def do(node: Node, scope: Scope) -> ir.Statement:
    form, verb = node.declared
    if isinstance(form.parts[0], Gap) and not node.phrase.value:
        raise Mismatch
    if verb.native and not scope.words.game.has(verb.native.needs):
        with node.matcher.unheeded():
            _done(node, scope, form, verb)
        raise node.refuse("never-happens", f"this needs {verb.native.needs}, which {scope.words.game.title} lacks")
    if scope.in_rules or not verb.for_rules_only:
        return _done(node, scope, form, verb)
    # Only a sentence that fits it in full is told of it, so that no hint leads a designer to it.
    with node.matcher.unheeded():
        _done(node, scope, form, verb)
    usable = (other for _, other, its in scope.words.forms("verbs") if not its.for_rules_only)
    alike = list(dict.fromkeys(str(other) for other in usable if other.parts[0] == form.parts[0]))
    hint = f"a card can write: {'; or: '.join(alike)}" if alike and isinstance(form.parts[0], str) else None
    raise node.refuse("rules-only", f'"{form}" is for the rules of a game, not for its cards', hint=hint)


def do_from(node: Node, scope: Scope, first: int, lead: Sequence[ir.Expr]) -> ir.Statement:
    """A verb of which the words before its part `first` are left out. `lead` fills the gaps among them."""
    form, verb = node.declared
    if verb.for_rules_only or (verb.native and not scope.words.game.has(verb.native.needs)):
        raise Mismatch
    return _done(node, scope, form, verb, first, lead)


def _done(
    node: Node, scope: Scope, form: Form, verb: Verb, first: int = 0, lead: Sequence[ir.Expr] = ()
) -> ir.Statement:
    given = arguments.by_gap(form, [*lead, *node.read("arguments", scope, form, first)])
    if divided := next((index for index, value in given.items() if isinstance(value, Divided)), None):
        return _shared_out(node, scope, form, verb, given, divided)
    _check_whose_place(node, scope, form, given)
    done = _do(node, scope, form, verb, given)
    return with_values_picked(done) if ir.ValuePick in map(type, done.arguments) else over_members(done)


def _check_whose_place(node: Node, scope: Scope, form: Form, given: dict[int, Any]) -> None:
    """In "create a copy of a unit in your hand", the hand may hold the unit or get the copy."""
    last = given.get(form.parts[-1].index) if isinstance(form.parts[-1], Gap) else None
    described = last.description if isinstance(last, ir.Pick | ir.Each) else None
    if described is None or not isinstance(place := described.place, ir.Place) or described.place_is_implied:
        return
    is_void = described.side == "enemy" and place.whose == "player" and place.player is described.you
    if not (scope.is_printed or is_void) or not place.zone or place.zone.in_play or not node.has_the_word("in"):
        return
    wording = [part if isinstance(part, str) else None for part in (*form.parts, "in", form.parts[-1])]
    for _, other, _ in scope.words.forms("verbs"):
        if [part if isinstance(part, str) else None for part in other.parts] == wording:
            hint = 'write "from" for where the first card is, or "add a copy of ... to" for where the new one goes'
            raise Mistake(
                "ambiguous", f"the {place.zone.name} may be where that card is, or where one goes", node.span, hint
            )


def _shared_out(node: Node, scope: Scope, form: Form, verb: Verb, given: dict[int, Any], index: int) -> ir.Statement:
    """ "deal 3 damage divided among ..." """
    (things, at_random), counts = given[index], [gap.index for gap in verb.gaps if gap.type == NUMBER]
    if len(counts) != 1 or (at_random and not isinstance(things, ir.Each)):
        raise Mismatch
    total, member, one = given[counts[0]], ir.Variable(things.type.one, "member", "it"), literal(1)
    if at_random:
        victim = ir.Pick(
            member.type, "random", things.description, one, one, None, ir.Variable(member.type, "random"), node.span
        )
        return ir.Repeat(node.span, total, (_do(node, scope, form, verb, given | {counts[0]: one, index: victim}),))
    if isinstance(things, ir.Pick) and things.how == "chosen" and things.most is None:
        things = each_of(things.description)
    share, least = ir.Variable(NUMBER, "share"), literal(int(isinstance(things, ir.Pick)))
    body = (_do(node, scope, form, verb, given | {counts[0]: share, index: member}),)
    return ir.Split(node.span, total, as_group(things), least, scope.actor or scope.doer, member, share, body)


def _do(node: Node, scope: Scope, form: Form, verb: Verb, given: dict[int, Any]) -> ir.Do:
    actor = given.get(verb.you.index) or scope.actor or scope.doer
    if verb.gaps and verb.you.index in given:  # each of several players would make the same choices
        expect(node, actor, A_PLAYER)
    source = given.get(verb.source.index) or scope.source
    counts = [gap.index for gap in verb.gaps if gap.type == NUMBER]
    if len(counts) == 1 and not _is_in_kinds(given[counts[0]]):
        given[counts[0]] = tallies.multiplied(node, given[counts[0]])
    values = tuple(_with_implied_place(given[gap.index], gap, verb, actor) for gap in verb.gaps)
    for gap, argument in zip(verb.gaps, values, strict=True):
        _check_place(node, argument, gap)
        if ir.whose(argument) == "owner" and not any(g.type.kind == "thing" and g.description for g in verb.gaps):
            hint = 'name the player, as in "your hand" or "self.owner.hand"'
            raise node.refuse("unclear-reference", 'no card is moved here, so "its owner" is nobody', hint=hint)
        is_enemys = isinstance(argument, ir.Pick | ir.Each) and sides.side_of(argument.description) == "enemy"
        if is_enemys and actor is scope.you and sides.is_for_your_own(gap):
            raise node.refuse("contradiction", "you can do this only to your own cards", hint=_LET_THEM)
    done = ir.Do(node.span, verb, form, source, actor, values)
    if sum(argument.type.many for argument in values) == 1:
        done.order = node["order"]
    return done


def _is_in_kinds(amount: ir.Expr) -> bool:
    return ir.is_operation(amount, "with x") or bool(getattr(getattr(amount, "value", 0), "symbols", ()))


def _with_implied_place(argument: ir.Expr, gap: Gap, verb: Verb, actor: ir.Expr) -> ir.Expr:
    """In "discard a card", the verb says where the card is."""
    if ir.is_operation(argument, "both", "as group"):
        return replace(
            argument, operands=tuple(_with_implied_place(one, gap, verb, actor) for one in argument.operands)
        )
    if not isinstance(argument, ir.Pick | ir.Each) or gap.description is None:
        return argument
    described, place = argument.description, gap.description.place
    if described.place or described.among or not isinstance(place, ir.Place) or place.whose == "anywhere":
        return argument
    place = replace(place, player=actor) if place.player is verb.you.variable else place
    return replace(argument, description=replace(described, place=place, place_is_implied=True))


def _check_place(node: Node, argument: ir.Expr, gap: Gap) -> None:
    """A verb passes over cards in the wrong zone, so a sentence that names one would do nothing."""
    if not isinstance(argument, ir.Pick | ir.Each) or gap.description is None:
        return
    given, wanted = argument.description.place, gap.description.place or ir.Place(PLACE, None, "anyone")
    if not (given or argument.description.among) and any(_is_not_in_play(one.test) for one in gap.description.filters):
        raise node.refuse("wrong-zone", "this cannot be done to a card in play", hint='say where it is, with "from"')
    if not isinstance(given, ir.Place) or not isinstance(wanted, ir.Place) or "anywhere" in (given.whose, wanted.whose):
        return
    both_in_play = all(place.zone is None or place.zone.in_play for place in (given, wanted))
    if given.zone is not wanted.zone and not (both_in_play and None in (given.zone, wanted.zone)):
        where = f"in the {wanted.zone.name}" if wanted.zone else "in play"
        raise node.refuse("wrong-zone", f"this can only be done to a card {where}")


def _is_not_in_play(test: ir.Expr) -> bool:
    denied = test.operands[0] if ir.is_operation(test, "not") else None
    place = denied.description.place if isinstance(denied, ir.Matches) else None
    return isinstance(place, ir.Place) and place.zone is None and place.whose == "anyone"


@meaning
def choose(node: Node, scope: Scope) -> ir.Statement:
    if not isinstance(picked := node["selection"], ir.Pick):
        raise node.refuse("wrong-type", 'there is nothing to choose in "each"')
    return ir.Choose(node.span, picked)


@meaning
def unnamed_choice(node: Node, scope: Scope) -> None:
    hint = f"write: let picked = {node['what'].span_of('all').text}"
    raise node.refuse("incomplete", "what is chosen needs a name, for later lines to use", hint=hint)


@meaning
def assign(node: Node, scope: Scope) -> ir.Statement:
    target = changeable(node, scope, node["target"], "target")
    gap = "pick" if node["pick"] else "value"
    if not node[gap]:
        raise Mismatch
    value = expect(node, node[gap], target.type if isinstance(target, ir.Variable) else target.type.one, gap)
    value = places.one_zone(node, value, gap, for_a_card=isinstance(target, ir.EventValue))
    return ir.Assign(node.span, target, "=", value)


@meaning
def adjust(node: Node, scope: Scope) -> ir.Statement:
    target = changeable(node, scope, node["target"], "target")
    if target.type.kind != "number":
        raise node.refuse("wrong-type", f"{node.span_of('target').text} is {target.type}, not a number")
    amount = node["amount"]
    return ir.Assign(node.span, target, node.phrase.value, amount)


def changeable(node: Node, scope: Scope, target: ir.Expr, gap: str) -> ir.Expr:
    hint = None
    if isinstance(target, ir.Read):
        stat = target.property
        if stat.storage in ("mark", "pool"):
            return target
        if stat.type == NUMBER:
            hint = f'{stat.words} follows from the card and its effects: write "... gets +1 {stat.name.lower()}"'
    elif isinstance(target, ir.EventValue):
        if scope.replacing:
            return target
        hint = 'an event can be changed only under "before"'
    elif target in scope.changeable:
        return target
    elif isinstance(target, ir.Variable) and target.role == "named":
        hint = "only an effect that lasts can change a name from outside it, and only a number"
    raise node.refuse("read-only", f"{node.span_of(gap).text} cannot be changed", hint=hint)


@meaning
def subject_first(node: Node, scope: Scope) -> ir.Statement:
    several = node["several"]
    if not (subject := each_of(several) if several else node["subject"]):
        raise Mismatch
    is_singular = node["is_singular"]
    inside = scope.having_met(subject, is_the_subject=True) if scope.is_printed else scope
    statement: ir.Statement = node.read("predicate", inside, subject, bool(several))
    node.matcher.notes[statement] = is_singular
    return statement


@meaning
def by_a_player(node: Node, scope: Scope, subject: ir.Expr) -> ir.Statement:
    is_you = subject is scope.you and scope.actor is None
    actor = ir.Variable(A_PLAYER, "player")
    theirs = scope if is_you else scope.inner(actor=actor, in_clause=(), subject=None)
    action: ir.Statement = node.read("action", theirs) or _may(node, theirs, subject if is_you else actor)
    return action if is_you else ir.ForEach(node.span, actor, subject, (action,), is_subject=True)


@meaning
def has_in_an_effect(node: Node, scope: Scope) -> None:
    raise node.refuse("misplaced", 'an effect gives things with "gets"', node.own_span, '"has" is for a standing fact')
