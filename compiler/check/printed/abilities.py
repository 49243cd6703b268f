"""A printed line as abilities, and the standing facts in it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cardlang.dsl.diagnostics import Mistake

from ... import ir
from ...analysis.mentions import is_a_card
from ...ir.types import PLACE, TRUTH
from ...phrases import printed_words
from ...phrases.matcher import Matcher
from ...phrases.nodes import Node
from ...phrases.table import RESERVED
from ...phrases.tokens import Mismatch
from ..effects import blocks, closures, facts
from ..effects.gifts import Gift
from ..effects.told import Told
from ..meanings import MEANINGS, meaning
from ..scope import Scope
from ..typed import each_of
from ..values import descriptions, places
from ..values.selections import both
from . import passages

Abilities = Sequence[ir.Ability]
_NO_TITLE = frozenset(("once", "twice", "turn", "when", "while", "only", "choose", "one", "two"))


class Printed(NamedTuple):
    """What a line holds. `spell` is the text of the card's effect so far, which a later line may go on with."""

    abilities: tuple[ir.Ability, ...]
    spell: Told | None


@meaning
def printed_line(node: Node, scope: Scope, spell: Told | None = None) -> Printed:
    abilities: list[ir.Ability] = []
    while found := node.following("ability", scope, spell):
        if isinstance(found, Told):
            spell = found
        else:
            abilities += found
    return Printed(tuple(abilities), spell)


@meaning
def spell_text(node: Node, scope: Scope, spell: Told | None) -> Told:
    inside = spell.scope if spell else blocks.running(scope)
    found: Told = node.read("body", inside, spell or Told(inside))
    if not scope.has_an_effect:
        hint = 'start with when it does, as in "When this enters, ..."'
        if any(isinstance(one, ir.Gets | ir.Establish) for one in found.statements):
            hint += ", or say it of cards in general, with no target and no duration"
        raise node.refuse("misplaced", "nothing says when this happens", hint=hint)
    return found


@meaning
def titled(node: Node, scope: Scope) -> Abilities:
    """A title before a dash means nothing, so it must not look as if it did."""
    title, found = node["title"], node["ability"]
    name = " ".join(title)
    if any(word.casefold() in _NO_TITLE | RESERVED - {"the", "a"} for word in title) or scope.words.keywords.get(name):
        raise Mismatch
    for ability in found:
        if isinstance(ability, ir.Term) or getattr(ability, "kind", "") == "action":
            ability.name = name
    return list(found)


@meaning
def keyword_gift_alone(node: Node, scope: Scope) -> ir.Use:
    use: ir.Use = node["use"]
    node.read("aside")
    return use


def _quoted(node: Node, scope: Scope) -> Abilities:
    """The abilities in a text."""
    span = node.span_of("text")
    sentence = printed_words.quoted_sentence(span, scope.words)
    if sentence is None or not sentence.atoms:
        raise Mismatch
    try:
        found: Printed = Matcher(sentence, node.matcher.title, is_printed=True).whole(MEANINGS, "printed line", scope)
    except Mistake as mistake:
        raise node.matcher.refuse(mistake) from None
    if found.spell:
        raise node.refuse("misplaced", "nothing says when this happens", span)
    return found.abilities


@meaning
def quoted_abilities(node: Node, scope: Scope) -> Abilities:
    node.read("text")
    return _quoted(node, scope.inner(may_choose=False, may_target=False, is_lasting=True, is_put_off=False))


@meaning
def quoted_ability(node: Node, scope: Scope, subject: ir.Expr, is_standing: bool = False) -> list[Gift]:
    """In it, "this" and "you" are the receiver's."""
    node.read("text")
    outside = scope.inner(mentions=(), recent=(), done_to={})
    outside.names.pop("it", None)
    bundle = closures.new_bundle(subject.type)
    return [closures.closure(bundle, outside, lambda inside: _quoted(node, inside), lasts=not is_standing)]


@meaning
def standing_text(node: Node, scope: Scope) -> Abilities:
    found = node["fact"]
    for ability in found:
        ability.span = node.span
    return list(found)


@meaning
def fact_with_letters(node: Node, scope: Scope) -> Abilities:
    found, letters = passages.with_letters_defined(node, scope, None)
    for letter, amount in letters:
        if not any(one is letter for one in ir.walk(*found)):
            raise node.refuse("unexpected-word", f"nothing in this sentence uses {letter.words}")
        letter.target = amount
    return list(found)


@meaning
def trigger_again(node: Node, scope: Scope) -> Abilities:
    subject = node["subject"]
    subject = subject.operands[0] if ir.is_operation(subject, "as group") else subject
    return [ir.Again(node.span, subject, node["event"])]


@meaning
def fact_if(node: Node, scope: Scope) -> Abilities:
    test = node["test"]
    found = node.read("body", passages.after_a_test(scope, test))
    return [facts.on_condition(ability, test, scope) for ability in found]


@meaning
def while_so(node: Node, scope: Scope) -> ir.Expr:
    """ "while damaged" """
    described = node.read("description", scope, False)
    subject = scope.subject or scope.names["self"]
    if described.nouns:
        raise Mismatch
    return ir.Matches(TRUTH, subject, described)


@meaning
def cards_being_played(node: Node, scope: Scope) -> ir.Expr:
    described, side = node["description"], node["who"]
    if described.side:
        raise Mismatch
    return ir.Each(described.it.type.several, replace(described, side=side))


@meaning
def subject_of_a_fact(node: Node, scope: Scope) -> ir.Expr:
    subject: ir.Expr = node["things"]
    return both(subject, node["more"]) if node["more"] else subject


@meaning
def facts_of_a_subject(node: Node, scope: Scope) -> Abilities:
    subject = node["subject"] or scope.names.get("self")
    if subject is None:
        raise Mismatch
    inside = scope.having_met(subject, is_the_subject=True)
    if inside.subject and is_a_card(inside.subject):
        inside.recent += ((inside.subject,),)
    node.matcher.notes["scope of the fact"] = inside
    found = [ability for some in node.each("fact", inside, subject) for ability in some]
    found = [one for ability in found for one in facts.for_each_part(ability, subject)]
    if node["is_here"]:
        if not isinstance(subject, ir.Each):
            raise Mismatch
        descriptions.look_in(node, subject.description, places.here(node, scope))
    if (test := node.read("test", inside)) is None:
        return found
    if isinstance(subject, ir.Each) and subject.description.it in ir.variables_in(test):
        subject.description.filters += (ir.Filter("where", test, test),)
        return found
    return [facts.on_condition(ability, test, scope) for ability in found]


@meaning
def facts_of_none(node: Node, scope: Scope) -> Abilities:
    found, test = node["rule"], node["test"]
    return [facts.on_condition(ability, test, scope) for ability in found] if test else list(found)


def _anywhere(described: ir.Description) -> ir.Expr:
    """A card may be played from any zone."""
    if described.among or (described.place and not described.place_is_implied):
        return each_of(described)
    return each_of(replace(described, place=ir.Place(PLACE, None, "anywhere"), place_is_implied=False))


@meaning
def is_cheaper(node: Node, scope: Scope, subject: ir.Expr) -> Abilities:
    cards = _anywhere(subject.description) if isinstance(subject, ir.Each) else subject
    return [ir.Modifier(node.span, cards, *change) for change in node.read("change", scope, subject)]


@meaning
def pays_otherwise(node: Node, scope: Scope) -> Abilities:
    side, changes = node["who"], node.read("change", scope, ir.Variable(scope.words.any_card, "card"))
    if (described := node["description"]).side:
        raise Mismatch
    return [ir.Modifier(node.span, _anywhere(replace(described, side=side)), *change) for change in changes]
