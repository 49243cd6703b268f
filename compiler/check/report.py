"""Collects mistakes, so that checking goes on after each."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cardlang.dsl.diagnostics import Diagnostic, Mistake
from cardlang.dsl.fixes import Fix, colon_after
from cardlang.dsl.nodes import Line, Sentence
from cardlang.dsl.source import Span

from ..phrases import habits
from ..phrases.index import meaning_of
from ..phrases.matcher import Matcher
from ..phrases.tokens import Mismatch
from ..phrases.vocabulary import Vocabulary
from .meanings import MEANINGS
from .scope import Scope

_OF_A_TYPE = (
    *("missing-field", "unknown-field", "wrong-type", "misplaced", "never-happens"),
    *("too-many-abilities", "stale-text"),
)


class AlreadyReported(Exception):
    """Abandons a line whose mistake is known: the parser found it, or it follows from an earlier one."""


class Watcher:
    """Lets an editor see into a check, even one that fails. This one does nothing."""

    def matcher(self, sentence: Sentence, title: str, **how: bool) -> Matcher:
        return Matcher(sentence, title, **how)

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
        self.diagnostics.append(replace(diagnostic, within=self.within))

    def error(self, code: str, message: str, span: Span, hint: str | None = None) -> None:
        self.add(Diagnostic(code, message, span, hint))

    def useless(self, code: str, message: str, span: Span, hint: str | None = None) -> None:
        """An error in text that could be run. In a game that has been played, it is too late to mend it."""
        if not self.as_played:
            self.error(code, message, span, hint)

    def warn(self, code: str, message: str, span: Span, hint: str | None = None) -> None:
        self.add(Diagnostic(code, message, span, hint, "warning"))

    def catching(self, within: str | None = None) -> _Catching:
        """A mistake in this block is reported, and ends only the block."""
        return _Catching(self, within)

    def read(self, line: Line | Sentence, kind: str, scope: Scope | None = None, *given: Any, **how: bool) -> Any:
        """What a whole sentence means, as a phrase of this kind. It is read in haste, and if that fails, with care."""
        try:
            return self.read_once(line, kind, scope, *given, is_hasty=True, **how)
        except Mismatch:
            return self.read_once(line, kind, scope, *given, **how)

    def read_once(self, line: Line | Sentence, kind: str, scope: Scope | None, *given: Any, **how: bool) -> Any:
        """For a sentence that declares something as it is read."""
        if isinstance(line, Line) and line.broken:
            raise AlreadyReported
        matcher = self.watcher.matcher(line.head if isinstance(line, Line) else line, self.title, **how)
        return matcher.whole(MEANINGS, kind, scope, *given)


class _Catching:
    """A class, as one is entered for every line and a generator is slow to start."""

    __slots__ = ("outer", "report")

    def __init__(self, report: Report, within: str | None) -> None:
        self.report, self.outer = report, report.within
        report.within = within or report.within

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if isinstance(error, Mistake):
            self.report.add(error.diagnostic)
        elif isinstance(error, AlreadyReported):
            self.report.failures += 1
        self.report.within = self.outer
        return isinstance(error, (Mistake, AlreadyReported))


def fits(sentence: Sentence, kind: str, scope: Scope | None = None, *given: Any) -> bool:
    try:
        Matcher(sentence, "", is_hasty=True).whole(MEANINGS, kind, scope, *given)
    except Mismatch:
        return False
    return True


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


def explain_missing_colon(line: Line, kind: str, scope: Scope, *given: Any) -> None:
    """Raises a mistake that says so, if a line that could not be read is a heading, or starts with one."""
    atoms = line.head.atoms
    for end in range(len(atoms), 0, -1):
        heading = Sentence(atoms[:end], atoms[0].span.to(atoms[end - 1].span))
        if not fits(heading, kind, scope, *given):
            continue
        if end == len(atoms):
            body_of(line)
        rest = [atom for at, atom in enumerate(atoms[end:]) if at or atom.span.text not in habits.FOR_A_COLON]
        has_comma = atoms[end].span.text == ","
        opening = meaning_of(line, "ability heading")
        if rest and not line.indented and (has_comma or opening in ("listeners", "effect")):
            hint = f"write: {heading.span.text}: {rest[0].span.to(rest[-1].span).text}"
            gap = Span(heading.span.source, heading.span.line, heading.span.end, rest[0].span.column)
            # What follows a comma may be a misspelt part of the heading.
            is_clear = has_comma and opening == "listeners" and not habits.STARTS_A_CLAUSE.match(rest[0].span.text)
            fix = Fix.of_span(gap, ": ", safe=is_clear)
            raise Mistake("missing-colon", "a colon goes before what happens", atoms[end].span, hint, fix)
        return


def alone(line: Line) -> None:
    """Checks that a line which takes nothing under it has nothing."""
    if line.colon:
        raise Mistake("misplaced", "this line takes no colon", line.span)
    _nothing_under(line)


def _nothing_under(line: Line) -> None:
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
    _nothing_under(line)
    return line.inline
