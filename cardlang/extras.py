"""Tools whose large dependencies are installed only on request."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from .runtime.errors import GameError


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Around the imports of an extra: says how to install it if it is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "cardlang").split(".")[0] == "cardlang":
            raise
        raise GameError(
            f'this needs the "{extra}" extra, and {error.name} is not installed. '
            f'In your copy of cardlang, run: pip install ".[{extra}]"'
        ) from None
