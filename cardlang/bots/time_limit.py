"""Runs a designer's code under a clock, so that a match outlasts a bot that exits or never answers."""

from __future__ import annotations

import ctypes
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from types import TracebackType
from typing import Any, TypeVar

from ..runtime.errors import GameError

T = TypeVar("T")
_STEPS = 30
_own = threading.local()  # a Dask worker may play in several threads


class Stalled(GameError):
    """Its traceback shows where the bot was."""


def no_answer(seconds: float) -> str:
    return f"it gave no answer in {seconds:g} s; if it needs longer, raise --bot-seconds"


def within(seconds: float, task: Callable[[], T]) -> T:
    """With 0 there is no limit, and the task runs in this thread."""
    if not seconds:
        return _without_exit(task, passing=(KeyboardInterrupt,))
    thread: _BotThread = vars(_own).pop("thread", None) or _BotThread()
    outcome: Future[T] = Future()
    thread.tasks.put((task, outcome))
    try:
        # In steps, so that the time for which the command is suspended is not held against the bot.
        for _ in range(_STEPS):
            if thread.answered.acquire(timeout=seconds / _STEPS):
                _own.thread = thread
                break
        else:
            raise Stalled(no_answer(seconds)).with_traceback(thread.place())
    except BaseException:
        thread.abandon()
        raise
    return outcome.result()


def _without_exit(task: Callable[[], T], passing: tuple[type[BaseException], ...] = ()) -> T:
    try:
        return task()
    except BaseException as error:
        if isinstance(error, (Exception, *passing)):
            raise
        raise GameError(f"it tried to end the program, with {error!r}").with_traceback(error.__traceback__) from None


class _BotThread(threading.Thread):
    """A daemon, unlike those of an executor, which Python waits for as it exits."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.tasks: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self.answered = threading.Semaphore(0)
        self._is_abandoned = False
        self.start()

    def run(self) -> None:
        while not self._is_abandoned:
            task, outcome = self.tasks.get()
            try:
                outcome.set_result(_without_exit(task))
            except Exception as error:
                outcome.set_exception(error)
            self.answered.release()

    def place(self) -> TracebackType | None:
        found = None
        for frame, line in traceback.walk_stack(sys._current_frames()[self.ident or 0]):
            found = TracebackType(found, frame, frame.f_lasti, line or frame.f_code.co_firstlineno)
        return found

    def abandon(self) -> None:
        """A bot in a loop would go on using a core."""
        self._is_abandoned = True
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self.ident or 0), ctypes.py_object(SystemExit))
        # If it is waiting for input, Python would abort as it exits and closes the stream. So that stays open.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(sys.stdin))
