"""Hands out games in batches, takes back those of a worker that died, and adds up the rest."""

from __future__ import annotations

import signal
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from ..bots.minding import no_answer
from ..runtime.errors import GameError
from .job import Job
from .tally import Incident, Totals, Trouble

MOST_DEATHS = 3  # on one game, before the game is taken to be the cause
_MOST_CRASHES_AT_THE_START = 2
_SECONDS_A_BATCH = 0.5
_LARGEST_BATCH = 500


class Batches:
    """Batches are sized by time, for the sake of the progress bar. Their sizes never change the totals."""

    def __init__(self, job: Job, on_progress: Callable[[int], object] = lambda games: None) -> None:
        self.job = job
        self.totals = Totals.empty(len(job.versions))
        self.workers_lost = 0
        self._on_progress = on_progress
        self._next = 0
        self._size = 1
        self._returned: deque[range] = deque()
        self._deaths: Counter[int] = Counter()
        self._crashes = 0

    def take(self, workers: int) -> range | None:
        if self.totals.has_stalled:
            return None
        if self._returned:
            return self._returned.popleft()
        size = min(self._size, -((self._next - self.job.games) // (2 * workers)))
        self._next += size
        return range(self._next - size, self._next) if size else None

    def finish(self, totals: Totals, seconds: float) -> None:
        fitting = int(totals.games * _SECONDS_A_BATCH / max(seconds, 1e-6))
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
        has_finished_none = self._crashes > self.totals.games
        if has_finished_none and self._crashes > _MOST_CRASHES_AT_THE_START:
            raise GameError("every worker dies before it finishes a game: try --jobs 1, to see why")
        self._fail(Trouble("crashed", ""), number, "each worker that played the game died")

    def stall(self, number: int) -> None:
        """For a worker that is so stuck that it cannot say where."""
        self.totals.has_stalled = True
        self._fail(Trouble("bot", ""), number, f"a bot held up its whole worker: {no_answer(self.job.bot_seconds)}")

    def _fail(self, trouble: Trouble, number: int, message: str) -> None:
        totals = Totals.empty(len(self.job.versions))
        totals.games = 1
        incident = Incident(number, (), f"{message}; its record holds only its start")
        totals.versions[0].note(trouble, incident, self.job.kept)
        self._add(totals)

    def _add(self, totals: Totals) -> None:
        with holding_interrupts():
            self.totals.add(totals, self.job.kept)
        self._on_progress(self.totals.games)


@contextmanager
def holding_interrupts() -> Iterator[None]:
    """Ctrl-C waits, so that it never leaves a batch half added."""
    pressed: list[FrameType | None] = []
    with on_interrupt(lambda _, frame: pressed.append(frame)):
        yield
    if pressed:
        signal.raise_signal(signal.SIGINT)


@contextmanager
def on_interrupt(handler: Callable[[int, FrameType | None], object] | signal.Handlers) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # only it gets signals
        yield
        return
    earlier = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier)
