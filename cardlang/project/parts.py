"""Parses files, and reads their headers."""

from __future__ import annotations

from functools import lru_cache

from ..compiler.check.declarations.headers import Part, read_header
from ..compiler.check.report import Report
from ..dsl.diagnostics import Diagnostic
from ..dsl.encoding import doubt_about
from ..dsl.parser import parse
from ..dsl.source import Source

_LARGEST_KEPT = 100_000
_parsed = lru_cache(maxsize=64)(parse)  # an editor checks the same files again and again


class Parts(dict[Source, Part | None]):
    """Each file is parsed when it is first asked for. It is None if its first line is wrong."""

    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []

    def __missing__(self, source: Source) -> Part | None:
        file, mistakes = _parsed(source) if len(source.text) < _LARGEST_KEPT else parse(source)
        report = Report()
        part = self[source] = read_header(file, report)
        # Every line of a file that is not ours would be a syntax error, and only the first says so.
        self.diagnostics += mistakes if part else (report.diagnostics or mistakes)[:1]
        self.diagnostics += filter(None, [doubt_about(source)])
        return part

    def of(self, *sources: Source) -> list[Part]:
        return [part for source in sources if (part := self[source])]


def part_of(source: Source) -> Part | None:
    return Parts()[source]
