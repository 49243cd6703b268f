"""What a card does, as a few named amounts. Bots weigh these, and so can value a card that they have never met."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping

from .. import ir
from ..ir.declarations import Card, Keyword, Listing
from ..ir.types import NUMBER

_UNKNOWN_AMOUNT = 2  # stands for one that is worked out in play


def features_of(card: Card, lists: Mapping[str, Listing]) -> dict[str, int]:
    """Printed numbers are left out, as the runtime reads those itself."""
    assert card.bundle is not None
    found: Counter[str] = Counter()
    for key, value in card.fields.items():
        for name in card.type.all_fields[key].property.type.names:
            if name in lists and lists[name].is_ordered and value in lists[name].values:
                found[key] = lists[name].values.index(value) + 1
    for ability in card.bundle.abilities:
        timing = _timing(ability, card.bundle)
        found[timing] += 1
        for what, amount in _deeds(ability, card.bundle):
            found[f"{timing}: {what}"] += amount
    return {name: amount for name, amount in sorted(found.items()) if amount}


def _timing(ability: ir.Ability, bundle: ir.Bundle) -> str:
    if not isinstance(ability, ir.Effect):
        return "standing"
    if ability.kind == "effect" or (ability.pattern and _is_on_entering(ability.pattern, bundle)):
        return "once"
    return "action" if ability.kind == "action" else "trigger"


def _is_on_entering(pattern: ir.Pattern, bundle: ir.Bundle) -> bool:
    return pattern.event.key == "enters" and any(filler is bundle.self for filler in pattern.fillers)


def _deeds(ability: ir.Ability, bundle: ir.Bundle) -> Iterator[tuple[str, int]]:
    given: dict[ir.Expr, ir.Expr] = {}  # a bonus is written as a bundle, with its amount as an argument
    whom = ""
    for node in ir.walk(*ability.body) if isinstance(ability, ir.Effect) else ir.walk(ability):
        if isinstance(node, ir.Do):
            numbers = [argument for argument in node.arguments if argument.type == NUMBER]
            yield f"{node.verb.forms[0]}{_whom(bundle, *node.arguments)}", _amount(numbers[0]) if numbers else 1
        elif isinstance(node, ir.Gets):
            whom = _whom(bundle, node.subject)
        elif isinstance(node, ir.Modifier):
            amount = _amount(given.get(node.amount, node.amount))
            yield f"{node.property.key}{_whom(bundle, node.subject) if node.subject else whom}", amount
        elif isinstance(node, ir.Assign) and node.value.type == NUMBER and isinstance(node.target, ir.Read):
            sign = -1 if node.operator == "-=" else 1
            yield f"{node.target.property.key}{_whom(bundle, node.target.subject)}", sign * _amount(node.value)
        elif isinstance(node, ir.Use) and isinstance(node.given, Keyword):
            numbers = [argument for argument in node.arguments if argument.type == NUMBER]
            yield node.given.name, _amount(numbers[-1]) if numbers else 1
        elif isinstance(node, ir.Use):
            given.update(zip(node.bundle.parameters, node.arguments, strict=False))


def _amount(amount: ir.Expr) -> int:
    """One that is worked out in play goes by its first number, as in "2 for each unit"."""
    numbers = [node.value for node in ir.walk(amount) if isinstance(node, ir.Constant) and node.type == NUMBER]
    if isinstance(ir.bare(amount), ir.Constant) and numbers:
        return int(numbers[0])
    return _UNKNOWN_AMOUNT * (int(numbers[0]) if numbers else 1)


def _whom(bundle: ir.Bundle, *values: ir.Expr) -> str:
    for thing in (ir.bare(value) for value in values if value.type.kind == "thing"):
        if thing is bundle.you:
            return ", you"
        if isinstance(thing, ir.Each):
            return f", each {thing.description.side or 'one'}"
    return ""
