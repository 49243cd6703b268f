"""Finds each card's picture by its name."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..compiler.ir.declarations import Card
from ..dsl.diagnostics import did_you_mean
from ..errors import PathError
from ..project import Build
from ..runtime.names import fold
from .safe_paths import within
from .selection import Warn

_FOLDER_NAMES = ("art", "Art", "ART")
_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_LEFT_BY_WINDOWS = ("thumbs.db", "desktop.ini")
_MOST_GUESSES = 50  # each compares a name with every card


def find(builds: Sequence[Build], given: Path | None, warn: Warn) -> dict[Card, Path]:
    cards = [card for build in builds for declared in build.program.declarations for card in declared.cards]
    index = _Index(cards)
    offers: dict[Card, list[tuple[Path, Path]]] = {}
    unmatched = 0
    for folder in [given] if given else _beside_the_sets(builds):
        for path in _files(folder):
            if path.suffix.lower() not in _SUFFIXES:
                warn(f"{path}: this is not used, as art is a PNG, JPEG or WebP file")
            elif not (named := index.named(path.stem)):
                unmatched += 1
                hint = did_you_mean(path.stem, [card.name for card in cards]) if unmatched <= _MOST_GUESSES else None
                warn(f"{path}: this art matches no card" + (f"; {hint}" if hint else ""))
            elif len({fold(card.name) for card in named}) > 1:
                choices = " or ".join(f'"{card.name}"' for card in named)
                warn(f"{path}: this art is not used, as it could be for {choices}")
            else:
                for card in named:
                    offers.setdefault(card, []).append((folder, within(path, folder)))
    return {card: _best(card, offered, warn) for card, offered in offers.items()}


class _Index:
    """A file's name cannot hold every sign that a card's can, so at need only letters and digits count."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self._cards: dict[tuple[str, str], list[Card]] = {}
        for card in cards:
            for key in (("exact", fold(card.name)), ("whole", _bare(card.name)), ("short", _bare(card.short_name))):
                if key[1]:
                    self._cards.setdefault(key, []).append(card)

    def named(self, stem: str) -> list[Card]:
        keys = (("exact", fold(stem)), ("whole", _bare(stem)), ("short", _bare(stem)))
        return next((self._cards[key] for key in keys if key in self._cards), [])


def _bare(name: str) -> str:
    return "".join(letter for letter in fold(name) if unicodedata.category(letter)[0] in "LMN")


def _beside_the_sets(builds: Sequence[Build]) -> list[Path]:
    sources = [source for build in builds for source in build.program.sources if source in build.given]
    parents = {os.path.realpath(parent): parent for parent in (Path(source.path).parent for source in sources)}
    found = (next(filter(Path.is_dir, (parent / name for name in _FOLDER_NAMES)), None) for parent in parents.values())
    return [within(folder, folder.parent) for folder in found if folder]


def _files(top: Path) -> Iterator[Path]:
    """A link to a folder counts as a file, so that it is reported and not followed."""
    folders = [top]
    while folders:
        folder = folders.pop(0)
        try:
            for path in sorted(folder.iterdir()):
                if path.is_dir() and not path.is_symlink():
                    folders += [] if path.name.startswith(".") else [path]
                elif not path.name.startswith(".") and path.name.lower() not in _LEFT_BY_WINDOWS:
                    yield path
        except OSError as error:
            raise PathError(str(folder), f"this folder of art cannot be read: {error.strerror}") from None


def _best(card: Card, offered: list[tuple[Path, Path]], warn: Warn) -> Path:
    home = Path(card.span.source.path).parent
    first, *others = [path for folder, path in offered if folder.parent == home] or [path for _, path in offered]
    for other in others:
        warn(f'{other}: this art is not used, as "{card.name}" has {first}')
    return first
