"""Collects mistakes, so that checking goes on after each."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Concatenate, ParamSpec, TypeVar

from cardlang.dsl.diagnostics import Diagnostic, Mistake
from cardlang.dsl.fixes import Fix, colon_after
from cardlang.dsl.nodes import Line, Sentence
from cardlang.dsl.source import Span

from . import habits
from .cursor import Cursor, Mismatch
from .vocabulary import Vocabulary

T = TypeVar("T")
P = ParamSpec("P")
_TRIGGERS = ("when", "whenever", "before")
_OF_A_TYPE = (
    *("missing-field", "unknown-field", "wrong-type", "misplaced", "never-happens"),
    *("too-many-abilities", "stale-text"),
)
_CLAUSE = re.compile(r"(?i)\d|(if|or|and|once|twice|only|the|first|second|third|fourth|fifth)$")


class AlreadyReported(Exception):
    """Abandons a line whose mistake is known: the parser found it, or it follows from an earlier one."""


class Watcher:
    """Lets an editor see into a check, even one that fails. This one does nothing."""

    def cursor(self, sentence: Sentence, title: str, *, is_list: bool = False, is_hasty: bool = False) -> Cursor:
        return Cursor(sentence, title, is_list=is_list, is_hasty=is_hasty)

    def opened(self, words: Vocabulary, headers: Sequence[Span]) -> None:
        """The files with these first lines are about to be read into these words."""


class Report:
    def __init__(self, title: str = "this game", watcher: Watcher | None = None, *, as_played: bool = False) -> None:
        self.title = title
        self.as_played = as_played
        self.watcher = watcher or Watcher()
        self.diagnostics: list[Diagnostic] = []
        self.failures = 0
        self.within: str | None = None
        self.of_unknown_type: list[Line] = []  # cards, of which nothing is said that depends on the type

    def add(self, diagnostic: Diagnostic) -> None:
        self.failures += diagnostic.severity == "error"
        if diagnostic.code in _OF_A_TYPE and any(_holds(card, diagnostic.span) for card in self.of_unknown_type):
            return
        self.diagnostics.append(habits.about_self(replace(diagnostic, within=self.within)))

    def error(self, code: str, message: str, span: Span, hint: str | None = None) -> None:
        self.add(Diagnostic(code, message, span, hint))

    def useless(self, code: str, message: str, span: Span, hint: str | None = None) -> None:
        """An error in text that could be run. In a game that has been played, it is too late to mend it."""
        if not self.as_played:
            self.error(code, message, span, hint)

    def warn(self, code: str, message: str, span: Span, hint: str | None = None) -> None:
        self.add(Diagnostic(code, message, span, hint, "warning"))

    @contextmanager
    def catching(self, within: str | None = None) -> Iterator[None]:
        outer = self.within
        self.within = within or outer
        try:
            yield
        except Mistake as mistake:
            self.add(mistake.diagnostic)
        except AlreadyReported:
            self.failures += 1
        finally:
            self.within = outer

    def cursor(self, line: Line | Sentence, *, is_list: bool = False) -> Cursor:
        if isinstance(line, Line) and line.broken:
            raise AlreadyReported
        return self.watcher.cursor(line.head if isinstance(line, Line) else line, self.title, is_list=is_list)

    def read(self, line: Line, read: Callable[Concatenate[Cursor, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Reads a whole sentence in haste, and only if that fails again with care. `read` must change nothing."""
        if line.broken:
            raise AlreadyReported
        try:
            return self.watcher.cursor(line.head, self.title, is_hasty=True).whole(read, *args, **kwargs)
        except Mismatch:
            return self.cursor(line).whole(read, *args, **kwargs)


def last_line(line: Line) -> int:
    return last_line(line.body[-1]) if line.body else line.span.line


def _holds(line: Line, span: Span) -> bool:
    return line.span.source is span.source and line.span.line <= span.line <= last_line(line)


def body_of(line: Line) -> tuple[Line, ...]:
    """The lines under a heading."""
    if line.broken:
        raise AlreadyReported
    if not line.colon:
        fix = colon_after(line.span, safe=bool(line.indented))
        hint = f"write: {line.span.text}:"
        raise Mistake("missing-colon", "this line needs a colon at its end", line.span, hint, fix)
    if not line.body:
        raise Mistake("empty", "nothing is indented under this line", line.span)
    return line.body


def explain_missing_colon(line: Line, report: Report, read_heading: Callable[[Cursor], object]) -> None:
    """Raises a mistake that says so, if a line that could not be read is a heading, or starts with one."""
    atoms = line.head.atoms
    for end in range(len(atoms), 0, -1):
        heading = Sentence(atoms[:end], atoms[0].span.to(atoms[end - 1].span))
        c = Cursor(heading, report.title, is_hasty=True)
        if not (c.attempt(read_heading) and c.done):
            continue
        if end == len(atoms):
            body_of(line)
        rest = [atom for at, atom in enumerate(atoms[end:]) if at or atom.span.text not in (",", "then")]
        has_comma = atoms[end].span.text == ","
        if rest and not line.indented and (has_comma or line.first_key in (*_TRIGGERS, "effect")):
            hint = f"write: {heading.span.text}: {rest[0].span.to(rest[-1].span).text}"
            gap = Span(heading.span.source, heading.span.line, heading.span.end, rest[0].span.column)
            # What follows a comma may be a misspelt part of the heading.
            is_clear = has_comma and line.first_key in _TRIGGERS and not _CLAUSE.match(rest[0].span.text)
            fix = Fix.of_span(gap, ": ", safe=is_clear)
            raise Mistake("missing-colon", "a colon goes before what happens", atoms[end].span, hint, fix)
        return


def alone(line: Line) -> None:
    """Checks that a line which takes nothing under it has nothing."""
    if line.colon:
        raise Mistake("misplaced", "this line takes no colon", line.span)
    if line.indented:
        hint = "line it up with the line above"
        raise Mistake(
            "indentation", "this line is indented under one that is not a heading", line.indented[0].span, hint
        )


def value_of(line: Line) -> Line:
    """What follows the colon of "name: value"."""
    if line.broken:
        raise AlreadyReported
    if line.inline is None:
        hint = None if line.colon else f"write: {line.span.text}: ..."
        raise Mistake("incomplete", "a colon and a value should follow on this line", line.span, hint)
    alone(line.inline)
    alone(replace(line, colon=False))
    return line.inline
