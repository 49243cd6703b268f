"""A game's resources, and costs that are written in them."""

from __future__ import annotations

from collections.abc import Callable

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Line
from cardlang.runtime.for_compiler import POOL, Cost

from .. import ir
from ..ir.declarations import Property, Resources, Routine
from ..ir.types import A_PLAYER, NUMBER
from . import descriptions, expressions, statements
from .cursor import Cursor
from .report import Report, body_of, value_of
from .vocabulary import Scope, Vocabulary

MOST_SYMBOLS = 20
_PARTS = ("kinds", "sources", "most sources", "using a source")


def cost(c: Cursor, words: Vocabulary) -> Cost:
    """ "3", "2 + Red", "Red/Blue + Green", "2 Red", "X + Red"."""
    total, xs, start = 0, 0, c.at
    symbols: list[tuple[str, ...]] = []
    while c.at == start or c.take("+"):
        if c.peek() == "x" and words.resource_kinds.get("x") is None:
            c.at, xs = c.at + 1, xs + 1
            continue
        count = c.number() if c.sees("number") else None
        total += 1 if count is None else count
        kind = c.attempt(_kind, words) if count is not None else _kind(c, words)
        if kind:
            kinds = [kind]
            while c.take("/"):
                kinds.append(_kind(c, words))
            if len(symbols) + (count or 1) > MOST_SYMBOLS:
                raise c.complain("too-large", f"a cost can have {MOST_SYMBOLS} symbols at most", start)
            symbols += [tuple(dict.fromkeys(kinds))] * (1 if count is None else count)
    return Cost(total, symbols, xs)


def _kind(c: Cursor, words: Vocabulary) -> str:
    return c.need_from(words.resource_kinds)


def declare(line: Line, words: Vocabulary, report: Report) -> Callable[[], None]:
    """Reads which list the kinds come from, and returns what reads the rest."""
    report.cursor(line).whole(lambda c: c.need("resources"))
    if words.game.resources:
        raise Mistake("duplicate", "this game already has its resources", line.span)
    parts: dict[str, Line] = {}
    for row in body_of(line):
        if parts.setdefault(report.cursor(row).whole(lambda c: c.need_one_of(*_PARTS)), row) is not row:
            raise Mistake("duplicate", "the resources already say this", row.span)
    if "kinds" not in parts or ("sources" in parts) != ("using a source" in parts) or len(parts) == 2:
        message = 'resources have "kinds:", and if cards make them, both "sources:" and "using a source:"'
        raise Mistake("incomplete", message, line.span)
    kinds = report.cursor(value_of(parts["kinds"])).whole(lambda c: c.need_from(words.lists))
    resources = words.game.resources = Resources(kinds, ir.Variable(A_PLAYER, "you", "you"))

    def read_sources() -> None:
        scope = Scope(words, {"you": resources.you})
        if "sources" in parts:
            resources.sources = report.cursor(value_of(parts["sources"])).whole(descriptions.description, scope)
            it = resources.sources.it
            inside = scope.inner(mentions=(it,), in_rules=True, may_choose=True)
            row = parts["using a source"]
            resources.use = Routine(
                "use a source", row.span, resources.you, statements.block(body_of(row), inside, report)
            )
        if "most sources" in parts:
            resources.most = report.cursor(value_of(parts["most sources"])).whole(expressions.amount, scope)

    return read_sources


def add_kinds(words: Vocabulary) -> None:
    """Each kind that this game or set lists is also a total: what a player has of it, unspent."""
    resources = words.game.resources
    for _, value in list(words.values.own.values()) if resources else ():
        if resources and resources.kinds in value.lists and words.resource_kinds.get(value.name) is None:
            words.resource_kinds.add(value.name, value.name)
            unspent = Property(value.name, POOL + value.name, "mark", NUMBER, A_PLAYER.names)
            words.properties.add(value.name, unspent)
            words.declared.properties.append(unspent)
