"""The things that an ability has spoken of, and that a later word may point back to."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ... import english, ir
from ...analysis.mentions import UNCLEAR, identity, is_a_card
from ...ir.declarations import Noun
from ...ir.types import A_PLAYER
from ...phrases.nodes import Node
from ...text.names import called
from ..meanings import meaning
from ..scope import Scope
from ..typed import operation

A_PILE = "pile"  # the name of a whole zone's cards, which are never "they"
ONE_CARD = "card"  # the name of a group that is spoken of as one, though another card may make it more


def distinct(things: Iterable[ir.Expr]) -> list[ir.Expr]:
    return list({identity(thing): thing for thing in things}.values())


def candidates(scope: Scope, fits: Callable[[ir.Expr], object]) -> list[ir.Expr]:
    """Those of the latest clause that has any. What a cost picked is meant only if nothing else can be."""
    for layer in (*reversed(scope.recent), scope.mentions, scope.paid):
        if found := distinct(filter(fits, layer)):
            return found
    return []


def or_the_opponent(node: Node, scope: Scope, found: list[ir.Expr]) -> list[ir.Expr]:
    """After "your opponent's hand", "they" is that player, unless something else could be meant."""
    is_meant = not found and scope.is_printed and scope.you and node.follows_only_the_opponent
    return [operation(A_PLAYER, "opponent", scope.doer)] if is_meant else found


def is_singular(thing: ir.Expr) -> bool:
    is_one_card = isinstance(thing, ir.Variable) and thing.role == "implied" and thing.name == ONE_CARD
    return thing.type.kind == "thing" and (is_one_card or not thing.type.many)


def singular_ones(scope: Scope, fits: Callable[[ir.Expr], object]) -> list[ir.Expr]:
    return candidates(scope, lambda thing: is_singular(thing) and fits(thing))


def only_one(node: Node, found: list[ir.Expr]) -> ir.Expr:
    written = node.span.text
    if not found:
        hint = 'name the card on a line before this, with "let NAME = ..."'
        hint = 'say which it is, as in "this card"' if node.matcher.is_printed else hint
        raise node.refuse("unclear-reference", f'nothing before this says what "{written}" is', hint=hint)
    if len(found) == 1 and found[0] is not UNCLEAR:
        return found[0]
    hint = 'give the one you mean a name, with "as" in a heading or with "let"'
    if node.matcher.is_printed:
        readings = " or ".join(dict.fromkeys(f'"{_reading(one)}"' for one in found if one is not UNCLEAR))
        hint = f"write {readings or 'which it is'}, or name it where it first stands, as in: a card (the victim)"
    raise node.refuse("unclear-reference", f'"{written}" could mean more than one thing here', hint=hint)


def _reading(thing: ir.Expr) -> str:
    thing = ir.bare(thing)
    if isinstance(thing, ir.Variable) and thing.role == "self":
        return f"this {thing.noun}"
    names = thing.type.names
    return f"that {min(names)}" if len(names) == 1 else "that card" if names else called("amount", thing.type)


@meaning
def mention(node: Node, scope: Scope) -> ir.Expr:
    many, spoken, noun = node.phrase.value, node.phrase.english, node["noun"]
    if noun:
        many = many or (scope.is_printed and node.is_plural_of(noun.name) and english.plural(noun.name) != noun.name)
        spoken = spoken.format(english.plural(noun.name) if many else noun.name)
        found = _of_a_kind(scope, noun, many)
    elif many:
        found = candidates(scope, lambda one: one.type.many or (scope.is_printed and one.type == A_PLAYER))
        found = [one for one in found if one.type.many] or found or list(filter(None, [scope.actor]))
    else:
        found = _it(node, scope)
    meant = only_one(node, found)
    return ir.Reference(meant.type, spoken, meant)


def _of_a_kind(scope: Scope, noun: Noun, many: bool) -> list[ir.Expr]:
    def fits(one: ir.Expr) -> bool:
        is_as_many = one.type.many if many else is_singular(one)
        return is_as_many and bool(one.type.names & noun.kinds) and ir.bare(one) is not scope.names.get("self")

    found = candidates(scope, fits)
    if scope.is_printed and scope.actor and not found and fits(scope.actor):
        return [scope.actor]
    return [one for one in found if one.type.names <= noun.kinds] or found  # "that player" prefers a sure player


def _it(node: Node, scope: Scope) -> list[ir.Expr]:
    if not (scope.is_printed or scope.recent):
        return singular_ones(scope, bool)
    earlier, subject = singular_ones(scope, is_a_card), scope.subject
    if subject is None or not is_a_card(subject):
        return earlier
    # As an object, the subject would be "itself".
    return distinct([*earlier, subject]) if node.may_be_the_subject or not earlier else earlier
