"""`lint`. It imports the compiler only if a file has changed."""

from __future__ import annotations

from collections.abc import Sequence

import click

from .. import files, settings
from ..cli import diagnostic_formats, terminal
from ..dsl.diagnostics import has_errors
from ..messages import counted
from ..services.workspace import lint


def run(paths: Sequence[str], output_format: str, *, fix: bool, cache: bool, skip_ignored: bool) -> bool:
    if fix:
        from . import rewriting

        checked = rewriting.fix(paths, skip_ignored=skip_ignored)
        diagnostics, count = checked.diagnostics, checked.files
    else:
        sources = files.gather(paths, with_lists=True, skip_ignored=skip_ignored)
        diagnostics, count = settings.applied(lint.diagnostics_of(paths, sources, cache), sources), len(sources)
    if output_format != "text":
        click.echo(diagnostic_formats.WRITERS[output_format](diagnostics), nl=False)
    else:
        terminal.show_diagnostics(diagnostics)
        errors = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
        found = (
            f"{counted(errors, 'error')}, {counted(len(diagnostics) - errors, 'warning')}"
            if diagnostics
            else "no mistakes"
        )
        terminal.say(f"Checked {counted(count, 'file')}: {found}.", err=True)
        if not fix and (safe := sum(bool(d.fix and d.fix.safe) for d in diagnostics)):
            terminal.say(f"--fix would mend {safe} of them.", err=True)
    return not has_errors(diagnostics)
