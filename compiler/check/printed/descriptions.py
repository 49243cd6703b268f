"""Which cards a printed sentence is about: "units you control with power 2 or less"."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from ... import english, ir
from ...analysis.mentions import is_a_card
from ...ir.declarations import Gap, Noun
from ...ir.types import A_PLAYER, CARD_NAME, NUMBER, PLACE, TRUTH
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from .. import typed
from ..meanings import meaning
from ..scope import Scope
from ..typed import all_of, as_group, each_of, expect, literal, negated, operation, status_test
from ..values import descriptions, events, expressions, mentions, places, selections
from ..values.descriptions import Adjective
from ..values.selections import Manner

BATCH, HOW_MANY, NTH = "one or more", "how many", "nth"  # notes about the event that is being read


def of_a_player(node: Node, described: ir.Description, player: ir.Expr, scope: Scope) -> ir.Description:
    """The same, but only those that this player controls."""
    if described.side:
        raise node.refuse("contradiction", "this already says whose they are")
    return replace(described, side="friendly", you=player)


@meaning
def any_target(node: Node, scope: Scope, gap: Gap) -> ir.Expr:
    """Whatever the verb can be done to."""
    manner: Manner = node["quantity"] or Manner(one := literal(1), one, bool(node.phrase.value))
    if gap.description is None or gap.description.place:
        raise Mismatch
    it = typed.it_of(gap.type.names)
    other = (ir.Filter("other", descriptions.other(node, scope).test(it), before_noun=True),) if manner.is_other else ()
    described = ir.Description(it, scope.you, gap.description.nouns, other, definitions=gap.description.definitions)
    return selections.picked(node, scope, manner._replace(how="target"), described)


@meaning
def enemies(node: Node, scope: Scope, gap: Gap) -> ir.Expr:
    """Of all that the verb can be done to."""
    manner = node["manner"]
    if node["more"] or not scope.you or (manner and manner.end):
        raise Mismatch
    if gap.description is None or gap.description.place:
        raise Mismatch
    it = typed.it_of(gap.type.names)
    described = ir.Description(
        it, scope.you, gap.description.nouns, side="enemy", definitions=gap.description.definitions
    )
    if node["is_other"] or (manner and manner.is_other):
        left_out = mentions.only_one(node, mentions.singular_ones(scope, is_a_card))
        described.filters = (ir.Filter("other than", operation(TRUTH, "!=", it, left_out), left_out),)
    return selections.picked(node, scope, manner, described) if manner else each_of(described)


@meaning
def all_of_them(node: Node, scope: Scope) -> ir.Expr:
    found: ir.Expr = node["group"]
    return found


@meaning
def qualified_plural(node: Node, scope: Scope) -> ir.Expr:
    """ "your units" are all of them, but "cards" alone says no more than that there are several."""
    described = node["description"]
    if not (described.side or described.filters or described.among or described.it.type == A_PLAYER):
        raise Mismatch
    return each_of(described)


@meaning
def the_ones_that(node: Node, scope: Scope) -> ir.Expr:
    """ "the units next to it". With nothing after the noun, they are some that were spoken of before."""
    described = node["description"]
    if described.extreme or all(one.before_noun for one in described.filters):
        raise Mismatch
    return each_of(described)


@meaning
def chosen_target(node: Node, scope: Scope) -> Manner:
    """ "Chosen unit" is a target, unless it could be one that was chosen before."""
    if scope.paid or not {"choose", "chooses", "target"}.isdisjoint(node.matcher.keys[: node.start]):
        raise Mismatch
    return selections.one_target(node, scope)


@meaning
def their_cards(node: Node, scope: Scope) -> ir.Expr:
    described = node["description"]
    if described.side or (described.place and not described.place_is_implied):
        raise Mismatch
    theirs = of_a_player(node, described, expect(node, node["player"], A_PLAYER, "player"), scope)
    return each_of(replace(described, side=theirs.side, you=theirs.you))


def _among(group: ir.Expr, scope: Scope) -> ir.Description:
    if isinstance(group, ir.Each):
        return group.description
    noun = typed.built_in_noun("player" if group.type.names == A_PLAYER.names else "card", scope)
    return ir.Description(typed.it_of(group.type.names), scope.you, (noun,), among=group)


@meaning
def some_of(node: Node, scope: Scope) -> ir.Expr:
    manner, group = node["quantity"], node.read("group", scope.reading())
    if ir.is_operation(group, "as group"):
        raise Mismatch
    how = "random" if node["at_random"] else manner.how
    return selections.picked(node, scope, manner._replace(how=how), _among(_what_is_left(group, scope), scope))


def _what_is_left(group: ir.Expr, scope: Scope) -> ir.Expr:
    """Once one of them has gone somewhere, the next is one of the others."""
    is_begun = scope.rest is not None and ir.bare(group) in ir.walk(scope.rest)
    return scope.rest if scope.rest and is_begun else group


def _several(node: Node, scope: Scope) -> ir.Expr:
    return mentions.only_one(node, mentions.candidates(scope, lambda m: m.type.many and is_a_card(m)))


@meaning
def some_of_them(node: Node, scope: Scope) -> ir.Expr:
    return selections.picked(node, scope, node["quantity"], _among(_what_is_left(_several(node, scope), scope), scope))


@meaning
def found_among_them(node: Node, scope: Scope, found: ir.Description) -> bool:
    return descriptions.look_in(node, found, among=_several(node, scope))


@meaning
def one_or_more(node: Node, scope: Scope) -> Manner:
    return Manner(literal(1), None)


@meaning
def one_or_two(node: Node, scope: Scope) -> Manner:
    least, most = node["least"], node["most"]
    if getattr(least, "value", None) is None or getattr(most, "value", None) != least.value + 1:
        raise Mismatch
    return Manner(least, most)


@meaning
def either_adjective(node: Node, scope: Scope) -> Adjective:
    return _either(node["one"], node["other"])


def _either(one: Adjective, other: Adjective) -> Adjective:
    holders = one.holders and other.holders and one.holders | other.holders
    stands_alone = one.stands_alone and other.stands_alone
    words = f"{one.words} or {other.words}"
    return Adjective(words, lambda it: operation(TRUTH, "or", one.test(it), other.test(it)), holders, stands_alone)


@meaning
def noun_with_a_meaning(node: Node, scope: Scope) -> Noun:
    """The second noun of "unit spell"."""
    noun: Noun = node["noun"]
    if noun.name == "card" or not (noun.definition or len(noun.kinds) > 1):
        raise Mismatch
    return noun


@meaning
def noun_as_an_adjective(node: Node, scope: Scope) -> Adjective:
    nouns = [node["noun"], *filter(None, [node["other"]])]
    if node.is_plural_of(nouns[0].name):
        raise Mismatch
    first, *others = (descriptions.as_an_adjective(noun, scope) for noun in nouns)
    return _either(first, others[0]) if others else first


@meaning
def stat_as_an_adjective(node: Node, scope: Scope) -> Adjective:
    """ "1-cost" """
    amount, stat = node["amount"], node["stat"]
    if stat.type != NUMBER:
        raise Mismatch
    words = f"{amount}-{stat.words}"
    return Adjective(words, lambda it: operation(TRUTH, "==", typed.read(stat, it), literal(amount)), stat.holders)


@meaning
def extreme_as_an_adjective(node: Node, scope: Scope) -> Adjective:
    stat = node["stat"]
    if stat.type != NUMBER:
        raise Mismatch
    return Adjective("", partial(typed.read, stat), stat.holders, extreme=node.phrase.value)


@meaning
def one_as_a_noun(node: Node, scope: Scope) -> Noun:
    """ "each one destroyed" """
    if node.matcher.keys[node.matcher.at] not in scope.this_way:
        raise Mismatch
    return typed.built_in_noun("card", scope)


@meaning
def done_this_way(node: Node, scope: Scope, found: ir.Description) -> bool:
    if (cards := scope.this_way.get(node["verb"].casefold())) is None:
        raise Mismatch
    return descriptions.look_in(node, found, among=as_group(cards))


@meaning
def found_elsewhere(node: Node, scope: Scope, found: ir.Description) -> ir.Filter:
    kind = node["kind"]
    zone, here = operation(PLACE, "zone", found.it), places.own_zone(scope)
    test = operation(TRUTH, "and", places.is_of_kind(zone, kind), operation(TRUTH, "!=", zone, here))
    if not all(one.in_play for one in scope.words.game.zones if one.kind == kind):
        raise Mismatch
    return ir.Filter(f"in another {kind}", test)


@meaning
def name_as_an_adjective(node: Node, scope: Scope) -> Adjective:
    noun = expressions.noun_for(expressions.name_of_a_card(node, node["card"]))
    return descriptions.as_an_adjective(noun, scope)


@meaning
def adjacent(node: Node, scope: Scope) -> Adjective:
    return Adjective("adjacent", lambda it: operation(TRUTH, "next to", it, scope.names["self"]))


@meaning
def further_plural(node: Node, scope: Scope, first: Noun) -> Noun:
    """ "all towers and units" """
    noun: Noun = node["noun"]
    is_plural = english.plural(first.name).casefold().split()[-1] in node.matcher.keys[: node.start]
    keys = node.matcher.keys
    is_each = keys[node.start] == "and" and not {"each", "every"}.isdisjoint(keys[max(0, node.start - 6) : node.start])
    share_a_word = keys[node.matcher.at - 1] == "cards" and keys[node.start] == "and"  # "unit and tower cards"
    if not (share_a_word or (node.is_plural_of(noun.name) if is_plural or "all" in keys else is_each)):
        raise Mismatch
    return noun


@meaning
def further_noun_with_a(node: Node, scope: Scope, first: Noun, is_bare: bool) -> Noun:
    """In "a red unit or a tower", the tower need not be red."""
    noun: Noun = node["noun"]
    if not is_bare:
        raise Mismatch
    return noun


@meaning
def with_either_keyword(node: Node, scope: Scope, found: ir.Description) -> ir.Filter:
    one, other = node["one"], node["other"]
    test = operation(TRUTH, "or", *(status_test(keyword.property, True, found.it) for keyword in (one, other)))
    return ir.Filter(f"with {one.name} or {other.name}", test)


@meaning
def on_a_side(node: Node, scope: Scope, found: ir.Description) -> bool:
    if found.side:
        raise node.refuse("contradiction", "this already says whose they are")
    found.side = node.phrase.value
    return False


@meaning
def not_yours(node: Node, scope: Scope, found: ir.Description) -> ir.Filter:
    return ir.Filter(
        "you don't control", operation(TRUTH, "!=", operation(A_PLAYER, "controller", found.it), scope.doer)
    )


@meaning
def controlled_by(node: Node, scope: Scope, found: ir.Description) -> bool:
    theirs = of_a_player(node, found, expect(node, node["player"], A_PLAYER, "player"), scope)
    found.side, found.you = theirs.side, theirs.you
    return False


@meaning
def owned_by(node: Node, scope: Scope, found: ir.Description) -> ir.Filter:
    test = operation(
        TRUTH, "==", operation(A_PLAYER, "owner", found.it), expect(node, node["player"], A_PLAYER, "player")
    )
    return ir.Filter("where", test, test)


@meaning
def such_that(node: Node, scope: Scope, found: ir.Description) -> ir.Filter:
    inside = descriptions.inside(scope)
    test = all_of(node.read("claim", inside, found.it), *node.each("more", inside, found.it))
    return ir.Filter("where", test, test)


@meaning
def not_named(node: Node, scope: Scope, found: ir.Description) -> ir.Filter:
    name = node.read("name", descriptions.inside(scope))
    return ir.Filter("not named", negated(operation(TRUTH, "named", found.it, name)), name)


@meaning
def with_the_same_name(node: Node, scope: Scope, found: ir.Description) -> ir.Filter:
    other = expect(node, node.read("other", descriptions.inside(scope)), scope.words.any_card, "other")
    name = operation(CARD_NAME, "name", other)
    return ir.Filter("named", operation(TRUTH, "named", found.it, name), name)


def _note_of_a_pick(node: Node, scope: Scope, **noted: Any) -> bool:
    if scope.picking is None:
        raise Mismatch
    scope.picking.update(noted)
    return False


@meaning
def picked_at_random(node: Node, scope: Scope) -> bool:
    return _note_of_a_pick(node, scope, how="random")


@meaning
def picked_by(node: Node, scope: Scope) -> bool:
    return _note_of_a_pick(node, scope, chooser=node["player"])


@meaning
def labelled(node: Node, scope: Scope, found: ir.Description) -> bool:
    name = node["name"]
    node.read("noun")
    return _note_of_a_pick(node, scope, name=name)


@meaning
def this_or_another(node: Node, scope: Scope, gap: Gap) -> ir.Description:
    this = expect(node, node["this"], gap.type, "this")
    described: ir.Description = node.read("description", scope, True, False)
    if this.type.names <= described.it.type.names and not described.filters and described.side != "enemy":
        return described if this is scope.names.get("self") else _or(this, described, scope)
    return _or(this, described, scope)


def _or(this: ir.Expr, described: ir.Description, scope: Scope) -> ir.Description:
    it = typed.it_of(scope.words.any_card.names)
    test = operation(TRUTH, "or", operation(TRUTH, "==", it, this), ir.Matches(TRUTH, it, described))
    return ir.Description(it, scope.you, (typed.built_in_noun("card", scope),), (ir.Filter("where", test, test),))


def _noting(node: Node, scope: Scope, gap: Gap, note: str, value: object) -> ir.Description:
    described = events.as_a_filler(node, node["description"], gap)
    node.matcher.notes[note, described] = value
    return described


@meaning
def some_at_once(node: Node, scope: Scope, gap: Gap) -> ir.Description:
    return _noting(node, scope, gap, BATCH, True)


@meaning
def so_many(node: Node, scope: Scope, gap: Gap) -> ir.Description:
    return _noting(node, scope, gap, HOW_MANY, node["bound"])


@meaning
def nth_each_turn(node: Node, scope: Scope, gap: Gap) -> ir.Description:
    if not scope.opens_a_trigger:
        raise Mismatch
    return _noting(node, scope, gap, NTH, node["nth"])


def noted(node: Node, pattern: ir.Pattern, note: str) -> Any:
    """What some filler of an event said about the whole of it."""
    return next(filter(None, (node.matcher.notes.get((note, filler)) for filler in pattern.fillers)), None)


@meaning
def event_of_play(node: Node, scope: Scope, subject: Any) -> ir.Pattern:
    """ "enters the field" is "enters"."""
    if node.declared[1].key not in ("enters", "leaves"):
        raise Mismatch
    found = events.declared_event(node, scope, subject)
    if getattr(node["place"], "zone", True) is not None:
        raise Mismatch
    return found


@meaning
def event_from_anywhere(node: Node, scope: Scope, subject: Any) -> ir.Pattern:
    if node.declared[1].key != "arrives":
        raise Mismatch
    return events.declared_event(node, scope, subject)


@meaning
def event_with_an_exception(node: Node, scope: Scope, subject: Any) -> ir.Pattern:
    """ "be blocked except by walls" is "be blocked by a card that is not a wall"."""
    plain, word = node.read("event", scope, subject), node["word"].casefold()
    allowed = node["description"]
    for form in plain.event.forms:
        gap = form.parts[-1]
        if form.parts[:-1] == (*plain.form.parts, word) and isinstance(gap, Gap) and gap.description:
            it = typed.it_of(gap.type.names)
            test = negated(ir.Matches(TRUTH, it, allowed))
            others = ir.Description(it, scope.you, gap.description.nouns, (ir.Filter("where", test, test),))
            return ir.Pattern(plain.event, form, plain.variable, (*plain.fillers, others))
    raise Mismatch


@meaning
def holding_so_much(node: Node, scope: Scope, found: ir.Description) -> ir.Filter:
    """ "each opponent with four or more cards in hand" """
    if found.it.type != A_PLAYER:
        raise Mismatch
    return such_that(node, scope, found)


@meaning
def including(node: Node, scope: Scope, found: ir.Description) -> bool:
    """It only makes plain what the description already says."""
    if found.side == "enemy" or any(one.words == "other" for one in found.filters):
        raise node.refuse("contradiction", "the words before this leave that out")
    return False
