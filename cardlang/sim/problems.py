"""The games that failed or looped: listing them, and saving them for `cardlang replay`."""

from __future__ import annotations

from pathlib import Path
from typing import Literal

from ..files import writer
from ..runtime.for_tools import write_record
from .job import Job
from .results import Problem
from .tally import Incident, Totals
from .workers.worker import Dealer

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
            card=trouble.card or None,
        )
        for when, tally in zip(_VERSIONS, totals.versions, strict=False)
        for trouble, games in sorted(tally.troubles.items())
    ]


def record_of(job: Job, version: int, game: Incident) -> str:
    """As a saved game."""
    return write_record(Dealer(job, job.versions[version]).start(game.number, game.lineup, game.twin), game.choices)


def save(record: str, name: str, folder: Path) -> str:
    """It replaces no file, and returns the path."""
    data = record.encode()
    path = writer.free_name(folder / f"{name}.json", data)
    writer.write([(path, data)])
    return str(path)


def save_games(job: Job, totals: Totals, problems: list[Problem], folder: Path) -> None:
    """Adds the path of each record to its problem."""
    troubles = [(at, tally, trouble) for at, tally in enumerate(totals.versions) for trouble in sorted(tally.troubles)]
    for problem, (version, tally, trouble) in zip(problems, troubles, strict=True):
        for game in tally.incidents[trouble][: job.kept]:
            name = f"{trouble.kind}-{job.seed_of(game.number)}"
            problem.records.append(save(record_of(job, version, game), name, folder))
