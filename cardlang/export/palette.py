"""The colours that cards get when a style names none."""

from __future__ import annotations

import re

from ..runtime.names import fold

NEUTRAL = "#5f6672"
BACK = "#2c3550"
FRAMES = ("#b5402a", "#24679f", "#4c7a33", "#7a4a9e", "#a8700f", "#1b7f7a", "#b03a70", "#6e5a3c", "#44509c")
RARITIES = ("#ffffff", "#b9c0c9", "#e2b336", "#d9622b", "#8d55c0")
_CODE = re.compile("#[0-9a-fA-F]{6}|#(?!\\d{3})[0-9a-fA-F]{3}")
_NAMED = {
    name: color
    for color, names in {
        "#b5402a": "red rot rouge rojo rosso",
        "#24679f": "blue blau bleu azul blu",
        "#4c7a33": "green grün vert verde",
        "#e0b21c": "yellow gelb jaune amarillo giallo",
        "#d06a1a": "orange naranja",
        "#7a4a9e": "purple violet lila morado viola",
        "#c9558c": "pink rosa rose",
        "#6e5a3c": "brown braun marron",
        "#1b7f7a": "teal cyan turquoise",
        "#26262b": "black schwarz noir negro nero",
        "#c9c3b0": "white weiss blanc blanco bianco",
        NEUTRAL: "grey gray grau gris neutral colorless colourless",
    }.items()
    for name in names.split()
}


def is_a_code(text: str) -> bool:
    return bool(_CODE.fullmatch(text))


def color_meant(text: str) -> str | None:
    """By a colour's name or code."""
    if is_a_code(text):
        return text.lower() if len(text) == len(NEUTRAL) else "#" + "".join(2 * digit for digit in text[1:].lower())
    return _NAMED.get(fold(text))
