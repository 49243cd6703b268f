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
        if not tally.troubles:
            continue
        start_of = dealer(job, version)
        for trouble in sorted(tally.troubles):
            problem = next(waiting)
            for incident in tally.incidents[trouble][: job.kept]:
                start = start_of(incident.number)
                data = write_record(start, incident.choices).encode()
                path = writer.free_name(folder / f"{trouble.kind}-{start.seed}.json", data)
                writer.write([(path, data)])
                problem.records.append(str(path))
