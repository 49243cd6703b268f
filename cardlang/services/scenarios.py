"""Runs the scenarios in some files."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .. import project
from ..progress import QUIET, Progress
from ..scenarios.runner import Result, run_all


class Outcome(NamedTuple):
    results: list[Result]
    errors: list[Result]  # each mistake in the files, as a scenario that failed
    skipped_a_game: bool  # for its errors

    @property
    def failed(self) -> list[Result]:
        return [result for result in self.results if not result.passed]


def run_scenarios(paths: Sequence[str], progress: Progress = QUIET) -> Outcome:
    checked = project.check_paths(paths, with_scenarios=True, progress=progress)
    progress.found(checked.diagnostics)
    sets = [(build, card_set) for build in checked.builds for card_set in build.program.sets]
    total = sum(one.span.source in build.given for build, card_set in sets for one in card_set.scenarios)
    results: list[Result] = []
    for result in (result for build in checked.builds for result in run_all(build)):
        results.append(result)
        progress.step(len(results), total)
    errors = [
        Result(d.within or "", d.file, d.line, False, str(d)) for d in checked.diagnostics if d.severity == "error"
    ]
    return Outcome(results, errors, len(checked.builds) < len(checked.games))
