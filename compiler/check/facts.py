"""Abilities of one line: keywords, standing facts, restrictions and permissions."""

from __future__ import annotations

from functools import partial

from cardlang.dsl.diagnostics import did_you_mean

from .. import ir
from ..ir.declarations import CONTROL
from ..ir.types import A_PLAYER
from . import closures, costs, descriptions, durations, grants, phrases, selections
from .cursor import Cursor, Mismatch
from .typed import constant, expect
from .vocabulary import Scope

_AFTER_A_SUBJECT = ("has", "have", "is", "are", "cannot", "must", "can", "controls", "control", "triggers", "trigger")


def standing(c: Cursor, scope: Scope) -> list[ir.Ability]:
    readers = {"keywords": _keywords, "a standing fact": _fact, "a rule": _rule, "a cost": costs.played_face_down}
    if not c.may_have("has", "is"):
        del readers["a standing fact"]
    return phrases.best_of(c, [(0, what, partial(read, scope=scope)) for what, read in readers.items()])


def for_a_while(c: Cursor, scope: Scope) -> ir.Statement:
    """A rule as a statement: "target unit cannot attack this turn"."""
    start, bundle = c.at, closures.outliving(scope)
    bundle.self = scope.source if isinstance(scope.source, ir.Variable) else bundle.self
    bundle.you = scope.doer if isinstance(scope.doer, ir.Variable) else bundle.you
    with c.tentatively():
        bundle.abilities = tuple(_rule(c, scope))
    until = durations.duration(c, durations.after(bundle.abilities[0], scope))
    if until is None:
        if not c.done:
            raise Mismatch
        raise c.complain("incomplete", "say how long this is so", start, 'add, for example, "until end of turn"')
    picks = [
        n for n in ir.walk(*bundle.abilities) if isinstance(n, ir.Pick) and n.how in ("target", "chosen", "random")
    ]
    use = closures.capture(bundle, scope, [pick.result for pick in picks])
    return ir.Establish(c.span_from(start), scope.source, scope.doer, use, until, tuple(picks), is_one_line=True)


def subject_of(c: Cursor, scope: Scope) -> ir.Expr:
    """Whom a standing fact is about. "friendly units" is "each friendly unit"."""
    if c.peek() not in scope.names and c.peek() != "opponent":
        start = c.at
        if described := c.attempt(selections.plural, scope):
            return selections.each(described)
        if (described := c.attempt(descriptions.description, scope)) and c.peek() in _AFTER_A_SUBJECT:
            one = '"bearer" for the card that this is on' if scope.attaches else '"self" for this card'
            one = '"you" or "opponent"' if described.it.type == A_PLAYER else one
            hint = f'write {one}, or start with "each" for all of them'
            raise c.complain("unclear-reference", "say which one this means", start, hint)
        c.at = start
    return selections.things(c, scope, "an ability")


def _keywords(c: Cursor, scope: Scope) -> list[ir.Ability]:
    found: list[ir.Ability] = []
    while not found or c.take(","):
        start = c.at
        use = grants.keyword_use(c, scope)
        found.append(ir.Grant(c.span_from(start), scope.names["self"], use))
    return found


def _fact(c: Cursor, scope: Scope) -> list[ir.Ability]:
    span = c.sentence.span
    subject = subject_of(c, scope)
    verb, start = c.need_one_of("has", "is"), c.at
    inside = scope.inner()
    if isinstance(subject, ir.Each):
        inside.names["it"] = subject.description.it
    if verb == "is":
        items = c.attempt(grants.identity, inside, subject, also=c.take("also")) or [_trait(c, scope, subject, start)]
    elif c.take("the actions of"):
        if subject is not scope.names["self"]:
            raise c.complain("misplaced", "only self can borrow actions", 0, 'put the line under "... has:"')
        start = c.at
        return [ir.Borrowing(span, expect(c, selections.group(c, scope), scope.words.any_card.several, start))]
    else:
        items = grants.changes_and_keywords(c, inside, subject, losses=True)
    return [
        ir.Grant(span, subject, item)
        if isinstance(item, ir.Use)
        else ir.Removal(span, subject, item.only)
        if isinstance(item, grants.Loss)
        else ir.Modifier(span, subject, *item)
        for item in items
    ]


def _trait(c: Cursor, scope: Scope, subject: ir.Expr, start: int) -> grants.Item:
    if c.at > start:
        raise Mismatch
    status, wanted = grants.status(c, scope, subject)
    if status.storage == "mark":
        hint = f'in an effect, write "... becomes {status.words}"'
        raise c.complain("wrong-type", f"a card becomes {status.words}; it cannot always be so", start, hint)
    return grants.Change(status, constant(wanted), sets_base=True)


def _rule(c: Cursor, scope: Scope) -> list[ir.Ability]:
    """What cannot, must or can be done, who controls what, and what triggers again."""
    span, start = c.sentence.span, c.at
    if not c.may_have("cannot", "must", "can", "controls", "triggers"):
        raise Mismatch
    if c.take("no"):
        described = descriptions.description(c, scope)
        c.need("can")
        return [ir.Restriction(span, phrases.pattern(c, scope, described))]
    subject = subject_of(c, scope)
    filler = subject.description if isinstance(subject, ir.Each) else subject
    verb = c.need_one_of("cannot", "must", "can", "controls", "triggers again when")
    if verb in ("cannot", "must"):
        return [ir.Restriction(span, phrases.pattern(c, scope, filler), "must" if verb == "must" else "cannot")]
    if verb.startswith("triggers"):
        return [ir.Again(span, subject, phrases.pattern(c, scope))]
    if not subject.type.overlaps(A_PLAYER):
        raise Mismatch
    if verb == "can":
        move = _move_from_a_pile(c, scope)
        start = c.at
        cards = expect(c, selections.things(c, scope, "a card"), scope.words.any_card.several, start)
        if isinstance(cards, ir.Each | ir.Pick) and not (cards.description.place or cards.description.among):
            raise c.complain("incomplete", "say where these cards are", start, 'add, for example, "in your graveyard"')
        return [ir.Permission(span, subject, move, cards)]
    controller, start = expect(c, subject, A_PLAYER, start), c.at
    controlled = selections.things(c, scope)
    if isinstance(controlled, ir.Each) and controlled.description.side:
        hint = 'say whose they are with "where it.owner == opponent", or name them first with "let"'
        raise c.complain("circular", "these would change sides, and then no longer be meant", start, hint)
    return [ir.Modifier(span, controlled, CONTROL, controller, sets_base=True)]


def _move_from_a_pile(c: Cursor, scope: Scope) -> str:
    names = list(dict.fromkeys(move.name for move in scope.words.game.moves if move.is_from_a_pile))
    word = c.token("word", "the name of a move")
    if word.key not in names:
        hint = did_you_mean(word.key, names) or f"this can allow: {', '.join(names) or 'nothing in this game'}"
        raise c.complain("unknown-word", f'no move "{word.value}" takes a card from a pile', c.at - 1, hint)
    return word.key
