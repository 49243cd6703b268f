"""Writes an export. A hidden list beside it remembers what was written, as a CSV file has no room for a mark."""

from __future__ import annotations

import hashlib
import os
import stat
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import pydantic

from .. import files
from ..errors import PathError

LEDGER = ".cardlang-exports.json"


class _Ledger(pydantic.BaseModel):
    version: Literal[1]
    exports: dict[str, dict[str, str]]  # by each export's main file: the digests of its files


def save(folder: Path, contents: Mapping[str, bytes], *, force: bool) -> None:
    """The last of `contents` is the main file. What an earlier export of that name no longer needs is removed."""
    try:
        _save(folder, contents, force)
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", None) or error
        raise PathError(str(folder / [*contents][-1]), f"this cannot be written: {why}") from None


def _save(folder: Path, contents: Mapping[str, bytes], force: bool) -> None:
    if os.path.lexists(folder) and not folder.is_dir():
        raise PathError(str(folder), "a folder must go here, and a file is in the way")
    main = [*contents][-1]
    for name in (*contents, LEDGER):
        if os.path.lexists(folder / name) and not _is_plain_file(folder / name):
            raise PathError(str(folder / name), "a file must go here, and a folder, link or device is in the way")
    ledger = _read_ledger(folder / LEDGER, force)
    earlier = ledger.exports.get(main, {})
    digests = {name: _digest(data) for name, data in contents.items()}
    for name, digest in digests.items():
        path = folder / name
        if not force and (why := _reason_to_keep(path, digest, earlier.get(name))):
            raise PathError(str(path), f"{why}, so it is left as it is; choose another name, or add --force")
    ledger.exports[main] = digests
    folder.mkdir(parents=True, exist_ok=True)
    files.write_all(folder, {**contents, LEDGER: ledger.model_dump_json(indent=1).encode()})
    needed = {name for listed in ledger.exports.values() for name in listed}
    for path in folder.iterdir():
        is_left_over = path.name in earlier and path.name not in needed and _is_plain_file(path)
        if is_left_over and _digest(path.read_bytes()) == earlier[path.name]:
            path.unlink()


def _reason_to_keep(path: Path, new: str, earlier: str | None) -> str | None:
    if not path.exists() or (present := _digest(path.read_bytes())) == new:
        return None
    if present != earlier:
        return "this was edited after it was exported" if earlier else "cardlang has no record of writing this file"
    return None if path.stat().st_mode & stat.S_IWUSR else "this file is read-only"


def _read_ledger(path: Path, force: bool) -> _Ledger:
    try:
        if path.exists():
            return _Ledger.model_validate_json(files.read_bytes(path))
    except pydantic.ValidationError:
        if not force:
            raise PathError(str(path), "this list of exports cannot be read; remove it, or add --force") from None
    return _Ledger(version=1, exports={})


def _is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
