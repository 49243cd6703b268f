"""The smallest changes to a designer's numbers that bring their cards, and their game's seats, into range."""

from __future__ import annotations

from collections.abc import Sequence

from ..progress import QUIET, Progress
from ..runtime.errors import GameError
from ..sim.study import Question
from ..sim.tuning import proposals
from ..sim.tuning.proposals import Edit, Left, Proposal, Tuned
from ..sim.workers.pools import pool_of
from .simulation import check_margin, check_workers

__all__ = ["Edit", "Left", "Proposal", "Question", "Tuned", "Tuning", "apply"]


class Tuning:
    """Making one checks the files and the names. Running it changes no file.

    With no `cards`, it tunes those that a simulation flags, and the rules if a seat has the advantage. A pin is a
    field, a setting, a card, "CARD:FIELD" or "rules". The budget is for that simulation, and again for each thing.
    """

    def __init__(
        self,
        question: Question,
        *,
        cards: Sequence[str] = (),
        pins: Sequence[str] = (),
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> None:
        from ..sim.tuning.tuner import Tuner  # numpy is slow to import

        check_workers(jobs, scheduler)
        check_margin(question.margin)
        if question.compare or question.games:
            raise GameError("tune chooses its own games, and compares with no other version: give it only a budget")
        self._jobs, self._scheduler = jobs, scheduler
        self._tuner = Tuner(question, cards, pins)

    def run(self, progress: Progress = QUIET) -> Tuned:
        """Steps are games. A run that is cancelled has the proposals that had been checked."""
        with pool_of(self._jobs, self._scheduler, progress.note) as pool:
            return self._tuner.run(pool, progress)


def apply(*chosen: Proposal) -> None:
    """Raises `PathError`, and writes nothing, if a file has changed other than by proposals of the same run."""
    proposals.apply(chosen)
