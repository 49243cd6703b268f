"""`lint --fix`, which rewrites a designer's files."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from .. import files, project
from ..dsl import fixes
from ..dsl.diagnostics import Diagnostic
from ..dsl.parser import parse
from ..dsl.source import UTF_8, Source
from . import terminal

# A line shows one mistake at a time, so mending one may uncover the next.
MOST_ROUNDS = 50


def fix(paths: Sequence[str]) -> project.Project:
    """Makes the safe fixes until none is left, and returns what is then found."""
    given = {source.path for source in files.gather(paths)}
    for _ in range(MOST_ROUNDS):
        checked = project.check_paths(paths)
        fixable: dict[Source, list[Diagnostic]] = {}
        for diagnostic in checked.diagnostics:
            if diagnostic.fix and diagnostic.fix.safe and diagnostic.file in given:
                fixable.setdefault(diagnostic.span.source, []).append(diagnostic)
        if not sum(_fix_file(source, diagnostics) for source, diagnostics in fixable.items()):
            return checked
    return project.check_paths(paths)


def _fix_file(source: Source, diagnostics: Sequence[Diagnostic]) -> bool:
    reasons = {diagnostic.fix: diagnostic for diagnostic in diagnostics if diagnostic.fix}
    text, made = fixes.apply(source, reasons)
    if text == source.text:
        return False
    if len(parse(replace(source, text=text))[1]) > len(parse(source)[1]):
        terminal.note(f"Left {source.path} as it is: its fixes would have broken it.")
        return False
    _rewrite(source, text)
    for one in made:
        (line, column), (last, end) = one.start, one.end
        old = source.lines[line - 1][column - 1 : end - 1] if line == last else ""
        change = f"{old} → {one.text}" if old and one.text else f"removed {old}" if old else reasons[one].message
        terminal.note(f"Fixed {source.path}:{line}: {change}")
    return True


def _rewrite(source: Source, text: str) -> None:
    files.rewrite(source, text)
    if source.encoding != UTF_8:
        terminal.note(f"{source.path} was in {source.encoding}, and is now in {UTF_8}.")
