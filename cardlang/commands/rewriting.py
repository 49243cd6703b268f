"""`fmt` and `lint --fix`, which rewrite a designer's files."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from .. import files, project
from ..cli import terminal
from ..dsl import fixes
from ..dsl.diagnostics import Diagnostic
from ..dsl.encoding import doubt_about
from ..dsl.formatter import format_source
from ..dsl.parser import parse
from ..dsl.source import UTF_8, Source
from ..errors import PathError
from ..files import writer
from ..messages import counted, one_line

# A line shows one mistake at a time, so mending one may uncover the next.
MOST_ROUNDS = 50


def fmt(paths: Sequence[str], *, check: bool) -> bool:
    sources = files.gather(paths)
    for source in sources:
        if not source.name.lower().endswith(files.SUFFIX):
            raise PathError(source.path, f"only {files.SUFFIX} files can be formatted")
    changed = refused = 0
    for source in sources:
        text, mistakes = format_source(source)
        terminal.show_diagnostics([*mistakes, *filter(None, [doubt_about(source)])], err=True)
        refused += bool(mistakes)
        if mistakes or files.as_saved(source, text) == files.read_bytes(Path(source.path)):
            continue
        changed += 1
        if not check:
            _rewrite(source, text)
        terminal.say(one_line(f"{'Would format' if check else 'Formatted'} {source.path}"))
    counts = [f"{counted(changed, 'file')} {'to format' if check else 'formatted'}"]
    counts += [f"{len(sources) - changed - refused} already in order"]
    counts += [f"{refused} left alone until the errors above are mended"] if refused else []
    terminal.note(", ".join(counts) + ".")
    return not refused and not (check and changed)


def fix(paths: Sequence[str], *, skip_ignored: bool = False) -> project.Project:
    """Makes the safe fixes until none is left, and returns what is then found."""
    given = {source.path for source in files.gather(paths, with_lists=True, skip_ignored=skip_ignored)}
    for _ in range(MOST_ROUNDS):
        checked = project.check_paths(paths, with_lists=True, skip_ignored=skip_ignored)
        fixable: dict[Source, list[Diagnostic]] = {}
        for diagnostic in checked.diagnostics:
            if diagnostic.fix and diagnostic.fix.safe and diagnostic.file in given:
                fixable.setdefault(diagnostic.span.source, []).append(diagnostic)
        if not sum(_fix_file(source, diagnostics) for source, diagnostics in fixable.items()):
            return checked
    return project.check_paths(paths, with_lists=True, skip_ignored=skip_ignored)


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
    writer.write([writer.rewritten(source, text)])
    if source.encoding != UTF_8:
        terminal.note(f"{source.path} was in {source.encoding}, and is now in {UTF_8}.")
