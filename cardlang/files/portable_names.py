"""Names for files that every system can open, as a set is shared between computers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from ..runtime.names import fold

_LONGEST_STEM = 50


def is_a_device(name: str) -> bool:
    """Such as con or aux.cards, on Windows."""
    import pathvalidate  # most commands write nothing

    try:
        pathvalidate.validate_filename(name, platform="windows")
    except pathvalidate.ValidationError as error:
        return error.reason is pathvalidate.ErrorReason.RESERVED_NAME
    return False


def stem_for(title: str, joiner: str, filler: str) -> str:
    """The title's words. `filler` is one more, for a title that would give no name or a device's."""
    stem = joiner.join(re.findall(r"[^\W_]+", fold(title)))[:_LONGEST_STEM]
    return f"{stem}{joiner}{filler}" if is_a_device(stem) else stem or filler


def numbered(path: Path) -> Iterator[Path]:
    """game.json, game-2.json and so on."""
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))
