"""Diagnostics that outlast the text they were found in."""

from __future__ import annotations

from dataclasses import replace

from ...dsl.diagnostics import Diagnostic
from ...dsl.source import Source, Span
from ...files.disk_cache import digest


def stamp(source: Source) -> bytes:
    """Sources with the same stamp have the same mistakes."""
    return digest([source.path, source.name, source.text, source.encoding, repr(source.unreadable)])


def detached(found: Diagnostic) -> Diagnostic:
    """With only the path of its file, to be stored."""
    return placed_in(found, Source(found.file, "", ""))


def placed_in(found: Diagnostic, source: Source, lines: int = 0) -> Diagnostic:
    """The same diagnostic in another version of its file, so many lines further down."""
    fix = found.fix
    if fix:
        fix = replace(fix, start=(fix.start[0] + lines, fix.start[1]), end=(fix.end[0] + lines, fix.end[1]))
    return replace(found, span=Span(source, found.line + lines, found.column, found.span.end), fix=fix)
