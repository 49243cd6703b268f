"""`test` and `compile`."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from .. import project
from ..cli import terminal
from ..dsl.diagnostics import has_errors
from ..messages import counted, harmless, one_line
from ..services import packages


def test(paths: Sequence[str], output_format: str) -> bool:
    from ..testing import runner

    checked = project.check_paths(paths, with_scenarios=True)
    terminal.show_diagnostics(checked.diagnostics, err=True)
    results = [result for build in checked.builds for result in runner.run_all(build)]
    failed = [result for result in results if not result.passed]
    if output_format == "json":
        # A file that does not compile must not look like one whose scenarios all passed.
        errors = [
            runner.Result(d.within or "", d.file, d.line, False, str(d))
            for d in checked.diagnostics
            if d.severity == "error"
        ]
        click.echo(json.dumps([asdict(result) for result in errors + results], indent=2))
    else:
        for result in results:
            mark = (
                terminal.styled("pass", fg="green") if result.passed else terminal.styled("FAIL", fg="red", bold=True)
            )
            click.echo(f"{mark}  {harmless(result.scenario)}")
        for result in failed:
            terminal.say(f"\n{one_line(result.file)}:{result.line}: {result.scenario}", bold=True)
            terminal.say(textwrap.indent(result.message, "  "))
        if results:
            terminal.say(f"\n{len(results) - len(failed)} passed, {len(failed)} failed")
        if len(checked.builds) < len(checked.games) or (has_errors(checked.diagnostics) and not results):
            which = "The other scenarios" if results else "Scenarios"
            terminal.say(f"{which} cannot run until the errors above are mended.", err=True)
        elif has_errors(checked.diagnostics):
            terminal.say("The errors above are still to be mended.", err=True)
        elif not results:
            terminal.say("There are no scenarios here.")
    return not failed and not has_errors(checked.diagnostics)


def compile_to(paths: Sequence[str], folder: Path) -> None:
    checked = project.check_paths(paths)
    build = checked.only_build(paths)
    terminal.show_diagnostics(checked.diagnostics, err=True)
    cards = len(build.rules._book.cards)  # running the modules first shows that they import
    packages.write_package(folder, packages.package_files(build.output.modules))
    terminal.say(f"Compiled {build.rules.title} with {counted(cards, 'card')} to {folder}", err=True)
    if not folder.resolve().name.isidentifier():
        terminal.say("Python can import a folder only if its name is letters, digits and underscores.", err=True)
