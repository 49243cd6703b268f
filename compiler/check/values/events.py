"""Events as a heading, a rule or a count describes them."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ... import ir
from ...ir.declarations import Form, Gap
from ...ir.types import A_PLAYER, EVENT, Type
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from ...text.names import called
from .. import typed
from ..meanings import meaning
from ..scope import Scope
from ..typed import expect
from .selections import noting

Filler = ir.Expr | ir.Description


@meaning
def event(node: Node, scope: Scope, subject: Filler | None = None) -> ir.Pattern:
    """With a `subject`, the sentence goes on after "can" or "cannot"."""
    found: ir.Pattern = node.read("it", scope.inner(may_choose=False, may_target=False), subject)
    return found


@meaning
def declared_event(node: Node, scope: Scope, subject: Filler | None) -> ir.Pattern:
    form, declared = node.declared
    if subject and not has_subject(form):
        raise Mismatch
    fillers = node.read("fillers", scope, form, 1 if subject else 0)
    if subject:
        kind = subject.it.type if isinstance(subject, ir.Description) else subject.type
        if not kind.overlaps(form.gaps[0].type):
            raise node.refuse("wrong-type", f"that is something {form.gaps[0].type} does, not {kind}")
    variable = ir.Variable(EVENT, "event", "event")
    return ir.Pattern(declared, form, variable, (subject, *fillers) if subject else tuple(fillers))


def has_subject(form: Form) -> bool:
    return isinstance(form.parts[0], Gap) and form.parts[1:2] != ("'s",)


def as_a_subject(things: ir.Expr) -> Filler:
    if not isinstance(things, ir.Each):
        return things
    described = things.description
    return replace(described, place=None) if described.place_is_implied and described.definitions else described


@meaning
def described_filler(node: Node, scope: Scope, gap: Gap) -> Filler:
    noted: dict[str, Any] = {}
    described = as_a_filler(
        node, node.read("description", noting(node, scope, noted), True, bool(node["is_other"])), gap
    )
    described.it.name = node["name"] or noted.pop("name", described.it.name)
    if noted:
        raise Mismatch
    return described


def as_a_filler(node: Node, described: ir.Description, gap: Gap) -> ir.Description:
    expect(node, described.it, gap.type)
    if described.place_is_implied:
        described.place = None  # a card is a spell in "you cannot cast a spell" before it is on the stack
    return described


@meaning
def named_filler(node: Node, scope: Scope, gap: Gap) -> Filler:
    named: ir.Expr = node["it"]
    if not named:
        raise node.missing(str(gap.type))
    if named is scope.names.get("self") and scope.attaches and not named.type.overlaps(gap.type):
        hint = 'for the card that it is on, write "bearer"'
        raise node.refuse("wrong-type", f"self is {named.type}, which has no part in this event", hint=hint)
    return expect(node, named, gap.type.several)


@meaning
def any_players(node: Node, scope: Scope) -> Filler:
    return any_player(scope, node.phrase.value)


def any_player(scope: Scope, side: Any = None) -> ir.Description:
    player = typed.built_in_noun("player", scope)
    return ir.Description(typed.it_of(A_PLAYER.names), scope.you, (player,), side=side)


def bind(scope: Scope, found: ir.Pattern) -> None:
    """Lets the ability under a heading speak of what the heading matched."""
    scope.event = found
    mentions: list[ir.Expr] = []
    for gap, filler in zip(found.form.gaps, found.fillers, strict=True):
        if isinstance(filler, ir.Description):
            kind = Type("thing", filler.it.type.names & gap.type.names)
            matched = ir.EventValue(kind, found.variable, gap)
            mentions.append(matched)
            if filler.it.name != "it":
                scope.names[filler.it.name.casefold()] = ir.Reference(kind, called(filler.it.name, kind), matched)
        elif gap.type.kind == "thing" and filler.type != A_PLAYER:
            mentions.append(filler)
    if mentions:
        of_a_loop = scope.names.pop("it", None)
        scope.mentions = (*mentions, ir.bare(of_a_loop)) if of_a_loop else tuple(mentions)
