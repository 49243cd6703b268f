"""Plays games on this machine's cores.

The standard pools do not do: one breaks for good when a worker is killed, and the other waits for it for ever.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import time
from contextlib import redirect_stdout, suppress
from multiprocessing.connection import Connection, wait

from ..runtime.errors import GameError
from .batches import Batches, on_interrupt
from .job import Job
from .playing import Worker
from .tally import Totals

_MOST_ON_WINDOWS = 60  # it cannot wait on more pipes


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return usable or 1


def timed(worker: Worker, numbers: range) -> tuple[Totals, float]:
    began = time.perf_counter()
    return worker.play(numbers), time.perf_counter() - began


def play_here(batches: Batches) -> None:
    worker = Worker(batches.job)
    with redirect_stdout(sys.stderr):  # what a designer's bot prints is no part of the results
        while numbers := batches.take(1):
            batches.finish(*timed(worker, numbers))


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    with suppress(EOFError, ConnectionError):  # the run is over, or was killed
        worker = Worker(pipe.recv())
        while True:
            numbers = pipe.recv()
            try:
                pipe.send(timed(worker, numbers))
            except GameError as error:
                pipe.send(error)


class _Process:
    def __init__(self) -> None:
        # A fork would copy the locks of the progress bar's thread.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with on_interrupt(signal.SIG_IGN):  # inherited, so that Ctrl-C cannot catch it starting up
            self.process.start()
        theirs.close()
        self.has_job = False
        self.numbers: range | None = None

    def give(self, job: Job, numbers: range) -> None:
        self.numbers = numbers
        with suppress(OSError):  # if it has died, reading from it will tell
            if not self.has_job:
                self.pipe.send(job)
            self.pipe.send(numbers)
        self.has_job = True

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def play_in_processes(batches: Batches, count: int) -> None:
    count = min(count, _MOST_ON_WINDOWS) if os.name == "nt" else count
    pool: list[_Process] = []
    try:
        while True:
            pool.extend(_started() for _ in range(count - len(pool)))
            for process in pool:
                if process.numbers is None and (numbers := batches.take(count)):
                    process.give(batches.job, numbers)
            busy = [process for process in pool if process.numbers]
            if not busy:
                return
            ready = wait([process.pipe for process in busy])
            for process in busy:
                if process.pipe in ready and not _collect(process, batches):
                    process.stop()
                    pool.remove(process)
    finally:
        for process in pool:
            process.stop()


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
    batches.finish(*answer)
    return True
