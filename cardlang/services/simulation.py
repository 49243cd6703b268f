"""Many games between bots, and what they say of the balance of decks and cards."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from .. import files
from ..errors import PathError
from ..files import writer
from ..messages import counted
from ..progress import QUIET, Cancelled, Progress
from ..runtime.errors import GameError
from ..sim.report import page
from ..sim.results import Results
from ..sim.study import Question, Run, Study
from ..sim.workers import batches

__all__ = ["Question", "Results", "Simulation"]
_HEAD_OF_A_PAGE = 500


class Simulation:
    """Making one checks all that it can, so that nobody waits for results that cannot be kept."""

    def __init__(
        self,
        question: Question,
        *,
        record: Path,
        report: Path | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> None:
        if jobs and scheduler is not None:
            raise GameError("--jobs is for this machine, and a cluster has its own workers: give --jobs or --scheduler")
        if scheduler == "":
            raise GameError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
        if question.round_robin and not question.decks:
            raise GameError("--round-robin is of the decks given with --deck, and there are none")
        if not 0 <= question.margin < 1:
            raise GameError(f"--margin is a number of points from 0 to under 100, not {100 * question.margin:g}")
        if os.path.lexists(record) and not record.is_dir():
            raise PathError(str(record), "sim records games in a folder, and this is not one")
        if report:
            _check_report_file(report)
        self._record, self._report, self._jobs, self._scheduler = record, report, jobs, scheduler
        self._study = Study(question)
        self.given = self._study.given

    def run(self, progress: Progress = QUIET) -> Run:
        """A run that is cancelled has the results of the games that had finished."""
        asked, has_warned = self._study.question, False
        for option, paths in (("--deck", [asked.game, *asked.paths]), ("--compare", asked.compare)):
            for path in files.deck_lists_passed_over([*paths, *asked.decks, *filter(None, [asked.shared_deck])]):
                progress.note(f"{path} is not played: to play a deck list, name it after {option}.")

        def on_progress(so_far: batches.Progress) -> None:
            nonlocal has_warned
            with suppress(Cancelled):
                progress.step(so_far.games, asked.games)
            if so_far.has_looped and not has_warned and so_far.games < asked.games:
                has_warned = True
                progress.note(
                    "A game looped, and such games are slow. Ctrl-C stops the run and shows what it has found."
                )

        decks = [deck for deck in (*self._study.plan.decks, self._study.plan.shared) if deck and deck.name]
        if self._study.left_out:
            progress.note(self._study.left_out)
        progress.note(f"Playing {counted(asked.games, 'game')} with {counted(len(decks), 'deck')}")
        on_progress(batches.Progress())
        return self._study.run(
            jobs=self._jobs,
            scheduler=self._scheduler,
            on_progress=on_progress,
            on_note=progress.note,
            is_cancelled=lambda: progress.is_cancelled,
        )

    def save_games(self, run: Run) -> None:
        """Those that failed or looped."""
        self._study.save_games(run, self._record)

    def write_report(self, results: Results, progress: Progress = QUIET) -> None:
        """If one was asked for."""
        if self._report:
            _check_report_file(self._report)  # again, as a run may take hours
            writer.write([(self._report, page.render(results, self.given).encode())])
            progress.note(f"Wrote {self._report}")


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
