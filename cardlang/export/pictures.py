"""Reads a picture, upright and no larger than a card needs. Only its pixels reach the output."""

from __future__ import annotations

import io
import tempfile
import warnings
from pathlib import Path
from typing import NamedTuple

import typst
from PIL import Image, ImageOps

from .. import files
from ..runtime.errors import GameError
from .fonts import fonts_in
from .printings import Warn

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
WHOLE_CARD = (744, 1040)  # at 300 dots an inch
_LEAST_ART = (350, 200)  # the window for art, at about 150 dots an inch
_FADED_BLACK = 150
_DRAWING = b"""#set page(width: auto, height: auto, margin: 0pt, fill: none)
#let drawing(..size) = image("drawing.svg", ..size)
#context {
  let size = measure(drawing())
  if size.width > size.height { drawing(width: 1in) } else { drawing(height: 1in) }
}
"""
warnings.filterwarnings("ignore", module=r"PIL\.")  # for programmers; `read` says what a designer must know


class Picture(NamedTuple):
    data: bytes
    kind: str  # "png" if it is partly clear, or "jpeg"


def read(
    path: Path, to_cover: tuple[int, int] = WHOLE_CARD, *, if_blurred: Warn | None = None, is_faded: bool = False
) -> Picture:
    """`if_blurred` is told of a picture that is too small for a card's art. A faded one is in pale greys."""
    data = files.read_bytes(path)
    try:
        is_a_drawing = path.suffix.lower() == ".svg"
        image = _opened(_drawn(data, max(to_cover)) if is_a_drawing else data, to_cover)
    except Image.DecompressionBombError:
        raise GameError(f"{path}: this picture has too many pixels; save it smaller", blames_cards=True) from None
    except (OSError, ValueError, SyntaxError, typst.TypstError):
        message = f"{path}: this is not a whole PNG, JPEG, WebP, SVG, GIF or BMP picture"
        raise GameError(message, blames_cards=True) from None
    # One that is partly clear is shown whole, and so is not stretched across the window.
    is_narrow = image.width < _LEAST_ART[0] and image.mode != "RGBA"
    if if_blurred and not is_a_drawing and (is_narrow or image.height < _LEAST_ART[1]):
        size_now, sharp = f"{image.width} x {image.height}", " x ".join(str(2 * side) for side in _LEAST_ART)
        if_blurred(f"{path}: this art is only {size_now} pixels, and will look blurred; {sharp} is sharp")
    scale = min(max(to_cover[0] / image.width, to_cover[1] / image.height), 4 * max(to_cover) / max(image.size))
    if scale < 1:
        size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
        image = image.resize(size, Image.Resampling.HAMMING, reducing_gap=2)
    return encoded(_faded(image) if is_faded else image, "png" if image.mode == "RGBA" else "jpeg")


def _opened(data: bytes, to_cover: tuple[int, int]) -> Image.Image:
    image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
    if image.width * image.height > (Image.MAX_IMAGE_PIXELS or 0):
        raise Image.DecompressionBombError
    image.draft(None, (max(*to_cover, *_LEAST_ART),) * 2)  # a JPEG is decoded far sooner at a part of its size
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # converting 16-bit grey would clip it to white
        image = image.point(lambda level: level / 257)
    if image.has_transparency_data:
        image = image.convert("RGBA")
    if image.mode != "RGB" and (image.mode != "RGBA" or image.getchannel("A").getextrema()[0] == 255):
        image = image.convert("RGB")
    image.info.clear()
    return image


def _drawn(svg: bytes, longer_side: int) -> bytes:
    """Alone in a folder, so that it can link to no other file."""
    with tempfile.TemporaryDirectory(prefix="cardlang-") as folder:
        Path(folder, "drawing.svg").write_bytes(svg)
        Path(folder, "main.typ").write_bytes(_DRAWING)
        compiler = typst.Compiler(str(Path(folder, "main.typ")), root=folder, font_paths=fonts_in(()))
        png = compiler.compile(format="png", ppi=longer_side)
    assert isinstance(png, bytes)
    return png


def _faded(image: Image.Image) -> Image.Image:
    pale = image.convert("L").point(lambda level: _FADED_BLACK + level * (255 - _FADED_BLACK) // 255)
    return Image.merge("RGBA", [pale, pale, pale, image.getchannel("A")]) if image.mode == "RGBA" else pale


def encoded(image: Image.Image, kind: str, **options: object) -> Picture:
    stream = io.BytesIO()
    image.save(stream, kind, quality=90, subsampling=0, compress_level=3, **options)
    return Picture(stream.getvalue(), kind)
