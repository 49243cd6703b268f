"""What a clause speaks of. Printed English is read and written by the same rules, so that "it" means the same."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise

from .. import ir
from ..ir.declarations import Form, Gap, Property, Verb
from ..ir.types import NUMBER, PLAYER, THE_TABLE, Type

# "it" after "if you control a unit" may be that unit or something earlier, so it is taken for neither.
UNCLEAR = ir.Variable(Type("thing"), "unclear", "implied")
ALWAYS = ir.Constant(ir.types.TRUTH, True)  # the condition of an `If` that only holds the parts of one clause


def is_a_card(thing: ir.Expr) -> bool:
    return thing is UNCLEAR or (thing.type.kind == "thing" and bool(thing.type.names - {PLAYER} - THE_TABLE.names))


def identity(thing: ir.Expr) -> Hashable:
    """Equal for two ways of saying one thing."""
    thing = ir.bare(thing)
    if isinstance(thing, ir.Operation):
        return (thing.operator, *map(identity, thing.operands))
    if isinstance(thing, ir.Read):
        return thing.property, identity(thing.subject)
    if isinstance(thing, ir.EventValue):
        return thing.event, thing.gap
    return thing.result if isinstance(thing, ir.Pick) else thing


def steps_of(statement: ir.Statement) -> ir.Block:
    return statement.then if isinstance(statement, ir.If) and statement.condition is ALWAYS else (statement,)


def deed_of(statement: ir.Statement) -> ir.Statement:
    """What is done, without who does it and whether they may."""
    if isinstance(statement, ir.ForEach) and len(statement.body) == 1:
        return deed_of(statement.body[0]) if statement.is_subject or statement.variable.role == "it" else statement
    if isinstance(statement, ir.May | ir.Naming):
        return deed_of(statement.action)
    return deed_of(steps[-1]) if len(steps := steps_of(statement)) > 1 else statement


def written(do: ir.Do, form: Form | None = None) -> list[ir.Expr]:
    """What fills the gaps of a form of its verb."""
    values = {1: do.source, 2: do.actor} | {gap.index: one for gap, one in zip(do.verb.gaps, do.arguments, strict=True)}
    return [values[gap.index] for gap in (form or do.form).gaps]


def subject_of(statement: ir.Statement) -> ir.Expr | None:
    match statement:
        case ir.ForEach() if statement.is_subject or statement.variable.role == "it":
            return statement.group if statement.is_subject or subject_of(statement.body[0]) else None
        case ir.Gets() | ir.Copy():
            return statement.subject
        case ir.Assign(target=ir.Read(subject=subject)):
            return subject
        case ir.Do() if isinstance(statement.form.parts[0], Gap):
            return written(statement)[0]
        case ir.Establish(use=ir.Use(given=ir.Bundle(abilities=[first, *_]))) if statement.is_one_line:
            pattern = getattr(first, "pattern", None)
            filler = pattern.fillers[0] if pattern else getattr(first, "subject", None)
            return ir.Each(filler.it.type.several, filler) if isinstance(filler, ir.Description) else filler
    return None


def objects_of(deed: ir.Statement) -> Iterator[ir.Expr]:
    if isinstance(deed, ir.Do):
        for value in written(deed):
            yield value.player if isinstance(value, ir.Place) and isinstance(value.player, ir.Pick) else value
            player = getattr(getattr(getattr(value, "description", None), "place", None), "player", None)
            yield from [player] if player else []
    elif isinstance(deed, ir.Choose):
        yield deed.pick
    elif isinstance(deed, ir.Let):
        yield deed.variable
    elif isinstance(deed, ir.Copy):
        yield deed.original


def things_of(statement: ir.Statement) -> list[ir.Expr]:
    """After "this card deals 1 damage to a unit", "it" is the unit."""
    deed = deed_of(statement)
    subject = subject_of(statement) or subject_of(deed)
    things = [one for one in objects_of(deed) if one.type.kind == "thing" or isinstance(deed, ir.Let)]
    is_this = getattr(subject and ir.bare(subject), "role", "") == "self"
    if isinstance(deed, ir.Do) and is_this and any(is_a_card(one) and one is not subject for one in things):
        return [one for one in things if one is not subject]
    return [*filter(None, [subject]), *things]


def cards_brought_up(deed: ir.Statement) -> ir.Expr | None:
    """How many, if it is a verb that brings up cards which it does not name: one that draws, say, or creates."""
    if isinstance(deed, ir.Do):
        counts = iter([value for value in written(deed) if value.type == NUMBER])
        for gap, following in pairwise(deed.form.parts):
            is_a_name = isinstance(following, Gap) and following.type.kind == "card name"
            if isinstance(gap, Gap) and gap.type == NUMBER and (is_a_name or following in ("cards", "copies")):
                return next(counts)
    return None


def topic_of(test: ir.Expr) -> ir.Expr | None:
    """What "it" or "they" would be after "if this is damaged" or "if an opponent has no cards"."""
    for node in ir.walk(test):
        subject: ir.Node | None = node.subject if isinstance(node, ir.Read | ir.Matches) else None
        if ir.is_operation(node, "new", "played", "played from", "face-down", "has counter", "token", "shares"):
            subject = node.operands[0]
        elif isinstance(node, ir.Pattern) and node.fillers:
            subject = node.fillers[0]
        elif isinstance(node, ir.Each) and is_a_card(node):
            return UNCLEAR if ir.is_operation(test, "exists") else None
        if isinstance(subject, ir.Expr) and getattr(subject, "role", "") != "you" and subject.type != THE_TABLE:
            return subject.result if isinstance(subject, ir.Pick) and subject.how == "target" else subject
    return None


def is_outside_play(place: ir.Expr | None) -> bool:
    return isinstance(place, ir.Place) and place.zone is not None and not place.zone.in_play


def is_a_whole_zone(cards: ir.Expr | ir.Description) -> bool:
    described = cards.description if isinstance(cards, ir.Each) else cards
    if not isinstance(described, ir.Description) or [noun.name for noun in described.nouns] != ["card"]:
        return False
    is_plain = not (described.filters or described.side or described.extreme or described.definitions)
    return is_plain and getattr(described.place, "zone", None) is not None


def is_found_outside_play(cards: ir.Expr) -> bool:
    return isinstance(cards, ir.Pick | ir.Each) and is_outside_play(cards.description.place)


def go_into_play(stats: Iterable[Property | None]) -> bool:
    """Whether, in printed English, changes to a card outside play outlast its being played. Its price's need not."""
    return not all(stat and stat.key == "price" for stat in stats)


def moves_cards(root: ir.Node, seen: frozenset[Verb] = frozenset()) -> bool:
    verbs = {node.verb for node in ir.walk(root, into_bundles=False) if isinstance(node, ir.Do)} - seen
    seen |= verbs
    return any(verb.native.moves if verb.native else any(moves_cards(s, seen) for s in verb.body) for verb in verbs)
