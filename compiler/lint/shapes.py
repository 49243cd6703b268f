"""Keys that are equal for nodes that say the same, however they were laid out."""

from __future__ import annotations

import dataclasses
from collections.abc import Hashable, Mapping
from functools import cache
from typing import Any

from cardlang.runtime.costs import Cost

from .. import ir
from ..model import Noun

_ONLY_WORDING = ("type", "span", "words", "spoken", "form", "prompt", "place_is_implied", "definitions", "paid")


@cache
def _meaningful(kind: Any) -> tuple[str, ...]:
    return tuple(field.name for field in dataclasses.fields(kind) if field.name not in _ONLY_WORDING)


class Shapes:
    """Variables are numbered as they are met, after those in `known`, so their names do not matter."""

    def __init__(self, known: Mapping[ir.Variable, Hashable] | None = None) -> None:
        self.variables = dict(known or {})

    def of(self, value: Any) -> Hashable:
        if isinstance(value, ir.Variable):
            return "variable", self.variables.setdefault(value, len(self.variables))
        if isinstance(value, ir.Reference):
            return self.of(value.target)
        if isinstance(value, ir.Pattern):  # two forms of one event may have different gaps
            gaps = tuple(gap.index for gap in value.form.gaps)
            return value.event, gaps, self.of(value.variable), self.of(value.fillers)
        if isinstance(value, ir.Node):
            kind: Any = type(value)
            return kind, *[self.of(getattr(value, name)) for name in _meaningful(kind)]
        if isinstance(value, Cost) and (value.symbols or value.xs):
            return int(value), value.xs, tuple(sorted(tuple(sorted(symbol)) for symbol in value.symbols))
        if isinstance(value, Noun):
            return value.name, value.definition, self.of(value.card_name)
        if isinstance(value, tuple):
            return tuple([self.of(item) for item in value])
        plain: Hashable = value
        return plain
