"""Runs work in a process of its own, and ends it if it takes too long or too much.

Neither Jinja2 nor Typst can be interrupted from within: one operation of either may take hours.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple, TypeVar

import psutil

from ..files import inputs

Result = TypeVar("Result")
_SECONDS_BETWEEN_LOOKS = 0.02


class Step(NamedTuple):
    """Work announces each as it begins it. Its seconds are the processor's, so a busy computer changes nothing."""

    name: str | None
    seconds: float
    megabytes: int


class Exceeded(Exception):
    def __init__(self, step: Step, what: str) -> None:
        super().__init__(what)
        self.step = step


def run(work: Callable[[Callable[[Step], None]], Result]) -> Result:
    context = multiprocessing.get_context("spawn")  # a fork would copy the locks of Typst's threads
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(work, theirs), daemon=True)
    process.start()
    theirs.close()
    step, deadline = Step(None, 0, sys.maxsize), float("inf")
    try:
        watched = psutil.Process(process.pid)
        while True:
            if ours.poll(_SECONDS_BETWEEN_LOOKS):
                kind, value = ours.recv()
                if kind == "result":
                    result: Result = value[0]
                    for path in value[1]:
                        inputs.note(path)
                    return result
                if kind == "error":
                    raise value
                step, deadline = value
            with suppress(psutil.NoSuchProcess):  # what it last sent is still to be read
                if sum(watched.cpu_times()[:2]) > deadline and not ours.poll():
                    raise Exceeded(step, f"more than {step.seconds:g} seconds")
                if watched.memory_info().rss > step.megabytes << 20:
                    raise MemoryError
    except MemoryError:
        raise Exceeded(step, f"more than {step.megabytes:,} MB of memory") from None
    except (EOFError, psutil.NoSuchProcess):
        raise Exceeded(step, "more memory than there is, or is nested too deeply") from None
    finally:
        process.kill()
        process.join()
        ours.close()


def _serve(work: Callable[[Callable[[Step], None]], object], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)  # Rust's last words are no message for a designer

    def begin(step: Step) -> None:
        used = sum(os.times()[:2])
        _end_at(used + 2 * step.seconds + 5)
        pipe.send(("step", (step, used + step.seconds)))

    try:
        with inputs.noting():
            pipe.send(("result", (work(begin), inputs.so_far())))
    except Exception as error:
        pipe.send(("error", error))


def _end_at(seconds: float) -> None:
    """In case the command is killed, and nothing is left to watch this process."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_CPU, (int(seconds), resource.getrlimit(resource.RLIMIT_CPU)[1]))
