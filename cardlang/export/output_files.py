"""Writes an export. A hidden list beside it remembers what was written, as a CSV file has no room for a mark."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Literal

import pydantic

from .. import files
from ..errors import PathError
from ..files import writer

LEDGER = ".cardlang-exports.json"


class _Ledger(pydantic.BaseModel):
    version: Literal[1]
    exports: dict[str, dict[str, str]]  # by each export's main file: the digests of its files
    coming: dict[str, dict[str, str]] = {}  # the same, for an export that has begun and not finished

    def as_bytes(self) -> bytes:
        return self.model_dump_json(indent=1, exclude_defaults=True).encode()


def save(
    folder: Path, contents: Mapping[str, writer.Content], main: str, *, force: bool, inputs: Collection[Path]
) -> None:
    """`main` is the export's name. What an earlier export of that name no longer needs is removed."""
    with writer.reporting(folder / main):
        _save(folder, contents, main, force, inputs)


def _save(
    folder: Path, contents: Mapping[str, writer.Content], main: str, force: bool, inputs: Collection[Path]
) -> None:
    if os.path.lexists(folder) and not folder.is_dir():
        raise PathError(str(folder), "a folder must go here, and a file is in the way")
    for name in (*contents, LEDGER):
        if os.path.lexists(folder / name) and not writer.is_plain_file(folder / name):
            raise PathError(str(folder / name), "a file must go here, and a folder, link or device is in the way")
    ledger = _read_ledger(folder / LEDGER, force)
    listed = {*ledger.exports.get(main, {}).items(), *ledger.coming.get(main, {}).items()}
    recorded = {name for name, _ in listed}
    present = [path for path in folder.glob("*") if path.name in recorded and writer.is_plain_file(path)]
    ours = dict(sorted({(path.name, _digest(path)) for path in present} & listed))
    for name, data in contents.items():
        path = folder / name
        if path.exists() and not writer.holds(path, data):
            writer.check(path, inputs=inputs, even_read_only=True)
            if not force and (why := _reason_to_keep(path, name in ours, name in recorded)):
                raise PathError(str(path), f"{why}, so it is left as it is; choose another name, or add --force")
    digests = {name: _digest(data) for name, data in contents.items()}
    # Written first, so that if this export is killed, the next knows both the old files and the new.
    ledger.exports[main], ledger.coming[main] = ours, digests
    begun = ledger.as_bytes()
    ledger.exports[main] = ledger.coming.pop(main)
    needed = {name for names in (*ledger.exports.values(), *ledger.coming.values()) for name in names}
    left_over = [folder / name for name in ours if name not in needed]
    changes: list[writer.Change] = [
        (folder / LEDGER, begun),
        *((folder / name, data) for name, data in contents.items()),
        *((path, None) for path in left_over if not (writer.is_read_only(path) or writer.is_among(path, inputs))),
        (folder / LEDGER, ledger.as_bytes()),
    ]
    writer.write(changes, even_read_only=force, known_as=folder / main)


def _reason_to_keep(path: Path, is_ours: bool, is_recorded: bool) -> str | None:
    if not is_ours:
        return "this was edited after it was exported" if is_recorded else "cardlang has no record of writing this file"
    return "this file is read-only" if writer.is_read_only(path) else None


def _read_ledger(path: Path, force: bool) -> _Ledger:
    try:
        if path.exists():
            return _Ledger.model_validate_json(files.read_bytes(path))
    except pydantic.ValidationError:
        if not force:
            raise PathError(str(path), "this list of exports cannot be read; remove it, or add --force") from None
    return _Ledger(version=1, exports={})


def _digest(content: writer.Content) -> str:
    digest = hashlib.sha256()
    for piece in writer.pieces(content):
        digest.update(piece)
    return digest.hexdigest()
