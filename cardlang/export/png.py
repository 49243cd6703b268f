"""A picture of each card, as print shops take them."""

from __future__ import annotations

import io
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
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
_SAVERS = 2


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
    numbers, digits = count(), max(3, len(str(run.cards)))

    def save(path: Path, png: bytes, turn: Image.Transpose) -> None:
        """Typst's picture has a channel for clearness, and does not say how large it prints."""
        image = Image.open(io.BytesIO(png)).convert("RGB")
        image = (image.transpose(turn) if is_turned else image).resize(size)
        path.write_bytes(pictures.encoded(image, "png", dpi=(dpi, dpi)).data)

    # One batch is saved while Typst draws the next.
    with ThreadPoolExecutor(_SAVERS) as pool:
        saving: Iterable[None] = ()
        for batch in Typesetter(run.printings, design, progress).batches("png", dpi, with_backs=has_backs):
            list(saving)
            paths = [folder / f"{next(numbers)}.png" for _ in batch.pages]
            turns = [Image.Transpose.ROTATE_90] * len(batch.printings) + [Image.Transpose.ROTATE_270] * len(batch.backs)
            saving = pool.map(save, paths, batch.pages, turns)
            back_files = dict(zip(batch.backs, paths[len(batch.printings) :], strict=True))
            for printing, path in zip(batch.printings, paths, strict=False):
                stem = portable_names.stem_for(printing.face.name, "-", "card")
                for _ in range(printing.copies):
                    name = f"{len(faces) + 1:0{digits}}-{stem}.png"
                    faces[name] = path
                    if has_backs:
                        backs["back.png" if has_one_back else f"back-{name}"] = back_files[printing.back]
        list(saving)
    return backs | faces
