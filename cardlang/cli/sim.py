"""`sim` on a terminal."""

from __future__ import annotations

import json
import sys
from contextlib import redirect_stdout
from typing import Any

import click
from rich import progress

from ..services.simulation import Question, Run, Simulation
from . import sim_summary, terminal
from .options import CALL_AT_FAULT, CARDS_AT_FAULT, INTERRUPTED


class Bar(terminal.Notes):
    """It appears at the first step, under the notes that come before the games."""

    def __init__(self) -> None:
        console = sim_summary.console(err=True)
        columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn())
        self.bar = progress.Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
        self.task = self.bar.add_task("")

    def step(self, done: int, total: int) -> None:
        self.bar.update(self.task, completed=done, total=total)
        self.bar.start()

    def note(self, message: str) -> None:
        self.bar.stop()  # or the line would be written over it
        super().note(message)


def run(output_format: str, margin: float, keep: int, **asked: Any) -> int:
    """Returns the exit status."""
    where = {name: asked.pop(name) for name in ("record", "report", "jobs", "scheduler")}
    shown = Bar()
    with redirect_stdout(sys.stderr):  # what a designer's bot prints is no part of the results
        simulation = Simulation(Question(**asked, margin=margin / 100, kept=keep), **where)
        try:
            ran = simulation.run(shown)
        finally:
            shown.bar.stop()
    results = ran.results
    try:
        simulation.save_games(ran)
    finally:  # a folder that cannot be written must not cost the run
        _show(ran, simulation, output_format)
    kinds = {problem.kind for problem in results.problems if problem.version == "now"}
    if ran.was_cancelled:
        return INTERRUPTED
    if "bot" in kinds or results.ended_by == "fault":
        return CALL_AT_FAULT
    return CARDS_AT_FAULT if kinds - {"looped", "swamped"} else 0


def _show(run: Run, simulation: Simulation, output_format: str) -> None:
    """Neither a closed pipe nor a file that cannot be written costs the other output."""
    try:
        if output_format == "json":
            click.echo(json.dumps(run.results.model_dump(), indent=1))
        else:
            sim_summary.Summary(run.results, simulation.given).print()
    finally:
        simulation.write_report(run, terminal.Notes())
