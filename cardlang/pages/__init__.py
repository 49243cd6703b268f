"""The page of each diagnostic code, as a text file of that name. Its first paragraph is its summary.

A page ends in two example files, each indented under its heading. The tests check both.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ..dsl.diagnostics import did_you_mean

_FOLDER = Path(__file__).parent


def codes() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.txt"))


def page(code: str) -> str:
    return (_FOLDER / f"{code}.txt").read_text("utf-8")


def summary(code: str) -> str:
    return page(code).partition("\n")[0]


def description(code: str) -> str:
    """Its summary and the paragraph after it, on one line."""
    paragraphs = page(code).partition("\nThis is reported")[0].split("\n\n")
    return " ".join(" ".join(paragraphs[:2]).split())


def warnings() -> Sequence[str]:
    from ..compiler.lint.registry import WARNINGS  # a remembered lint result does not need the compiler

    return WARNINGS


def why_not_a_warning(name: str) -> tuple[str, str] | None:
    """A message and a hint, unless this names a warning."""
    if name.casefold() in warnings():
        return None
    if name.casefold() in codes():
        return f'"{name}" is an error, and errors cannot be switched off', f'see "cardlang explain {name.casefold()}"'
    return f'there is no warning "{name}"', did_you_mean(name, warnings()) or '"cardlang explain" lists them'
