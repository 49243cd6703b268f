"""Keeps weights by the rules that they were fitted to: those that ship with cardlang, and the rest in the cache."""

from __future__ import annotations

import re
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from pathlib import Path

from ... import files
from ...bots.fitted import Weights
from ...compiler.ir.declarations import Program
from ...files import disk_cache
from ...runtime.errors import GameError
from ...runtime.for_tools import Table

SHIPPED = files.SHIPPED / "bots"
_CODE = re.compile(r'(?:"(?:\\.|[^"\\])*"|[^#])*')
_HEADING = re.compile(r"(game|rules for|set|prelude)\b", re.IGNORECASE)
_HEAD_OF_A_FILE = 200


def stamp_of_rules(program: Program) -> str:
    """It changes with the rules, and not with their comments, their spacing, the game's name or any set."""
    parts = []
    for source in program.sources:
        lines, is_rules = [], False
        for line in source.lines:
            if heading := _HEADING.match(line):
                is_rules = heading[1].lower() in ("game", "rules for")
            elif is_rules and (code := (_CODE.match(line) or [""])[0].rstrip()):
                lines.append(code[0] + " ".join(code.split()))
        parts += ["\n".join(lines)] * bool(lines)
    return disk_cache.digest(sorted(parts)).hex()[:16]


@cache
def _shipped() -> dict[str, Path]:
    heads = {path: path.read_bytes()[:_HEAD_OF_A_FILE].decode() for path in sorted(SHIPPED.glob("*.json"))}
    return {found[1]: path for path, head in heads.items() if (found := re.search(r'"rules": "(\w+)"', head))}


def _entry(stamp: str, table: Table, effort: float) -> disk_cache.Entry:
    return disk_cache.Entry("bot", stamp, table.mode.name, str(len(table.players)), f"{effort:g}")


def find(stamp: str, table: Table, effort: float, cards: Collection[str]) -> Weights | None:
    """Weights that were fitted to few of the `cards` that now play are as good as none."""
    stored = _entry(stamp, table, effort).read()
    shipped = _shipped().get(stamp)
    for text in filter(None, [stored, shipped.read_bytes() if shipped else None]):
        with suppress(GameError):
            weights = Weights.from_json(text.decode())
            if 2 * len(weights.cards.keys() & cards) >= min(len(cards), len(weights.cards)):
                return weights
    return None


def keep(weights: Weights, table: Table, effort: float) -> None:
    _entry(weights.rules, table, effort).write(weights.to_json().encode())
