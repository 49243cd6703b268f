"""Plays games on this machine's cores.

The standard pools do not do: one breaks for good when a worker is killed, and the other waits for it for ever.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from ctypes import Structure, c_int64
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from ...bots import is_built_in
from ...runtime.errors import GameError
from ..job import Job
from .batches import Batches
from .worker import Worker

_MOST_ON_WINDOWS = 60  # it cannot wait on more pipes
_SECONDS_A_BEAT = 0.25


class _Pulse(Structure):
    """In shared memory. It stops if a bot is stuck in a call that lets no other thread run, such as a regex."""

    _fields_ = (("beats", c_int64), ("game", c_int64))


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return usable or 1


def play_here(batches: Batches) -> None:
    worker = Worker(batches.job)
    while numbers := batches.take(1):
        batches.finish(worker.play(numbers))


def _beat(pulse: _Pulse) -> None:
    while True:
        pulse.beats += 1
        time.sleep(_SECONDS_A_BEAT)


def _serve(pipe: Connection, pulse: _Pulse) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    with suppress(EOFError, ConnectionError):  # the run is over, or was killed
        on_game = partial(setattr, pulse, "game")
        worker = Worker(pipe.recv(), on_game)
        threading.Thread(target=_beat, args=(pulse,), daemon=True).start()
        while True:
            numbers = pipe.recv()
            if isinstance(numbers, Job):
                worker = Worker(numbers, on_game)
                continue
            try:
                pipe.send(worker.play(numbers))
            except GameError as error:
                pipe.send(error)


def _start_deaf(process: BaseProcess) -> None:
    """It inherits this thread's mask, so that Ctrl-C cannot catch it starting up."""
    if sys.platform == "win32":
        process.start()
        return
    resource_tracker.ensure_running()  # or starting would start that too, which lifts the mask
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        process.start()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


class _Process:
    def __init__(self) -> None:
        # A fork would copy the locks of the progress bar's thread.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.pulse = context.RawValue(_Pulse)
        self.process = context.Process(target=_serve, args=(theirs, self.pulse), daemon=True)
        _start_deaf(self.process)
        theirs.close()
        self.job: Job | None = None
        self.numbers: range | None = None
        self._beats = self._looks = 0

    def give(self, job: Job, numbers: range) -> None:
        self.numbers = numbers
        with suppress(OSError):  # if it has died, reading from it will tell
            if job is not self.job:
                self.pipe.send(job)
            self.pipe.send(numbers)
        self.job = job

    def seconds_silent(self) -> float:
        """Counted in looks, one a beat. Time for which the run is suspended therefore does not count."""
        beats = self.pulse.beats
        self._looks = self._looks + 1 if 0 < beats == self._beats else 0
        self._beats = beats
        return self._looks * _SECONDS_A_BEAT

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class Processes:
    """They are started as games need them, and last until this is left."""

    def __init__(self, count: int) -> None:
        self._count = min(count, _MOST_ON_WINDOWS) if os.name == "nt" else count
        self._pool: list[_Process] = []

    def __enter__(self) -> Processes:
        return self

    def __exit__(self, *_: object) -> None:
        while self._pool:
            self._pool.pop().stop()

    def play(self, batches: Batches) -> None:
        pool, job, looked = self._pool, batches.job, time.monotonic()
        count = min(self._count, job.games - job.first)
        patience = 0 if all(map(is_built_in, job.players)) else job.bot_seconds
        while True:
            pool.extend(_started() for _ in range(count - len(pool)))
            for process in pool:
                if process.numbers is None and (numbers := batches.take(count)):
                    process.give(job, numbers)
            busy = [process for process in pool if process.numbers]
            if not busy or batches.is_cancelled():
                return
            ready = wait([process.pipe for process in busy], _SECONDS_A_BEAT)
            for process in busy:
                if process.pipe in ready and not _collect(process, batches):
                    process.stop()
                    pool.remove(process)
            if patience and time.monotonic() - looked >= _SECONDS_A_BEAT:
                looked = time.monotonic()
                for process in (process for process in busy if process.numbers):
                    if process.seconds_silent() > patience + 1:
                        process.numbers = None
                        batches.stall(process.pulse.game)


def _started() -> _Process:
    try:
        return _Process()
    except OSError as error:
        raise GameError(f"a worker cannot be started: {error.strerror}; try fewer --jobs") from None


def _collect(process: _Process, batches: Batches) -> bool:
    """Says whether the process is still alive."""
    assert process.numbers is not None
    numbers, process.numbers = process.numbers, None
    try:
        answer = process.pipe.recv()
    except (EOFError, OSError):
        batches.lose(numbers)
        return False
    if isinstance(answer, GameError):
        raise answer
    batches.finish(answer)
    return True
