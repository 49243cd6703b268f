"""Carries the source of a designer's bots to a cluster, whose workers outlive a run and keep what they imported."""

from __future__ import annotations

import ast
import importlib
import importlib.abc
import importlib.util
import site
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ...bots import is_built_in


class Code(NamedTuple):
    file: str
    text: bytes
    is_package: bool


def of_players(players: Iterable[str]) -> dict[str, Code]:
    """By module: each bot's own, and all that they import but for installed libraries."""
    bots = {name.partition(":")[0].partition(".")[0] for name in players if not is_built_in(name)}
    libraries = [*site.getsitepackages(), site.getusersitepackages()]
    seen, waiting = {"cardlang", *sys.stdlib_module_names}, list(bots)
    found: dict[str, Code] = {}
    while waiting:
        if (top := waiting.pop()) in seen:
            continue
        seen.add(top)
        for place in _places(top):
            if top in bots or not any(map(place.is_relative_to, libraries)):
                modules = dict(_modules(top, place))
                found = modules | found
                waiting += [name for code in modules.values() for name in _imports(code.text)]
    return found


def _places(top: str) -> list[Path]:
    with suppress(ImportError, ValueError):
        if spec := importlib.util.find_spec(top):
            return [Path(place) for place in spec.submodule_search_locations or filter(None, [spec.origin])]
    return []


def _modules(name: str, place: Path) -> Iterator[tuple[str, Code]]:
    if place.is_dir():
        start = place / "__init__.py"
        inner = [path for path in sorted(place.iterdir()) if path.stem.isidentifier() and path != start]
        modules = [module for path in inner for module in _modules(f"{name}.{path.stem}", path)]
        if modules or start.is_file():
            yield name, Code(str(start), start.read_bytes() if start.is_file() else b"", True)
        yield from modules
    elif place.suffix == ".py":
        yield name, Code(str(place), place.read_bytes(), False)


def _imports(text: bytes) -> Iterator[str]:
    """Those inside functions too."""
    with suppress(SyntaxError, ValueError):  # it fails when it is imported, if it ever is
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module.partition(".")[0]


class _Loader(importlib.abc.SourceLoader):
    def __init__(self, file: str, text: bytes) -> None:
        self._file, self._text = file, text

    def get_filename(self, name: str) -> str:
        return self._file

    def get_data(self, path: str) -> bytes:
        return self._text if path == self._file else Path(path).read_bytes()


class _Finder(importlib.abc.MetaPathFinder):
    def __init__(self, modules: Mapping[str, Code]) -> None:
        self.modules = modules

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        code = self.modules[name]
        # A bot looks for its data beside its file, so where the worker has a copy, that gives the place.
        copy = PathFinder.find_spec(name, path or [*sys.path, str(Path.cwd())])
        file = copy.origin if copy and copy.origin else code.file
        folders = [str(Path(file).parent)] if code.is_package else None
        loader = _Loader(file, code.text)
        return importlib.util.spec_from_file_location(name, file, loader=loader, submodule_search_locations=folders)


def install(modules: Mapping[str, Code]) -> None:
    """From now on these are imported, in place of an earlier run's or the worker's own."""
    earlier = [finder for finder in sys.meta_path if isinstance(finder, _Finder)]
    for name in [*modules, *(name for finder in earlier for name in finder.modules)]:
        sys.modules.pop(name, None)
    sys.meta_path[:] = [_Finder(modules), *(finder for finder in sys.meta_path if finder not in earlier)]
    importlib.invalidate_caches()
