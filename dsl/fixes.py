"""Changes to a source that mend a mistake."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from .source import Source, Span


@dataclass(frozen=True)
class Fix:
    """Replaces the text from `start` up to `end`, each a line and a column in the file of its diagnostic.

    A fix is `safe` only if it cannot change what the designer meant. No other is ever made unasked.
    """

    start: tuple[int, int]
    end: tuple[int, int]
    text: str
    safe: bool

    @classmethod
    def of_span(cls, span: Span, text: str, *, safe: bool) -> Fix:
        return cls((span.line, span.column), (span.line, span.end), text, safe)


def colon_after(words: Span, *, safe: bool) -> Fix:
    """The colon takes the place of a full stop or a semicolon."""
    rest = words.source.lines[words.line - 1][words.end - 1 :]
    stop = len(rest) - len(rest.lstrip()) + 1 if rest.lstrip().startswith((".", ";")) else 0
    return Fix.of_span(words._replace(end=words.end + stop), f"{words.text}:", safe=safe)


def apply(source: Source, fixes: Iterable[Fix]) -> tuple[str, list[Fix]]:
    """The new text, and the fixes made. Of those that overlap or touch, only the first is made."""
    starts = [0]
    for line in source.lines:
        starts.append(starts[-1] + len(line) + 1)
    pieces: list[str] = []
    made: list[Fix] = []
    done = 0
    for fix in sorted(fixes, key=lambda fix: (fix.start, fix.end)):
        start, end = (starts[line - 1] + column - 1 for line, column in (fix.start, fix.end))
        if start > done or not made:
            pieces += [source.text[done:start], fix.text]
            made.append(fix)
            done = end
    return "".join([*pieces, source.text[done:]]), made
