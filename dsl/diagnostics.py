"""Mistakes as data. Rendering them is the caller's job."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from .source import Span


@dataclass(frozen=True)
class Diagnostic:
    code: str
    message: str
    span: Span
    help: str | None = None
    severity: Literal["error", "warning"] = "error"
    within: str | None = None  # the card or declaration it was found in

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

    def __init__(self, code: str, message: str, span: Span, help: str | None = None) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(code, message, span, help)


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


def did_you_mean(written: str, known: Iterable[str]) -> str | None:
    match = closest(written, known)
    return f'did you mean "{match}"?' if match else None
