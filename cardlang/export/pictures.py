"""Reads a picture, upright and no larger than a card needs. Only its pixels reach the output."""

from __future__ import annotations

import io
import warnings
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from .. import files
from ..runtime.errors import GameError
from .selection import Warn

_FORMATS = ("PNG", "JPEG", "WEBP")
WHOLE_CARD = (744, 1040)  # at 300 dots an inch
_LEAST_ART = (350, 200)  # the window for art, at about 150 dots an inch


class Picture(NamedTuple):
    data: bytes
    kind: str  # "png" or "jpeg"


def read(path: Path, to_cover: tuple[int, int] = WHOLE_CARD, *, if_blurred: Warn | None = None) -> Picture:
    """`if_blurred` is told of a picture that is too small for a card's art."""
    data = files.read_bytes(path)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            image = _plain(ImageOps.exif_transpose(Image.open(io.BytesIO(data), formats=_FORMATS)))
    except (Image.DecompressionBombWarning, Image.DecompressionBombError):
        raise GameError(f"{path}: this picture has too many pixels; save it smaller", blames_cards=True) from None
    except (OSError, ValueError, SyntaxError):
        raise GameError(f"{path}: this is not a whole PNG, JPEG or WebP picture", blames_cards=True) from None
    if if_blurred and (image.width < _LEAST_ART[0] or image.height < _LEAST_ART[1]):
        size_now, sharp = f"{image.width} x {image.height}", " x ".join(str(2 * side) for side in _LEAST_ART)
        if_blurred(f"{path}: this art is only {size_now} pixels, and will look blurred; {sharp} is sharp")
    scale = min(max(to_cover[0] / image.width, to_cover[1] / image.height), 4 * max(to_cover) / max(image.size))
    if scale < 1:
        size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
        image = image.resize(size, Image.Resampling.LANCZOS)
    return encoded(image, "png" if image.mode == "RGBA" else "jpeg")


def _plain(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # converting 16-bit grey would clip it to white
        image = image.point(lambda level: level / 257)
    image = image.convert("RGBA")
    image.info.clear()
    return image.convert("RGB") if image.getchannel("A").getextrema()[0] == 255 else image


def encoded(image: Image.Image, kind: str) -> Picture:
    stream = io.BytesIO()
    image.save(stream, kind, quality=90, subsampling=0)
    return Picture(stream.getvalue(), kind)
