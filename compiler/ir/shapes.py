"""Keys that are equal for nodes that say the same, however they were laid out."""

from __future__ import annotations

import dataclasses
from collections.abc import Hashable, Mapping
from functools import cache
from typing import Any

from cardlang.runtime.for_compiler import Cost, Surcharge

from .. import ir
from .declarations import Noun

_ONLY_WORDING = {"type", "span", "words", "spoken", "form", "prompt", "place_is_implied", "definitions", "paid"}
_ONLY_WORDING |= {"several_enemies", "is_once_a_card"}
_PLAIN = {type(None), bool, int, str, frozenset}


@cache
def _meaningful(kind: Any) -> tuple[str, ...]:
    return tuple(field.name for field in dataclasses.fields(kind) if field.name not in _ONLY_WORDING)


class Shapes:
    """Variables are numbered as they are met, after those in `known`, so their names do not matter."""

    def __init__(self, known: Mapping[ir.Variable, Hashable] | None = None) -> None:
        self.variables = dict(known or {})

    def of(self, root: object) -> tuple[Hashable, ...]:
        """A flat list of the parts, so that a long chain of "else if" needs no recursion to build or compare."""
        parts: list[Hashable] = []
        pending: list[Any] = [root]
        while pending:
            value = pending.pop()
            kind: Any = type(value)
            if kind in _PLAIN:
                parts.append(value)
            elif kind is ir.Variable:
                parts += (kind, self.variables.setdefault(value, len(self.variables)))
            elif kind is ir.Reference:
                pending.append(value.target)
            elif kind is tuple:
                parts += (kind, len(value))
                pending += value
            elif kind is Noun:
                parts += (value.name, value.definition)
                pending.append(value.card_name)
            elif kind is Cost and (value.symbols or value.xs):
                parts.append((int(value), value.xs, tuple(sorted(tuple(sorted(one)) for one in value.symbols))))
            elif kind is Surcharge:
                parts.append((int(value), *vars(value).values()))
            elif isinstance(value, ir.Node):
                # Two forms of one event may have different gaps.
                form = value.form if isinstance(value, ir.Pattern) else None
                parts.append((form.case, *(gap.index for gap in form.gaps)) if form else kind)
                pending += [getattr(value, name) for name in _meaningful(kind)]
            else:
                parts.append(value)
        return tuple(parts)
