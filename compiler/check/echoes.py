"""Drops the errors that only follow from another, so that each mistake is reported once."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.nodes import File, Line
from cardlang.dsl.source import Source
from cardlang.runtime.names import fold

_MAY_HIDE_A_FIELD = ("syntax", "indentation", "unknown-field", "empty")
_MOST_DAMAGED = 200  # beyond this the file is in no state for fine distinctions


def without_echoes(diagnostics: Sequence[Diagnostic], files: Sequence[File]) -> list[Diagnostic]:
    errors = [found for found in diagnostics if found.severity == "error"]
    if len(errors) < 2:
        return list(diagnostics)
    outline = _Outline(files)
    within: dict[int, list[Diagnostic]] = {}
    for error in errors:
        within.setdefault(id(outline.declaration_of(error)), []).append(error)
    damaged = [
        (line, fold(line.span.source.lines[line.span.line - 1]))
        for error in errors
        if (line := outline.declaration_of(error)) and (error.line == line.span.line or _is_on_a_field(error))
    ][:_MOST_DAMAGED]

    def is_echo(error: Diagnostic) -> bool:
        own = outline.declaration_of(error)
        others = [other for other in within[id(own)] if other is not error]
        if any(
            other.line == error.line and _is_of_the_parser(other) and not _is_of_the_parser(error) for other in others
        ):
            return True
        if error.code == "missing-field" and own and error.line == own.span.line:
            return any(other.line != error.line and _is_on_a_field(other) for other in others) or _is_cut_short(
                own, errors
            )
        if error.code == "empty":
            return any(other.line == error.line + 1 and other.span.source is error.span.source for other in errors)
        name = fold(error.span.text.strip('"“”')).partition(",")[0]
        is_a_name = error.code in ("unknown-card", "unknown-word") or error.span.text.startswith('"')
        return is_a_name and len(name) > 2 and any(line is not own and _declares(text, name) for line, text in damaged)

    return [found for found in diagnostics if found.severity != "error" or not is_echo(found)] or list(diagnostics)


class _Outline:
    def __init__(self, files: Sequence[File]) -> None:
        self.lines: dict[Source, Sequence[Line]] = {file.source: file.lines for file in files}

    def declaration_of(self, found: Diagnostic) -> Line | None:
        lines = self.lines.get(found.span.source, ())
        at = bisect_right(lines, found.line, key=lambda line: line.span.line)
        return lines[at - 1] if at else None


def _is_of_the_parser(error: Diagnostic) -> bool:
    return error.code == "syntax"


def _is_on_a_field(error: Diagnostic) -> bool:
    """Whether a line that could not be read may have been one of its card's fields."""
    name, colon, value = error.span.source.lines[error.line - 1].partition("#")[0].partition(":")
    return error.code in _MAY_HIDE_A_FIELD or bool(colon and value.strip() and len(name.split()) <= 2)


def _is_cut_short(card: Line, errors: Sequence[Diagnostic]) -> bool:
    """Whether the line straight after a card, at the margin, is no declaration."""
    last = card
    while last.body:
        last = last.body[-1]
    return any(error.span.source is card.span.source and error.line == last.span.line + 1 for error in errors)


def _declares(heading: str, name: str) -> bool:
    """Whether a heading has a name as all that follows its type, or as all that is in its quotes."""
    words = heading.partition("#")[0].replace('"', " ").rstrip(": ").split()
    quoted = heading.split('"')[1::2]
    return name in quoted or name in (" ".join(words[1:]), " ".join(words[2:]) if words[:1] == ["token"] else "")
