"""Many games between bots, and what they say of the balance of decks and cards."""

from __future__ import annotations

import os
from pathlib import Path

from .. import files
from ..errors import PathError
from ..files import writer
from ..messages import counted
from ..progress import QUIET, Progress
from ..runtime.errors import GameError
from ..runtime.for_tools import read_record
from ..sim.report import page
from ..sim.results import Finding, Results
from ..sim.study import Question, Run, Study
from ..sim.workers.pools import pool_of

__all__ = ["Finding", "Question", "Results", "Run", "Simulation", "check_workers"]
_HEAD_OF_A_PAGE = 500


class Simulation:
    """Making one checks all that it can, so that nobody waits for results that cannot be kept."""

    def __init__(
        self,
        question: Question,
        *,
        record: Path | None = None,
        report: Path | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> None:
        check_workers(jobs, scheduler)
        if question.round_robin and not question.decks:
            raise GameError("--round-robin is of the decks given with --deck, and there are none")
        check_margin(question.margin)
        if record and os.path.lexists(record) and not record.is_dir():
            raise PathError(str(record), "sim records games in a folder, and this is not one")
        if report:
            _check_report_file(report)
        self._record, self._report, self._jobs, self._scheduler = record, report, jobs, scheduler
        self._study = Study(question)
        self.given = self._study.given

    def run(self, progress: Progress = QUIET) -> Run:
        """A run that is cancelled has the results of the games that had finished."""
        asked, study = self._study.question, self._study
        for option, paths in (("--deck", [asked.game, *asked.paths]), ("--compare", asked.compare)):
            for path in files.deck_lists_passed_over([*paths, *asked.decks, *filter(None, [asked.shared_deck])]):
                progress.note(f"{path} is not played: to play a deck list, name it after {option}.")
        decks = [deck for deck in (*study.plan.decks, study.plan.shared) if deck and deck.name]
        if study.left_out:
            progress.note(study.left_out)
        games = counted(study.job.games, "game")
        games = f"until the cards are settled, and at most {games}," if study.standard.looks_again else games
        progress.note(f"Playing {games} with {counted(len(decks), 'deck')}")
        with pool_of(self._jobs, self._scheduler, progress.note) as pool:
            return study.run(pool, progress)

    def save_games(self, run: Run) -> None:
        """Those that failed, looped or show a finding, if there is a folder for them."""
        if self._record:
            self._study.save_games(run, self._record)

    def page(self, run: Run) -> str:
        """The report as HTML that needs no other file."""
        records = [run.saved_game(finding) for finding in run.results.findings[: page.MOST_GAMES]]
        return page.render(
            run.results, self.given, [read_record(record)["log"] if record else [] for record in records]
        )

    def write_report(self, run: Run, progress: Progress = QUIET) -> None:
        """If one was asked for."""
        if self._report:
            _check_report_file(self._report)  # again, as a run may take hours
            writer.write([(self._report, self.page(run).encode())])
            progress.note(f"Wrote {self._report}")


def check_margin(margin: float) -> None:
    if not 0 <= margin < 1:
        raise GameError(f"--margin is a number of points from 0 to under 100, not {100 * margin:g}")


def check_workers(jobs: int | None, scheduler: str | None) -> None:
    if jobs and scheduler is not None:
        raise GameError("--jobs is for this machine, and a cluster has its own workers: give --jobs or --scheduler")
    if scheduler == "":
        raise GameError("--scheduler needs an address, such as tcp://127.0.0.1:8786")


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
