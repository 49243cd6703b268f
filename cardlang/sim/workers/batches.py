"""Hands out games in batches, takes back those of a worker that died, and adds up the rest."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable

from ...bots.time_limit import no_answer
from ...runtime.errors import GameError
from ..job import Job
from ..tally import Incident, Totals, Trouble

MOST_DEATHS = 3  # on one game, before the game is taken to be the cause
_MOST_CRASHES_AT_THE_START = 2
_SECONDS_A_BATCH = 0.5
_LARGEST_BATCH = 500
_MOST_PARTS = 64


class Batches:
    """Batches are sized by time, for the sake of progress and stopping. Their sizes never change the totals."""

    def __init__(
        self,
        job: Job,
        on_progress: Callable[[int], object] = lambda games: None,
        is_cancelled: Callable[[], bool] = lambda: False,
    ) -> None:
        self.job = job
        self.is_cancelled = is_cancelled
        self.workers_lost = 0
        self.has_stalled = False
        self.is_lost = False  # the cluster is
        self._parts: list[Totals] = []
        self._games = 0
        self._on_progress = on_progress
        self._next = job.first
        self._size = 1
        self._returned: deque[range] = deque()
        self._deaths: Counter[int] = Counter()
        self._crashes = 0

    def go_on_with(self, job: Job) -> None:
        """The next games of the same run."""
        self.job, self._next = job, job.first

    def take(self, workers: int) -> range | None:
        if self.has_stalled or self.is_cancelled():
            return None
        if self._returned:
            return self._returned.popleft()
        size = min(self._size, -((self._next - self.job.games) // (2 * workers)))
        self._next += size
        return range(self._next - size, self._next) if size else None

    def finish(self, totals: Totals) -> None:
        fitting = int(totals.games * _SECONDS_A_BATCH / max(totals.seconds, 1e-6))
        self._size = max(1, min(fitting, 2 * self._size, _LARGEST_BATCH))
        self._add(totals)

    def lose(self, numbers: range) -> None:
        """The games are played again one by one, so that one which kills every worker is found."""
        self.workers_lost += 1
        for number in numbers:
            self._deaths[number] += 1
            if self._deaths[number] < MOST_DEATHS:
                self._returned.append(range(number, number + 1))
            else:
                self._give_up(number)

    def _give_up(self, number: int) -> None:
        self._crashes += 1
        has_finished_none = self._crashes > self._games
        if has_finished_none and self._crashes > _MOST_CRASHES_AT_THE_START:
            raise GameError("every worker dies before it finishes a game: try --jobs 1, to see why")
        self._fail(Trouble("crashed", ""), number, "each worker that played the game died")

    def stall(self, number: int) -> None:
        """For a worker that is so stuck that it cannot say where."""
        self._fail(Trouble("bot", ""), number, f"a bot held up its whole worker: {no_answer(self.job.bot_seconds)}")

    def _fail(self, trouble: Trouble, number: int, message: str) -> None:
        totals = Totals.empty(len(self.job.versions))
        totals.games, totals.has_stalled = 1, trouble.kind == "bot"
        message += "; its record holds only its start"
        incident = Incident(number, self.job.lineup_of(number), (), message, self.job.twin_of(number))
        totals.versions[0].note(trouble, incident, self.job.kept)
        self._add(totals)

    def _add(self, totals: Totals) -> None:
        self._parts.append(totals)
        if len(self._parts) > _MOST_PARTS:
            self.totals()
        self.has_stalled |= totals.has_stalled
        self._games += totals.games
        self._on_progress(self._games)

    def totals(self) -> Totals:
        """Added up aside and then put in place, so that an interruption never leaves a batch half added."""
        totals = Totals.empty(len(self.job.versions))
        for part in self._parts:
            totals.add(part, self.job.kept)
        self._parts = [totals]
        return totals
