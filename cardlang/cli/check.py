"""The commands that find and mend mistakes: `lint`, `explain`, `test` and `fmt`."""

from __future__ import annotations

import json
import sys
import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from .. import pages
from ..dsl.diagnostics import did_you_mean, has_errors
from ..messages import counted, harmless, one_line
from . import terminal
from .options import CALL_AT_FAULT, CARDS_AT_FAULT, format_option, paths_argument

if TYPE_CHECKING:
    from ..services.scenarios import Outcome


@click.command()
@paths_argument
@click.option("--format", "output_format", type=click.Choice(["text", "json", "github", "sarif"]), default="text")
@click.option("--fix", is_flag=True, help="Mend the mistakes that can be meant in only one way.")
@click.option("--no-cache", is_flag=True, help="Check every file anew, and remember nothing.")
@click.option("--skip-ignored", is_flag=True, help="In a folder, pass over what git ignores.")
def lint(paths: Sequence[str], output_format: str, fix: bool, no_cache: bool, skip_ignored: bool) -> None:
    """Find the mistakes in cards, rules, decks and deck lists."""
    from ..services.workspace.lint import lint_paths

    diagnostics, count = lint_paths(
        paths, fix=fix, use_disk=not no_cache, skip_ignored=skip_ignored, progress=terminal.Notes()
    )
    if output_format != "text":
        from .diagnostic_formats import WRITERS

        click.echo(WRITERS[output_format](diagnostics), nl=False)
    else:
        terminal.show_diagnostics(diagnostics)
        errors = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
        found = f"{counted(errors, 'error')}, {counted(len(diagnostics) - errors, 'warning')}"
        terminal.say(f"Checked {counted(count, 'file')}: {found if diagnostics else 'no mistakes'}.", err=True)
        if not fix and (safe := sum(bool(d.fix and d.fix.safe) for d in diagnostics)):
            terminal.say(f"--fix would mend {safe} of them.", err=True)
    sys.exit(CARDS_AT_FAULT if has_errors(diagnostics) else 0)


@click.command()
@click.argument("written", required=False, metavar="[CODE]")
def explain(written: str | None) -> None:
    """Show the page of an error or warning, or list them all."""
    codes, warnings = pages.codes(), pages.warnings()
    if written is None:
        _list("Warnings", [code for code in codes if code in warnings])
        _list("Errors", [code for code in codes if code not in warnings])
        terminal.say("For the page of one: cardlang explain CODE")
        return
    # It may be pasted as a message shows it: warning[unused]
    code = written.strip().casefold().rpartition("[")[2].rstrip("]:")
    if code not in codes:
        hint = did_you_mean(code, codes) or '"cardlang explain" lists them all'
        terminal.complain(f'there is no error or warning "{written}"; {hint}')
        sys.exit(CALL_AT_FAULT)
    terminal.say(f"{'warning' if code in warnings else 'error'}[{code}]", bold=True)
    terminal.say(f"\n{pages.page(code).rstrip()}")
    if code in warnings:
        terminal.say(f"\nIf you mean it, write on its line, or on the first line of its card:  # lint: ignore {code}")
        terminal.say(f'For a whole project, write under [lint] in cardlang.toml:  ignore = ["{code}"]')


def _list(title: str, codes: list[str]) -> None:
    terminal.say(title, bold=True)
    width = max(map(len, pages.codes()))
    for code in codes:
        terminal.say(f"  {code:{width}}  {pages.summary(code)}")
    terminal.say()


@click.command()
@paths_argument
@format_option
def test(paths: Sequence[str], output_format: str) -> None:
    """Run the scenarios."""
    from ..services.scenarios import run_scenarios

    outcome = run_scenarios(paths, terminal.Notes())
    if output_format == "json":
        # A file that does not compile must not look like one whose scenarios all passed.
        click.echo(json.dumps([asdict(result) for result in outcome.errors + outcome.results], indent=2))
    else:
        _show_scenarios(outcome)
    sys.exit(CARDS_AT_FAULT if outcome.errors or outcome.failed else 0)


def _show_scenarios(outcome: Outcome) -> None:
    results, failed = outcome.results, outcome.failed
    for result in results:
        mark = terminal.styled("pass", fg="green") if result.passed else terminal.styled("FAIL", fg="red", bold=True)
        click.echo(f"{mark}  {harmless(result.scenario)}")
    for result in failed:
        terminal.say(f"\n{one_line(result.file)}:{result.line}: {result.scenario}", bold=True)
        terminal.say(textwrap.indent(result.message, "  "))
    if results:
        terminal.say(f"\n{len(results) - len(failed)} passed, {len(failed)} failed")
    if outcome.skipped_a_game or (outcome.errors and not results):
        which = "The other scenarios" if results else "Scenarios"
        terminal.say(f"{which} cannot run until the errors above are mended.", err=True)
    elif outcome.errors:
        terminal.say("The errors above are still to be mended.", err=True)
    elif not results:
        terminal.say("There are no scenarios here.")


@click.command()
@paths_argument
@click.option("--check", is_flag=True, help="Change nothing, and fail if a file would change.")
def fmt(paths: Sequence[str], check: bool) -> None:
    """Lay out card files in the standard way."""
    from ..services.workspace.rewrite import format_files

    changed = refused = kept = 0
    for path, outcome in format_files(paths, write=not check, progress=terminal.Notes()):
        refused += outcome == "refused"
        kept += outcome == "in order"
        if outcome == "changed":
            changed += 1
            terminal.say(one_line(f"{'Would format' if check else 'Formatted'} {path}"))
    counts = [f"{counted(changed, 'file')} {'to format' if check else 'formatted'}", f"{kept} already in order"]
    counts += [f"{refused} left alone until the errors above are mended"] if refused else []
    terminal.note(", ".join(counts) + ".")
    sys.exit(CARDS_AT_FAULT if refused or (check and changed) else 0)


COMMANDS = [lint, explain, test, fmt]
