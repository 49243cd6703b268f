"""Abilities of one line: keywords, standing facts, restrictions and permissions."""

from __future__ import annotations

from collections.abc import Sequence

from cardlang.dsl.diagnostics import did_you_mean

from ... import ir
from ...ir.declarations import CONTROL
from ...ir.types import A_PLAYER
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from ..meanings import meaning
from ..scope import Scope
from ..typed import expect, literal, read_as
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
    found: Abilities = node.read("fact", scope, node["subject"])
    return found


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
def none_can(node: Node, scope: Scope) -> ir.Ability:
    return ir.Restriction(node.sentence.span, node.read("event", scope, node["description"]))


@meaning
def rule(node: Node, scope: Scope) -> ir.Ability:
    found: ir.Ability = node.read("ruling", scope, node["subject"])
    return found


@meaning
def standing_rule(node: Node, scope: Scope) -> Abilities:
    return [node["rule"]]


@meaning
def for_a_while(node: Node, scope: Scope) -> ir.Statement:
    """A rule as a statement: "target unit cannot attack this turn"."""
    with node.matcher.tentatively():
        ability = node["rule"]
    if (until := node.read("until", durations.after(ability, scope))) is None:
        if not node["is_last"]:
            raise Mismatch
        raise node.refuse("incomplete", "say how long this is so", hint='add, for example, "until end of turn"')
    bundle = closures.outliving(scope)
    bundle.self = scope.source if isinstance(scope.source, ir.Variable) else bundle.self
    bundle.you = scope.doer if isinstance(scope.doer, ir.Variable) else bundle.you
    bundle.abilities = (ability,)
    picks = [n for n in ir.walk(ability) if isinstance(n, ir.Pick) and n.how in ("target", "chosen", "random")]
    use = closures.capture(bundle, scope, [pick.result for pick in picks])
    return ir.Establish(node.span, scope.source, scope.doer, use, until, tuple(picks), is_one_line=True)


@meaning
def restriction(node: Node, scope: Scope, subject: ir.Expr) -> ir.Ability:
    filler = subject.description if isinstance(subject, ir.Each) else subject
    return ir.Restriction(node.sentence.span, node.read("event", scope, filler), node.phrase.value)


@meaning
def triggers_again(node: Node, scope: Scope, subject: ir.Expr) -> ir.Ability:
    return ir.Again(node.sentence.span, subject, node["event"])


@meaning
def permission(node: Node, scope: Scope, subject: ir.Expr) -> ir.Ability:
    if not subject.type.overlaps(A_PLAYER):
        raise Mismatch
    move, cards = node["move"], read_as(node, "cards", scope.words.any_card.several)
    if isinstance(cards, ir.Each | ir.Pick) and not (cards.description.place or cards.description.among):
        raise node.refuse("incomplete", "say where these cards are", "cards", 'add, for example, "in your graveyard"')
    return ir.Permission(node.sentence.span, subject, move, cards)


@meaning
def move_from_a_pile(node: Node, scope: Scope) -> str:
    names = list(dict.fromkeys(move.name for move in scope.words.game.moves if move.is_from_a_pile))
    name: str = node["name"].casefold()
    if name not in names:
        hint = did_you_mean(name, names) or f"this can allow: {', '.join(names) or 'nothing in this game'}"
        raise node.refuse("unknown-word", f'no move "{node["name"]}" takes a card from a pile', hint=hint)
    return name


@meaning
def controls(node: Node, scope: Scope, subject: ir.Expr) -> ir.Ability:
    if not subject.type.overlaps(A_PLAYER):
        raise Mismatch
    controller, controlled = expect(node, subject, A_PLAYER), node["things"]
    if isinstance(controlled, ir.Each) and controlled.description.side:
        hint = 'say whose they are with "where it.owner == opponent", or name them first with "let"'
        raise node.refuse("circular", "these would change sides, and then no longer be meant", "things", hint)
    return ir.Modifier(node.sentence.span, controlled, CONTROL, controller, sets_base=True)
