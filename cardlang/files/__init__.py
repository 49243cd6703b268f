"""Finding and reading files."""

from __future__ import annotations

import os
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from .. import cardsets
from ..dsl.diagnostics import did_you_mean
from ..dsl.encoding import decode
from ..dsl.source import Source
from ..errors import PathError
from . import inputs
from .git_ignore import ignored_in

SUFFIX = ".cards"
MANIFEST = "cardlang-manifest.json"  # in the folder of a compiled package
LIST_SUFFIXES = (".deck", ".dek", ".dck", ".cod")
TEXT_SUFFIX = ".txt"  # a deck list, or anything else
DECK_LIST_SUFFIXES = (TEXT_SUFFIX, *LIST_SUFFIXES)
_LARGEST_TEXT_TO_TRY = 2**18
_SHEETS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
LARGEST_FILE = 32 * 2**20
SHIPPED = Path(cardsets.__file__).resolve().parent


def is_deck_list(name: str) -> bool:
    return name.lower().endswith(DECK_LIST_SUFFIXES)


def is_sheet(name: str) -> bool:
    return name.lower().endswith(_SHEETS) and not os.path.isdir(name)  # noqa: PTH112 - it never raises


def shipped_games() -> list[str]:
    return sorted(folder.name for folder in SHIPPED.iterdir() if (folder / f"rules{SUFFIX}").is_file())


@cache
def shipped_sources(game: str) -> Sequence[Source]:
    """A game's own files. Its subfolders hold scenarios and templates, which are not part of it."""
    return tuple(read(path, path.name) for path in sorted((SHIPPED / game).glob(f"*{SUFFIX}")))


@cache
def prelude() -> Source:
    return read(SHIPPED / f"prelude{SUFFIX}")


def read_bytes(path: Path) -> bytes:
    inputs.note(path)
    try:
        if not path.is_file():
            raise PathError(str(path), "this is not a file" if path.exists() else "there is no such file")
        if path.stat().st_size > LARGEST_FILE:
            raise PathError(str(path), f"this file is larger than {LARGEST_FILE >> 20} MB")
        return path.read_bytes()
    except (OSError, ValueError) as error:
        raise PathError(str(path), f"this cannot be read: {getattr(error, 'strerror', None) or error}") from None


def read(path: Path, name: str | None = None) -> Source:
    portable = (name or path.name).encode("utf-8", "replace").decode()
    return decode(read_bytes(path), str(path), portable)


def gather(paths: Sequence[str], *, with_lists: bool = False, skip_ignored: bool = False) -> list[Source]:
    """The files at these paths, each once. A folder stands for every .cards file in and under it, or deck list too."""
    suffixes = (SUFFIX, *DECK_LIST_SUFFIXES) if with_lists else (SUFFIX,)
    found: dict[str, Source] = {}
    for written in paths:
        path = Path(written)
        if not os.path.exists(path):  # noqa: PTH110 - unlike Path.exists, it raises for no text
            if written not in shipped_games():
                hint = did_you_mean(written, shipped_games())
                raise PathError(written, "there is no such file, folder or game" + (f"; {hint}" if hint else ""))
            sources = list(shipped_sources(written))
        elif path.is_dir():
            inside = _files_in(path, suffixes, paths, ignored_in(path) if skip_ignored else ())
            sources = [one for file in inside if (one := _read_found(file, file.relative_to(path).as_posix()))]
            if not sources:
                compiled = "; it is a compiled package, for programs, so give the folder of its cards"
                compiled = compiled if (path / MANIFEST).is_file() else ""
                raise PathError(written, f"there is no {SUFFIX} file in this folder{compiled}")
        elif path.suffix.lower() in _SHEETS:
            raise PathError(written, 'this is a spreadsheet; make a card file of it with "cardlang import"')
        else:
            sources = [read(path)]
        for source in sources:
            real = os.path.realpath(source.path)
            if real not in found or found[real].may_be_other_text:
                found[real] = source
    return list(found.values())


def _read_found(path: Path, name: str) -> Source | None:
    """None for a text file that is plainly no deck list. Nobody named it, so that is no mistake."""
    if path.suffix.lower() != TEXT_SUFFIX:
        return read(path, name)
    from ..dsl.deck_lists.reader import has_the_shape_of_a_list  # slow to import

    with suppress(OSError, PathError):
        if path.stat().st_size <= _LARGEST_TEXT_TO_TRY and has_the_shape_of_a_list(source := read(path, name)):
            return replace(source, may_be_other_text=True)
    return None


def deck_lists_passed_over(paths: Sequence[str]) -> list[Path]:
    """Those in the folders given, which are played only if they are named."""
    named = {os.path.realpath(path) for path in paths}
    folders = [Path(path) for path in paths if os.path.isdir(path)]  # noqa: PTH112
    found = [file for folder in folders for file in sorted(folder.glob("[!.]*"))]
    return [file for file in found if file.suffix.lower() in LIST_SUFFIXES and os.path.realpath(file) not in named]


def _files_in(top: Path, suffixes: Sequence[str], given: Sequence[str], ignored: Container[Path]) -> list[Path]:
    """Hidden files and links to folders are passed over. A stranger's folder must not lead to other files."""
    found, folders = [], [top]
    while folders:
        folder = folders.pop()
        try:
            for path in (path for path in folder.iterdir() if not path.name.startswith(".") and path not in ignored):
                if path.is_dir():
                    folders += [] if path.is_symlink() else [path]
                elif path.name.lower().endswith(f"{SUFFIX}.txt"):
                    raise PathError(str(path), f'an editor has added ".txt" to this name; rename it {path.stem}')
                elif path.suffix.lower() in suffixes:
                    found.append(path)
        except OSError as error:
            raise PathError(str(folder), f"this cannot be read: {error.strerror}") from None
    allowed = {Path(os.path.realpath(path)) for path in given}
    for path in list(found):
        target = Path(os.path.realpath(path))
        is_inside = not allowed.isdisjoint([target, *target.parents])
        suffix = path.suffix.lower()
        if not is_inside or target.suffix.lower() != suffix:
            if suffix == TEXT_SUFFIX:
                found.remove(path)
                continue
            where = f"a file that is not a {suffix} file" if is_inside else "a file outside the folders given"
            raise PathError(str(path), f"this is a link to {where}; to use {target}, name it in the command")
    return sorted(found)


def as_saved(source: Source, text: str) -> bytes:
    return text.replace("\n", source.newline).encode()
