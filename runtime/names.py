"""Finding cards, decks, modes and settings by the names that people type."""

from __future__ import annotations

import difflib
import unicodedata
from collections.abc import Iterable

from .errors import GameError

_PLAIN = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-"})


def fold(name: str) -> str:
    """What names are compared by: case, spacing, and the style of quotes and dashes do not count."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().translate(_PLAIN).split())


def unknown(what: str, name: object, known: Iterable[str]) -> GameError:
    known = list(known)
    spellings = {fold(other): other for other in known}
    close = difflib.get_close_matches(fold(str(name)), spellings, n=1)
    if close:
        hint = f'; did you mean "{spellings[close[0]]}"?'
    else:
        hint = f"; there are: {', '.join(known)}" if 0 < len(known) <= 12 else ""
    return GameError(f'there is no {what} "{name}"{hint}')
