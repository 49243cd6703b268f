"""Card sheets and a saved object for Tabletop Simulator."""

from __future__ import annotations

import hashlib
import io
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image, ImageOps

from ..files import portable_names
from ..progress import Progress
from . import pictures, sizes
from .design import Design
from .printings import Back, Printing, PrintRun
from .typst_runner import Typesetter

# The game takes 10 by 7 cards, and advises 4096 pixels a side. Fewer cards to a sheet keep small print sharp.
_COLUMNS, _ROWS = 7, 5
_LARGEST_CARD = (584, 816)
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


def write(run: PrintRun, design: Design, address: str, folder: Path, progress: Progress) -> dict[str, Path]:
    """The files by name, with the saved object last. `address` is put before a picture's name to fetch it."""
    scale = min(most / side for most, side in zip(_LARGEST_CARD, design.size, strict=True))
    size = (round(design.size[0] * scale), round(design.size[1] * scale))
    stem = portable_names.stem_for(run.title, "-", "cards").rstrip("-")
    written: dict[str, Path] = {}

    def saved(name: str, data: bytes) -> str:
        written[name] = folder / name
        written[name].write_bytes(data)
        return address + name

    def stored(part: str, image: Image.Image, *, has_art: bool) -> str:
        # The game keeps pictures by their address, so a changed one needs a new name.
        data = pictures.encoded(image, "jpeg" if has_art else "png").data
        return saved(f"{part}-{hashlib.sha256(data).hexdigest()[:10]}.{'jpg' if has_art else 'png'}", data)

    slots: dict[Printing, _Slot] = {}
    sheets = _sheets(Typesetter(_by_back(run), design, progress), scale * sizes.INCH, size)
    for number, (faces, back) in enumerate(sheets, start=1):
        if number == 1:
            thumbnail = ImageOps.pad(next(iter(faces.values())), _THUMBNAIL, color="white")
            saved(f"{stem}.png", pictures.encoded(thumbnail, "png").data)
        image = _sheet(list(faces.values()), back)
        sheet = {
            "FaceURL": stored(f"sheet-{number}", image, has_art=any(printing.art for printing in faces)),
            "BackURL": stored("back", back, has_art=False),
            "NumWidth": image.width // size[0],
            "NumHeight": image.height // size[1],
            "BackIsHidden": True,
            "UniqueBack": False,
        }
        slots |= {printing: _Slot(printing, number, at, sheet) for at, printing in enumerate(faces)}
    piles = [_pile(name, copies, slots, at * _PILE_SPACING) for at, (name, copies) in enumerate(run.piles)]
    saved(
        f"{stem}.json", (json.dumps({"SaveName": _as_text(run.title), "ObjectStates": piles}, indent=2) + "\n").encode()
    )
    return written


def _by_back(run: PrintRun) -> list[Printing]:
    """A sheet has one back."""
    groups: dict[Back, list[Printing]] = {}
    for printing in run.printings:
        groups.setdefault(printing.back, []).append(printing)
    return [printing for group in groups.values() for printing in group]


def _sheets(
    press: Typesetter, dpi: float, size: tuple[int, int]
) -> Iterator[tuple[dict[Printing, Image.Image], Image.Image]]:
    """The faces of each sheet, and its back."""
    faces: dict[Printing, Image.Image] = {}
    back = Image.new("RGB", size)
    for batch in press.batches("png", dpi, with_backs=True):
        images = [Image.open(io.BytesIO(png)).convert("RGB").resize(size) for png in batch.pages]
        for printing, image in zip(batch.printings, images, strict=False):
            if faces and (len(faces) == _FACES_A_SHEET or next(iter(faces)).back != printing.back):
                yield faces, back
                faces = {}
            faces[printing], back = image, images[len(batch.printings) + batch.backs.index(printing.back)]
    yield faces, back


def _sheet(faces: Sequence[Image.Image], back: Image.Image) -> Image.Image:
    places = len(faces) + 1
    rows = max(2, math.ceil(places / _COLUMNS))
    columns = max(2, math.ceil(places / rows))
    sheet = Image.new("RGB", (columns * back.width, rows * back.height), "white")
    for at, image in [*enumerate(faces), (columns * rows - 1, back)]:
        sheet.paste(image, (at % columns * back.width, at // columns * back.height))
    return sheet


def _pile(name: str, counts: Mapping[Printing, int], slots: Mapping[Printing, _Slot], across: float) -> dict[str, Any]:
    held = [slots[card] for card, copies in counts.items() for _ in range(copies)]
    if len(held) == 1:  # the game has no deck of one card
        return _card(held[0], across)
    return _thing("DeckCustom", name, "", across) | {
        "DeckIDs": [slot.card_id for slot in held],
        "CustomDeck": {str(slot.sheet_number): slot.sheet for slot in held},
        "ContainedObjects": [_card(slot, across) for slot in held],
    }


def _card(slot: _Slot, across: float) -> dict[str, Any]:
    face = slot.printing.face
    lines = [
        " · ".join(filter(None, [face.type_line, *face.kinds])),
        *(" ".join(filter(None, line)) for line in face.rules),
    ]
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
