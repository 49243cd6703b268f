"""The page of each diagnostic code, as a text file of that name. Its first paragraph is its summary.

A page ends in two example files, each indented under its heading. The tests check both.
"""

from __future__ import annotations

from pathlib import Path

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
