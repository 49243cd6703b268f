"""For front ends, which own their process: keeps Python's cycle collector out of the compiler's way."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collecting_rarely(objects: int = 500_000) -> Iterator[None]:
    """A check makes many objects and drops few, so looking for garbage is wasted until there are so many more."""
    usual = gc.get_threshold()
    gc.set_threshold(objects)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
