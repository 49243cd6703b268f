"""What is on the back of each card."""

from __future__ import annotations

import os
from pathlib import Path

from ..errors import PathError
from ..runtime.names import fold
from . import palette
from .picture_files import PictureFiles, names_a_file
from .printings import Back
from .style_files import StyleFiles, key_of

_COLORS = (palette.BACK, "#6d2330", "#24503f", "#4b2f6b", "#7a4a14", "#17525c")


class Backs:
    def __init__(self, styles: StyleFiles, pictures: PictureFiles, given: str | None) -> None:
        """`given` is in the command, and so may be any file."""
        self._settings, self._pictures, self._given = styles.settings, pictures, given
        self._made: dict[str, Back] = {}
        if given and names_a_file(given) and not os.path.isfile(given):  # noqa: PTH113 - it never raises
            raise PathError(given, "there is no such picture for the back")

    def of(self, own: str, title: str, place: str) -> Back:
        """`own` is the card's: a picture's name, or words."""
        if not own and self._given and names_a_file(self._given):
            return Back(title, palette.BACK, Path(self._given))
        written = own or self._given or self._settings.back or title
        if fold(written) not in self._made:
            picture = self._pictures.named(written, place) if names_a_file(written) else None
            picture = picture or (self._pictures.for_card(f"back {written}") if own else None)
            # Long words are an answer and no pile's name, and their colour would give them away.
            turn = len(self._made) % len(_COLORS) if len(written.split()) < 3 else 0
            color = self._settings.colors.get(key_of(written)) or palette.color_meant(written) or _COLORS[turn]
            words = Path(written).stem if names_a_file(written) else "" if palette.is_a_code(written) else written
            self._made[fold(written)] = Back(words, color, picture)
        return self._made[fold(written)]
