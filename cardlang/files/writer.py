"""Writes the files of every command: all of them, or after a failure or Ctrl-C, none.

A file that is already there is written in place, as only that keeps its owner, links and permissions on every system.
Meanwhile a hidden copy beside it holds what it was, in case the power fails.
"""

from __future__ import annotations

import io
import os
import stat
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from .. import files
from ..dsl.source import Source
from ..errors import PathError
from . import portable_names

Content = bytes | Path  # a path stands for what its file holds, which may be too much for memory
Change = tuple[Path, Content | None]  # None removes the file
_PIECE = 2**22


def write(changes: Sequence[Change], *, even_read_only: bool = False, known_as: Path | None = None) -> None:
    """Makes the changes in order, with any folders that they need. A failure names its file, or `known_as`."""
    for path, data in changes:
        if not holds(path, data):
            check(path, even_read_only=even_read_only)
    with ExitStack() as tidying, ExitStack() as undoing:
        for path, data in changes:
            with reporting(known_as or path):
                _change(Path(os.path.realpath(path)), data, undoing, tidying)
        undoing.pop_all()


def check(path: Path, *, inputs: Collection[Path] = (), even_read_only: bool = False) -> None:
    """Refuses what `write` would, and any of the command's `inputs`. A slow command asks before it starts."""
    with reporting(path):
        for new in _missing(path):
            if portable_names.is_a_device(new.name):
                raise PathError(str(new), "Windows keeps this name for a device, and could not open it; choose another")
        if not path.exists():
            return
        if not path.is_file():
            raise PathError(str(path), "a file must go here, and a folder or device is in the way")
        if is_among(path, inputs):
            raise PathError(str(path), "this command reads this file, so it is left as it is; choose another name")
        if not even_read_only and (is_read_only(path) or not os.access(path, os.W_OK)):
            raise PathError(str(path), "this file is read-only, and is left as it is")


def rewritten(source: Source, text: str) -> Change:
    """New text for the file that `source` was read from, in UTF-8 and with the line endings that it had."""
    path = Path(source.path)
    if files.read(path).text != source.text:
        raise PathError(source.path, "this file changed while cardlang was reading it, and is left as it is")
    return path, files.as_saved(source, text)


def free_name(path: Path, data: bytes) -> Path:
    """For a file that must replace none. One that already holds the data will do."""
    return next(name for name in portable_names.numbered(path) if not os.path.lexists(name) or holds(name, data))


def pieces(content: Content) -> Iterator[bytes]:
    with content.open("rb") if isinstance(content, Path) else io.BytesIO(content) as stream:
        yield from iter(lambda: stream.read(_PIECE), b"")


def holds(path: Path, data: Content | None) -> bool:
    with suppress(OSError):
        if data is not None and path.is_file():
            size = data.stat().st_size if isinstance(data, Path) else len(data)
            return path.stat().st_size == size and all(map(bytes.__eq__, pieces(path), pieces(data)))
    return False


def is_among(path: Path, others: Collection[Path]) -> bool:
    """By any name or link."""
    return os.path.exists(path) and any(os.path.exists(other) and path.samefile(other) for other in others)  # noqa: PTH110


def is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def is_read_only(path: Path) -> bool:
    return not path.stat().st_mode & stat.S_IWUSR


@contextmanager
def reporting(path: Path) -> Iterator[None]:
    """Blames this path for whatever the system refuses."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise PathError(str(path), f"this cannot be written: {getattr(error, 'strerror', None) or error}") from None


def _missing(path: Path) -> list[Path]:
    """The path and the folders above it that are not there, from the top down."""
    return [place for place in (*reversed(path.parents), path) if not os.path.lexists(place)]


def _change(path: Path, data: Content | None, undoing: ExitStack, tidying: ExitStack) -> None:
    """Each step's undoing is listed before the step is taken, as Ctrl-C can come between any two lines."""
    if holds(path, data):
        return
    # Not from tempfile, whose files and folders are private, and stay so when they are renamed.
    spare = path.with_name(f".{path.name[:40]}.{os.urandom(4).hex()}.cardlang")
    if data is None:
        undoing.callback(_if_possible, spare.replace, path)
        tidying.callback(_if_possible, spare.unlink)
        path.replace(spare)
    elif path.exists():
        _replace(path, data, spare, undoing, tidying)
    else:
        for folder in _missing(path.parent):
            undoing.callback(_if_possible, folder.rmdir)
            folder.mkdir(exist_ok=True)
        undoing.callback(_if_possible, spare.unlink)
        _create(spare, data, 0o666)
        undoing.callback(_if_possible, path.unlink)
        spare.replace(path)


def _replace(path: Path, data: Content, spare: Path, undoing: ExitStack, tidying: ExitStack) -> None:
    unneeded = tidying.enter_context(ExitStack())
    unneeded.callback(_if_possible, spare.unlink)
    _create(spare, path, 0o600)
    if is_read_only(path):
        mode = path.stat().st_mode
        tidying.callback(_if_possible, path.chmod, mode)
        path.chmod(mode | stat.S_IWUSR)

    @undoing.callback
    def restore() -> None:
        if holds(path, spare):
            return
        removal = unneeded.pop_all()  # the copy stays unless this works
        try:
            _overwrite(path, spare)
        except OSError:
            raise PathError(str(path), f"this could not be written or put back; what it held is in {spare}") from None
        removal.close()

    _overwrite(path, data)


def _create(path: Path, data: Content, mode: int) -> None:
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
        stream.writelines(pieces(data))
        stream.flush()
        os.fsync(stream.fileno())


def _overwrite(path: Path, data: Content) -> None:
    """It is not emptied first, so that the old text keeps its room on a full disk."""
    with path.open("r+b") as stream:
        stream.writelines(pieces(data))
        stream.truncate()
        os.fsync(stream.fileno())


def _if_possible(step: Callable[..., object], *arguments: object) -> None:
    with suppress(OSError):
        step(*arguments)
