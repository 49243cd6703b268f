"""Bots for the tests. A worker finds them as sim.players:NAME."""

import os
import random
import signal
import sys
import threading
from itertools import count
from pathlib import Path


class Eager:
    def choose(self, view):
        return 0


class Hasty:
    """Makes every move that it can and declines every offer, which is nearly sound and far quicker than greedy."""

    def choose(self, view):
        return int(len(view.decision.options) == 2 and str(view.decision.options[1]) == "no")


class Chatty(Eager):
    def choose(self, view):
        print("thinking")
        return 0


class Wild:
    def choose(self, view):
        return 99 + view.seat + len(view.log[-1])


class Clumsy:
    def choose(self, view):
        return Path(view.seat)


def _is_first_time():
    try:
        Path(os.environ["SIM_TEST_MARK"]).touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


class DiesOnce(Eager):
    """Kills its own process in the middle of one game."""

    def choose(self, view):
        if view.turn == 3 and _is_first_time():
            os.kill(os.getpid(), signal.SIGKILL)
        return 0


class Interrupts(Eager):
    """Presses Ctrl-C for its process group, once its process has begun some games."""

    made = 0

    def __init__(self):
        Interrupts.made += 1
        if Interrupts.made == 60 and _is_first_time():
            os.killpg(0, signal.SIGINT)


class Spins:
    def choose(self, view):
        while True:
            pass


class Waits:
    def choose(self, view):
        threading.Event().wait()


class Asks:
    def choose(self, view):
        return int(input())


class Hogs:
    """Lets no other thread run."""

    def choose(self, view):
        return sum(count())


class NeverReady(Eager):
    def __init__(self):
        threading.Event().wait()


class Quits:
    def choose(self, view):
        sys.exit(0)


class Aborts:
    def choose(self, view):
        raise KeyboardInterrupt


class QuitsAtOnce(Eager):
    def __init__(self):
        sys.exit(0)


class Gambles:
    def choose(self, view):
        return random.randrange(len(view.decision.options))
