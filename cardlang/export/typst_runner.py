"""Runs Typst in a folder of its own, which holds the faces, their data and their pictures, and nothing else."""

from __future__ import annotations

import json
import re
import tempfile
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, Literal

from ..errors import PathError
from . import limited_process, pictures, typst_job
from .emblem import emblem
from .faces import Printing
from .selection import Warn
from .template import DEFAULT, fault_in

CARD_MM = (63, 88)
# What a designer's template may take.
SECONDS_A_CARD, MEGABYTES = 5, 1000
_GLYPH = re.compile(rb'<symbol id="([^"]+)"')
_IN_NO_FONT = "\U0010fffd"
_FIT_WARNINGS = {
    "small": "its {part} fits only at {size:g} pt, which is hard to read; shorten it",
    "cut": "its {part} does not fit even at {size:g} pt, and is cut off; shorten it",
}


@contextmanager
def typesetter(printings: Sequence[Printing], template: Path | None, warn: Warn) -> Iterator[Typesetter]:
    try:
        with tempfile.TemporaryDirectory(prefix="cardlang-") as folder:
            yield Typesetter(Path(folder), printings, template or DEFAULT, warn)
    except OSError as error:
        raise PathError(tempfile.gettempdir(), f"the cards cannot be typeset here: {error.strerror}") from None


class Typesetter:
    def __init__(self, folder: Path, printings: Sequence[Printing], template: Path, warn: Warn) -> None:
        self._folder, self._printings, self._warn = folder, printings, warn
        self._template = template
        self._art: dict[Path, str] = {}
        self._cards = [self._card(at, printing) for at, printing in enumerate(printings)]

    def sheets(self, order: Sequence[int], paper: str, title: str) -> bytes:
        """A PDF of the faces at these positions."""
        [pdf] = self._typeset("sheets", {"order": order, "paper": paper, "title": title}, "pdf")
        return pdf

    def cards(self, width: int, backs: Sequence[str] = ()) -> list[bytes]:
        """A PNG picture of each face, so many pixels wide, and then of a back with each of these titles."""
        for at, title in enumerate(backs):
            self._write(f"back-{at}.svg", emblem(title, "#2c3550"))
        job = {"faces": len(self._cards), "backs": backs}
        return self._typeset("cards", job, "png", width * 25.4 / CARD_MM[0])

    def _write(self, name: str, text: str) -> None:
        (self._folder / name).write_bytes(text.encode())

    def _card(self, at: int, printing: Printing) -> dict[str, Any]:
        face, art = printing.face, printing.art
        self._write(f"emblem-{at}.svg", emblem(face.name, face.colors[0]))
        if art and art not in self._art:
            self._art[art] = typst_job.stored(pictures.read(art, if_blurred=self._warn), self._folder)
        return asdict(face) | {
            "rules": [line._asdict() for line in face.rules],
            "art": self._art[art] if art else None,
            "emblem": f"emblem-{at}.svg",
        }

    def _typeset(self, document: str, job: Any, kind: Literal["pdf", "png"], ppi: float | None = None) -> list[bytes]:
        order = typst_job.Order(self._folder, self._template, self._cards, document, job, kind, ppi)
        printed = order.carry_out() if self._template == DEFAULT else _within_bounds(order)
        for warning in printed.warnings:
            self._warn(warning)
        self._report_fits(printed.fits)
        self._report_missing_letters()
        return printed.pages

    def _report_fits(self, reports: list[dict[str, Any]]) -> None:
        messages = (
            f"{self._printings[report['face']].entry.place}: {_FIT_WARNINGS[report['verdict']].format(**report)}"
            for report in reports
        )
        for message in dict.fromkeys(messages):
            self._warn(message)

    def _report_missing_letters(self) -> None:
        """Typst draws an empty box in silence. So each letter is set alone, and compared with one that no font has."""
        used = [set(json.dumps(asdict(printing.face), ensure_ascii=False)) for printing in self._printings]
        letters = sorted(filter(_may_be_missing, set().union(*used)))
        if not letters:
            return
        compiler = typst_job.compiler_of(self._folder, "letters", [_IN_NO_FONT, *letters])
        box, *pages = typst_job.pages_of(compiler.compile(format="svg"))
        boxes = set(_GLYPH.findall(box))
        missing = {letter for letter, page in zip(letters, pages, strict=True) if boxes & set(_GLYPH.findall(page))}
        for printing, own in zip(self._printings, used, strict=True):
            if lacking := sorted(own & missing):
                listed = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in lacking[:5])
                more = f" and {len(lacking) - 5} more" if len(lacking) > 5 else ""
                self._warn(
                    f"{printing.entry.place}: no font on this computer has {listed}{more}, so an empty box is "
                    "printed; install a font for that script, such as one of the Noto family"
                )


def _within_bounds(order: typst_job.Order) -> typst_job.Printed:
    work = partial(order.carry_out_in_steps, SECONDS_A_CARD, MEGABYTES)
    try:
        return limited_process.run(work)
    except limited_process.Exceeded as exceeded:
        message = f"this template takes {exceeded}; look for a loop or a repeated text that is far too long"
        raise fault_in(order.template, None, message, exceeded.step.name) from None


def _may_be_missing(letter: str) -> bool:
    return not letter.isascii() and unicodedata.category(letter) not in ("Cf", "Zs", "Zl", "Zp")
