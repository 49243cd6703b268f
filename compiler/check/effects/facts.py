"""Abilities of one line: keywords, standing facts, restrictions and permissions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardlang.dsl.diagnostics import Mistake, did_you_mean
from cardlang.dsl.source import Span
from cardlang.runtime.for_compiler import FACE_DOWN

from ... import ir
from ...ir.declarations import CONTROL
from ...ir.types import A_PLAYER
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from ..meanings import meaning
from ..scope import Scope
from ..typed import expect, literal, read_as
from ..values import events
from . import closures, durations
from .gifts import Change, Gift, Loss

Abilities = list[ir.Ability]


@meaning
def keywords(node: Node, scope: Scope) -> Abilities:
    return [ir.Grant(node.span_of("use"), scope.names["self"], use) for use in node.each("use")]


@meaning
def unclear_subject(node: Node, scope: Scope) -> None:
    one = '"bearer" for the card that this is on' if scope.attaches else '"self" for this card'
    one = '"you" or "opponent"' if node["description"].it.type == A_PLAYER else one
    hint = f'write {one}, or start with "each" for all of them'
    raise node.refuse("unclear-reference", "say which one this means", hint=hint)


@meaning
def standing_fact(node: Node, scope: Scope) -> Abilities:
    subject = node["subject"]
    found = node.read("fact", scope.having_met(subject, is_the_subject=True), subject)
    return [one for ability in found for one in for_each_part(ability, subject)]


def _about(subject: ir.Expr, scope: Scope) -> Scope:
    inside = scope.inner()
    if isinstance(subject, ir.Each):
        inside.names["it"] = subject.description.it
    return inside


def as_abilities(node: Node, subject: ir.Expr, gifts: Sequence[Gift]) -> Abilities:
    span = node.sentence.span
    return [
        ir.Grant(span, subject, gift)
        if isinstance(gift, ir.Use)
        else ir.Removal(span, subject, gift.only)
        if isinstance(gift, Loss)
        else ir.Modifier(span, subject, *gift)
        for gift in gifts
    ]


@meaning
def has(node: Node, scope: Scope, subject: ir.Expr) -> Abilities:
    return as_abilities(node, subject, node.read("gifts", _about(subject, scope), subject, True))


@meaning
def is_(node: Node, scope: Scope, subject: ir.Expr) -> Abilities:
    if gifts := node.read("identity", _about(subject, scope), subject, node["also"]):
        return as_abilities(node, subject, gifts)
    if node["also"] or not (given := node.read("status", scope, subject)):
        raise Mismatch
    status, wanted = given
    if status.storage == "mark":
        hint = f'in an effect, write "... becomes {status.words}"'
        raise node.refuse("wrong-type", f"a card becomes {status.words}; it cannot always be so", "status", hint)
    return as_abilities(node, subject, [Change(status, literal(wanted), sets_base=True)])


@meaning
def borrows(node: Node, scope: Scope, subject: ir.Expr) -> Abilities:
    if subject is not scope.names["self"]:
        raise node.refuse("misplaced", "only self can borrow actions", hint='put the line under "... has:"')
    return [ir.Borrowing(node.sentence.span, read_as(node, "lenders", scope.words.any_card.several))]


@meaning
def none_can(node: Node, scope: Scope) -> Abilities:
    return [ir.Restriction(node.sentence.span, one) for one in node.each("event", scope, node["description"])]


@meaning
def rule(node: Node, scope: Scope) -> Abilities:
    subject = node["subject"]
    found: Abilities = node.read("ruling", scope, subject)
    return [one for ability in found for one in for_each_part(ability, subject)]


def for_each_part(ability: ir.Ability, subject: ir.Expr) -> Abilities:
    """ "This card and your other units have ..." is a fact about each of the two."""
    if not ir.is_operation(subject, "both"):
        return [ability]
    parts = [part.operands[0] if ir.is_operation(part, "as group") else part for part in subject.operands]
    if isinstance(ability, ir.Modifier | ir.Grant | ir.Removal):
        return [one for part in parts for one in for_each_part(replace(ability, subject=part), part)]
    if not isinstance(ability, ir.Restriction):
        raise Mismatch
    pattern = ability.pattern
    patterns = [replace(pattern, fillers=(events.as_a_subject(part), *pattern.fillers[1:])) for part in parts]
    return [replace(ability, pattern=one) for one in patterns]


@meaning
def standing_rule(node: Node, scope: Scope) -> Abilities:
    found: Abilities = node["rule"]
    return found


@meaning
def for_a_while(node: Node, scope: Scope) -> ir.Statement:
    """A rule as a statement: "target unit cannot attack this turn"."""
    with node.matcher.tentatively():
        abilities = node["rule"]
    if (until := node.read("until", durations.after(abilities[0], scope)) or scope.until) is None:
        if not node["is_last"]:
            raise Mismatch
        raise node.refuse("incomplete", "say how long this is so", hint='add, for example, "until end of turn"')
    return lasting(node.span, scope, abilities, until)


def lasting(
    span: Span, scope: Scope, abilities: Sequence[ir.Ability], until: ir.Expr, whose: ir.Expr | None = None
) -> ir.Statement:
    """What the abilities are about is picked now. What their own effects pick is picked as they happen."""
    about = [one.pattern if isinstance(one, ir.Effect) and one.pattern else one for one in abilities]
    nodes = ir.walk(*(one for one in about if not isinstance(one, ir.Effect)), into_bundles=False)
    picks = dict.fromkeys(n for n in nodes if isinstance(n, ir.Pick) and n.how in ("target", "chosen", "random"))
    use = closures.in_place(scope, abilities, [pick.result for pick in picks], is_yours=whose is None)
    is_one_line = not any(isinstance(one, ir.Effect) for one in abilities)
    return ir.Establish(span, scope.source, whose or scope.doer, use, until, tuple(picks), is_one_line)


def on_condition(ability: ir.Ability, test: ir.Expr, scope: Scope) -> ir.Ability:
    """ "while self is in ZONE" makes an ability work from there, and so does "face-down"."""
    if isinstance(ability, ir.Effect) and ability.kind == "effect":
        raise Mistake("misplaced", 'an effect cannot be under "while"', ability.span, 'put an "if" inside the effect')
    for part in ir.conjuncts(test) if not isinstance(ability, ir.Term) else ():
        if isinstance(part, ir.Matches) and ir.bare(part.subject) is scope.names["self"]:
            place = part.description.place
            if isinstance(place, ir.Place) and place.zone and not place.zone.in_play:
                ability.works_in = place.zone.key
            elif any(ir.is_operation(adjective.test, "face-down") for adjective in part.description.filters):
                ability.works_in = FACE_DOWN
    ability.conditions = (test, *ability.conditions)
    return ability


@meaning
def restriction(node: Node, scope: Scope, subject: ir.Expr) -> Abilities:
    patterns = node.each("event", scope, events.as_a_subject(subject))
    return [ir.Restriction(node.sentence.span, pattern, node.phrase.value) for pattern in patterns]


@meaning
def triggers_again(node: Node, scope: Scope, subject: ir.Expr) -> Abilities:
    return [ir.Again(node.sentence.span, subject, node["event"])]


@meaning
def permission(node: Node, scope: Scope, subject: ir.Expr) -> Abilities:
    if not subject.type.overlaps(A_PLAYER):
        raise Mismatch
    move, cards = node["move"], read_as(node, "cards", scope.words.any_card.several)
    if isinstance(cards, ir.Each | ir.Pick) and not (cards.description.place or cards.description.among):
        raise node.refuse("incomplete", "say where these cards are", "cards", 'add, for example, "in your graveyard"')
    return [ir.Permission(node.sentence.span, subject, move, cards)]


@meaning
def move_from_a_pile(node: Node, scope: Scope) -> str:
    names = list(dict.fromkeys(move.name for move in scope.words.game.moves if move.is_from_a_pile))
    name: str = node["name"].casefold()
    if name not in names:
        hint = did_you_mean(name, names) or f"this can allow: {', '.join(names) or 'nothing in this game'}"
        raise node.refuse("unknown-word", f'no move "{node["name"]}" takes a card from a pile', hint=hint)
    return name


@meaning
def controls(node: Node, scope: Scope, subject: ir.Expr) -> Abilities:
    if not subject.type.overlaps(A_PLAYER):
        raise Mismatch
    controller, controlled = expect(node, subject, A_PLAYER), node["things"]
    if isinstance(controlled, ir.Each) and controlled.description.side:
        hint = 'say whose they are with "where it.owner == opponent", or name them first with "let"'
        raise node.refuse("circular", "these would change sides, and then no longer be meant", "things", hint)
    return [ir.Modifier(node.sentence.span, controlled, CONTROL, controller, sets_base=True)]
