"""Finding cards, decks, modes and settings by the names that people type."""

from __future__ import annotations

import difflib
import unicodedata
from collections.abc import Iterable

from .errors import GameError

_PLAIN = str.maketrans(
    dict.fromkeys("’‘‚ʼ´`′", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\u00ad\u061c\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
)


def fold(name: str) -> str:
    """What names are compared by: case, spacing, invisible marks, and the style of quotes and dashes do not count."""
    return " ".join(unicodedata.normalize("NFKC", name.translate(_PLAIN)).casefold().split())


def unknown(what: str, name: object, known: Iterable[str]) -> GameError:
    known = list(known)
    spellings = {fold(other): other for other in known}
    close = difflib.get_close_matches(fold(str(name)), spellings, n=1)
    holding = [spellings[other] for other in spellings if fold(str(name)) in other.replace("_", " ").split()]
    if 1 < len(holding) <= 12:
        hint = f"; did you mean one of these: {', '.join(holding)}?"
    elif close:
        hint = f'; did you mean "{spellings[close[0]]}"?'
    else:
        hint = f"; there are: {', '.join(known)}" if 0 < len(known) <= 12 else ""
    return GameError(f'there is no {what} "{name}"{hint}')
