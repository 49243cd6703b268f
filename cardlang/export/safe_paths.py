"""Files that are found, and not named in the command. A stranger's folder must not lead to other files."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from ..errors import PathError


def within(path: Path, folder: Path) -> Path:
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        raise PathError(str(path), "this leads outside the folders given, and is not read")
    return path


def subfolders(parents: Iterable[Path], names: Collection[str]) -> list[Path]:
    """Those that have one of these names, in any case."""
    found = []
    for parent in {os.path.realpath(parent): parent for parent in parents}.values():
        with suppress(OSError):
            named = [path for path in sorted(parent.iterdir()) if path.name.lower() in names and path.is_dir()]
            found += [within(path, parent) for path in named]
    return found
