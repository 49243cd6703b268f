"""The games that failed or looped: listing them, and saving them for `cardlang replay`."""

from __future__ import annotations

from pathlib import Path
from typing import Literal

from ..files import writer
from ..runtime.for_tools import write_record
from .job import Job
from .results import Problem
from .tally import Totals
from .workers.worker import dealer

_VERSIONS: tuple[Literal["now", "before"], ...] = ("now", "before")


def problems_of(job: Job, totals: Totals) -> list[Problem]:
    return [
        Problem(
            kind=trouble.kind,
            message=tally.incidents[trouble][0].message,
            version=when,
            games=games,
            seeds=[job.seed_of(incident.number) for incident in tally.incidents[trouble]],
            records=[],
        )
        for when, tally in zip(_VERSIONS, totals.versions, strict=False)
        for trouble, games in sorted(tally.troubles.items())
    ]


def save_games(job: Job, totals: Totals, problems: list[Problem], folder: Path) -> None:
    """Adds the path of each record to its problem."""
    waiting = iter(problems)
    for version, tally in zip(job.versions, totals.versions, strict=True):
        start_of = dealer(job, version) if tally.troubles else None
        for trouble in sorted(tally.troubles):
            problem = next(waiting)
            for incident, seed in zip(tally.incidents[trouble][: job.kept], problem.seeds, strict=False):
                assert start_of is not None
                saved = write_record(start_of(incident.number), incident.choices)
                problem.records.append(str(_write_new(folder, f"{trouble.kind}-{seed}", saved)))


def _write_new(folder: Path, stem: str, text: str) -> Path:
    data = text.encode()
    path = writer.free_name(folder / f"{stem}.json", data)
    writer.write([(path, data)])
    return path
