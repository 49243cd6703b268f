"""`sim`."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import click
from rich import progress

from .. import files
from ..errors import PathError
from ..files import writer
from ..messages import counted
from ..runtime.errors import GameError
from ..sim.report import page
from ..sim.results import Results
from ..sim.study import Question, Run, Study
from ..sim.workers.batches import Progress
from . import play, sim_summary, terminal
from .options import CALL_AT_FAULT, CARDS_AT_FAULT, INTERRUPTED

_HEAD_OF_A_PAGE = 500


@dataclass(frozen=True)
class Request:
    game: str
    paths: Sequence[str]
    games: int
    mode: str | None
    decks: Sequence[str]
    round_robin: bool
    players: Sequence[str]
    settings: Sequence[str]
    seed: int
    compare: Sequence[str]
    margin: float
    output_format: str
    report: Path | None
    record: Path
    keep: int
    jobs: int | None
    scheduler: str | None
    bot_seconds: float


def run(request: Request) -> int:
    """Returns the exit status."""
    _check(request)
    with redirect_stdout(sys.stderr):  # a designer's bot may print as it is imported
        study = Study(_question(request))
    _note_lists_passed_over(request)
    ran = _play(study, request)
    results = ran.results
    try:
        study.save_games(ran, request.record)
    finally:  # a folder that cannot be written must not cost the run
        _show(results, study, request)
    kinds = {problem.kind for problem in results.problems if problem.version == "now"}
    if ran.was_cancelled:
        return INTERRUPTED
    if "bot" in kinds or results.games < results.games_asked:
        return CALL_AT_FAULT
    return CARDS_AT_FAULT if kinds - {"looped"} else 0


def _question(request: Request) -> Question:
    return Question(
        game=request.game,
        paths=request.paths,
        compare=request.compare,
        mode=request.mode,
        settings=play._settings(request.settings),
        decks=request.decks,
        round_robin=request.round_robin,
        players=request.players,
        seed=request.seed,
        games=request.games,
        margin=request.margin / 100,
        kept=request.keep,
        bot_seconds=request.bot_seconds,
    )


def _note_lists_passed_over(request: Request) -> None:
    for option, paths in (("--deck", [request.game, *request.paths]), ("--compare", request.compare)):
        for path in files.deck_lists_passed_over([*paths, *request.decks]):
            terminal.note(f"{path} is not played: to play a deck list, name it after {option}.")


def _check(request: Request) -> None:
    """Before the games, so that nobody waits for results that cannot be kept."""
    if request.jobs and request.scheduler is not None:
        raise GameError("--jobs is for this machine, and a cluster has its own workers: give --jobs or --scheduler")
    if request.scheduler == "":
        raise GameError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    if request.round_robin and not request.decks:
        raise GameError("--round-robin is of the decks given with --deck, and there are none")
    if not 0 <= request.margin < 100:
        raise GameError(f"--margin is a number of points from 0 to under 100, not {request.margin:g}")
    if os.path.lexists(request.record) and not request.record.is_dir():
        raise PathError(str(request.record), "sim records games in a folder, and this is not one")
    if request.report:
        _check_report_file(request.report)


def _check_report_file(path: Path) -> None:
    if path.suffix.lower() not in ("", ".html", ".htm"):
        advice = f"name it {path.with_suffix('.html')}. A browser can print it as a PDF, and --format json gives data"
        raise PathError(str(path), f"the report is a web page: {advice}")
    if not os.path.isdir(path.parent):  # noqa: PTH112 - unlike Path.is_dir, it raises for no text
        raise PathError(str(path), "there is no such folder to write the report in")
    earlier = files.read_bytes(path) if os.path.lexists(path) else b""
    if earlier and page.SIGNATURE.encode() not in earlier[:_HEAD_OF_A_PAGE]:
        raise PathError(str(path), "this is not an earlier report, so it will not be replaced")
    writer.check(path)


def _play(study: Study, request: Request) -> Run:
    console = sim_summary.console(err=True)
    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), "games", progress.TimeRemainingColumn())
    bar = progress.Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("", total=request.games)
    has_warned = False

    def on_progress(so_far: Progress) -> None:
        nonlocal has_warned
        bar.update(task, completed=so_far.games)
        if so_far.has_looped and not has_warned and so_far.games < request.games:
            has_warned = True
            terminal.note("A game looped, and such games are slow. Ctrl-C stops the run and shows what it has found.")

    terminal.note(f"Playing {counted(request.games, 'game')} with {counted(len(study.plan.decks), 'deck')}")
    with bar, redirect_stdout(sys.stderr):  # what a designer's bot prints is no part of the results
        return study.run(jobs=request.jobs, scheduler=request.scheduler, on_progress=on_progress, on_note=terminal.note)


def _show(results: Results, study: Study, request: Request) -> None:
    """Neither a closed pipe nor a file that cannot be written costs the other output."""
    try:
        if request.output_format == "json":
            click.echo(json.dumps(results.model_dump(), indent=1))
        else:
            sim_summary.Summary(results, study.given).print()
    finally:
        if request.report:
            _write_report(request.report, page.render(results, study.given))


def _write_report(path: Path, text: str) -> None:
    _check_report_file(path)  # a run may take hours
    writer.write([(path, text.encode())])
    terminal.note(f"Wrote {path}")
