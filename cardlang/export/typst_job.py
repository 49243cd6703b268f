"""Fills a template with each card, and has Typst set the result. It takes only plain data, so it can run apart."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

import typst

from . import pictures
from .fonts import fonts_in
from .limited_process import Step
from .safe_paths import within
from .template import FOLDER, Rendered, Template, Values

_MEGABYTES_A_CARD = 5
_CACHED_RUNS = 11
_TOOLS = "backdrop, design, fit, pip, rich, shape"
Kind = Literal["pdf", "png", "svg"]
_PLACE = re.compile(r"face-(\d+)\.typ:(\d+):")


class Printed(NamedTuple):
    pages: list[bytes]
    warnings: list[str]
    fits: list[dict[str, Any]]  # a report of each text that is too small or cut off


@dataclass(frozen=True)
class Order:
    """`folder` holds the cards' pictures, and is all that Typst can read."""

    folder: Path
    template: Path
    cards: Sequence[dict[str, Any]]
    job: dict[str, Any]  # the design and the backs, as the templates' tools read them
    font_folders: tuple[Path, ...]
    kind: Kind
    ppi: float | None

    def carry_out(self) -> Printed:
        press = _Press(self)
        for card in self.cards:
            press.draw(card)
        return press.typeset()

    def carry_out_in_steps(self, seconds: float, megabytes: int, begin: Callable[[Step], None]) -> Printed:
        """Each card is first set alone, so that one which never ends is found at once, and named."""
        fonts_in(self.font_folders)
        begin(Step(None, seconds, megabytes))
        press = _Press(self)
        for card in self.cards:
            megabytes += _MEGABYTES_A_CARD
            begin(Step(card["name"], seconds, megabytes))
            press.draw(card)
            press.try_last()
        begin(Step(None, 2 * seconds + len(self.cards), megabytes))
        return press.typeset()


def stored(picture: pictures.Picture, folder: Path) -> str:
    """Its name there."""
    name = f"{hashlib.sha256(picture.data).hexdigest()[:16]}.{picture.kind}"
    (folder / name).write_bytes(picture.data)
    return name


def forget() -> None:
    """Typst keeps all that it has laid out until it has run ten more times, and has no other way to let it go."""
    compiler = typst.Compiler(font_paths=fonts_in(()))
    for _ in range(_CACHED_RUNS):
        compiler.compile(b" ", format="svg")


def _pages_of(output: bytes | list[bytes] | None) -> list[bytes]:
    assert output is not None
    return output if isinstance(output, list) else [output]


class _Press:
    def __init__(self, order: Order) -> None:
        self._order = order
        self._values = Values()
        self._template = Template(order.template, self._values)
        self._faces: list[Rendered] = []
        self._pictures: dict[str, str] = {}
        self._write("values-name.txt", self._values.function)
        for name in ("tools.typ", "back.typ", "cards.typ"):
            self._write(name, (FOLDER / f"{name}.txt").read_text("utf-8"))

    def _write(self, name: str, text: str) -> None:
        (self._order.folder / name).write_bytes(text.encode())

    def _compiler(self, job: dict[str, Any]) -> typst.Compiler:
        self._write("values.json", self._values.as_json())
        self._write("job.json", json.dumps(job))
        root, fonts = str(self._order.folder), fonts_in(self._order.font_folders)
        main = str(self._order.folder / "cards.typ")
        return typst.Compiler(main, root=root, font_paths=fonts, package_path=root, package_cache_path=root)

    def draw(self, card: dict[str, Any]) -> None:
        rendered = self._template.render({"card": card, "picture": self._beside_template}, card["name"])
        # The names that could run text as code are hidden before the template's first line.
        opening = (
            f'#import "tools.typ": {_TOOLS}, value as {self._values.function}; '
            f"#let fit = fit.with(of: {len(self._faces)}); "
            "#let (eval, plugin, bibliography, std) = (none,) * 4\n"
        )
        self._write(f"face-{len(self._faces)}.typ", opening + rendered.text)
        self._faces.append(rendered)

    def _beside_template(self, name: str) -> str:
        if name not in self._pictures:
            beside = self._template.path.parent
            self._pictures[name] = stored(pictures.read(within(beside / name, beside)), self._order.folder)
        return self._pictures[name]

    def try_last(self) -> None:
        job = self._order.job | {"faces": [len(self._faces) - 1], "backs": []}
        with suppress(typst.TypstError):  # setting them all finds it again, and reports it
            self._compiler(job).compile(format="png", ppi=36)

    def typeset(self) -> Printed:
        order = self._order
        compiler = self._compiler(order.job | {"faces": list(range(len(self._faces)))})
        try:
            output, remarks = compiler.compile_with_warnings(
                format=order.kind, ppi=order.ppi, pdf_tags=False, timestamp=0
            )
        except typst.TypstError as error:
            line, card_name = self._origin(error.diagnostic)
            raise self._template.fault(line, _explained(error), card_name) from None
        placed = dict.fromkeys((self._origin(remark.diagnostic)[0], remark.message) for remark in remarks)
        warnings = [str(self._template.fault(line, message)) for line, message in placed]
        return Printed(_pages_of(output), warnings, json.loads(compiler.query("<cardlang-fit>", field="value")))

    def _origin(self, diagnostic: str) -> tuple[int | None, str | None]:
        if not (place := _PLACE.search(diagnostic)) or int(place[1]) >= len(self._faces):
            return None, None
        origins = self._faces[int(place[1])].origins
        return origins[min(max(int(place[2]) - 2, 0), len(origins) - 1)], self._order.cards[int(place[1])]["name"]


def _explained(error: typst.TypstError) -> str:
    """Without the advice that holds only for Typst's own command."""
    if error.message.startswith("file not found") or "project root" in error.message:
        return 'a template can use no file but a picture beside it, as in: image({{ picture("frame.png") }})'
    return "; ".join([error.message, *(hint for hint in error.hints if "`std." not in hint)])
