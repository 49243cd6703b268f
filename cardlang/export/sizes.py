"""Sizes of cards and paper, and what print shops ask for. All are in millimetres."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..dsl.diagnostics import did_you_mean
from ..runtime.errors import GameError

INCH = 25.4
Size = tuple[float, float]
CARDS: dict[str, Size] = {
    "standard": (63, 88),
    "poker": (2.5 * INCH, 3.5 * INCH),
    "bridge": (2.25 * INCH, 3.5 * INCH),
    "mini": (1.75 * INCH, 2.5 * INCH),
    "tarot": (2.75 * INCH, 4.75 * INCH),
    "square": (3.5 * INCH, 3.5 * INCH),
    "small-square": (2.5 * INCH, 2.5 * INCH),
    "jumbo": (3.5 * INCH, 5.5 * INCH),
}
PAPERS: dict[str, Size] = {"a4": (210, 297), "letter": (8.5 * INCH, 11 * INCH), "a3": (297, 420)}
ONE_CARD_A_PAGE = "card"
_SHORTEST_SIDE, _LONGEST_SIDE = 25, 300
_UNITS = {"": 1, "mm": 1, "cm": 10, "in": INCH, "inch": INCH, "inches": INCH, '"': INCH, "pt": INCH / 72}
_LENGTH = re.compile(r'([-+]?(?:\d{1,4}(?:[.,]\d*)?|\.\d+))(?:/([1-9]\d?))?\s*([a-z"]*)')


class Shop(NamedTuple):
    bleed: float
    safe: float


SHOPS = {"gamecrafter": Shop(INCH / 8, INCH / 8), "makeplayingcards": Shop(0.12 * INCH, 0.12 * INCH)}


def length(written: str, what: str, least: float, most: float, unit: str = "") -> float:
    """Of a text such as 3, 3mm or 1/8in."""
    found = _LENGTH.fullmatch(written.strip().lower())
    if not found or found[3] not in _UNITS:
        raise GameError(f'{what} is a length such as 3mm or 0.125in, and not "{written}"')
    millimetres = float(found[1].replace(",", ".")) / int(found[2] or 1) * _UNITS[found[3] or unit]
    if not least <= millimetres <= most:
        hint = "" if found[3] or unit else '; for inches, put "in" after the number'
        raise GameError(f"{what} is from {least:g} to {most:g} mm, and not {millimetres:g} mm{hint}")
    return millimetres


def pair(written: str, what: str, least: float, most: float) -> Size | None:
    """Two lengths with an x between them. The second's unit holds for both."""
    first, _, second = written.lower().replace("×", "x").partition("x")
    found = _LENGTH.fullmatch(second.strip())
    if not found or found[3] not in _UNITS:
        return None
    return length(first, what, least, most, found[3]), length(second, what, least, most)


def card_size(written: str) -> Size:
    name = written.strip().lower().replace(" ", "-")
    if size := CARDS.get(name) or pair(written, "a card's side", _SHORTEST_SIDE, _LONGEST_SIDE):
        return size
    hint = did_you_mean(name, CARDS) or f"there are {', '.join(CARDS)}, or your own, such as 70x120mm or 2.5x3.5in"
    raise GameError(f'there is no card size "{written}"; {hint}')


def in_words(size: Size) -> str:
    return f"{round(size[0], 1):g} x {round(size[1], 1):g} mm"
