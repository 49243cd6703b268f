"""Has Typst draw cards, a few at a time, in a folder that holds their faces, data and pictures, and nothing else."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from .. import files
from ..errors import PathError
from ..files import inputs
from ..progress import Progress
from . import fonts, limited_process, markup, pictures, sizes, typst_job
from .design import Design
from .emblem import emblem
from .printings import Back, Printing
from .template import DEFAULT, fault_in

# What a designer's template may take.
SECONDS_A_CARD, MEGABYTES = 5, 1000
CARDS_AT_ONCE = 36  # Typst takes megabytes for each
_PIXELS_AT_ONCE = 40_000_000
_LEAST_DPI, _SYMBOL_PIXELS = 300, 256
_ART_HEIGHT = 0.45  # of a card's, at most, in our own design
_MOST_NAMED = 5
_FIT_WARNINGS = {
    "small": "its {part} fits only at {size:g} pt, which is hard to read; shorten it",
    "cut": "its {part} does not fit even at {size:g} pt, and is cut off; shorten it",
}


class Batch(NamedTuple):
    printings: Sequence[Printing]
    backs: list[Back]
    pages: list[bytes]  # the faces and then the backs; a PDF is one, which holds them all


class Typesetter:
    def __init__(self, printings: Sequence[Printing], design: Design, progress: Progress) -> None:
        self._printings, self._design, self._progress = printings, design, progress
        self._said: set[str] = set()
        self._letters = [set(json.dumps(_shown(printing), ensure_ascii=False)) for printing in printings]
        self._symbols: dict[Path, pictures.Picture] = {}
        letters, settings = set().union(*self._letters), design.settings
        self._job = {
            "width": design.size[0],
            "height": design.size[1],
            "bleed": design.bleed,
            "safe": design.safe,
            "guides": design.guides,
            "look": settings.look,
            "text-size": settings.text_size,
            "font": fonts.families(settings.font, design.font_folders, letters, self._warn),
            "title-font": fonts.families(
                settings.title_font or settings.font, design.font_folders, letters, self._warn
            ),
        }

    def batches(self, kind: typst_job.Kind, dpi: float = _LEAST_DPI, *, with_backs: bool = False) -> Iterator[Batch]:
        """Each page is a card with its bleed."""
        self._check_template()
        width, height = (side / sizes.INCH * max(dpi, _LEAST_DPI) for side in self._design.with_bleed)
        count = max(1, min(CARDS_AT_ONCE, int(_PIXELS_AT_ONCE / width / height)))
        for start in range(0, len(self._printings), count):
            self._progress.step(start, len(self._printings))
            if start:
                typst_job.forget()
            some = self._printings[start : start + count]
            backs = list(dict.fromkeys(printing.back for printing in some)) if with_backs else []
            try:
                with tempfile.TemporaryDirectory(prefix="cardlang-") as folder:
                    pages = self._typeset(Path(folder), some, backs, kind, dpi, (round(width), round(height)))
            except OSError as error:
                raise PathError(tempfile.gettempdir(), f"the cards cannot be typeset here: {error.strerror}") from None
            yield Batch(some, backs, pages)
        self._report_missing_letters()

    def _warn(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self._progress.warn(message)

    def _check_template(self) -> None:
        template, size = self._design.template, self._design.size
        if template != DEFAULT and size != sizes.CARDS["standard"] and "88mm" in files.read(template).text:
            message = f"this template is drawn for 63 x 88 mm, and the cards are {sizes.in_words(size)}"
            self._warn(f"{template}: {message}; use design.width and design.height in it")

    def _typeset(
        self,
        folder: Path,
        printings: Sequence[Printing],
        backs: list[Back],
        kind: typst_job.Kind,
        dpi: float,
        pixels: tuple[int, int],
    ) -> list[bytes]:
        design = self._design
        wanted = [(one.art, self._art_size(one, pixels)) for one in printings if one.art]
        stored = self._store(folder, [*wanted, *((back.picture, pixels) for back in backs if back.picture)])
        cards = [
            self._card(folder, at, one, stored[one.art, self._art_size(one, pixels)] if one.art else None)
            for at, one in enumerate(printings)
        ]
        drawn_backs = []
        for at, back in enumerate(backs):
            (folder / f"back-{at}.svg").write_bytes(emblem(back.title, back.color).encode())
            lines = markup.paragraphs("rule", markup.runs_of(back.title, None))
            picture = stored[back.picture, pixels] if back.picture else None
            drawn_backs.append({"lines": [*map(asdict, lines)], "color": back.color, "picture": picture})
        job = self._job | {"backs": drawn_backs}
        order = typst_job.Order(folder, design.template, cards, job, design.font_folders, kind, dpi)
        printed = order.carry_out() if design.template == DEFAULT else _within_bounds(order)
        for warning in printed.warnings:
            self._warn(warning)
        for report in printed.fits:
            at = report["of"]
            owner = printings[at] if at >= 0 else next(one for one in printings if one.back == backs[-1 - at])
            self._warn(f"{owner.place}: {_FIT_WARNINGS[report['verdict']].format(**report)}")
        return printed.pages

    def _art_size(self, printing: Printing, pixels: tuple[int, int]) -> tuple[int, int]:
        has_a_window = self._design.template == DEFAULT and not self._design.is_landscape and printing.face.paragraphs
        return (pixels[0], round(pixels[1] * _ART_HEIGHT)) if has_a_window else pixels

    def _store(self, folder: Path, wanted: list[tuple[Path, tuple[int, int]]]) -> dict[tuple[Path, Any], str]:
        """Pictures take longest, and are read side by side."""
        is_faded = self._design.settings.look == "low-ink"
        blurred: dict[Path, list[str]] = {path: [] for path, _ in wanted}

        def store(path: Path, size: tuple[int, int]) -> str:
            picture = pictures.read(path, size, if_blurred=blurred[path].append, is_faded=is_faded)
            return typst_job.stored(picture, folder)

        with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
            begun = {one: pool.submit(store, *one) for one in dict.fromkeys(wanted)}
        for path in blurred:
            inputs.note(path)  # another thread's reading is not noted
        names = {one: future.result() for one, future in begun.items()}
        for message in (message for messages in blurred.values() for message in messages):
            self._warn(message)
        return names

    def _card(self, folder: Path, at: int, printing: Printing, art: str | None) -> dict[str, Any]:
        face = printing.face
        (folder / f"emblem-{at}.svg").write_bytes(emblem(face.name, face.colors[0]).encode())

        def with_files(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
            members = dict(pairs)
            if path := printing.symbol_files.get(members.get("picture", "")):
                if path not in self._symbols:
                    self._symbols[path] = pictures.read(path, (_SYMBOL_PIXELS, _SYMBOL_PIXELS))
                members["picture"] = typst_job.stored(self._symbols[path], folder)
            return members

        art_fit = self._design.settings.art_fit or ("whole" if art and art.endswith(".png") else "crop")
        words = face.title or " ".join(run.text for line in face.paragraphs for run in line.runs if not run.pip)
        return asdict(face, dict_factory=with_files) | {
            "rules": [line._asdict() for line in face.rules],
            "art": art,
            "art_fit": "contain" if art_fit == "whole" else "cover",
            "emblem": f"emblem-{at}.svg",
            "is_right_to_left": markup.is_right_to_left(words),
        }

    def _report_missing_letters(self) -> None:
        missing = fonts.missing_letters(set().union(*self._letters), self._design.font_folders)
        pairs = zip(self._printings, self._letters, strict=True)
        lacking = [(printing, sorted(own & missing)) for printing, own in pairs if own & missing]
        for printing, letters in lacking[:_MOST_NAMED]:
            listed = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in letters[:_MOST_NAMED])
            more = f" and {len(letters) - _MOST_NAMED} more" if len(letters) > _MOST_NAMED else ""
            self._warn(
                f"{printing.place}: no font on this computer has {listed}{more}, so an empty box is printed; install a "
                'font for that script, such as one of the Noto family, or put its file in a folder named "fonts" '
                "beside the cards"
            )
        if len(lacking) > _MOST_NAMED:
            self._warn(f"{len(lacking) - _MOST_NAMED} more cards have letters that no font on this computer has")


def _shown(printing: Printing) -> list[object]:
    face = printing.face
    pips = [*face.cost, *(run.pip for line in face.paragraphs for run in line.runs if run.pip)]
    return [
        *(face.title, face.subtitle, face.set, face.type_line, face.kinds, face.rules, face.flavor, face.rarity),
        *(face.footer, face.art_note, printing.back.title, face.index and face.index.rank),
        *((item.label, item.text) for item in (*face.stats, *face.details)),
        *(pip.text for pip in pips),
    ]


def _within_bounds(order: typst_job.Order) -> typst_job.Printed:
    work = partial(order.carry_out_in_steps, SECONDS_A_CARD, MEGABYTES)
    try:
        return limited_process.run(work)
    except limited_process.Exceeded as exceeded:
        message = f"this template takes {exceeded}; look for a loop or a repeated text that is far too long"
        raise fault_in(order.template, None, message, exceeded.step.name) from None
