"""The cache on disk. An entry that is damaged, or that this installation did not write, is as good as none."""

from __future__ import annotations

import hashlib
import io
import os
import pickle
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

import platformdirs

from .. import cardsets, compiler, dsl, grammar, runtime

MOST_ENTRIES = 50  # of each kind
_CODE = (".py", ".lark", ".jinja", ".cards")
_ENGINE = ("cardlang.compiler.", "cardlang.dsl.", "cardlang.runtime.")


def digest(texts: Iterable[str]) -> bytes:
    whole = hashlib.sha256()
    for data in (text.encode("utf-8", "surrogatepass") for text in texts):
        whole.update(b"%d:%b" % (len(data), data))
    return whole.digest()


@cache
def _our_code() -> bytes:
    """Changes with any edit or upgrade. A stranger cannot know these times and inodes, and so cannot forge a seal."""
    tops = [
        str(Path(__file__).parents[1]),
        *(layer.__path__[0] for layer in (cardsets, compiler, dsl, grammar, runtime)),
    ]
    stamps = set()
    for top in tops:
        for folder, inner, names in os.walk(top):
            inner[:] = set(inner) - {"__pycache__"}
            for path in (f"{folder}{os.sep}{name}" for name in names if name.endswith(_CODE)):
                status = os.stat(path)  # noqa: PTH116 - it is quicker
                stamps.add(f"{path} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}")
    return digest([sys.version, *sorted(stamps)])


class Entry:
    """Bytes, kept under a name."""

    def __init__(self, kind: str, *name: str) -> None:
        folder = os.environ.get("CARDLANG_CACHE") or platformdirs.user_cache_dir("cardlang", appauthor=False)
        self.path = Path(folder, f"{digest(name).hex()[:32]}.{kind}")

    def _seal(self, body: bytes) -> bytes:
        return hashlib.sha256(_our_code() + self.path.name.encode() + body).digest()

    def read(self) -> bytes | None:
        with suppress(OSError):
            if self.path.is_file() and (sys.platform == "win32" or self.path.stat().st_uid == os.getuid()):
                data = self.path.read_bytes()
                if data[:32] == self._seal(data[32:]):
                    return data[32:]
        return None

    def write(self, body: bytes) -> None:
        """A cache that cannot be written only costs time, and an entry that is cut short fails its seal."""
        folder = self.path.parent
        with suppress(OSError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.unlink(missing_ok=True)  # it may be a link
            with self.path.open("xb") as stream:
                stream.write(self._seal(body) + body)
            entries = sorted(folder.glob("[0-9a-f]" * 32 + self.path.suffix), key=lambda path: path.stat().st_mtime)
            for old in entries[:-MOST_ENTRIES]:
                old.unlink()


def packed(value: object, outside: Mapping[str, object] = {}) -> bytes | None:
    """The objects `outside` are not copied: only their names are kept. None if the value is nested too deeply."""
    names, stream = {id(thing): name for name, thing in outside.items()}, io.BytesIO()

    class Pickler(pickle.Pickler):
        def reducer_override(self, thing: object) -> Any:
            return (_outside, (names[id(thing)],)) if id(thing) in names else NotImplemented

    try:
        Pickler(stream, pickle.HIGHEST_PROTOCOL).dump(value)
    except RecursionError:
        return None
    return stream.getvalue()


def unpacked(body: bytes | None, outside: Mapping[str, object] = {}) -> Any:
    """A new copy, or None. It makes nothing but our named tuples and the engine's objects, and calls no function."""

    class Unpickler(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> Any:
            found = vars(sys.modules[module]).get(name) if module.startswith("cardlang.") else None
            if found is _outside:
                return outside.__getitem__
            if isinstance(found, type) and (found.__module__.startswith(_ENGINE) or issubclass(found, tuple)):
                return found
            raise pickle.UnpicklingError(name)

    with suppress(pickle.UnpicklingError, KeyError, EOFError):
        return Unpickler(io.BytesIO(body)).load() if body else None
    return None


def _outside(name: str) -> NoReturn:
    """Stands in a pickle for the reader's look-up of this name."""
    raise KeyError(name)
