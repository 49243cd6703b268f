"""Diagnostics as plain values, apart from their sources."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import astuple
from typing import Any, Literal, NamedTuple

from ...dsl.diagnostics import Diagnostic, Facts
from ...dsl.fixes import Fix
from ...dsl.source import Source, Span
from ...project.cache import digest


class Note(NamedTuple):
    code: str
    message: str
    path: str
    place: tuple[int, int, int]
    help: str | None
    severity: Literal["error", "warning"]
    within: str | None
    fix: tuple[Any, ...] | None
    facts: tuple[Any, ...]

    def diagnostic(self, sources: Mapping[str, Source]) -> Diagnostic:
        span, fix = Span(sources[self.path], *self.place), Fix(*self.fix) if self.fix else None
        return Diagnostic(self.code, self.message, span, self.help, self.severity, self.within, fix, Facts(*self.facts))


def note_of(found: Diagnostic) -> Note:
    fix = astuple(found.fix) if found.fix else None
    said = found.code, found.message, found.file, found.span[1:], found.help
    return Note(*said, found.severity, found.within, fix, tuple(found.facts))


def stamp(source: Source) -> bytes:
    return digest([source.path, source.name, source.text, source.encoding, repr(source.unreadable)])
