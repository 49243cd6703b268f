"""What {Fire} is drawn as: the designer's own picture, one of our shapes, or letters on a disc."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path
from typing import Any

from . import palette
from .picture_files import SUFFIXES, bare
from .printings import Pip, Warn
from .safe_paths import subfolders, within
from .style_files import StyleFiles, key_of
from .template import FOLDER

_FOLDER_NAMES = ("symbols", "icons")
_MOST_LETTERS = 3


@cache
def _built_in() -> dict[str, dict[str, Any]]:
    shapes = json.loads((FOLDER / "symbols.json").read_bytes())
    return {name: shape for names, shape in shapes.items() for name in names.split()}


def color_of(name: str) -> str | None:
    """The colour that a word such as Red or Fire suggests."""
    shape = _built_in().get(key_of(name))
    return palette.color_meant(name) or (shape["color"] if shape else None)


class Symbols:
    def __init__(self, styles: StyleFiles) -> None:
        self._settings = styles.settings
        self._own = {
            bare(path.stem) or path.stem: (path, folder)
            for folder in subfolders(styles.folders, _FOLDER_NAMES)
            for path in sorted(folder.iterdir())
            if path.suffix.lower() in SUFFIXES
        }
        self.files: dict[str, Path] = {}  # those that are used, by the name that a pip has for it
        self.met: dict[str, Pip | None] = {}

    def named(self, name: str) -> Pip | None:
        """None if there is no such symbol, so that it stays as written."""
        name = name.strip()
        if name not in self.met:
            self.met[name] = self.drawn(name, name) or self._lettered(name)
        return self.met[name]

    def drawn(self, name: str, text: str, color: str | None = None) -> Pip | None:
        """As a picture or a shape, if it has one."""
        colors = [*filter(None, [color or self._color(name)])]
        if own := self._own.get(bare(name) or name):
            key = f"symbol-{[*self._own.values()].index(own)}"
            self.files[key] = within(*own)
            return Pip(text, colors, picture=key, is_bare=True)
        shape = _built_in().get(key_of(name))
        if not shape or key_of(name) in self._settings.symbols:
            return None
        return Pip(text, colors, shape=shape["path"], is_bare=shape.get("bare", False))

    def _color(self, name: str) -> str | None:
        return self._settings.colors.get(key_of(name)) or color_of(name)

    def _lettered(self, name: str) -> Pip | None:
        parts = [part.strip() for part in name.split("/")]
        letters = [self._letters(part) for part in parts]
        if not all(letters):
            return None
        return Pip("/".join(letters), [*filter(None, map(self._color, parts))])

    def _letters(self, part: str) -> str:
        is_short = len(part) <= _MOST_LETTERS or part.isdigit()
        return self._settings.symbols.get(key_of(part)) or (part if is_short else part[0] if self._color(part) else "")

    def report_unknown(self, warn: Warn) -> None:
        if unknown := [name for name, pip in self.met.items() if pip is None]:
            listed = ", ".join(f"{{{name}}}" for name in unknown[:10]) + ", ..." * (len(unknown) > 10)
            warn(
                f"there is no symbol for {listed}, so the words are printed; to draw one, put a picture such as "
                f'"{bare(unknown[0])}.png" in a folder named "symbols" beside the cards'
            )
