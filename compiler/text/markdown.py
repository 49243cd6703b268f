"""Markdown that also reads well as it stands. What a designer wrote goes through `text` or `code`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

WIDTH = 100
# An underscore inside a word is no markup, and a backslash there would only be in the reader's way.
_MARKUP = re.compile(r"[\\`*\[\]<>&~#$]|(?<![^\W_])_|_(?![^\W_])")
_WORD = re.compile(r"(?:\\.|(`+).+?(?<!`)\1(?!`)|\S)+")
_SAFE_AT_LINE_START = re.compile(r"""[^\W\d]|["(]|`[^`]""")


def text(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(words.split()))


def code(words: str) -> str:
    words = " ".join(words.split())
    fence = "`" * (1 + max(map(len, re.findall("`+", words)), default=0))
    return f"{fence} {words} {fence}" if "`" in words else f"`{words}`"


def codes(items: Iterable[str]) -> str:
    return ", ".join(map(code, items))


def paragraph(words: str, opening: str = "") -> str:
    """Wrapped, but not inside code, nor before a word that could start a list or underline a heading."""
    pieces: list[str] = []
    for match in _WORD.finditer(words):
        if pieces and not _SAFE_AT_LINE_START.match(match[0]):
            pieces[-1] += f" {match[0]}"
        else:
            pieces.append(match[0])
    lines = [opening + "".join(pieces[:1])]
    for piece in pieces[1:]:
        if len(lines[-1]) + 1 + len(piece) > WIDTH:
            lines.append(" " * len(opening) + piece)
        else:
            lines[-1] += f" {piece}"
    return "\n".join(lines)


def item(head: str, *details: str) -> str:
    return "\n".join([paragraph(head, "- "), *(paragraph(detail, "  - ") for detail in details if detail)])


def table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Columns line up, and empty ones are left out. The last is ragged, so that one long cell widens no other row."""
    if not rows:
        return ""
    kept = [at for at in range(len(heading)) if any(row[at] for row in rows)]
    cells = [[row[at].replace("|", r"\|") for at in kept] for row in (heading, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)][:-1] + [0]
    cells.insert(1, ["-" * max(width, len(name)) for width, name in zip(widths, cells[0], strict=True)])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)


def section(level: int, title: str, *blocks: str, lead: str = "") -> str:
    """Nothing, if there is nothing to put under the title."""
    if not any(blocks):
        return ""
    return "\n\n".join(filter(None, [f"{'#' * level} {title}", paragraph(lead), *blocks]))
