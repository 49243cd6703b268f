"""Matches sentences against declared phrases: a verb's, an event's, a keyword's."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from .. import english, ir
from ..ir import types
from ..ir.declarations import Card, Event, Form, Gap
from ..ir.types import A_PLAYER, TRUTH
from ..text.names import called
from . import conditions, descriptions, expressions, places, resources, selections, statements, tallies
from .cursor import Cursor, Mismatch
from .typed import constant, expect, operation
from .vocabulary import Scope

T = TypeVar("T")
Filler = ir.Expr | ir.Description


def best_of(c: Cursor, readings: Iterable[tuple[int, object, Callable[[Cursor], T]]]) -> T:
    """The reading that gets furthest. Of those, the nearest declared wins, and a tie is an error."""
    start = c.at
    found: list[tuple[int, int, object, T]] = []
    for depth, phrase, read in readings:
        c.at = start
        result = c.attempt(read)
        if result is not None:
            found.append((-c.at, depth, phrase, result))
    c.at = start
    if not found:
        raise Mismatch
    found.sort(key=lambda reading: reading[:2])
    c.resume(found[0][3], -found[0][0])
    if len(found) > 1 and found[0][:2] == found[1][:2]:
        both = f'"{found[0][2]}" and as "{found[1][2]}"'
        raise c.complain("ambiguous", f"this can be read both as {both}", start, "reword one of the two")
    return found[0][3]


def fill(c: Cursor, form: Form, read_gap: Callable[[Gap, bool], T], first: int = 0) -> list[T]:
    """Reads a form from its part `first`. `read_gap` is told whether its gap is a possessive."""
    parts = form.parts
    word = next((part for part in parts[first:] if isinstance(part, str) and part != "'s"), None)
    if word and isinstance(parts[first], Gap) and english.inflections(word.casefold()).isdisjoint(c.keys[c.at :]):
        with c.tentatively():
            return _fill(c, form, read_gap, first)
    return _fill(c, form, read_gap, first)


def _fill(c: Cursor, form: Form, read_gap: Callable[[Gap, bool], T], first: int) -> list[T]:
    filled = []
    parts = form.parts
    for at in range(first, len(parts)):
        part = parts[at]
        if isinstance(part, Gap):
            filled.append(read_gap(part, parts[at + 1 : at + 2] == ("'s",)))
        elif part != "'s" or isinstance(parts[at - 1], str):
            c.need_part(form, at)
    return filled


def argument(c: Cursor, scope: Scope, gap: Gap, possessive: bool = False) -> ir.Expr:
    """What a sentence gives for one gap."""
    start, wanted = c.at, gap.type
    if possessive:
        return _possessor(c, scope)
    if wanted.kind == "number":
        if c.peek() in ("a", "an"):
            c.at += 1
            return constant(1)
        amount = cost_or_amount(c, scope) if gap.is_cost else expressions.amount(c, scope)
        if isinstance(amount, ir.Constant) and amount.value < 0:
            raise c.complain("wrong-value", "an amount below 0 does nothing", start)
        return amount
    if wanted.kind == "place":
        return places.destination(c, scope)
    if wanted.kind == "counter":
        return tallies.counter_kind(c, scope)
    if wanted.kind == "card name":
        name = expressions.card_name(c, scope)
        if isinstance(name, ir.CardName) and gap.description:
            _check_named(c, name.card, gap.description, start)
        return name
    if wanted.kind == "thing":
        return expect(
            c, selections.things(c, scope, str(wanted.one)), wanted if gap.index == 2 else wanted.several, start
        )
    read = expressions.member if wanted.kind == "value" else conditions.value
    return expect(c, read(c, scope.reading()), wanted, start)


def cost_or_amount(c: Cursor, scope: Scope) -> ir.Expr:
    start = c.at
    written = c.attempt(resources.cost, scope.words)
    if written is not None and written.symbols:
        if not written.xs:
            return ir.Constant(types.NUMBER, written)
        if "x" in scope.names:
            return operation(types.NUMBER, "with x", ir.Constant(types.NUMBER, written), scope.names["x"])
    c.at = start
    return expressions.amount(c, scope)


def _possessor(c: Cursor, scope: Scope) -> ir.Expr:
    start = c.at
    if scope.you and (whose := c.attempt(_your_or_enemy)):
        return scope.you if whose == "your" else operation(A_PLAYER, "opponent", scope.you)
    found = expressions.member(c, scope, '"your" or "enemy"')
    if c.peek() != "'s" and not found.type.overlaps(A_PLAYER):
        raise Mismatch  # it was not meant as a possessor, so a complaint would mislead
    expect(c, found, A_PLAYER, start)
    c.need("'s")
    return found


def _your_or_enemy(c: Cursor) -> str:
    whose = c.need_one_of("your", "enemy")
    if c.peek() == "opponent":
        raise Mismatch
    return whose


def _check_named(c: Cursor, card: Card, wanted: ir.Description, start: int) -> None:
    """Holds a named card against what is printed on it: its type, and yes-or-no fields."""
    fits, hint = card.type.key in wanted.it.type.names, None
    for test in (adjective.test for adjective in wanted.filters):
        if fits and isinstance(test, ir.Read) and test.property.storage == "field":
            fits = bool(card.fields.get(test.property.key))
            hint = f'give that card the line "{test.property.key}: yes"' if test.type == TRUTH else None
    if not fits:
        words = " ".join([*(f.words for f in wanted.filters if f.before_noun), *(n.name for n in wanted.nouns)])
        raise c.complain("wrong-value", f'"{card.name}" is not {english.with_article(words)}', start, hint)


def pattern(c: Cursor, scope: Scope, subject: Filler | None = None) -> ir.Pattern:
    """An event as a heading describes it. With a `subject`, the sentence goes on after "can" or "cannot"."""
    scope = scope.inner(may_choose=False, may_target=False)

    def reading(form: Form, event: Event) -> Callable[[Cursor], ir.Pattern]:
        def read(c: Cursor) -> ir.Pattern:
            start, variable = c.at, ir.Variable(types.EVENT, "event", "event")
            fillers = fill(c, form, lambda gap, whose: _filler(c, scope, gap, whose), 1 if subject else 0)
            if subject:
                _check_subject(c, subject, form, start)
            return ir.Pattern(event, form, variable, (subject, *fillers) if subject else tuple(fillers))

        return read

    forms = [
        entry
        for entry in scope.words.all_event_forms(c.keys if c.is_hasty else None)
        if not subject or has_subject(entry[1])
    ]
    return best_of(c, ((depth, form, reading(form, event)) for depth, form, event in forms))


def has_subject(form: Form) -> bool:
    return isinstance(form.parts[0], Gap) and form.parts[1:2] != ("'s",)


def _check_subject(c: Cursor, subject: Filler, form: Form, start: int) -> None:
    kind = subject.it.type if isinstance(subject, ir.Description) else subject.type
    if not kind.overlaps(form.gaps[0].type):
        raise c.complain("wrong-type", f"that is something {form.gaps[0].type} does, not {kind}", start)


def _filler(c: Cursor, scope: Scope, gap: Gap, possessive: bool) -> Filler:
    start = c.at
    if possessive:
        return _whose_turn(c, scope)
    if gap.type.kind == "place":
        return places.source(c, scope)
    if gap.type.kind != "thing":
        return argument(c, scope, gap)
    article = c.one_of("a", "another", "any", "each")
    if article:
        described = descriptions.read_description(c, scope, needs_noun=True, other=article == "another")
    elif several := c.attempt(selections.plural, scope):
        described = several
    else:
        named = expressions.member(c, scope, str(gap.type))
        if named is scope.names.get("self") and scope.attaches and not named.type.overlaps(gap.type):
            hint = 'for the card that it is on, write "bearer"'
            raise c.complain("wrong-type", f"self is {named.type}, which has no part in this event", start, hint)
        return expect(c, named, gap.type.several, start)
    expect(c, described.it, gap.type, start)
    if described.place_is_implied:
        described.place = None  # a card is a spell in "you cannot cast a spell" before it is on the stack
    if c.take("as"):
        described.it.name = statements.new_name(c, scope)
    return described


def _whose_turn(c: Cursor, scope: Scope) -> Filler:
    player = scope.words.layers[-1].nouns.get("player")
    assert player is not None
    anyone = ir.Description(ir.Variable(A_PLAYER, "it", "it"), scope.you, (player,))
    if c.one_of("enemy", "a enemy", "a opponent 's", "each opponent 's"):
        anyone.side = "enemy"
        return anyone
    if c.one_of("a player 's", "each player 's", "a", "each", "any", "the"):
        return anyone
    return c.attempt(_possessor, scope) or anyone


def allowed(c: Cursor, scope: Scope, subject: ir.Expr) -> ir.Expr:
    start = c.at
    found = pattern(c, scope, subject)
    arguments = [filler for filler in found.fillers if isinstance(filler, ir.Expr) and not filler.type.many]
    if len(arguments) < len(found.fillers) or any(ir.whose(a) == "anyone" for a in arguments):
        raise c.complain("wrong-type", '"can" asks about particular cards, so name each one', start)
    return ir.Allowed(TRUTH, found.event, found.form, tuple(arguments), scope.you)


def bind(scope: Scope, found: ir.Pattern) -> None:
    """Lets the ability under a heading speak of what the heading matched."""
    scope.event = found
    mentions: list[ir.Expr] = []
    for gap, filler in zip(found.form.gaps, found.fillers, strict=True):
        if isinstance(filler, ir.Description):
            kind = types.Type("thing", filler.it.type.names & gap.type.names)
            matched = ir.EventValue(kind, found.variable, gap)
            mentions.append(matched)
            if filler.it.name != "it":
                scope.names[filler.it.name.casefold()] = ir.Reference(kind, called(filler.it.name, kind), matched)
        elif gap.type.kind == "thing" and filler.type != A_PLAYER:
            mentions.append(filler)
    if mentions:
        of_a_loop = scope.names.pop("it", None)
        scope.mentions = (*mentions, ir.bare(of_a_loop)) if of_a_loop else tuple(mentions)


def by_gap(form: Form, values: Sequence[T]) -> dict[int, T]:
    return {gap.index: value for gap, value in zip(form.gaps, values, strict=True)}
