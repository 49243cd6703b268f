"""A gallery in one HTML file, which fetches nothing."""

from __future__ import annotations

import base64
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

from .. import html_templates
from ..extras import needing
from ..progress import Progress
from . import sizes
from .design import Design
from .emblem import emblem
from .printings import Printing, PrintRun
from .template import FOLDER

_ART_WINDOW, _SYMBOL = (560, 320), (64, 64)
_FACE_WIDTH = 560
_LAST_COLUMN = 12  # of the curve; it also holds all that cost more


def write(run: PrintRun, design: Design | None, path: Path, progress: Progress) -> None:
    """With a design, the cards are pictures of their printed faces. Each picture is read as its card is written."""
    cards = [_card(printing) for printing in run.printings]
    columns = [card["column"] for card in cards if card["column"] is not None]
    filters: dict[str, dict[str, None]] = {}
    for card in cards:
        for label, values in card["traits"].items():
            filters.setdefault(label, {}).update(dict.fromkeys(values))
    drawings = _drawn(run, design, progress) if design else iter(())
    symbol = cache(partial(_picture, size=_SYMBOL))
    page = html_templates.template(FOLDER / "gallery.html.jinja").stream(
        title=run.title,
        games=list(dict.fromkeys(printing.face.game for printing in run.printings)),
        is_deck=run.is_deck,
        cards=cards,
        filters={label: sorted(values, key=str.casefold) for label, values in filters.items() if len(values) > 1},
        columns=range(min(columns), max(columns) + 1) if columns else [],
        last_column=_LAST_COLUMN,
        next_drawing=lambda: next(drawings, None),
        art=partial(_art, progress=progress),
        symbol_picture=lambda printing, pip: symbol(printing.symbol_files[pip.picture]),
    )
    with path.open("wb") as stream:
        page.dump(stream, "utf-8")
    next(drawings, None)  # the typesetter has a last word


def _card(printing: Printing) -> dict[str, Any]:
    face = printing.face
    stats = [f"{item.label} {item.text}" for item in (*face.stats, *face.details)]
    rules = [" ".join(filter(None, line)) for line in face.rules]
    return {
        "printing": printing,
        "copies": printing.copies,
        "column": None if printing.cost is None else min(max(printing.cost, 0), _LAST_COLUMN),
        "traits": printing.traits,
        "words": " ".join([face.name, face.type_line, *stats, *rules, *filter(None, face.fields.values())]),
    }


def _art(printing: Printing, progress: Progress) -> str:
    progress.step(0, 1)
    if not printing.art:
        return _address(emblem(printing.face.name, printing.face.colors[0]).encode(), "svg+xml")
    return _picture(printing.art, _ART_WINDOW, if_blurred=progress.warn)


def _picture(path: Path, size: tuple[int, int], **options: Any) -> str:
    with needing("print"):
        from . import pictures
    return _address(*pictures.read(path, size, **options))


def _drawn(run: PrintRun, design: Design, progress: Progress) -> Iterator[str]:
    with needing("print"):
        from .typst_runner import Typesetter
    for batch in Typesetter(run.printings, design, progress).batches("png", _FACE_WIDTH * sizes.INCH / design.size[0]):
        yield from (_address(png, "png") for png in batch.pages)


def _address(data: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
