"""Actions and costs in words: "{2}, {T}: ...", "As an additional cost, ..."."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from ... import english, ir
from ...analysis import aims
from ...analysis.mentions import deed_of
from ...ir.declarations import Gap
from ...ir.types import NUMBER
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from ..effects import abilities, costs, facts
from ..effects.told import Told, finished
from ..meanings import meaning
from ..scope import Scope
from ..typed import all_of
from .zones import where_it_works

Term = tuple[int, str] | ir.Expr | str | list[ir.Statement]  # a limit, a condition, its users, or a choice of costs


@meaning
def bare_price(node: Node, scope: Scope) -> ir.Statement:
    """A number alone is paid in whatever the game's prices are in."""
    paying = [(form, verb) for _, form, verb in scope.words.forms("verbs") if form.parts[0] == "pay"]
    paying = [(form, verb) for form, verb in paying if [gap.type for gap in verb.gaps] == [NUMBER]]
    amount = node.read("it", scope, any(verb.gaps[0].is_cost for _, verb in paying))
    if noun := node["noun"]:
        spellings = english.inflections(noun.casefold())
        found = [(form, verb) for form, verb in paying if str(form.parts[-1]).casefold() in spellings]
    else:
        found = [(form, verb) for form, verb in paying if verb.is_a_price] or paying
    if len({verb for _, verb in found}) != 1:
        raise Mismatch
    return ir.Do(node.span, found[0][1], found[0][0], scope.source, scope.doer, (amount,))


@meaning
def cost_in_words(node: Node, scope: Scope) -> ir.Statement:
    cost: ir.Statement = node["price"]
    return cost


@meaning
def done_to_itself(node: Node, scope: Scope) -> ir.Statement:
    """ "Tap:" is "Tap this card:"."""
    word, this = node["verb"].casefold(), scope.names.get("self")
    for _, form, verb in scope.words.forms("verbs"):
        gap = form.parts[-1]
        is_its_word = form.parts[:-1] == (word,) and not verb.for_rules_only
        if this and is_its_word and isinstance(gap, Gap) and this.type.overlaps(gap.type):
            return ir.Do(node.span, verb, form, scope.source, scope.doer, (this,))
    raise Mismatch


@meaning
def term_in_words(node: Node, scope: Scope) -> Term:
    found: Term = node["limit"] or node["users"] or node["test"] or [node["cost"], *filter(None, [node["other"]])]
    return found


def _named(paid: Iterable[ir.Statement], kept: dict[ir.Variable, ir.Expr], scope: Scope) -> None:
    """Lets later words say "the sacrificed card", and "it" of a card that has paid with itself."""
    this = scope.names.get("self")
    for deed in map(deed_of, paid):
        verb = deed.form.parts[0] if isinstance(deed, ir.Do) else None
        for card in deed.arguments if isinstance(deed, ir.Do) and isinstance(verb, str) else ():
            if isinstance(card, ir.Pick):
                scope.done_to = {**scope.done_to, english.participle(str(verb)): kept.get(card.result, card.result)}
            elif card is this and not scope.paid:
                scope.recent += ((card,),)


def _ways(terms: Sequence[Term]) -> list[ir.Block]:
    ways: list[ir.Block] = [()]
    for term in terms:
        ways = [(*way, cost) for way in ways for cost in term] if isinstance(term, list) else ways
    return ways


@meaning
def action_in_words(node: Node, scope: Scope) -> list[ir.Ability]:
    """With a choice of costs, it is an action for each."""
    (paying, x), is_labelled = costs.with_x(scope), node["label"]
    terms: list[Term] = list(node.each("term", paying))
    if not (terms or is_labelled):
        raise Mismatch
    found = [_action(node, scope, x, way) for way in _ways(terms)]
    terms += node.each("restriction", scope)
    limits, tests = [one for one in terms if isinstance(one, tuple)], [one for one in terms if isinstance(one, ir.Expr)]
    if len(limits) > 1 or (limits and len(found) > 1):
        raise node.refuse("duplicate", "an action has one limit, and then no choice of costs")
    users: Any = next((one for one in terms if isinstance(one, str)), "")
    for action in found:
        action.span, action.limit = node.span, limits[0] if limits else None
        action.provided = all_of(*tests) if tests else None
        action.users = users
        where_it_works(node, action, scope)
    return list(found)


def _action(node: Node, scope: Scope, x: ir.Variable, paid: ir.Block) -> ir.Effect:
    found = ir.Effect(node.span, "action", costs=paid)
    inside = abilities.after_costs(found, scope, x)
    _named(paid, {}, inside)
    found.body = finished(node.read("body", inside, Told(inside)).statements)
    if not paid:
        _without_asking_twice(found, scope)
    aims.check(found)
    return found


def _without_asking_twice(action: ir.Effect, scope: Scope) -> None:
    """To use "Once per turn: You may pay 2 to draw a card" is to agree to pay."""
    first, *rest = action.body
    if not isinstance(first, ir.May) or first.player is not scope.you or not isinstance(first.action, ir.Do):
        return
    then = (
        rest[0] if len(rest) == 1 and isinstance(rest[0], ir.If) and ir.bare(rest[0].condition) is first.done else None
    )
    if not rest:
        action.body = (first.action,)
    elif then and not then.otherwise and not any(getattr(one, "how", "") == "target" for one in ir.walk(first)):
        first.action.done = None
        action.costs, action.body = (first.action,), then.then
        action.paid = tuple(costs.cards_paid(action.costs))


@meaning
def limited_action(node: Node, scope: Scope) -> list[ir.Ability]:
    """ "Once per turn, you may discard a card to draw a card." """
    (paying, x), limit, provided = costs.with_x(scope), node["limit"], node["provided"]
    if not scope.stays_in_play:
        raise Mismatch
    found = _action(node, scope, x, tuple(node.read("price", paying) or ()))
    return [replace(found, limit=limit, provided=provided)]


@meaning
def term_of_a_cost(node: Node, scope: Scope) -> list[ir.Statement]:
    return [node["cost"], *filter(None, [node["other"]])]


@meaning
def cost_of_playing(node: Node, scope: Scope) -> list[ir.Ability]:
    (paying, x), this = costs.with_x(scope), scope.names.get("self")
    named = node["aim"] or node["it"]
    face_down, mask = node["face_down"], node["mask"]
    kind: Any = node.phrase.value or ("optional cost" if node["is_optional"] else "extra cost")
    ways = _ways(list(node.each("cost", paying)))
    price = node["price"]
    if (named and named is not this) or (isinstance(price, ir.Expr) and getattr(price, "subject", None) is not this):
        raise Mismatch
    if len(ways) > 1 and kind == "extra cost":
        return [
            costs.settled(
                ir.Term(
                    node.span,
                    kind,
                    costs=(ir.Modes(node.span, 1, 1, tuple(ways), scope.source, scope.doer, is_a_cost=True),),
                ),
                scope,
                x,
            )
        ]
    terms = [
        costs.settled(ir.Term(node.span, kind, costs=way, face_down=bool(face_down), mask=mask), scope, x)
        for way in ways
    ]
    for term in terms:
        _named(term.costs, dict(zip((variable for variable, _ in term.paid), scope.paid[::-1], strict=False)), scope)
    return list(terms)


@meaning
def cost_if(node: Node, scope: Scope) -> list[ir.Ability]:
    test = node["test"]
    return [facts.on_condition(term, test, scope) for term in node["cost"]]
