"""A file's declarations, each with the headings under it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ...compiler.check.declarer import FOR_GAMES, FOR_SETS
from ...dsl.layout import margin_of
from ...dsl.lexer import lex
from ..workspace.documents import Document


class Entry(NamedTuple):
    """`kind` is the declaration's first word, which for a card is its type."""

    name: str
    kind: str
    first: int
    last: int
    inner: tuple[Entry, ...] = ()


def outline(document: Document) -> Iterator[Entry]:
    for block in () if document.is_list else document.blocks:
        if not block.kind or block.kind in ("cardlang", "uses"):
            continue
        rows = [
            (number, text)
            for number, text in enumerate(block.lines, start=block.first)
            if number > block.start and text.strip()[:1] not in ("", "#")
        ]
        words = _before_the_colon(block.heading)[0]
        is_declared = block.kind in (*FOR_SETS, *FOR_GAMES)
        name = block.name or (words.partition(" ")[2] if is_declared and words.casefold() != "deck rules" else "")
        kind = words.partition('"')[0].strip() if block.name and '"' in words and not is_declared else block.kind
        last = rows[-1][0] if rows else block.start
        yield Entry(name.strip() or words or block.kind, kind, block.start, last, tuple(_headings(rows)))


def _headings(rows: list[tuple[int, str]]) -> Iterator[Entry]:
    width = len(margin_of(rows[0][1])) if rows else 0
    starts = [at for at, (_, text) in enumerate(rows) if len(margin_of(text)) <= width]
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=False):
        if end > start + 1 and (heading := _before_the_colon(rows[start][1]))[1] and heading[0]:
            yield Entry(heading[0], "", rows[start][0], rows[end - 1][0])


@lru_cache(maxsize=16_384)
def _before_the_colon(text: str) -> tuple[str, bool]:
    """The words of a line up to its colon, and whether it has one."""
    depth, end = 0, 1
    for token in lex(text, 1).tokens:
        depth += token.type.startswith("OPEN") - token.type.startswith("CLOSE")
        if token.type == "COLON" and not depth:
            return text[: end - 1].strip(), True
        end = token.end_column or 1
    return text[: end - 1].strip(), False
