"""Finds the picture that a cell or a field names, and only inside the folders given."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath

from ..runtime.names import fold
from .printings import Warn
from .safe_paths import subfolders

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".svg", ".gif", ".bmp")
_USUAL_FOLDERS = ("art", "artwork", "images", "image", "img", "pictures", "pics", "assets", "icons", "backs")
_ADDRESS = re.compile(r"https?://|=IMAGE\(", re.IGNORECASE)
_A_FILE = re.compile(r".+\.(?:[a-z]{3,4})", re.IGNORECASE)
_MOST_NAMED = 10


def bare(name: str) -> str:
    """A file's name cannot hold every sign that a card's can, so only letters and digits count."""
    return "".join(letter for letter in fold(name) if unicodedata.category(letter)[0] in "LMN")


def names_a_file(text: str) -> bool:
    return text.lower().endswith(SUFFIXES) or bool(_ADDRESS.match(text))


class PictureFiles:
    def __init__(self, homes: Sequence[Path], art_folder: Path | None, warn: Warn) -> None:
        self._art_folder, self._warn = art_folder, warn
        self._homes = [*filter(None, [art_folder]), *reversed(homes)]
        self._listings: dict[Path, dict[str, str]] = {}
        self._missing: dict[str, str] = {}

    def named(self, written: str, place: str) -> Path | None:
        """One that is not found is kept for `report_missing`."""
        path = PurePosixPath(written.replace("\\", "/"))
        is_outside = False
        for home in self._homes if not _ADDRESS.match(written) else ():
            if found := self._following(home, path):
                if self._is_inside(found):
                    return found
                is_outside = True
        # A sheet often has the name alone, or a path from another computer.
        is_a_file = path.suffix.lower() in SUFFIXES
        if not is_outside and (found := self._like(path.stem if is_a_file else path.name, path.parent.name)):
            return found
        if is_outside or ".." in path.parts or path.is_absolute():
            why = "is outside the folder of the cards, and is not read; move it there, or name its folder with --art"
        elif _ADDRESS.match(written):
            why = "is on the web, and is not fetched; save it beside the cards"
        else:
            why = (
                "is no PNG, JPEG, WebP, SVG, GIF or BMP"
                if _A_FILE.fullmatch(written) and not is_a_file
                else "is missing"
            )
        self._missing.setdefault(written, f'{place}: the picture "{written[:200]}" {why}')
        return None

    def for_card(self, name: str) -> Path | None:
        """One that is named after the card, in a folder of pictures."""
        found = self._like(name, "")
        return found if found and (found.parent not in self._homes or found.parent == self._art_folder) else None

    def report_missing(self) -> None:
        messages = list(self._missing.values())
        for message in messages[:_MOST_NAMED]:
            self._warn(message)
        if len(messages) > _MOST_NAMED:
            self._warn(
                f"{len(messages) - _MOST_NAMED} more pictures were not found; each card shows its picture's name"
            )

    def _like(self, stem: str, folder: str) -> Path | None:
        """The only picture with such a name. "orcs/1" is not "elves/1", nor "sword+" a "sword"."""
        found = self._by_stem.get(bare(stem), [])
        found = [
            path for path in found if not folder or path.parent in self._tops or fold(path.parent.name) == fold(folder)
        ]
        found = [path for path in found if fold(path.stem) == fold(stem)] or ([] if "+" in stem else found)
        return found[0] if len({(path.parent, fold(path.stem)) for path in found}) == 1 else None

    def _is_inside(self, path: Path) -> bool:
        return any(Path(os.path.realpath(path)).is_relative_to(os.path.realpath(home)) for home in self._homes)

    def _following(self, home: Path, path: PurePosixPath) -> Path | None:
        """Letter case does not count, as it does not where most sheets are made."""
        found = home
        for part in path.parts:
            listing = self._listing(found)
            found /= part if part in ("..", "/") or os.path.lexists(found / part) else listing.get(fold(part), part)
        return found if found.suffix.lower() in SUFFIXES and os.path.isfile(found) else None  # noqa: PTH113

    def _listing(self, folder: Path) -> dict[str, str]:
        if folder not in self._listings:
            try:
                self._listings[folder] = {fold(path.name): path.name for path in sorted(folder.iterdir())}
            except (OSError, ValueError):
                self._listings[folder] = {}
        return self._listings[folder]

    @cached_property
    def _tops(self) -> list[Path]:
        return [*self._homes, *subfolders(self._homes, _USUAL_FOLDERS)]

    @cached_property
    def _by_stem(self) -> dict[str, list[Path]]:
        found: dict[str, list[Path]] = {}
        for top in self._tops:
            is_searched = top == self._art_folder or top not in self._homes
            for path in sorted(top.rglob("[!.]*") if is_searched else top.glob("[!.]*")):
                if path.suffix.lower() in SUFFIXES and bare(path.stem) and path.is_file() and self._is_inside(path):
                    found.setdefault(bare(path.stem), []).append(path)
        return found
