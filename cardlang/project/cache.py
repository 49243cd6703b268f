"""The lint cache on disk. An entry that is damaged, or from other code, is as good as none."""

from __future__ import annotations

import hashlib
import io
import os
import pickle
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs

from .. import cardsets, compiler, dsl, grammar, runtime
from ..errors import PathError
from ..files import writer

MOST_ENTRIES = 100
_SUFFIX = ".lint"
_CODE = (".py", ".lark", ".jinja", ".cards")


def digest(texts: Iterable[str]) -> bytes:
    whole = hashlib.sha256()
    for data in (text.encode("utf-8", "surrogatepass") for text in texts):
        whole.update(b"%d:%b" % (len(data), data))
    return whole.digest()


@cache
def _our_code() -> bytes:
    """Stands for a version, which a checkout does not change with each edit."""
    layers = [Path(layer.__path__[0]) for layer in (cardsets, compiler, dsl, grammar, runtime)]
    here = Path(__file__).parent
    layers += [here, here.parent / "files", here.parent / "services" / "workspace"]
    paths = [*here.parent.glob("*.py"), *(path for top in layers for path in top.rglob("*"))]
    whole = hashlib.sha256(sys.version.encode())
    for path in sorted(path for path in paths if path.suffix in _CODE):
        whole.update(os.fsencode(path) + path.read_bytes())
    return whole.digest()


class _OnlyValues(pickle.Unpickler):
    """Makes nothing but our own named tuples, so that no entry can run code."""

    def find_class(self, module: str, name: str) -> Any:
        found = vars(sys.modules[module]).get(name) if module.startswith("cardlang.") else None
        if not (isinstance(found, type) and issubclass(found, tuple)):
            raise pickle.UnpicklingError(name)
        return found


class Entry:
    def __init__(self, *name: str) -> None:
        folder = os.environ.get("CARDLANG_CACHE") or platformdirs.user_cache_dir("cardlang", appauthor=False)
        self.path = Path(folder, digest(name).hex()[:32] + _SUFFIX)

    def read(self) -> Any:
        with suppress(OSError, pickle.UnpicklingError, KeyError, EOFError):
            data = self.path.read_bytes()
            seal, body = data[:32], data[32:]
            if seal == hashlib.sha256(_our_code() + body).digest():
                return _OnlyValues(io.BytesIO(body)).load()
        return None

    def write(self, value: object) -> None:
        """A cache that cannot be written only costs time."""
        body, folder = pickle.dumps(value, pickle.HIGHEST_PROTOCOL), self.path.parent
        with suppress(OSError, PathError):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            writer.write([(self.path, hashlib.sha256(_our_code() + body).digest() + body)])
            entries = sorted(folder.glob(f"{'[0-9a-f]' * 32}{_SUFFIX}"), key=lambda path: path.stat().st_mtime)
            for old in entries[:-MOST_ENTRIES]:
                old.unlink()
