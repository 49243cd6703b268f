"""Which files there are, and what is in each: the editor's buffer if it is open, and otherwise the disk's."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from ... import files
from ...dsl.deck_lists.reader import MAX_LIST_LINE_LENGTH, MAX_LIST_LINES
from ...files import DECK_LIST_SUFFIXES
from .documents import Document
from .snapshots import Snapshot, as_shipped

_FOLDERS = ""  # the home of all that is in the editor's folders
_LARGEST_LIST = MAX_LIST_LINES * MAX_LIST_LINE_LENGTH


class Workspace:
    """The editor's folders are one project. A file outside them goes with the files beside it.

    A buffer that is no file may go by any name that is not an absolute path.
    """

    def __init__(self) -> None:
        self._folders: list[Path] = []
        self._buffers: dict[str, Document] = {}  # by real path, as a file may be opened through a link
        self._listings: dict[str, list[Path]] = {}
        self._saved: dict[Path, tuple[object, Document]] = {}

    def set_folders(self, folders: Sequence[Path]) -> None:
        self._folders = list(folders)
        self.look_again()
        self._saved.clear()
        for buffer in list(self._buffers.values()):
            self.put(buffer.path, buffer.source.newline.join(buffer.rows), buffer.version)

    def look_again(self) -> None:
        """Files may have come or gone."""
        self._listings.clear()

    def put(self, path: str, text: str, version: int | None) -> Document:
        self._buffers[_real(path)] = document = Document.of_text(path, self._name(path), text, version)
        return document

    def close(self, path: str) -> None:
        self._buffers.pop(_real(path), None)

    def document(self, path: str) -> Document:
        return self._buffers.get(_real(path)) or self._from_disk(Path(path), [])

    def projects(self) -> list[Snapshot]:
        homes = dict.fromkeys([_FOLDERS, *(self._home(path) for path in self._open_paths())])
        return [self._project(home, every_list=False) for home in homes]

    def project_of(self, document: Document, *, every_list: bool = False) -> Snapshot:
        """It has the lists that are open, or with `every_list`, all."""
        return self._project(self._home(document.path), every_list=every_list)

    def _open_paths(self) -> list[str]:
        return [buffer.path for buffer in self._buffers.values()]

    def _folder_of(self, path: str) -> Path | None:
        """Hidden files are no part of a folder, as for the commands."""
        for folder in self._folders:
            for file, top in ((Path(path), folder), (Path(_real(path)), Path(_real(str(folder))))):
                if file.is_relative_to(top) and not any(p.startswith(".") for p in file.relative_to(top).parts):
                    return top
        return None

    def _name(self, path: str) -> str:
        top = self._folder_of(path)
        file = Path(path) if top is None or Path(path).is_relative_to(top) else Path(_real(path))
        return file.relative_to(top).as_posix() if top else file.name

    def _home(self, path: str) -> str:
        if not Path(path).is_absolute():
            return path
        return _FOLDERS if as_shipped(path) or self._folder_of(path) else str(Path(path).parent)

    def _project(self, home: str, *, every_list: bool) -> Snapshot:
        tops = self._folders if home == _FOLDERS else [Path(home)] if Path(home).is_absolute() else []
        if home not in self._listings:
            self._listings[home] = [path for top in tops for path in _files_in(top, is_deep=home == _FOLDERS)]
        found: dict[str, Document] = {}
        for path in self._listings[home]:
            is_wanted = path.suffix.lower() == files.SUFFIX or (every_list and _size(path) <= _LARGEST_LIST)
            if is_wanted and os.path.lexists(path):
                real = _real(str(path))
                found.setdefault(real, self._buffers.get(real) or self._from_disk(path, tops))
        for real, buffer in self._buffers.items():
            is_only_shown = as_shipped(buffer.path) and not self._folder_of(buffer.path)
            if real not in found and self._home(buffer.path) == home and not is_only_shown:
                found[real] = buffer
        documents = found.values()
        return Snapshot(tuple(d for d in documents if not d.is_list), tuple(d for d in documents if d.is_list))

    def _from_disk(self, path: Path, tops: Sequence[Path]) -> Document:
        if tops and path.is_symlink():
            target = Path(_real(str(path)))
            is_inside = any(target.is_relative_to(_real(str(top))) for top in tops)
            if not is_inside or target.suffix.lower() != path.suffix.lower():
                why = f"this is a link to {target}, which is not a {path.suffix} file in the editor's folders"
                return Document.refused(str(path), path.name, why)
        try:
            status = path.stat()
            stamp: object = status.st_mtime_ns, status.st_size, status.st_ino
        except (OSError, ValueError):
            stamp = None
        if path not in self._saved or self._saved[path][0] != stamp:
            self._saved[path] = stamp, Document.of_file(str(path), self._name(str(path)))
        return self._saved[path][1]


def _real(path: str) -> str:
    return os.path.realpath(path) if Path(path).is_absolute() and "\0" not in path else path


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _files_in(top: Path, *, is_deep: bool) -> list[Path]:
    found = []
    for folder, inner, names in os.walk(top):
        inner[:] = [name for name in inner if is_deep and not name.startswith(".")]
        suffixes = (files.SUFFIX, *DECK_LIST_SUFFIXES)
        found += [Path(folder, name) for name in names if name.lower().endswith(suffixes) and name[0] != "."]
    return sorted(found)
