"""A family of cards from one declaration: one for each rank of each suit."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from cardlang.dsl.diagnostics import Mistake, did_you_mean
from cardlang.dsl.nodes import Line

from ...ir.declarations import Card, Field
from ...ir.types import NUMBER
from ...phrases.line_shapes import field_name
from ...phrases.nodes import Node
from ..meanings import meaning
from ..report import Report
from ..scope import Scope

MAX_IN_A_FAMILY = 500
_GAP = re.compile(r"\{([^{}]*)\}")
Values = dict[str, object]  # by field


def members_of(card: Card, rows: Sequence[Line], scope: Scope, report: Report) -> list[tuple[str, Values]]:
    """The name and the own values of each, or nothing if this is just one card."""
    specs, varied = card.type.all_fields, {}
    for row in rows:
        spec = specs.get(name := field_name(row) or "") if row.inline and row.inline.first_key == "each" else None
        if row.inline and spec and spec.property.type.kind != "description":
            varied[name] = report.read(row.inline, "values of a family", scope, spec)
    if not varied:
        return []
    if prod(map(len, varied.values())) > MAX_IN_A_FAMILY:
        raise Mistake("too-large", f"one declaration can make {MAX_IN_A_FAMILY} cards at most", card.span)
    named = {name.strip().casefold() for name in _GAP.findall(card.name)}
    for name in sorted(named - set(varied)):
        hint = did_you_mean(name, varied) or f'only a field that says "each" can be in the name: {", ".join(varied)}'
        raise Mistake("unknown-field", f'this family has no "{name}" that varies', card.span, hint)
    if lacking := [name for name, values in varied.items() if name not in named and len(values) > 1]:
        hint = f'put each field that varies into the name: "{card.name} {{{lacking[0]}}}"'
        raise Mistake("duplicate", "the cards of this family would share a name", card.span, hint)
    combinations = [dict(zip(varied, values, strict=True)) for values in product(*varied.values())]
    return [(_named(card.name, values), values) for values in combinations]


def _named(pattern: str, values: Values) -> str:
    return _GAP.sub(lambda gap: str(values[gap[1].strip().casefold()]), pattern)


class _Range(NamedTuple):
    first: object
    last: object


@meaning
def range_of_values(node: Node, scope: Scope) -> _Range:
    return _Range(node["first"], node["last"])


@meaning
def values_of_a_family(node: Node, scope: Scope, spec: Field) -> Sequence[object]:
    stat = spec.property
    if stat.type.kind == "value":
        every: Sequence[object] = [value for name in sorted(stat.type.names) for value in scope.words.listed(name)]
    elif stat.type == NUMBER and not stat.is_cost:
        least, most = spec.least or 0, spec.most
        every = range(least, (2**31 if most is None else most) + 1)
    else:
        raise node.refuse("wrong-type", f"only a number, or a value of a list, can vary, and {stat.words} is neither")

    def known(written: object, gap: str) -> object:
        value = scope.words.value_called(written, stat.type) if stat.type.kind == "value" else written
        if value is None or type(value) is not type(every[0]) or value not in every:
            hint = None if isinstance(every, range) else did_you_mean(str(written), map(str, every))
            raise node.refuse("wrong-value", f'no card can have the {stat.words} "{written}"', gap, hint)
        return value

    def between(least: object, most: object, gaps: tuple[str, str]) -> Sequence[object]:
        first, last = every.index(known(least, gaps[0])), every.index(known(most, gaps[1]))
        if first > last:
            raise node.refuse("wrong-value", "the first of these comes after the last")
        return every[first : last + 1]

    if node.phrase.value == "of":
        found: list[object] = []
        for item in node.each("item"):
            some = (
                between(item.first, item.last, ("item", "item")) if isinstance(item, _Range) else [known(item, "item")]
            )
            found += some[: MAX_IN_A_FAMILY + 1]  # enough to be refused
        return list(dict.fromkeys(found))
    if node.phrase.value == "from":
        return between(node["first"], node["last"], ("first", "last"))
    if isinstance(every, range) and spec.most is None:
        raise node.refuse("incomplete", "say which numbers", hint=f"write: {stat.name.lower()}: each from 1 to 9")
    return every
