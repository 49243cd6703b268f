"""Amounts, and the single things that expressions are built from."""

from __future__ import annotations

from cardlang.dsl.diagnostics import Mistake, did_you_mean
from cardlang.runtime.for_compiler import Cost

from ... import ir
from ...ir import types
from ...ir.declarations import Card, Noun
from ...ir.types import A_PLAYER, NUMBER, Type
from ...phrases.nodes import Node
from ...phrases.table import RESERVED
from ...phrases.tokens import Mismatch
from ..meanings import meaning
from ..scope import Scope
from ..typed import as_group, converted, expect, it_of, literal, made, operation, read, read_as, words
from .past_deeds import moves_its_card
from .places import placed

MOST_SYMBOLS = 20
CostPart = tuple[int, tuple[str, ...] | None]  # how many, of which kinds; None is X


@meaning
def amount(node: Node, scope: Scope) -> ir.Expr:
    found = read_as(node, "it", NUMBER, scope.reading())
    return node.read("choice", scope.reading(), found) or found


@meaning
def conditional(node: Node, scope: Scope, then: ir.Expr) -> ir.Expr:
    test, otherwise = node["test"], node.read("otherwise", scope.reading())
    if any(isinstance(part, ir.Pick) and part.how in ("chosen", "random") for part in ir.walk(then)):
        raise node.refuse("misplaced-choice", 'for a choice that depends on something, write "if ...:" above it')
    is_a_thing = then.type.kind == "thing"
    otherwise = expect(node, otherwise, Type("thing", many=then.type.many) if is_a_thing else then.type, "otherwise")
    kind = Type(then.type.kind, then.type.names | otherwise.type.names, then.type.many)
    return made(node, kind, test, then, as_group(otherwise) if kind.many else otherwise)


@meaning
def arithmetic(node: Node, scope: Scope, left: ir.Expr) -> ir.Expr:
    return made(node, NUMBER, expect(node, left, NUMBER, node.lead_span), read_as(node, "right", NUMBER))


@meaning
def function(node: Node, scope: Scope) -> ir.Expr:
    operands = [*filter(None, [node["first"], node["second"]])]
    node.read("rounding")
    return made(node, NUMBER, *operands)


@meaning
def aggregate(node: Node, scope: Scope) -> ir.Expr:
    return made(node, NUMBER, _numbers(node, scope, node.phrase.operator))


@meaning
def sum_of_some(node: Node, scope: Scope) -> ir.Expr:
    return made(node, NUMBER, node["count"], _numbers(node, scope, node.phrase.operator.replace(" ", "_"), "3, "))


def _numbers(node: Node, scope: Scope, name: str, before: str = "") -> ir.Expr:
    numbers = converted(node.read("numbers", scope.reading()), NUMBER, scope)
    if numbers.type != NUMBER.several:
        hint = f"write, for example, {name}({before}(each card in your hand).cost)"
        raise node.refuse("wrong-type", f"{name} needs a stat of several cards", "numbers", hint)
    return numbers


@meaning
def most_alike(node: Node, scope: Scope) -> ir.Expr:
    values = node.read("numbers", scope.reading())
    if not values.type.many or values.type.kind not in ("number", "value"):
        hint = "write, for example, most_alike((each card in your hand).cost)"
        raise node.refuse("wrong-type", "most_alike needs a stat of several cards", "numbers", hint)
    return made(node, NUMBER, values)


@meaning
def copies(node: Node, scope: Scope) -> ir.Expr:
    return made(node, NUMBER, read_as(node, "card", scope.words.any_card, scope.reading()))


@meaning
def times(node: Node, scope: Scope) -> ir.Expr:
    pattern = node["event"]
    return ir.Times(NUMBER, pattern, moves_its_card(pattern, scope))


@meaning
def price_in_kinds(node: Node, scope: Scope) -> ir.Expr:
    written = ir.Constant(NUMBER, node["cost"])
    if not written.value.symbols or (written.value.xs and "x" not in scope.names):
        raise Mismatch  # it is read as an amount
    return made(node, NUMBER, written, scope.names["x"]) if written.value.xs else written


@meaning
def cost(node: Node, scope: Scope) -> Cost:
    total, xs = 0, 0
    symbols: list[tuple[str, ...]] = []
    for count, kinds in node.each("part"):
        total, xs = total + count, xs + (kinds is None)
        if kinds and len(symbols) + (count or 1) > MOST_SYMBOLS:
            raise node.refuse("too-large", f"a cost can have {MOST_SYMBOLS} symbols at most")
        symbols += [kinds] * count if kinds else []
    return Cost(total, symbols, xs)


@meaning
def x_in_a_cost(node: Node, scope: Scope) -> CostPart:
    return 0, None


@meaning
def part_of_a_cost(node: Node, scope: Scope) -> CostPart:
    count = node["count"]
    return 1 if count is None else count, node["kinds"] or ()


@meaning
def resource_kinds(node: Node, scope: Scope) -> tuple[str, ...]:
    return tuple(dict.fromkeys(node.each("kind")))


@meaning
def a_player(node: Node, scope: Scope) -> ir.Expr:
    return read_as(node, "it", A_PLAYER)


@meaning
def constant(node: Node, scope: Scope) -> ir.Expr:
    return literal(node["it"] if node.phrase.value is None else node.phrase.value)


@meaning
def negative(node: Node, scope: Scope) -> ir.Expr:
    return minus(node["it"])


def minus(number: ir.Expr) -> ir.Expr:
    if ir.is_operation(number, "negative"):
        return number.operands[0]
    if ir.is_operation(number, "for each"):
        return operation(NUMBER, "for each", minus(number.operands[0]), number.operands[1])
    return literal(-number.value) if isinstance(number, ir.Constant) else operation(NUMBER, "negative", number)


@meaning
def event_value(node: Node, scope: Scope) -> ir.Expr:
    if not isinstance(scope.event, ir.Pattern):
        raise node.refuse("unknown-word", 'there is an "event" only under "when" or "before"')
    gaps = {gap.variable.name.casefold(): gap for gap in scope.event.event.gaps}
    gaps["player"] = gaps.pop("you")
    if (name := node["name"].casefold()) not in gaps:
        hint = did_you_mean(name, gaps) or f"it has: {', '.join(gaps)}"
        raise node.refuse("unknown-word", f'this event has no "{name}"', "name", hint)
    return ir.EventValue(gaps[name].type, scope.event.variable, gaps[name])


@meaning
def homonym(node: Node, scope: Scope) -> ir.Expr:
    found: ir.Expr = node["it"]
    if value := scope.words.values.get(node.span.text):
        node.matcher.notes[found] = ir.Constant(Type("value", value.lists), value.name)
    return found


@meaning
def setting_value(node: Node, scope: Scope) -> ir.Expr:
    return ir.SettingValue(node["setting"].type, node["setting"])


@meaning
def listed_value(node: Node, scope: Scope) -> ir.Expr:
    return ir.Constant(Type("value", node["value"].lists), node["value"].name)


@meaning
def unknown_x(node: Node, scope: Scope) -> None:
    raise node.refuse("unknown-word", "no cost says what X is", hint="write it in a cost, as in: extra cost: pay X")


@meaning
def unknown_name(node: Node, scope: Scope) -> None:
    raise node.refuse("unknown-word", f'there is no "{node.span.text.casefold()}" here')


@meaning
def whose_stat(node: Node, scope: Scope) -> None:
    stat = node["stat"]
    owner = "you" if stat.holders == A_PLAYER.names else "it" if "it" in scope.names else "self"
    raise node.refuse(
        "incomplete", f"whose {stat.name}?", hint=f"write {owner}.{node.span.text.casefold()}, for example"
    )


@meaning
def nothing(node: Node, scope: Scope) -> ir.Expr:
    return ir.Constant(types.NO_THING, 0)


@meaning
def you(node: Node, scope: Scope) -> ir.Expr:
    return scope.doer


@meaning
def your_player(node: Node, scope: Scope) -> ir.Expr:
    return made(node, A_PLAYER, scope.doer)


@meaning
def being_played(node: Node, scope: Scope) -> ir.Expr:
    return made(node, scope.words.any_card)


@meaning
def active_player(node: Node, scope: Scope) -> ir.Expr:
    return made(node, A_PLAYER)


@meaning
def number_of_the_game(node: Node, scope: Scope) -> ir.Expr:
    return made(node, NUMBER)


@meaning
def value_of_the_game(node: Node, scope: Scope) -> ir.Expr:
    return made(node, Type("value", frozenset([node.phrase.operator])))


@meaning
def bearer(node: Node, scope: Scope) -> ir.Expr:
    this, host = scope.names["self"], scope.words.layers[-1].properties.get("host")
    if not scope.attaches:
        raise node.refuse("wrong-type", f"{this.type} is not attached to anything, so it has no bearer")
    assert host is not None
    return ir.Reference(host.type, node.phrase.english, read(host, this))


@meaning
def part_of(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    if subject.type.kind != "thing":
        written = node.lead_span.text
        hint = f"for the cards of that name, write: for each {written}:" if subject.type == types.CARD_NAME else None
        raise node.refuse("wrong-type", f"{written} is {subject.type}, which has no stats", node.lead_span, hint)
    part: ir.Expr = node.read("part", scope, subject)
    return part


@meaning
def zone_of(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    return placed(node, "player", expect(node, subject, A_PLAYER))


@meaning
def stat_of(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    stat, kind = node["stat"], subject.type
    if kind.names and not kind.names & stat.holders:
        own = [p.name for p in scope.words.properties.values() if p.holders & kind.names and p.shown]
        hint = did_you_mean(stat.name, own) or (f"it has: {', '.join(own)}" if own else None)
        raise node.refuse("wrong-type", f"{node.lead_span.text} is {kind}, which has no {stat.name}", "stat", hint)
    if kind.many and (stat.type.many or stat.type.kind == "thing"):
        raise node.refuse("wrong-type", f'{node.lead_span.text} is {kind}; take them one by one with "for each"')
    return read(stat, subject)


@meaning
def printed(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    name, prefix = node["name"].casefold(), node.phrase.value
    stat = scope.words.properties.get(name.removeprefix(prefix)) if name.startswith(prefix) else None
    if stat is None or (stat := stat.maximum or stat).storage != "field":
        raise Mismatch
    if node.phrase.operator == "actual" and not (scope.in_rules or scope.in_scenario):
        hint = f"it would give a face-down card away; a card can read printed_{stat.key}"
        raise node.refuse("rules-only", f"only the rules' own statements can read {name}", "name", hint)
    if subject.type.many and stat.type.many:
        raise node.refuse(
            "wrong-type", f'{node.lead_span.text} is {subject.type}; take them one by one with "for each"'
        )
    operands = (
        expect(node, subject, Type("thing", stat.holders, True)),
        ir.Constant(types.TEXT, stat.key),
        words(stat.words),
    )
    if subject.type.many:
        return operation(stat.type.several, f"{node.phrase.operator} of several", *operands)
    return made(node, stat.type, *operands)


@meaning
def player_of(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    return made(node, A_PLAYER, expect(node, subject, subject.type.one))


@meaning
def name_of(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    return made(node, types.CARD_NAME, expect(node, subject, subject.type.one))


@meaning
def number_of(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    return made(node, NUMBER, expect(node, subject, subject.type.one))


@meaning
def card_name(node: Node, scope: Scope) -> ir.Expr:
    return read_as(node, "it", types.CARD_NAME, scope.reading())


@meaning
def quoted_card(node: Node, scope: Scope) -> ir.Expr:
    return name_of_a_card(node, card_called(node, scope))


def name_of_a_card(node: Node, card: Card) -> ir.CardName:
    if card.not_yet:
        message = f'"{card.name}" is in no game, as some of it is "not yet"'
        raise node.refuse("never-happens", message, hint="finish that card first")
    return ir.CardName(types.CARD_NAME, card)


def card_called(node: Node, scope: Scope, *, from_any_set: bool = False) -> Card:
    try:
        card = scope.words.card(node["name"], node.span_of("name"), from_any_set=from_any_set)
    except Mistake as mistake:
        raise node.matcher.refuse(mistake) from None
    node.stands_for("name", card)
    return card


def noun_for(name: ir.CardName) -> Noun:
    return Noun(name.card.name, frozenset([name.card.type.key]), card_name=name)


@meaning
def card_in_a_scenario(node: Node, scope: Scope) -> ir.Expr:
    side, noun = node["side"], noun_for(node["name"])
    said = None if scope.is_before_in else node["place"]
    place, it, one = said or ir.Place(types.PLACE, None, "anywhere"), it_of(noun.kinds), literal(1)
    described = ir.Description(it, scope.you, (noun,), side=side, place=place, place_is_implied=True)
    return ir.Pick(it.type, "the", described, one, one, None, ir.Variable(it.type, "named"), node.span)


@meaning
def new_name(node: Node, scope: Scope) -> str:
    name: str = node["name"]
    if name.casefold() in RESERVED:
        raise node.refuse("reserved", f'"{name}" has a meaning of its own, so it cannot be a name')
    if name.casefold() in scope.names:
        raise node.refuse("duplicate", f'something here is already called "{name}"')
    return name
