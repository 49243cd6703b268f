"""Rewrites a designer's files: in the standard layout, or with the safe fixes made."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from ... import files
from ...dsl import fixes
from ...dsl.diagnostics import Diagnostic
from ...dsl.encoding import doubt_about
from ...dsl.formatter import format_source
from ...dsl.parser import parse
from ...dsl.source import UTF_8, Source
from ...errors import PathError
from ...files import writer
from ...progress import QUIET, Progress


def format_files(
    paths: Sequence[str], *, write: bool, progress: Progress = QUIET
) -> Iterator[tuple[str, Literal["changed", "in order", "refused"]]]:
    """Each file's path, as it is done."""
    sources = files.gather(paths)
    for source in sources:
        if not source.name.lower().endswith(files.SUFFIX):
            raise PathError(source.path, f"only {files.SUFFIX} files can be formatted")
    for done, source in enumerate(sources):
        progress.step(done, len(sources))
        text, mistakes = format_source(source)
        progress.found([*mistakes, *filter(None, [doubt_about(source)])])
        if mistakes or files.as_saved(source, text) == files.read_bytes(Path(source.path)):
            yield source.path, "refused" if mistakes else "in order"
            continue
        if write:
            _rewrite(source, text, progress)
        yield source.path, "changed"


def make_safe_fixes(sources: Sequence[Source], diagnostics: Sequence[Diagnostic], progress: Progress) -> bool:
    """Whether any of these files was changed."""
    fixable: dict[Source, list[Diagnostic]] = {}
    for diagnostic in diagnostics:
        if diagnostic.fix and diagnostic.fix.safe and diagnostic.span.source in sources:
            fixable.setdefault(diagnostic.span.source, []).append(diagnostic)
    return bool(sum(_fix_file(source, found, progress) for source, found in fixable.items()))


def _fix_file(source: Source, diagnostics: Sequence[Diagnostic], progress: Progress) -> bool:
    reasons = {diagnostic.fix: diagnostic for diagnostic in diagnostics if diagnostic.fix}
    text, made = fixes.apply(source, reasons)
    if text == source.text:
        return False
    if len(parse(replace(source, text=text))[1]) > len(parse(source)[1]):
        progress.note(f"Left {source.path} as it is: its fixes would have broken it.")
        return False
    _rewrite(source, text, progress)
    for one in made:
        (line, column), (last, end) = one.start, one.end
        old = source.lines[line - 1][column - 1 : end - 1] if line == last else ""
        change = f"{old} → {one.text}" if old and one.text else f"removed {old}" if old else reasons[one].message
        progress.note(f"Fixed {source.path}:{line}: {change}")
    return True


def _rewrite(source: Source, text: str, progress: Progress) -> None:
    writer.write([writer.rewritten(source, text)])
    if source.encoding != UTF_8:
        progress.note(f"{source.path} was in {source.encoding}, and is now in {UTF_8}.")
