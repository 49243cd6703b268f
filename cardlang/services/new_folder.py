"""What all the ways to start a folder share: a title from its name, and writing without replacing."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from ..errors import PathError
from ..files import writer

_LONGEST_TITLE = 100


def title_of(folder: Path) -> str:
    """Empty if its name has no letter or digit."""
    name = unicodedata.normalize("NFC", Path(os.path.realpath(folder)).name)
    return " ".join(re.findall(r"[^\W_]+", name)).title()[:_LONGEST_TITLE].strip()


def fill(folder: Path, texts: Mapping[str, str]) -> list[Path]:
    """Writes each text under its file name, or if any of those is taken, none."""
    if os.path.lexists(folder) and not os.path.isdir(folder):  # noqa: PTH112 - unlike Path.is_dir, it never raises
        raise PathError(str(folder), "this is a file, and a folder must go here")
    for file_name in texts:
        if os.path.lexists(folder / file_name):
            raise PathError(str(folder / file_name), "this file is already there, and is left as it is")
    writer.write([(folder / file_name, text.encode()) for file_name, text in texts.items()])
    return [folder / file_name for file_name in texts]
