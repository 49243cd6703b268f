"""A project's settings: the nearest `cardlang.toml` in a file's folder or above it."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from . import files, pages
from .dsl.diagnostics import Diagnostic, did_you_mean
from .dsl.source import Source, Span, start_of

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

FILE_NAME = "cardlang.toml"
VERSION = 1
_EXAMPLE = 'write [lint] on a line, and under it: ignore = ["unused", "duplicate-card"]'
_PLACE_IN_MESSAGE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")


def applied(diagnostics: Iterable[Diagnostic], sources: Sequence[Source]) -> list[Diagnostic]:
    """The settings' own mistakes, and then the diagnostics that they do not switch off."""
    paths = {source: _find(source) for source in sources}
    read = {path: _Settings(files.read(path)) for path in dict.fromkeys(paths.values()) if path}
    ignored = {source: read[path].ignored for source, path in paths.items() if path}
    kept = [found for found in diagnostics if found.code not in ignored.get(found.span.source, ())]
    return [mistake for settings in read.values() for mistake in settings.mistakes] + kept


def _find(source: Source) -> Path | None:
    path = Path(os.path.abspath(source.path))  # noqa: PTH100 - a linked file belongs to the project that links it
    candidates = (folder / FILE_NAME for folder in path.parents)
    found = next((file for file in candidates if os.path.isfile(file)), None)  # noqa: PTH113 - it never raises
    return Path(os.path.relpath(found)) if found and not Path(source.path).is_absolute() else found


class _Settings:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.ignored: set[str] = set()
        self.mistakes: list[Diagnostic] = []
        try:
            self._read(tomllib.loads(source.text))
        except tomllib.TOMLDecodeError as error:
            place = _PLACE_IN_MESSAGE.search(str(error))
            line = int(place[1]) if place and place[1] else len(source.text.rstrip().split("\n"))
            column = int(place[2]) if place and place[2] else len(source.lines[line - 1]) + 1
            what = _PLACE_IN_MESSAGE.sub("", str(error))
            message = f"this cannot be read as TOML: {what[:1].lower()}{what[1:]}"
            self._refuse(message, Span(source, line, column, column + 1), _EXAMPLE)
        except (RecursionError, ValueError):
            self._refuse("a value here is too long, or nested too deeply", start_of(source), _EXAMPLE)
        self.mistakes.sort(key=lambda mistake: (mistake.line, mistake.column))

    def _read(self, table: dict[str, Any]) -> None:
        version = table.get("version", VERSION)
        if type(version) is not int:
            return self._refuse("the version is a whole number", self._place("version"), f"write: version = {VERSION}")
        if version != VERSION:
            message = f"these settings are in version {version}, and this cardlang reads {VERSION}"
            return self._refuse(message, self._place("version"), "a newer cardlang may read them")
        lint = table.get("lint", {})
        self._only(table, "version", "lint")
        if not isinstance(lint, dict):
            return self._refuse('"lint" is a heading', self._place("lint"), _EXAMPLE)
        self._only(lint, "ignore")
        names = lint.get("ignore", [])
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            return self._refuse('"ignore" is a list of names in quotes', self._place("ignore"), _EXAMPLE)
        for name in dict.fromkeys(names):
            if refusal := pages.why_not_a_warning(name):
                self._refuse(refusal[0], self._place(name, quoted=True), refusal[1])
            else:
                self.ignored.add(name.casefold())
        return None

    def _only(self, table: dict[str, Any], *known: str) -> None:
        for key in (key for key in table if key not in known):
            hint = 'put it above "[lint]"' if key == "version" else did_you_mean(key, known) or _EXAMPLE
            self._refuse(f'there is no setting "{key}" here', self._place(key), hint)

    def _place(self, word: str, *, quoted: bool = False) -> Span:
        """The TOML reader keeps no places, so this is where the word is first written, outside comments."""
        edges = ("(?<=[\"'])", "(?=[\"'])") if quoted else (r"(?<![\w-])", r"(?![\w-])")
        pattern = re.compile(re.escape(word).join(edges))
        for number, line in enumerate(self.source.lines, start=1):
            if found := pattern.search(line.partition("#")[0]):
                return Span(self.source, number, found.start() + 1, found.end() + 1)
        return start_of(self.source)

    def _refuse(self, message: str, span: Span, hint: str) -> None:
        self.mistakes.append(Diagnostic("bad-settings", message, span, hint))
