"""Runs Typst in a folder of its own, which holds the faces, their data and their pictures, and nothing else."""

from __future__ import annotations

import hashlib
import json
import re
import tempfile
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any, Literal

import typst

from ..errors import PathError
from . import pictures
from .emblem import emblem
from .faces import Printing
from .nearby import within
from .selection import Warn
from .template import DEFAULT, FOLDER, Rendered, Template, Values

CARD_MM = (63, 88)
_PLACE = re.compile(r"face-(\d+)\.typ:(\d+):")
_GLYPH = re.compile(rb'<symbol id="([^"]+)"')
_IN_NO_FONT = "\U0010fffd"
_FIT_WARNINGS = {
    "small": "its {part} fits only at {size:g} pt, which is hard to read; shorten it",
    "cut": "its {part} does not fit even at {size:g} pt, and is cut off; shorten it",
}


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()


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
        self._values = Values()
        self._template = Template(template, self._values)
        self._pictures: dict[Path, str] = {}
        self._faces = [self._draw(at, printing) for at, printing in enumerate(printings)]
        self._write("values.json", self._values.as_json())
        self._write("values-name.txt", self._values.function)
        for name in ("tools", "sheets", "cards", "letters"):
            self._write(f"{name}.typ", (FOLDER / f"{name}.typ.txt").read_text("utf-8"))

    def sheets(self, order: Sequence[int], paper: str, title: str) -> bytes:
        """A PDF of the faces at these positions."""
        [pdf] = self._typeset("sheets", {"order": order, "paper": paper, "title": title}, "pdf")
        return pdf

    def cards(self, width: int, backs: Sequence[str] = ()) -> list[bytes]:
        """A PNG picture of each face, so many pixels wide, and then of a back with each of these titles."""
        for at, title in enumerate(backs):
            self._write(f"back-{at}.svg", emblem(title, "#2c3550"))
        job = {"faces": len(self._faces), "backs": backs}
        return self._typeset("cards", job, "png", width * 25.4 / CARD_MM[0])

    def _write(self, name: str, text: str) -> None:
        (self._folder / name).write_bytes(text.encode())

    def _draw(self, at: int, printing: Printing) -> Rendered:
        face = printing.face
        self._write(f"emblem-{at}.svg", emblem(face.name, face.colors[0]))
        card = asdict(face) | {
            "rules": [line._asdict() for line in face.rules],
            "art": self._picture(printing.art, self._warn) if printing.art else None,
            "emblem": f"emblem-{at}.svg",
        }
        rendered = self._template.render({"card": card, "picture": self._beside_template}, face.name)
        # The names that could run text as code are hidden before the template's first line.
        opening = (
            f'#import "tools.typ": fit, value as {self._values.function}; '
            "#let (eval, plugin, bibliography, std) = (none,) * 4\n"
        )
        self._write(f"face-{at}.typ", opening + rendered.text)
        return rendered

    def _beside_template(self, name: str) -> str:
        folder = self._template.path.parent
        return self._picture(within(folder / name, folder))

    def _picture(self, path: Path, if_blurred: Warn | None = None) -> str:
        if path not in self._pictures:
            picture = pictures.read(path, if_blurred=if_blurred)
            self._pictures[path] = f"{hashlib.sha256(picture.data).hexdigest()[:16]}.{picture.kind}"
            (self._folder / self._pictures[path]).write_bytes(picture.data)
        return self._pictures[path]

    def _compiler(self, document: str, job: object) -> typst.Compiler:
        self._write(f"{document}.json", json.dumps(job))
        root = str(self._folder)
        main = str(self._folder / f"{document}.typ")
        return typst.Compiler(main, root=root, font_paths=_fonts(), package_path=root, package_cache_path=root)

    def _typeset(self, document: str, job: Any, kind: Literal["pdf", "png"], ppi: float | None = None) -> list[bytes]:
        compiler = self._compiler(document, job)
        try:
            output, remarks = compiler.compile_with_warnings(format=kind, ppi=ppi, pdf_tags=False, timestamp=0)
        except typst.TypstError as error:
            line, card_name = self._origin(error.diagnostic)
            raise self._template.fault(line, _explained(error), card_name) from None
        for line, message in dict.fromkeys((self._origin(remark.diagnostic)[0], remark.message) for remark in remarks):
            self._warn(str(self._template.fault(line, message)))
        self._report_fits(json.loads(compiler.query("<cardlang-fit>", field="value")))
        self._report_missing_letters()
        return _pages(output)

    def _origin(self, diagnostic: str) -> tuple[int | None, str | None]:
        if not (place := _PLACE.search(diagnostic)) or int(place[1]) >= len(self._faces):
            return None, None
        origins = self._faces[int(place[1])].origins
        return origins[min(max(int(place[2]) - 2, 0), len(origins) - 1)], self._printings[int(place[1])].face.name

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
        box, *pages = _pages(self._compiler("letters", [_IN_NO_FONT, *letters]).compile(format="svg"))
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


def _explained(error: typst.TypstError) -> str:
    """Without the advice that holds only for Typst's own command."""
    if error.message.startswith("file not found") or "project root" in error.message:
        return 'a template can use no file but a picture beside it, as in: image({{ picture("frame.png") }})'
    return "; ".join([error.message, *(hint for hint in error.hints if "`std." not in hint)])


def _may_be_missing(letter: str) -> bool:
    return not letter.isascii() and unicodedata.category(letter) not in ("Cf", "Zs", "Zl", "Zp")


def _pages(output: bytes | list[bytes] | None) -> list[bytes]:
    assert output is not None
    return output if isinstance(output, list) else [output]
