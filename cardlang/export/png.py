"""A picture of each card, as print shops take them."""

from __future__ import annotations

import io
from itertools import count
from pathlib import Path

from PIL import Image

from ..files import portable_names
from ..progress import Progress
from ..runtime.errors import GameError
from . import pictures, sizes
from .design import Design
from .printings import PrintRun
from .typst_runner import Typesetter

_MOST_PIXELS = 40_000_000


def pixels(design: Design, dpi: int, *, is_upright: bool) -> tuple[int, int]:
    width, height = (round(side / sizes.INCH * dpi) for side in design.with_bleed)
    if width * height > _MOST_PIXELS:
        raise GameError(f"at {dpi} dots an inch, a card would be {width} x {height} pixels; lower --dpi")
    return (height, width) if is_upright and design.is_landscape else (width, height)


def write(
    run: PrintRun, design: Design, folder: Path, progress: Progress, *, dpi: int, has_backs: bool, is_upright: bool
) -> dict[str, Path]:
    """The files by name. Each copy has its own, so that the whole folder is the deck."""
    size = pixels(design, dpi, is_upright=is_upright)
    is_turned = is_upright and design.is_landscape
    has_one_back = len({printing.back for printing in run.printings}) == 1
    faces: dict[str, Path] = {}
    backs: dict[str, Path] = {}
    numbers = count()

    def saved(png: bytes, turn: Image.Transpose) -> Path:
        image = Image.open(io.BytesIO(png)).convert("RGB")
        image = (image.transpose(turn) if is_turned else image).resize(size)
        path = folder / f"{next(numbers)}.png"
        path.write_bytes(pictures.encoded(image, "png", dpi=(dpi, dpi)).data)
        return path

    for batch in Typesetter(run.printings, design, progress).batches("png", dpi, with_backs=has_backs):
        drawn = zip(batch.backs, batch.pages[len(batch.printings) :], strict=True)
        back_files = {back: saved(png, Image.Transpose.ROTATE_270) for back, png in drawn}
        for printing, png in zip(batch.printings, batch.pages, strict=False):
            path, stem = saved(png, Image.Transpose.ROTATE_90), portable_names.stem_for(printing.face.name, "-", "card")
            for _ in range(printing.copies):
                name = f"{len(faces) + 1:0{max(3, len(str(run.cards)))}}-{stem}.png"
                faces[name] = path
                if has_backs:
                    backs["back.png" if has_one_back else f"back-{name}"] = back_files[printing.back]
    return backs | faces
