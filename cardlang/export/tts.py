"""Card sheets and a saved object for Tabletop Simulator."""

from __future__ import annotations

import hashlib
import io
import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image, ImageOps

from ..compiler.ir.declarations import Card
from ..files import portable_names
from . import pictures
from .faces import Printing
from .selection import Pile, Selection, Warn
from .typst_runner import typesetter

# The game takes 10 by 7 cards, and advises 4096 pixels a side. Fewer cards to a sheet keep small print sharp.
_COLUMNS, _ROWS = 7, 5
_CARD = (584, 816)
_FACES_A_SHEET = _COLUMNS * _ROWS - 1  # the last place shows what other players see of a hidden card
_PILE_SPACING = 3.0
_THUMBNAIL = (256, 256)


class _Slot(NamedTuple):
    printing: Printing
    sheet_number: int
    position: int
    sheet: dict[str, Any]

    @property
    def card_id(self) -> int:
        return self.sheet_number * 100 + self.position


def table_files(
    selection: Selection, printings: Sequence[Printing], address: str, template: Path | None, warn: Warn
) -> dict[str, bytes]:
    """The files by name, with the saved object last. `address` is put before a picture's name to fetch it."""
    games = list(dict.fromkeys(printing.face.game for printing in printings))
    with typesetter(printings, template, warn) as press:
        drawn = press.cards(_CARD[0], games)
    stem = portable_names.stem_for(selection.title, "-", "cards").rstrip("-")
    contents: dict[str, bytes] = {}

    def stored(part: str, image: Image.Image, *, has_art: bool = False) -> str:
        # The game keeps pictures by their address, so a changed one needs a new name.
        data = pictures.encoded(image, "jpeg" if has_art else "png").data
        name = f"{part}-{hashlib.sha256(data).hexdigest()[:10]}.{'jpg' if has_art else 'png'}"
        contents[name] = data
        return address + name

    slots: dict[Card, _Slot] = {}
    number = 0
    for game, back in zip(games, drawn[len(printings) :], strict=True):
        back_address = stored("back", _opened(back))
        own = [pair for pair in zip(printings, drawn, strict=False) if pair[0].face.game == game]
        for start in range(0, len(own), _FACES_A_SHEET):
            batch, number = own[start : start + _FACES_A_SHEET], number + 1
            image = _sheet([face for _, face in batch], back)
            sheet = {
                "FaceURL": stored(f"sheet-{number}", image, has_art=any(each.art for each, _ in batch)),
                "BackURL": back_address,
                "NumWidth": image.width // _CARD[0],
                "NumHeight": image.height // _CARD[1],
                "BackIsHidden": True,
                "UniqueBack": False,
            }
            slots |= {each.entry.card: _Slot(each, number, at, sheet) for at, (each, _) in enumerate(batch)}
    contents[f"{stem}.png"] = pictures.encoded(ImageOps.pad(_opened(drawn[0]), _THUMBNAIL, color="white"), "png").data
    piles = [_pile(pile, slots, at * _PILE_SPACING) for at, pile in enumerate(selection.piles)]
    saved = {"SaveName": _as_text(selection.title), "ObjectStates": piles}
    return contents | {f"{stem}.json": (json.dumps(saved, indent=2) + "\n").encode()}


def _opened(png: bytes) -> Image.Image:
    return Image.open(io.BytesIO(png)).convert("RGB").resize(_CARD)


def _sheet(faces: Sequence[bytes], back: bytes) -> Image.Image:
    places = len(faces) + 1
    rows = max(2, math.ceil(places / _COLUMNS))
    columns = max(2, math.ceil(places / rows))
    sheet = Image.new("RGB", (columns * _CARD[0], rows * _CARD[1]), "white")
    for at, png in [*enumerate(faces), (columns * rows - 1, back)]:
        sheet.paste(_opened(png), (at % columns * _CARD[0], at // columns * _CARD[1]))
    return sheet


def _pile(pile: Pile, slots: dict[Card, _Slot], across: float) -> dict[str, Any]:
    held = [slots[card] for card, copies in pile.copies.items() for _ in range(copies)]
    if len(held) == 1:  # the game has no deck of one card
        return _card(held[0], across)
    return _thing("DeckCustom", pile.name, "", across) | {
        "DeckIDs": [slot.card_id for slot in held],
        "CustomDeck": {str(slot.sheet_number): slot.sheet for slot in held},
        "ContainedObjects": [_card(slot, across) for slot in held],
    }


def _card(slot: _Slot, across: float) -> dict[str, Any]:
    face = slot.printing.face
    lines = [" · ".join([face.type_line, *face.kinds]), *(" ".join(filter(None, line)) for line in face.rules)]
    return _thing("Card", face.name, "\n".join(lines), across) | {
        "CardID": slot.card_id,
        "CustomDeck": {str(slot.sheet_number): slot.sheet},
    }


def _thing(kind: str, name: str, description: str, across: float) -> dict[str, Any]:
    face_down = {"rotX": 0.0, "rotY": 180.0, "rotZ": 180.0}
    return {
        "Name": kind,
        "Transform": {"posX": across, "posY": 1.0, "posZ": 0.0, **face_down, "scaleX": 1, "scaleY": 1, "scaleZ": 1},
        "Nickname": _as_text(name),
        "Description": _as_text(description),
        "ColorDiffuse": {"r": 0.713, "g": 0.713, "b": 0.713},
    }


def _as_text(text: str) -> str:
    """The game reads [b] and the like as markup, and has no escape. A space of no width breaks the tag."""
    return text.replace("[", "[\u200b")
