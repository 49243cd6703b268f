"""The files that a command has read, so that it never writes over one."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

_read: ContextVar[set[Path]] = ContextVar("read")


@contextmanager
def noting() -> Iterator[None]:
    token = _read.set(set())
    try:
        yield
    finally:
        _read.reset(token)


def note(path: Path) -> None:
    _read.get(set()).add(path)


def so_far() -> set[Path]:
    return set(_read.get(set()))
