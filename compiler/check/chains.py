"""Limits on how far definitions build on each other. Written out in full, a chain can double at every link."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from cardlang.dsl.source import Span

from .. import ir
from ..ir.declarations import Keyword, Property
from .report import Report

T = TypeVar("T", Keyword, Property)
MAX_BUILT_ON = 50


def check_noun(name: str, described: ir.Description, span: Span, report: Report) -> bool:
    """The nouns that it uses have passed this check, which bounds the walk."""
    used = sum(len(node.definitions) for node in ir.walk(described) if isinstance(node, ir.Description))
    # Those built on a refused noun would say the same.
    if used > MAX_BUILT_ON and not any(found.code == "too-deep" for found in report.diagnostics):
        report.error("too-deep", f'written out in full, "{name}" uses other nouns over {MAX_BUILT_ON} times', span)
    return used <= MAX_BUILT_ON


def check_built_on(declared: Sequence[T], uses: Callable[[T], Iterable[T]], others: str, report: Report) -> None:
    for one in declared:
        pending, used = list(uses(one)), 0
        while pending and used <= MAX_BUILT_ON:
            pending += uses(pending.pop())
            used += 1
        if used > MAX_BUILT_ON and one.span:
            message = f'written out in full, "{one.name}" uses other {others} over {MAX_BUILT_ON} times'
            report.error("too-deep", message, one.span)
            return  # those built on it would say the same
