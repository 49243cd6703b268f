"""Mistakes as data. Rendering them is the caller's job."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .fixes import Fix
from .source import Source, Span, quoted


class Facts(NamedTuple):
    """What a tool may need to know of a mistake, so that none has to read its message."""

    slip: str = ""
    meant: str = ""  # in place of the slip
    missing_fields: tuple[str, ...] = ()
    card_type: str = ""  # of the card that misses them
    missing_set: str = ""  # for a `uses` line
    stamp: str = ""  # for a card's own rules text
    is_surplus: bool = False  # the line was complete without these words
    is_unplaced: bool = False  # no reading has a place for the word, and it looks like no slip


class Hint(str):
    """Advice, with the facts behind it for the diagnostic that it goes in."""

    facts = Facts()

    def knowing(self, facts: Facts) -> Hint:
        self.facts = facts
        return self


@dataclass(frozen=True)
class Diagnostic:
    code: str
    message: str
    span: Span
    help: str | None = None
    severity: Literal["error", "warning"] = "error"
    within: str | None = None  # the card or declaration it was found in
    fix: Fix | None = None
    facts: Facts = Facts()

    def __post_init__(self) -> None:
        if isinstance(hint := self.help, Hint):
            object.__setattr__(self, "help", str(hint))
            object.__setattr__(self, "facts", hint.facts)
            if self.fix is None and hint.facts.meant:
                object.__setattr__(self, "fix", _guessed_fix(self.span, hint.facts.meant))

    @property
    def file(self) -> str:
        return self.span.source.path

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    def __str__(self) -> str:
        hint = f" ({self.help})" if self.help else ""
        return f"{self.file}:{self.line}:{self.column}: {self.severity}[{self.code}]: {self.message}{hint}"


class Mistake(Exception):
    """Abandons the line being checked. Whoever catches it records it and goes on with the next."""

    def __init__(self, code: str, message: str, span: Span, help: str | None = None, fix: Fix | None = None) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(code, message, span, help, fix=fix)


def _guessed_fix(span: Span, guess: str) -> Fix | None:
    """Every "did you mean" is a fix that is not safe, so long as the span is the slip and no more."""
    written = span.text
    is_quoted = written.startswith(('"', "“", "„", "«"))
    is_split = written.replace(" ", "").casefold() == guess.casefold()
    has_other_words = abs(written.count(" ") - guess.count(" ")) > is_quoted and not is_split
    if has_other_words or not closest(written.strip('"'), [guess]):
        return None
    return Fix.of_span(span, quoted(guess) if is_quoted else guess, safe=False)


def refusal(source: Source) -> Diagnostic | None:
    """Why none of a source can be read."""
    if not source.unreadable:
        return None
    message, hint, line, column, code = source.unreadable
    return Diagnostic(code, message, Span(source, line, column, column), hint)


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(diagnostic.severity == "error" for diagnostic in diagnostics)


def closest(written: str, known: Iterable[str]) -> str | None:
    """The known name that `written` is most likely a slip for."""
    spellings = {name.casefold(): name for name in known}
    written = written.casefold()
    # Swapped letters cost a short word too much of its score.
    for spelling, name in spellings.items():
        if spelling != written and len(spelling) == len(written) and sorted(spelling) == sorted(written):
            return name
    matches = difflib.get_close_matches(written, spellings, n=1, cutoff=0.66)
    return spellings[matches[0]] if matches else None


def guessed(slip: str, meant: str) -> Hint:
    return Hint(f'did you mean "{meant}"?').knowing(Facts(slip, meant))


def did_you_mean(written: str, known: Iterable[str]) -> Hint | None:
    match = closest(written, known)
    return guessed(written, match) if match else None
