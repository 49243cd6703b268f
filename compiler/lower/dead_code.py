"""Drops the operations that are never reached, or whose result is never used."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .operations import Assign, Branch, Loop, Operation, flat, mentioned
from .terms import EMPTY, FALSE, TRUE, Name


def _decided(operations: Sequence[Operation]) -> Iterator[Operation]:
    """A branch whose test is a constant gives way to the side that is taken."""
    for operation in operations:
        if isinstance(operation, Branch) and (operation.term is TRUE or operation.term is FALSE):
            yield from _decided(operation.then if operation.term is TRUE else operation.otherwise)
        elif not (isinstance(operation, Loop) and operation.term == EMPTY):
            yield operation


def without_dead_code(operations: Sequence[Operation], used_later: frozenset[str] = frozenset()) -> list[Operation]:
    kept: list[Operation] = []
    later, read = used_later, 0  # the first `read` of those kept are in `later`
    for operation in reversed(list(_decided(operations))):
        if operation.only_for or isinstance(operation, Branch | Loop):
            later, read = later | mentioned(flat(kept[read:])), len(kept)
        if operation.only_for and operation.only_for.detail not in later:
            continue
        if isinstance(operation, Branch):
            operation.then = without_dead_code(operation.then, later)
            operation.otherwise = without_dead_code(operation.otherwise, later)
        elif isinstance(operation, Loop):
            # What the loop uses anywhere may be used on its next round.
            needed = mentioned(one for one in flat(operation.body) if not (isinstance(one, Assign) and one.only_for))
            own = {operation.variable.detail} if operation.variable else set()
            operation.body = without_dead_code(operation.body, (later | needed) - own)
            if not operation.body and isinstance(operation.term, Name):
                continue
        kept.append(operation)
    return kept[::-1]
