"""The designer's files, which are the only store. A write names the version that it changes."""

from __future__ import annotations

import hashlib
import itertools
import os
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ... import files, settings
from ...dsl.source import UTF_8
from ...errors import PathError
from ...export.style_files import FILE_NAME as STYLE
from ...files import writer
from ...runtime.errors import GameError
from ..workspace.documents import Document
from ..workspace.folders import Workspace
from ..workspace.snapshots import Snapshot

_EDITED = (files.SUFFIX, files.TEXT_SUFFIX)
_MOST_WATCHED = 20_000


class File(NamedTuple):
    name: str
    text: str
    version: str  # empty if there is no such file


class Conflict(Exception):
    """The file is no longer the one that was changed."""

    def __init__(self, now: File) -> None:
        super().__init__(f"{now.name} was changed somewhere else meanwhile, so this change was not made")
        self.now = now


class Folder:
    def __init__(self, top: Path) -> None:
        self.top = Path(os.path.realpath(top))
        self.lock = threading.RLock()
        self._workspace = Workspace()
        self._workspace.set_folders([self.top])

    def _entries(self) -> Iterator[Path]:
        for folder, inner, names in os.walk(self.top):
            inner[:] = sorted(name for name in inner if not name.startswith("."))
            yield from (Path(folder, name) for name in sorted(names) if not name.startswith("."))

    def names(self) -> list[str]:
        """Of the files that can be edited."""
        paths = itertools.islice(self._entries(), _MOST_WATCHED)
        return [self.name_of(path) for path in paths if _is_edited(path) and self._is_inside(path)]

    def versions(self) -> dict[str, str]:
        with self.lock:
            return {name: _version_of(self.top / name) for name in self.names()}

    def stamp(self) -> str:
        """It changes when any file does, pictures included."""
        digest = hashlib.sha256()
        for path in itertools.islice(self._entries(), _MOST_WATCHED):
            with suppress(OSError):
                status = path.stat()
                digest.update(repr((path, status.st_mtime_ns, status.st_size, status.st_ino)).encode())
        return digest.hexdigest()[:16]

    def name_of(self, path: Path | str) -> str:
        """Empty for a file that is somewhere else."""
        return Path(path).relative_to(self.top).as_posix() if Path(path).is_relative_to(self.top) else ""

    def _is_inside(self, path: Path) -> bool:
        real = Path(os.path.realpath(path))
        is_plain = real.is_relative_to(self.top) and not any(
            part[0] == "." for part in real.relative_to(self.top).parts
        )
        return is_plain and real.suffix.lower() == path.suffix.lower()

    def place(self, name: str) -> Path:
        path = self.top / name
        if not name.isprintable() or os.pardir in path.parts or not self._is_inside(path):
            raise GameError(f'"{name}" is not a file of this folder')
        return path

    def path(self, name: str) -> Path:
        if not _is_edited(path := self.place(name)):
            raise GameError(f'"{name}" is not a card file, whose name ends in {files.SUFFIX}')
        return path

    def read(self, name: str) -> File:
        with self.lock:
            path = self.path(name)
            if not path.exists():
                return File(name, "", "")
            version = _version_of(path)
            document = Document.of_file(str(path), name)
        if document.source.unreadable:
            raise PathError(name, document.source.unreadable.message)
        return File(name, "\n".join(document.rows), version)

    def write(self, name: str, text: str, version: str) -> File:
        with self.lock:
            if (now := self.read(name)).version != version:
                raise Conflict(now)
            path = self.path(name)
            source = Document.of_file(str(path), name).source
            if now.version and not source.encoding.startswith(UTF_8):  # its letters were guessed
                self.keep_copy(name, files.read_bytes(path))
            writer.write([(path, text.replace("\n", source.newline).encode("utf-8", "replace"))])
            return self.read(name)

    def keep_copy(self, name: str, data: bytes) -> str:
        """Beside the file, under a name that is free."""
        return self.add(f"{self.name_of(self.path(name))}.bak", data)

    def add(self, name: str, data: bytes) -> str:
        """Under this name, or if another file has it, under one with a number."""
        with self.lock:
            first = self.place(name)
            numbered = (first.with_name(f"{first.stem} {count}{first.suffix}") for count in itertools.count(2))
            paths = itertools.chain([first], numbered)
            path = next(one for one in paths if not os.path.lexists(one) or writer.holds(one, data))
            writer.write([(path, data)])
            return self.name_of(path)

    def as_typed(self, name: str, text: str) -> tuple[Snapshot, Document]:
        """The project, with this text in place of the file's."""
        document = Document.of_text(str(self.path(name)), name, text)
        with self.lock:
            self._workspace.look_again()
            return self._workspace.project_of(document).with_changed([document]), document


def _version_of(path: Path) -> str:
    try:
        return hashlib.sha256(files.read_bytes(path)).hexdigest()[:16]
    except PathError:
        return ""


def _is_edited(path: Path) -> bool:
    return path.suffix.lower() in _EDITED or path.name in (STYLE, settings.FILE_NAME)
