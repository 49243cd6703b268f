"""Printed faces as pictures, each under a key that changes whenever its picture would."""

from __future__ import annotations

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from ...compiler.ir.declarations import Card
from ...export import faces, selection
from ...export.design import Choices, Design, design_of
from ...export.printings import Printing
from ...progress import Progress
from ...project import Build
from ...runtime.errors import GameError
from .. import printing

Kept = TypeVar("Kept")
_MOST_KNOWN, _MOST_DRAWN = 50_000, 1_000


class Drawing(NamedTuple):
    svg: bytes
    warnings: list[str]


class Remarks(Progress):
    def __init__(self) -> None:
        self.said: list[str] = []

    def note(self, message: str) -> None:
        self.said.append(message)

    def warn(self, message: str) -> None:
        self.note(message)


class Faces:
    def __init__(self) -> None:
        self._known: OrderedDict[str, tuple[Printing, Design]] = OrderedDict()
        self._drawn: OrderedDict[str, Drawing] = OrderedDict()
        self._knowing, self._drawing = threading.Lock(), threading.Lock()

    def of(self, build: Build, cards: Sequence[Card], remarks: Remarks) -> tuple[list[tuple[str, Printing]], Design]:
        """Nothing is drawn until its key is asked for."""
        run, styles = faces.print_run([build], selection.of_cards(build, cards), remarks.warn)
        design = design_of(styles, Choices())
        keyed = [(_key(one, design), one) for one in run.printings]
        with self._knowing:
            for key, one in keyed:
                _keep(self._known, key, (one, design), _MOST_KNOWN)
        return keyed, design

    def drawing(self, key: str) -> Drawing:
        if found := self._drawn.get(key):
            return found
        if key not in self._known:
            raise GameError("there is no such face")
        (one, design), remarks = self._known[key], Remarks()
        with self._drawing:
            svg = printing.draw(one, design, "svg", progress=remarks)
            found = Drawing(svg, [said.removeprefix(f"{one.place}: ") for said in remarks.said])
            _keep(self._drawn, key, found, _MOST_DRAWN)
        return found


def _keep(kept: OrderedDict[str, Kept], key: str, value: Kept, most: int) -> None:
    kept[key] = value
    kept.move_to_end(key)
    while len(kept) > most:
        kept.popitem(last=False)


def _key(one: Printing, design: Design) -> str:
    pictures: list[Path] = [*filter(None, [one.art]), *one.symbol_files.values()]
    changed = [path.stat().st_mtime_ns for path in pictures if path.exists()]
    return hashlib.sha256(repr((one.face, pictures, changed, design)).encode()).hexdigest()[:24]
