"""Amounts, and the single things that expressions are built from."""

from __future__ import annotations

from cardlang.dsl.diagnostics import Mistake, did_you_mean

from .. import english, ir
from ..ir import types
from ..ir.types import A_PLAYER, NUMBER, Type
from . import conditions, phrases, places, selections, tallies
from .cursor import Cursor, Mismatch
from .typed import constant, expect, operation, read
from .vocabulary import Scope

_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
BUILT_IN_NAMES = (*_NUMBER_WORDS, "yes", "no", "nothing", "you", "opponent", "teammate", "turn", "mode", "phase")
_ARITHMETIC = {"min": 2, "max": 2, "half_up": 1, "half_down": 1, "generic": 1}
_OF_ANYTHING = {
    "controller": A_PLAYER,
    "owner": A_PLAYER,
    "opponent": A_PLAYER,
    "name": types.CARD_NAME,
    "seat": NUMBER,
    "team": NUMBER,
}


def amount(c: Cursor, scope: Scope) -> ir.Expr:
    start = c.at
    return expect(c, arithmetic(c, scope.reading(), "an amount"), NUMBER, start)


def short_amount(c: Cursor, scope: Scope) -> ir.Expr:
    """An amount with no arithmetic outside brackets."""
    start = c.at
    return expect(c, member(c, scope.reading(), "an amount"), NUMBER, start)


def arithmetic(c: Cursor, scope: Scope, what: str = "a value", operators: tuple[str, ...] = ("+", "-")) -> ir.Expr:
    def operand() -> ir.Expr:
        return arithmetic(c, scope, what, ("*",)) if "+" in operators else member(c, scope, what)

    start = c.at
    left = operand()
    while (symbol := c.peek()) in operators:
        expect(c, left, NUMBER, start)
        c.at += 1
        right_start = c.at
        left = operation(NUMBER, symbol, left, expect(c, operand(), NUMBER, right_start))
    return left


def member(c: Cursor, scope: Scope, what: str = "a value") -> ir.Expr:
    """A single thing, then any number of `.name`."""
    start = c.at
    try:
        expr = c.remembered(_primary, scope)
    except Mismatch:
        raise c.missing(what) from None
    while c.peek() == ".":
        expr = _property_of(c, scope, expr, start)
    return expr


def _property_of(c: Cursor, scope: Scope, subject: ir.Expr, start: int) -> ir.Expr:
    written = c.span_from(start).text
    if subject.type.kind != "thing":
        hint = f"for the cards of that name, write: for each {written}:" if subject.type == types.CARD_NAME else None
        raise c.complain("wrong-type", f"{written} is {subject.type}, which has no stats", start, hint)
    c.at += 1
    name_at = c.at
    is_a_stat = not subject.type.overlaps(A_PLAYER) and scope.words.properties.match(c.keys, c.at)
    if not is_a_stat and (zone := c.lookup(scope.words.zones)):
        expect(c, subject, A_PLAYER, start)
        return ir.Place(types.PLACE, zone, "player", subject)
    found = c.lookup(scope.words.properties)
    if found is None:
        return _built_in_property(c, scope, subject, start)
    if subject.type.names and not subject.type.names & found.holders:
        own = [p.name for p in scope.words.properties.values() if p.holders & subject.type.names and p.shown]
        hint = did_you_mean(found.name, own) or (f"it has: {', '.join(own)}" if own else None)
        raise c.complain("wrong-type", f"{written} is {subject.type}, which has no {found.name}", name_at, hint)
    if subject.type.many and (found.type.many or found.type.kind == "thing"):
        raise c.complain("wrong-type", f'{written} is {subject.type}; take them one by one with "for each"', start)
    return read(found, subject)


def _built_in_property(c: Cursor, scope: Scope, subject: ir.Expr, start: int) -> ir.Expr:
    written = c.peek() or ""
    stat = scope.words.properties.get(written.removeprefix("printed_")) if written.startswith("printed_") else None
    if stat and (stat := stat.maximum or stat).storage == "field":
        c.at += 1
        names = (ir.Constant(types.TEXT, name) for name in (stat.key, stat.words))
        return operation(stat.type, "printed", expect(c, subject, Type("thing", stat.holders), start), *names)
    name = c.need_one_of(*_OF_ANYTHING)
    return operation(_OF_ANYTHING[name], name, expect(c, subject, subject.type.one, start))


def _primary(c: Cursor, scope: Scope) -> ir.Expr:
    start, key = c.at, c.peek()
    if c.sees("number"):
        return constant(c.number())
    if c.sees("text"):
        return _quoted(c, scope)
    if key == "(":
        c.at += 1
        inside = conditions.value(c, scope)
        c.need(")")
        return inside
    if key == "-":
        c.at += 1
        if c.peek() == "-":
            raise c.missing("an amount")
        negated = short_amount(c, scope)
        return constant(-negated.value) if isinstance(negated, ir.Constant) else operation(NUMBER, "negative", negated)
    if c.peek(1) == "(" and (call := c.attempt(_call, scope)):
        return call
    if key == "event" and c.peek(1) == ".":
        return _event_value(c, scope)
    if key in scope.names:
        c.at += 1
        return scope.names[key]
    for name in scope.names:
        c.want(name, literal=True)
    for read_one in (places.place, _built_in_name, _mention):
        if found := c.attempt(read_one, scope):
            if listed := scope.words.values.get(c.span_from(start).text):
                c.homonyms[found] = ir.Constant(Type("value", listed.lists), listed.name)
            return found
    if scope.in_scenario and (named := c.attempt(selections.named_card, scope)):
        return named
    if setting := c.lookup(scope.words.settings):
        return ir.SettingValue(setting.type, setting)
    if listed := c.lookup(scope.words.values):
        return ir.Constant(Type("value", listed.lists), listed.name)
    if key == "x":
        c.at += 1
        raise c.complain(
            "unknown-word", "no cost says what X is", start, "write it in a cost, as in: extra cost: pay X"
        )
    if key in ("self", "you"):
        c.at += 1
        raise c.complain("unknown-word", f'there is no "{key}" here', start)
    if key and (stat := scope.words.properties.get(key)):
        c.at += 1
        owner = "you" if stat.holders == A_PLAYER.names else "it" if "it" in scope.names else "self"
        raise c.complain("incomplete", f"whose {stat.name}?", start, f"write {owner}.{key}, for example")
    raise Mismatch


def _quoted(c: Cursor, scope: Scope) -> ir.Expr:
    return selections.named_card(c, scope) if scope.in_scenario else card_name(c, scope)


def card_name(c: Cursor, scope: Scope) -> ir.Expr:
    start = c.at
    if not c.sees("text"):
        return expect(c, member(c, scope.reading(), "a card's name in quotes"), types.CARD_NAME, start)
    name = c.text()
    try:
        return ir.CardName(types.CARD_NAME, c.named(scope.words.card(name, c.span_from(start))))
    except Mistake as mistake:
        raise c.refuse(mistake) from None


def _built_in_name(c: Cursor, scope: Scope) -> ir.Expr:
    start, you, this = c.at, scope.you, scope.names.get("self")
    if c.peek() in _NUMBER_WORDS:
        c.at += 1
        return constant(_NUMBER_WORDS.index(c.keys[start]))
    for number in _NUMBER_WORDS:
        c.want(number, literal=True)
    if c.peek() in ("yes", "no"):
        c.at += 1
        return constant(c.keys[start] == "yes")
    if c.take("nothing"):
        return ir.Constant(types.NO_THING, 0)
    if you and c.peek() != "opponents" and c.one_of("opponent", "your opponent", "the opponent"):
        return operation(A_PLAYER, "opponent", you)
    if you and c.one_of("teammate", "your teammate"):
        return operation(A_PLAYER, "teammate", you)
    if c.take("the card being played"):
        return operation(scope.words.any_card, "being played")
    if c.one_of("the active player", "active player"):
        return operation(A_PLAYER, "active player")
    if scope.in_rules and c.take("the size of the stack"):
        return operation(NUMBER, "stack size")
    if c.peek() == "turn":
        c.at += 1
        return operation(NUMBER, "turn")
    if word := c.one_of("mode", "phase"):
        return operation(Type("value", frozenset([word])), word)
    if scope.in_scenario and c.take("player"):
        return ir.Constant(A_PLAYER, c.number())
    if this and c.take("bearer"):
        if not scope.attaches:
            raise c.complain("wrong-type", f"{this.type} is not attached to anything, so it has no bearer", start)
        host = scope.words.layers[-1].properties.get("host")
        assert host is not None
        return ir.Reference(host.type, "the bearer", read(host, this))
    raise Mismatch


def _mention(c: Cursor, scope: Scope) -> ir.Expr:
    """ "it", "them" and "that unit" mean what the ability has already spoken of."""
    start = c.at
    word = c.one_of("it", "them", "that", "those")
    if word is None:
        raise Mismatch
    many = word in ("them", "those")
    # What a cost picked is meant only if nothing else can be.
    found = [m for m in scope.mentions if m.type.many == many]
    paid = [m for m in scope.paid if m.type.many == many]
    words = word
    if word in ("that", "those"):
        noun = c.need_from(scope.words.nouns)
        words = f"{word} {english.plural(noun.name) if many else noun.name}"
        others = [m for m in found if m.type.names & noun.kinds and ir.bare(m) is not scope.names.get("self")]
        paid = [m for m in paid if m.type.names & noun.kinds]
        # "that player" prefers what can only be a player.
        found = [m for m in others if m.type.names <= noun.kinds] or others
    written, found = c.span_from(start).text, found or paid
    if not found:
        hint = 'name the card on a line before this, with "let NAME = ..."'
        raise c.complain("unclear-reference", f'nothing before this says what "{written}" is', start, hint)
    if len(found) > 1:
        hint = 'give the one you mean a name, with "as" in a heading or with "let"'
        raise c.complain("unclear-reference", f'"{written}" could mean more than one thing here', start, hint)
    return ir.Reference(found[0].type, words, found[0])


def _event_value(c: Cursor, scope: Scope) -> ir.Expr:
    start = c.at
    c.at += 2
    if not isinstance(scope.event, ir.Pattern):
        raise c.complain("unknown-word", 'there is an "event" only under "when" or "before"', start)
    gaps = {gap.variable.name.casefold(): gap for gap in scope.event.event.gaps}
    gaps["player"] = gaps.pop("you")
    name = c.token("word", "one of the event's values").key
    if name not in gaps:
        hint = did_you_mean(name, gaps) or f"it has: {', '.join(gaps)}"
        raise c.complain("unknown-word", f'this event has no "{name}"', c.at - 1, hint)
    return ir.EventValue(gaps[name].type, scope.event.variable, gaps[name])


def _call(c: Cursor, scope: Scope) -> ir.Expr:
    name = c.need_one_of(*_ARITHMETIC, "count", "sum", "highest", "lowest", "copies", "times")
    c.need("(")
    scope, start = scope.reading(), c.at
    result: ir.Expr
    if name == "times":
        result = ir.Times(NUMBER, phrases.pattern(c, scope.inner(may_target=False)))
        c.need("this turn")
    elif name in _ARITHMETIC:
        operands = [amount(c, scope)]
        while len(operands) < _ARITHMETIC[name]:
            c.need(",")
            operands.append(amount(c, scope))
        result = operation(NUMBER, name, *operands)
    elif name == "count":
        result = tallies.how_many(c, scope)
    elif name == "copies":
        result = operation(NUMBER, name, expect(c, member(c, scope), scope.words.any_card, start))
    else:
        numbers = member(c, scope, "the stat of several cards, as in (each card in your hand).cost")
        if numbers.type != NUMBER.several:
            hint = f"write, for example, {name}((each card in your hand).cost)"
            raise c.complain("wrong-type", f"{name} needs a stat of several cards", start, hint)
        result = operation(NUMBER, name, numbers)
    c.need(")")
    return result
