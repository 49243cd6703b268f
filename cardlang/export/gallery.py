"""A gallery in one HTML file, which fetches nothing."""

from __future__ import annotations

import base64
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .. import html_templates
from ..extras import needing
from .card_content import fields_of
from .emblem import emblem
from .faces import Printing
from .selection import Selection, Warn
from .template import FOLDER

_ART_WINDOW = (560, 320)
_FACE_WIDTH = 560
_LAST_COLUMN = 12  # of the curve; it also holds all that cost more


def page(selection: Selection, printings: Sequence[Printing], template: Path | None, warn: Warn) -> bytes:
    drawn = _drawn(printings, template, warn) if template else [None] * len(printings)
    cards = [_card(printing, picture, warn) for printing, picture in zip(printings, drawn, strict=True)]
    columns = [card["column"] for card in cards if card["column"] is not None]
    filters: dict[str, dict[str, None]] = {}
    for card in cards:
        for label, values in card["traits"].items():
            filters.setdefault(label, {}).update(dict.fromkeys(values))
    text = html_templates.template(FOLDER / "gallery.html.jinja").render(
        title=selection.title,
        games=list(dict.fromkeys(printing.face.game for printing in printings)),
        is_deck=bool(selection.decks),
        cards=cards,
        filters={label: sorted(values, key=str.casefold) for label, values in filters.items() if len(values) > 1},
        columns=range(min(columns), max(columns) + 1) if columns else [],
        last_column=_LAST_COLUMN,
    )
    return text.encode()


def _card(printing: Printing, drawn: str | None, warn: Warn) -> dict[str, Any]:
    face, card = printing.face, printing.entry.card
    traits = {"Game": [face.game], "Set": [face.set], "Type": [face.type]}
    for field in fields_of(card):
        if field.spec.property.type.kind == "value":
            values = field.value if isinstance(field.value, tuple) else [field.value]
            traits.setdefault(field.label.capitalize(), []).extend(values)
    stats = [f"{item.label} {item.text}" for item in (*face.stats, *face.details)]
    rules = [" ".join(filter(None, line)) for line in face.rules]
    return {
        "face": face,
        "copies": printing.entry.copies,
        "column": None if printing.cost is None or card.is_token else min(max(printing.cost, 0), _LAST_COLUMN),
        "traits": traits,
        "words": " ".join([face.name, face.type_line, *stats, *rules, *filter(None, face.fields.values())]),
        "drawn": drawn,
        "art": None if drawn else _art(printing, warn),
    }


def _art(printing: Printing, warn: Warn) -> str:
    if not printing.art:
        return _address(emblem(printing.face.name, printing.face.colors[0]).encode(), "svg+xml")
    with needing("print"):
        from . import pictures
    return _address(*pictures.read(printing.art, _ART_WINDOW, if_blurred=warn))


def _drawn(printings: Sequence[Printing], template: Path, warn: Warn) -> Sequence[str | None]:
    with needing("print"):
        from .typst_runner import typesetter
    with typesetter(printings, template, warn) as press:
        return [_address(png, "png") for png in press.cards(_FACE_WIDTH)]


def _address(data: bytes, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
