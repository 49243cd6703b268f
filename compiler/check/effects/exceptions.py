"""Exceptions to how abilities usually go: no stack, other users, a lifted restriction, a lost type, a kept gift."""

from __future__ import annotations

from ... import english, ir
from ...ir.declarations import STAYS_IN_PLAY, Gap
from ...ir.types import DURATION, TEXT, TRUTH
from ...phrases.nodes import Node
from .. import typed
from ..meanings import meaning
from ..scope import Scope
from ..typed import literal, made, operation
from ..values import events
from .facts import Abilities, as_abilities, permission
from .gifts import Change, Gift, as_statement, type_stat


@meaning
def immediately(node: Node, scope: Scope, found: ir.Effect) -> ir.Effect:
    if found.kind != "when":
        raise node.refuse("misplaced", 'what is under "before" never waits for the stack', hint="leave this word out")
    if found.is_immediate:
        raise node.refuse("duplicate", "this heading already has such a clause")
    found.is_immediate, scope.may_target = True, False  # targets are chosen on the way to the stack
    return found


@meaning
def open_action(node: Node, scope: Scope, found: ir.Effect) -> ir.Effect:
    if found.users:
        raise node.refuse("duplicate", "this heading already says who may use it")
    found.users = node.phrase.value
    return found


@meaning
def exemption(node: Node, scope: Scope, subject: ir.Expr) -> Abilities:
    pattern = node.read("event", scope, events.as_a_subject(subject))
    return [ir.Restriction(node.sentence.span, pattern, "can", node["what"] or None)]


@meaning
def can_only(node: Node, scope: Scope, subject: ir.Expr) -> Abilities:
    """It forbids the event with anything else in its last gap."""
    pattern = node.read("event", scope, events.as_a_subject(subject))
    *others, allowed = pattern.fillers
    if not others or not isinstance(allowed, ir.Description):
        raise node.refuse("incomplete", '"can only" ends with a description of what is allowed', "event")
    pattern.fillers = (*others, _all_but(node, allowed, pattern.form.gaps[-1]))
    return [ir.Restriction(node.sentence.span, pattern)]


@meaning
def anything_but(node: Node, scope: Scope, gap: Gap) -> ir.Expr:
    return _all_but(node, events.as_a_filler(node, node["allowed"], gap), gap)


def _all_but(node: Node, allowed: ir.Description, gap: Gap) -> ir.Expr:
    return made(node, gap.type, typed.each_of(allowed), typed.in_the_plural(allowed))


@meaning
def guise(node: Node, scope: Scope, subject: ir.Expr) -> Abilities:
    [allowed] = permission(node, scope, subject)
    assert isinstance(allowed, ir.Permission)
    if allowed.cards is scope.names.get("self"):  # unless a "while" says where, it is where the move looks
        move = next(one for one in scope.words.game.moves if one.name == allowed.move and one.is_from_a_pile)
        place = move.form.gaps[0].description and move.form.gaps[0].description.place
        allowed.works_in = place.zone.key if isinstance(place, ir.Place) and place.zone else None
    allowed.cards = made(node, allowed.cards.type, allowed.cards, node["name"])
    return [allowed]


@meaning
def kept_for_a_while(node: Node, scope: Scope) -> ir.Expr:
    return made(node, DURATION, node["until"])


def _loss_of_type(node: Node, scope: Scope, subject: ir.Expr) -> list[Gift]:
    """A card loses the kinds of that type too."""
    name, types = node["type"].name, scope.words.game.types
    lost = types.get(name.casefold())
    if lost is None or not lost.has(STAYS_IN_PLAY):
        raise node.refuse("wrong-type", "a card can only lose a card type that stays in play", "type")
    kinds = sorted((kind for kind in types.values() if lost in kind.lineage), key=lambda kind: kind is not lost)
    if not subject.type.names & {kind.key for kind in kinds} and not lost.gained:
        raise node.refuse("wrong-type", f"{subject.type.one} is never {english.with_article(name)}", "type")
    stats = [type_stat(kind, scope) for kind in kinds]
    for kind, stat in zip(kinds, stats, strict=True):
        assert stat.subject is not None
        stat.can_be_lost, stat.formula = True, operation(TRUTH, "printed as", stat.subject, ir.Constant(TEXT, kind.key))
    return [Change(stat, literal(False), sets_base=True) for stat in stats]


@meaning
def is_not_of_type(node: Node, scope: Scope, subject: ir.Expr) -> Abilities:
    return as_abilities(node, subject, _loss_of_type(node, scope, subject))


@meaning
def loses_type(node: Node, scope: Scope, subject: ir.Expr) -> ir.Statement:
    return as_statement(node, scope, subject, _loss_of_type(node, scope, subject))
