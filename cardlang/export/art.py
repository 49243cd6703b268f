"""Finds each card's picture by its name."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from ..compiler.ir.declarations import Card
from ..dsl.diagnostics import did_you_mean
from ..errors import PathError
from ..project import Build
from ..runtime.names import fold
from .picture_files import SUFFIXES, bare
from .printings import Warn
from .safe_paths import subfolders, within

_LEFT_BY_WINDOWS = ("thumbs.db", "desktop.ini")
_MOST_GUESSES = 50  # each compares a name with every card


def find(builds: Sequence[Build], given: Path | None, warn: Warn, used: Collection[Path] = ()) -> dict[Card, Path]:
    """`used` are pictures that cards name themselves."""
    cards = [card for build in builds for declared in build.program.declarations for card in declared.cards]
    index = _Index(cards)
    offers: dict[Card, list[tuple[Path, Path]]] = {}
    unmatched, taken = 0, {path.resolve() for path in used}
    for folder in [given] if given else _beside_the_sets(builds):
        for path in (path for path in _files(folder) if path.resolve() not in taken):
            if path.suffix.lower() not in SUFFIXES:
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
    def __init__(self, cards: Sequence[Card]) -> None:
        self._cards: dict[tuple[str, str], list[Card]] = {}
        for card in cards:
            for key in (("exact", fold(card.name)), ("whole", bare(card.name)), ("short", bare(card.short_name))):
                if key[1]:
                    self._cards.setdefault(key, []).append(card)

    def named(self, stem: str) -> list[Card]:
        keys = (("exact", fold(stem)), ("whole", bare(stem)), ("short", bare(stem)))
        return next((self._cards[key] for key in keys if key in self._cards), [])


def _beside_the_sets(builds: Sequence[Build]) -> list[Path]:
    sources = [source for build in builds for source in build.program.sources if source in build.given]
    return subfolders((Path(source.path).parent for source in sources), ["art"])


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
