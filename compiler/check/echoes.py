"""Drops the errors that only follow from another, so that each mistake is reported once."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence

from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.lexer import QUOTES
from cardlang.dsl.nodes import File, Line
from cardlang.dsl.source import Source, Span
from cardlang.runtime.for_compiler import fold

from .report import last_line

_MAY_HIDE_A_FIELD = ("syntax", "indentation", "unknown-field", "empty")


def without_echoes(diagnostics: Sequence[Diagnostic], files: Sequence[File]) -> list[Diagnostic]:
    errors = [found for found in diagnostics if found.severity == "error"]
    if len(errors) < 2:
        return list(diagnostics)
    echoes = set(filter(_Errors(errors, files).is_echo, errors))
    return [found for found in diagnostics if found not in echoes or len(echoes) == len(errors)]


class _Errors:
    def __init__(self, errors: Sequence[Diagnostic], files: Sequence[File]) -> None:
        self.declarations: dict[Source, Sequence[Line]] = {file.source: file.lines for file in files}
        self.at: dict[tuple[Source, int], list[Diagnostic]] = {}
        self.with_a_bad_field: set[Span] = set()
        self.lost_names: dict[tuple[str, bool], Span] = {}  # what damaged declarations name, and whether in quotes
        for error in errors:
            self.at.setdefault((error.span.source, error.line), []).append(error)
            if not (heading := self._declaration_of(error)):
                continue
            if error.line != heading.span.line and _is_on_a_field(error):
                self.with_a_bad_field.add(heading.span)
            if error.line == heading.span.line or heading.span in self.with_a_bad_field:
                self.lost_names.update(dict.fromkeys(_names_in(heading), heading.span))
        unread = {error.span.source for error in errors} - self.declarations.keys()
        self.lost_files = [fold(source.text) for source in unread]

    def _declaration_of(self, error: Diagnostic) -> Line | None:
        lines = self.declarations.get(error.span.source, ())
        at = bisect_right(lines, error.line, key=lambda line: line.span.line)
        return lines[at - 1] if at else None

    def is_echo(self, error: Diagnostic) -> bool:
        source, own = error.span.source, self._declaration_of(error)
        if error.code != "syntax" and any(other.code == "syntax" for other in self.at[source, error.line]):
            return True
        if error.code == "missing-field" and own:
            # A field that has lost its indentation is reported on the line after the card.
            is_cut_short = any(other.code == "unknown-word" for other in self.at.get((source, last_line(own) + 1), ()))
            return is_cut_short or own.span in self.with_a_bad_field
        if error.code == "empty":
            return (source, error.line + 1) in self.at
        written = error.span.text
        name, is_quoted = fold(written.strip(QUOTES)).partition(",")[0], written[:1] in QUOTES
        if error.code in ("unknown-card", "unknown-set") and any(f'"{name}' in text for text in self.lost_files):
            return True
        declared_at = self.lost_names.get((name, is_quoted))
        is_of_a_name = error.code in ("unknown-card", "unknown-word", "unexpected-word", "wrong-value", "incomplete")
        is_of_a_name &= not error.facts.is_surplus
        return is_of_a_name and own is not None and declared_at not in (None, own.span)


def _is_on_a_field(error: Diagnostic) -> bool:
    """Whether a line that could not be read may have been one of its card's fields."""
    name, colon, value = error.span.source.lines[error.line - 1].partition("#")[0].partition(":")
    return error.code in _MAY_HIDE_A_FIELD or bool(colon and value.strip() and len(name.split()) <= 2)


def _names_in(heading: Line) -> list[tuple[str, bool]]:
    """What a heading may have been meant to declare: what is in its quotes, or else all after its first word."""
    text = re.sub(r"\{.*|#.*", "", fold(heading.span.source.lines[heading.span.line - 1]))
    words = text.replace('"', " ").rstrip(": ").split()
    rest = " ".join(words[2 if words[:1] == ["token"] else 1 :])
    quoted = [(name.partition(",")[0], True) for name in (*text.split('"')[1::2], rest) if name]
    return quoted if '"' in text or not rest else [*quoted, (rest, False)]
