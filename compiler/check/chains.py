"""Limits on how far definitions build on each other. Written out in full, a chain can double at every link."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardlang.dsl.source import Span

from .. import ir
from ..model import Property
from .report import Report

MAX_NESTED_DESCRIPTIONS = 6
MAX_BUILT_ON = 50


def check_noun(name: str, described: ir.Description, span: Span, report: Report) -> bool:
    """The nouns that it uses have passed this check, which bounds the walk."""
    used = sum(len(node.definitions) for node in ir.walk(described) if isinstance(node, ir.Description))
    if used > MAX_BUILT_ON:
        report.error("too-deep", f'written out in full, "{name}" uses other nouns over {MAX_BUILT_ON} times', span)
    return used <= MAX_BUILT_ON


def check_stats(stats: Sequence[Property], report: Report) -> None:
    for stat in stats:
        pending, used = list(_formulas_read(stat)), 0
        while pending and used <= MAX_BUILT_ON:
            pending += _formulas_read(pending.pop())
            used += 1
        if used > MAX_BUILT_ON and stat.span:
            message = f"written out in full, {stat.words} uses other formulas over {MAX_BUILT_ON} times"
            report.error("too-deep", message, stat.span)
            return  # those built on it would say the same


def _formulas_read(stat: Property) -> Iterator[Property]:
    for node in ir.walk(stat.formula) if stat.formula and stat.storage == "stat" else ():
        if isinstance(node, ir.Read) and (read := node.property.maximum or node.property).storage == "stat":
            yield read
