"""Tokens as a sentence describes them: "a 1/1 Wisp unit token with Haste"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardlang.dsl.nodes import Line

from ... import english, ir
from ...ir.declarations import STAYS_IN_PLAY, Card, CardType, Gap, Keyword, Value
from ...ir.types import CARD_NAME, Type
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from .. import typed
from ..effects import closures
from ..meanings import meaning
from ..scope import Scope
from ..values import arguments, expressions
from .stats import slashed_stats


def _printed(card: Card, key: str) -> object:
    spec = card.type.all_fields.get(key)
    return card.fields.get(key, spec and (spec.default or 0))


def _words_of(lines: Sequence[Line]) -> Iterator[str]:
    return (f" {line.span.text.casefold().replace(',', ' ')} " for line in lines)


def _differences(card: Card, node: Node, scope: Scope, values: Sequence[Value]) -> Iterator[str]:
    if numbers := node["stats"]:
        stats = slashed_stats(card.type, len(numbers)) or []
        if (printed := tuple(_printed(card, stat.key) for stat in stats)) != numbers:
            yield f"is {'/'.join(map(str, printed))}" if printed else "has no such numbers"
    for value in values:
        field = typed.field_for(value, scope.words)
        held = card.fields.get(field.key, ()) if field else ()
        if value.name != held and value.name not in (held if isinstance(held, tuple) else ()):
            yield f"is not {value.name}"
    if (noun := node["noun"]) and card.type.key not in noun.kinds:
        yield f"is {english.with_article(card.type.name)}"
    for use in node["keywords"] or ():
        written = " ".join([use.given.name, *(str(getattr(one, "value", "")) for one in use.arguments)]).strip()
        if not any(f" {written.casefold()} " in line for line in _words_of(card.lines)):
            yield f"does not have {written}"


@meaning
def one_number(node: Node, scope: Scope) -> tuple[int]:
    """ "2-power", where that is all that a card has."""
    number, stat = node["number"], node["stat"]
    if not any(slashed_stats(kind, 1) == [stat.maximum or stat] for kind in scope.words.game.types.values()):
        raise Mismatch
    return (number,)


@meaning
def declared_token(node: Node, scope: Scope, gap: Gap | None = None) -> ir.Expr:
    node.read("stats")
    values, card = list(node.each("value")), node["card"]
    node.read("noun"), node.read("keywords")
    if difference := next(_differences(card, node, scope, values), None):
        hint = "change one of the two, or give this one another name"
        raise node.refuse("contradiction", f'as it is declared, "{card.name}" {difference}', hint=hint)
    return arguments.fitting(node, expressions.name_of_a_card(node, card), gap)


def _type_of(node: Node, scope: Scope, count: int) -> CardType:
    noun, kinds = node["noun"], scope.words.game.types.values()
    found = [kind for kind in kinds if kind.has(STAYS_IN_PLAY) and slashed_stats(kind, count)]
    found = [kind for kind in found if (kind.name == noun.name if noun else kind.parent not in found)]
    if len(found) != 1:
        raise node.refuse("incomplete", f"say which type of card has these {count} numbers")
    return found[0]


@meaning
def implied_token(node: Node, scope: Scope, gap: Gap | None = None) -> ir.Expr:
    """One that no file declares. All the sentences that describe it alike make the same card."""
    numbers, words = node["stats"], node["name"]
    kind, uses = _type_of(node, scope, len(numbers)), node["keywords"] or ()
    is_one = node.matcher.keys[node.start - 1] in ("a", "an", "one", "1")
    is_plural = not (is_one or node["noun"] or "tokens" in node.matcher.keys[node.start : node.matcher.at])
    name = " ".join([*words[:-1], english.singular_of(words[-1]) if is_plural else words[-1]])
    if scope.words.is_a_card(name) or any(not isinstance(one, ir.Constant) for use in uses for one in use.arguments):
        raise Mismatch
    held = tuple((use.given, *(one.value for one in use.arguments)) for use in uses)
    tokens, key = scope.words.implied_tokens, (name, kind, numbers, held)
    if key not in tokens:
        tokens[key] = _token(node, scope, name, kind, uses)
        scope.words.declared.cards.append(tokens[key])
    return arguments.fitting(node, ir.CardName(CARD_NAME, tokens[key]), gap)


def _token(node: Node, scope: Scope, name: str, kind: CardType, uses: Sequence[ir.Use]) -> Card:
    card = Card(name, name, kind, node.span, is_token=True, is_implied=True)
    stats = slashed_stats(kind, len(node["stats"])) or []
    card.fields = {stat.key: number for stat, number in zip(stats, node["stats"], strict=True)}
    for value in filter(None, map(scope.words.values.get, name.split())):
        if (field := typed.field_for(value, scope.words)) and field.key in kind.all_fields:
            card.fields[field.key] = (*card.fields.get(field.key, ()), value.name) if field.type.many else value.name
    card.bundle = bundle = closures.new_bundle(Type("thing", frozenset([kind.key])))
    bundle.self.noun = kind.name
    bundle.abilities = tuple(ir.Grant(node.span, bundle.self, use) for use in uses if isinstance(use.given, Keyword))
    return card


@meaning
def made_card(node: Node, scope: Scope) -> ir.Expr:
    name: ir.Expr = node.read("it", scope, None)
    if not isinstance(name, ir.CardName):
        raise Mismatch
    return name
