"""Descriptions: "other friendly unit with Flight", "card in your hand where it.cost <= 3"."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

from cardlang.dsl.diagnostics import Mistake

from .. import ir
from ..ir import types
from ..ir.declarations import Noun, Property, Value
from ..ir.types import PLAYER, TRUTH, Type
from . import conditions, expressions, places, selections, tallies, typed
from .chains import MAX_NESTED_DESCRIPTIONS
from .cursor import Cursor, Mismatch
from .typed import operation
from .vocabulary import Scope, Vocabulary

Side = Literal["friendly", "enemy", "allied"]
_SIDES: tuple[Side, ...] = ("friendly", "enemy", "allied")
# After "or", a noun with one of these behind it starts a new condition.
_ENDS_A_SUBJECT = (".", "is", "are", "has", "have", "can", "cannot", "==", "!=", "'s", "was", "shares")


@dataclass
class _Adjective:
    words: str
    test: Callable[[ir.Expr], ir.Expr]
    holders: frozenset[str] | None = None
    stands_alone: bool = False  # "each Wolf"


@dataclass
class _Opening:
    side: Side | None = None
    adjectives: list[_Adjective] = field(default_factory=list)


def description(c: Cursor, scope: Scope) -> ir.Description:
    # The caller may fill in what the sentence implies, so each gets its own.
    return replace(c.remembered(_description, scope))


def _description(c: Cursor, scope: Scope) -> ir.Description:
    return read_description(c, scope, needs_noun=True)


def read_description(c: Cursor, scope: Scope, *, needs_noun: bool, other: bool = False) -> ir.Description:
    start = c.at
    opening = _Opening(adjectives=[_other(c, scope)] if other else [])
    _read_opening(c, scope, opening)
    nouns = _nouns(c, scope)
    if not nouns:
        is_enough = opening.adjectives and (opening.adjectives[-1].stands_alone or not needs_noun)
        if not (is_enough or (opening.side and not needs_noun)):
            raise c.missing("a card type")
    kinds = frozenset().union(*(noun.kinds for noun in nouns)) or scope.words.any_card.names | {PLAYER}
    if not nouns and needs_noun:
        kinds -= {PLAYER}
    for adjective in opening.adjectives:
        if adjective.holders is not None:
            if not kinds & adjective.holders:
                raise c.complain("wrong-type", f"{Type('thing', kinds)} cannot be {adjective.words}", start)
            kinds = kinds if adjective.words.startswith("non-") else kinds & adjective.holders
    it = ir.Variable(Type("thing", kinds), "it", "it")
    filters = tuple(ir.Filter(a.words, a.test(it), before_noun=True) for a in opening.adjectives)
    definitions = tuple(noun.definition for noun in nouns if noun.definition)
    found = ir.Description(it, scope.you, nouns, filters, opening.side, definitions=definitions)
    read_tails(c, scope, found)
    if found.place is None and found.among is None and any(definition.place for definition in definitions):
        if len(nouns) > 1:
            raise c.complain("contradiction", 'these are found in different places, so say which with "in"', start)
        found.place, found.place_is_implied = definitions[0].place, True
    return found


def read_tails(c: Cursor, scope: Scope, found: ir.Description) -> None:
    if c.open_descriptions >= MAX_NESTED_DESCRIPTIONS:
        message = f"descriptions can be nested {MAX_NESTED_DESCRIPTIONS} deep at most"
        raise Mistake("too-deep", message, c.span_from(c.at - 1), 'name a part of it with "let"')
    c.open_descriptions += 1
    while c.attempt(_tail, scope, found):
        pass
    c.open_descriptions -= 1


def _read_opening(c: Cursor, scope: Scope, opening: _Opening) -> None:
    while True:
        start = c.at
        if scope.you and (side := c.one_of(*_SIDES)):
            if opening.side:
                raise c.complain("contradiction", f'this is already "{opening.side}"', start)
            opening.side = _SIDES[_SIDES.index(side)]
        elif adjective := c.attempt(_adjective, scope):
            if any(earlier.words == adjective.words for earlier in opening.adjectives):
                raise c.complain("duplicate", f'this already says "{adjective.words}"', start)
            opening.adjectives.append(adjective)
        else:
            return


def _other(c: Cursor, scope: Scope) -> _Adjective:
    this = scope.names.get("self") or scope.names.get("source")
    if this is None:
        raise c.complain("unclear-reference", '"other" means "not self", and there is no self here', c.at - 1)
    you = scope.you
    return _Adjective("other", lambda it: operation(TRUTH, "!=", it, you if you and it.type == you.type else this))


def _adjective(c: Cursor, scope: Scope) -> _Adjective:
    words = scope.words
    if c.take("non-"):
        denied = c.attempt(_adjective, scope) or _noun_as_adjective(c, scope)
        return _Adjective(f"non-{denied.words}", lambda it: operation(TRUTH, "not", denied.test(it)), denied.holders)
    # A longer noun wins over an adjective that it starts with.
    noun = words.nouns.match(c.keys, c.at)
    longest = max(
        (m[1] for m in (words.adjectives.match(c.keys, c.at), words.values.match(c.keys, c.at)) if m), default=1
    )
    if noun and noun[1] >= longest:
        raise Mismatch
    if c.take("other"):
        return _other(c, scope)
    if c.take("token"):
        return _Adjective("token", lambda it: operation(TRUTH, "token", it), words.any_card.names, True)
    if c.take("face-down"):
        return _Adjective("face-down", lambda it: operation(TRUTH, "face-down", it), words.any_card.names)
    if c.take("new"):
        return _Adjective("new", lambda it: operation(TRUTH, "new", it), words.any_card.names)
    if c.take("active"):
        return _Adjective("active", lambda it: operation(TRUTH, "active", it), types.A_PLAYER.names)
    if found := c.lookup(words.adjectives):
        status, wanted = found
        name = status.words if wanted else status.opposite
        return _Adjective(name or "", lambda it: status_test(status, wanted, it), status.holders)
    return _value_as_adjective(c, scope, c.need_from(words.values))


def status_test(status: Property, wanted: bool, subject: ir.Expr) -> ir.Expr:
    test = typed.read(status, subject)
    return test if wanted else operation(TRUTH, "not", test)


def field_for(value: Value, words: Vocabulary) -> Property | None:
    """ "Red card" asks the field that is named after the value's list."""
    return next(
        (p for name in sorted(value.lists) if (p := words.properties.get(name)) and p.type.kind == "value"), None
    )


def _value_as_adjective(c: Cursor, scope: Scope, value: Value) -> _Adjective:
    named, wanted = field_for(value, scope.words), ir.Constant(Type("value", value.lists), value.name)
    if named is None:
        raise Mismatch

    def test(it: ir.Expr) -> ir.Expr:
        held = typed.read(named, it)
        return operation(TRUTH, "one of", wanted, held) if named.type.many else operation(TRUTH, "==", held, wanted)

    return _Adjective(value.name, test, named.holders, True)


def _noun_as_adjective(c: Cursor, scope: Scope) -> _Adjective:
    noun = c.need_from(scope.words.nouns)
    definitions = (noun.definition,) if noun.definition else ()
    it = ir.Variable(Type("thing", noun.kinds), "it", "it")
    only_noun = ir.Description(it, scope.you, (noun,), definitions=definitions)
    return _Adjective(noun.name, lambda subject: ir.Matches(TRUTH, subject, only_noun))


def _nouns(c: Cursor, scope: Scope) -> tuple[Noun, ...]:
    first = c.attempt(_noun, scope)
    if first is None:
        return ()
    nouns = [first]
    while c.peek() == "or":
        before = c.at
        c.at += 1
        is_name = c.peek() in scope.names
        following = c.attempt(_noun, scope)
        if following is None or (c.peek() in _ENDS_A_SUBJECT and (following.is_opponent or is_name)):
            c.at = before
            break
        nouns.append(following)
    return tuple(nouns)


def _noun(c: Cursor, scope: Scope) -> Noun:
    if c.sees("text"):
        return noun_for(expressions.card_name(c, scope), scope)
    if scope.you and c.take("opponent"):
        return Noun("opponent", types.A_PLAYER.names, is_opponent=True)
    noun = c.need_from(scope.words.nouns)
    if PLAYER not in noun.kinds and noun.name != "card" and c.peek() in ("card", "cards"):
        c.at += 1  # "unit card in your hand"
    return noun


def noun_for(name: ir.Expr, scope: Scope) -> Noun:
    if isinstance(name, ir.CardName):
        return Noun(name.card.name, frozenset([name.card.type.key]), card_name=name)
    return Noun("card", scope.words.any_card.names, card_name=name)


def _tail(c: Cursor, scope: Scope, found: ir.Description) -> bool:
    """Adds one of the phrases that may follow a noun."""
    start, it = c.at, found.it
    if c.keys[c.at : c.at + 2] == ["with", "total"]:
        raise Mismatch  # it is about the whole pick
    word = c.need_one_of("with", "without", "where", "in", "from", "among", "except", "named", "next to", "anywhere")
    inside = scope.inner(may_choose=False, may_target=False)
    if word == "with" and (end := c.one_of("the highest", "the lowest")):
        stat = c.need_from(scope.words.properties)
        if stat.type != types.NUMBER or not stat.holders & it.type.names or found.extreme:
            raise c.complain("wrong-type", f"{it.type} cannot be picked out by {end} {stat.words}", start)
        found.extreme = end.removeprefix("the "), typed.read(stat, it)
    elif word in ("with", "without") and (c.take("a") or c.sees("text") or c.peek() == "counters"):
        has = tallies.has_counter(c, inside, it)
        _add(found, ir.Filter(word, conditions.negated(has, word == "without"), has.operands[2]))
    elif word in ("with", "without"):
        keyword = c.need_from(scope.words.keywords)
        _add(found, ir.Filter(f"{word} {keyword.name}", status_test(keyword.property, word == "with", it)))
    elif word == "where":
        inside.names["it"] = it
        test = conditions.condition(c, inside)
        _add(found, ir.Filter("where", test, test))
    elif word == "except":
        left_out = selections.as_group(selections.things(c, inside))
        _add(found, ir.Filter("other than", operation(TRUTH, "not", operation(TRUTH, "among", it, left_out)), left_out))
    elif word == "next to":
        other = typed.expect(c, expressions.member(c, inside, "a card"), scope.words.any_card, start + 2)
        _add(found, ir.Filter(word, operation(TRUTH, word, it, other), other))
    elif word == "named":
        name = expressions.card_name(c, inside)
        _add(found, ir.Filter("named", operation(TRUTH, "named", it, name), name))
    else:
        among = selections.group(c, inside) if word == "among" else None
        place = None
        if word != "among":
            place = ir.Place(types.PLACE, None, "anywhere") if word == "anywhere" else places.source(c, scope)
        if found.place or found.among:
            raise c.complain("contradiction", "this already says where to look", start)
        if place and it.type.names <= {PLAYER}:
            raise c.complain("wrong-type", "a player is not in any zone", start)
        found.place, found.among = place, among
    return True


def _add(found: ir.Description, extra: ir.Filter) -> None:
    found.filters += (extra,)
