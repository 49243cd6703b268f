"""How large a source may be. Each limit is far above real use, and keeps a later stage within its time and memory."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice

from .diagnostics import Diagnostic
from .nodes import Line
from .source import Unreadable

MAX_LINES = 1_000_000
MAX_WORDS = 3_000_000
MAX_LINE_LENGTH = 10_000
MAX_ACCENTS = 30
MAX_NESTING = 12
MAX_DIGITS = 9
MAX_ELSE_IFS = 30
_WORD = re.compile(r'"[^"\n]*"|#.*|\w+|\S')
_LONG_LINE = re.compile(rf"^.{{{MAX_LINE_LENGTH + 1}}}", re.MULTILINE)


def too_large(text: str) -> Unreadable | None:
    """Looks at a whole text, before any work is spent on it."""
    split = "a set may be split into several files"
    if text.count("\n") > MAX_LINES:
        return Unreadable(f"a file can have {MAX_LINES:,} lines at most", split, code="too-large")
    if match := _LONG_LINE.search(text):
        message = f"a line can have {MAX_LINE_LENGTH:,} characters at most"
        return _at(text, match.start(), message, "split it into several lines")
    if len(text) > MAX_WORDS and next(islice(_WORD.finditer(text), MAX_WORDS, None), None):
        return Unreadable(f"a file can have {MAX_WORDS:,} words and signs at most", split, code="too-large")
    # Composing accents takes time with the square of their number.
    marks = "" if text.isascii() else "".join(c for c in set(text) if unicodedata.category(c).startswith("M"))
    if marks and (match := re.search(f"[{marks}]{{{MAX_ACCENTS + 1}}}", text)):
        return _at(text, match.start(), f"a letter can have {MAX_ACCENTS} accents at most", "remove some")
    return None


def _at(text: str, offset: int, message: str, hint: str) -> Unreadable:
    return Unreadable(message, hint, text.count("\n", 0, offset) + 1, code="too-large")


def refused_once(found: Sequence[Diagnostic]) -> list[Diagnostic]:
    """Of one declaration's mistakes. What stands under a line that is too deep is too deep as well."""
    first = next((one for one in found if one.code == "too-deep"), None)
    return [one for one in found if one.code != "too-deep" or one is first]


def shorten_ladders(lines: Sequence[Line], found: list[Diagnostic], above: int = 0) -> tuple[Line, ...]:
    """Each `else if` nests in the one before it, though it is not indented. Those past the limit become broken."""
    return tuple(_within_limit(lines, found, above))


def _within_limit(lines: Sequence[Line], found: list[Diagnostic], above: int) -> Iterator[Line]:
    rungs = above
    for line in lines:
        is_else = line.first_key in ("else", "otherwise")
        is_rung = is_else and len(line.head.atoms) > 1
        rungs = rungs + is_rung if is_else else above
        if rungs > MAX_ELSE_IFS:
            if is_rung and rungs == MAX_ELSE_IFS + 1:
                message = f'a line can come after {MAX_ELSE_IFS} "else if" lines at most'
                found.append(Diagnostic("too-deep", message, line.span, 'write separate "if" lines'))
            yield Line(line.head, broken=True)
        elif line.body:
            inline = shorten_ladders([line.inline], found, rungs)[0] if line.inline else None
            yield Line(line.head, line.colon, inline, shorten_ladders(line.indented, found, rungs), line.broken)
        else:
            yield line
