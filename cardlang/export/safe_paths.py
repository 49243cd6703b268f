"""Files that are found, and not named in the command. A stranger's folder must not lead to other files."""

from __future__ import annotations

import os
from pathlib import Path

from ..errors import PathError


def within(path: Path, folder: Path) -> Path:
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        raise PathError(str(path), "this leads outside the folders given, and is not read")
    return path
