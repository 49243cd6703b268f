"""Turns a game that takes too long into a failure. It depends on the machine, so only the soak uses it."""

import signal
from contextlib import contextmanager

MOST_SECONDS = 10  # of CPU time, for one game


class _Hang(BaseException):
    """Not an Exception, which the runtime would report as a fault of whichever card was running."""


@contextmanager
def deadline():
    def give_up(*_):
        raise _Hang

    if not hasattr(signal, "setitimer"):
        yield
        return
    previous = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
    try:
        yield
    except _Hang as hang:
        raise AssertionError(f"a game took more than {MOST_SECONDS} seconds") from hang
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
