"""Diagnostics for other programs to read."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from .. import pages
from ..dsl.diagnostics import Diagnostic
from ..messages import harmless

_SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_GITHUB_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_GITHUB_PROPERTY = {**_GITHUB_MESSAGE, ":": "%3A", ",": "%2C"}
# SARIF reads {0} as a placeholder and [text](0) as a link.
_SARIF_BRACES = str.maketrans({"{": "{{", "}": "}}"})
_SARIF_MESSAGE = _SARIF_BRACES | str.maketrans({"[": "\\[", "]": "\\]"})
_MARKDOWN_SIGN = re.compile(r"[\\`*_<>\[\]#]")


def as_json(diagnostics: Sequence[Diagnostic]) -> str:
    names = ("code", "severity", "file", "line", "column", "message", "help")
    return json.dumps([{name: getattr(d, name) for name in names} for d in diagnostics], indent=2) + "\n"


def as_github(diagnostics: Sequence[Diagnostic]) -> str:
    """Workflow commands, which GitHub Actions shows beside the lines of a pull request."""
    lines = []
    for d in diagnostics:
        place = {"file": _path(d).as_posix(), "line": d.line, "col": d.column, "endColumn": d.span.end, "title": d.code}
        properties = ",".join(f"{name}={_escaped(str(value), _GITHUB_PROPERTY)}" for name, value in place.items())
        lines.append(f"::{d.severity} {properties}::{_escaped(_with_help(d), _GITHUB_MESSAGE)}\n")
    return "".join(lines)


def as_sarif(diagnostics: Sequence[Diagnostic]) -> str:
    from importlib import metadata  # slow to import

    codes = sorted({d.code for d in diagnostics})
    levels = {d.code: d.severity for d in diagnostics}
    rules = [_sarif_rule(code, levels[code]) for code in codes]
    driver = {"name": "cardlang", "version": metadata.version("cardlang"), "rules": rules}
    results = [_sarif_result(d, codes.index(d.code)) for d in diagnostics]
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    return json.dumps({"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


WRITERS: dict[str, Callable[[Sequence[Diagnostic]], str]] = {"json": as_json, "github": as_github, "sarif": as_sarif}


def _sarif_rule(code: str, level: str) -> dict[str, Any]:
    """From the page that `explain` shows. Its examples are indented, which makes them code in Markdown too."""
    page = pages.page(code)
    markdown = re.sub(r"(?m)^\S.*", lambda prose: _MARKDOWN_SIGN.sub(r"\\\g<0>", prose[0]), page)
    return {
        "id": code,
        "name": code.title().replace("-", ""),
        "shortDescription": {"text": pages.summary(code).translate(_SARIF_BRACES)},
        "fullDescription": {"text": pages.description(code).translate(_SARIF_BRACES)},
        "help": {"text": page.translate(_SARIF_BRACES), "markdown": markdown.translate(_SARIF_BRACES)},
        "defaultConfiguration": {"level": level},
    }


def _sarif_result(d: Diagnostic, rule_index: int) -> dict[str, Any]:
    path = _path(d)
    file = {"uri": path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))}
    place = {"artifactLocation": file, "region": _region((d.line, d.column), (d.line, d.span.end))}
    result = {
        "ruleId": d.code,
        "ruleIndex": rule_index,
        "level": d.severity,
        "message": {"text": _with_help(d).translate(_SARIF_MESSAGE)},
        "locations": [{"physicalLocation": place}],
    }
    if d.fix:
        replacement = {"deletedRegion": _region(d.fix.start, d.fix.end), "insertedContent": {"text": d.fix.text}}
        change = {"artifactLocation": file, "replacements": [replacement]}
        result["fixes"] = [{"artifactChanges": [change], "properties": {"safe": d.fix.safe}}]
    return result


def _region(start: tuple[int, int], end: tuple[int, int]) -> dict[str, int]:
    return {"startLine": start[0], "startColumn": start[1], "endLine": end[0], "endColumn": end[1]}


def _path(diagnostic: Diagnostic) -> Path:
    """From the working folder where it can be, as code hosts match paths against the top of a repository."""
    path = Path(os.path.abspath(diagnostic.file))  # noqa: PTH100 - Path.resolve would follow links
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _with_help(diagnostic: Diagnostic) -> str:
    return f"{diagnostic.message}\n{diagnostic.help}" if diagnostic.help else diagnostic.message


def _escaped(text: str, escapes: dict[str, str]) -> str:
    return harmless(text.translate(str.maketrans(escapes)))
