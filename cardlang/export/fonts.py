"""Which typefaces the cards are set in, and which letters none of them has."""

from __future__ import annotations

import json
import re
import tempfile
import unicodedata
from collections.abc import Collection
from functools import cache
from pathlib import Path

import typst

from ..dsl.diagnostics import did_you_mean
from .printings import Warn
from .template import FOLDER

OURS = "Libertinus Serif"
# Typst finds a font for any letter, but not the one that suits: Japanese and Chinese draw the same letter differently.
_JAPANESE = ("Noto Serif CJK JP", "Noto Sans CJK JP", "Noto Serif JP", "Hiragino Mincho ProN", "Yu Mincho", "Yu Gothic")
_CHINESE = ("Noto Serif CJK SC", "Noto Sans CJK SC", "Noto Serif SC", "Songti SC", "Microsoft YaHei", "SimSun")
_ARABIC = ("Noto Naskh Arabic", "Amiri", "Geeza Pro", "Times New Roman", "DejaVu Sans")
_KANA = re.compile("[\u3040-\u30ff]")
_GLYPH = re.compile(rb'<symbol id="([^"]+)"')
_IN_NO_FONT = "\U0010fffd"
_LETTERS_AT_ONCE = 1000


@cache
def fonts_in(folders: tuple[Path, ...]) -> typst.Fonts:
    """With ours and the computer's."""
    return typst.Fonts(font_paths=[str(folder) for folder in folders])


def families(wanted: str | None, folders: tuple[Path, ...], letters: Collection[str], warn: Warn) -> list[str]:
    """In the order that they are tried."""
    known = {family.casefold(): family for family in fonts_in(folders).families()}
    if wanted and wanted.casefold() not in known:
        hint = did_you_mean(wanted, known.values()) or 'put its file in a folder named "fonts" beside the cards'
        warn(f'there is no font "{wanted}" on this computer, so ours is used; {hint}')
    scripts = (*_JAPANESE, *_CHINESE) if any(map(_KANA.match, letters)) else (*_CHINESE, *_JAPANESE)
    return [known[name.casefold()] for name in (wanted or OURS, OURS, *scripts, *_ARABIC) if name.casefold() in known]


def missing_letters(letters: Collection[str], folders: tuple[Path, ...]) -> set[str]:
    """Typst draws an empty box in silence. So each letter is set alone, and compared with one that no font has."""
    doubtful = sorted(filter(_may_be_missing, letters))
    missing: set[str] = set()
    for start in range(0, len(doubtful), _LETTERS_AT_ONCE):
        some = doubtful[start : start + _LETTERS_AT_ONCE]
        with tempfile.TemporaryDirectory(prefix="cardlang-") as folder:
            compiler = typst.Compiler(
                (FOLDER / "letters.typ.txt").read_bytes(),
                root=folder,
                font_paths=fonts_in(folders),
                sys_inputs={"letters": json.dumps([_IN_NO_FONT, *some])},
            )
            pages = compiler.compile(format="svg")
        assert isinstance(pages, list)
        boxes = set(_GLYPH.findall(pages[0]))
        missing |= {letter for letter, page in zip(some, pages[1:], strict=True) if boxes & set(_GLYPH.findall(page))}
    return missing


def _may_be_missing(letter: str) -> bool:
    return not letter.isascii() and unicodedata.category(letter) not in ("Cf", "Zs", "Zl", "Zp")
