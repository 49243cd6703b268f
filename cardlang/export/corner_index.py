"""The rank and suit in a card's corner."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .printings import Index, Pip
from .symbols import Symbols

_LONGEST = 5


def index_of(rank: str, suit: str, name: str, color: str, symbols: Symbols) -> Index | None:
    """A card with no suit of its own may have one in its name, as "3 of Clubs" has."""
    if not rank and not suit:
        return None
    if not suit:
        last = symbols.drawn(name.split()[-1], name.split()[-1]) if rank in name and " " in name else None
        return Index(_short(rank), last if last and last.is_bare else None)
    suit = suit.strip("{}")
    return Index(_short(rank), symbols.drawn(suit, suit) or Pip(suit if len(suit) <= 2 else suit[:2], [color]))


def not_shown(index: Index | None, values: Sequence[str], name: str) -> list[str]:
    """The values that the corner shortens, and the card's name lacks."""
    shown = (index.rank, index.suit.text if index.suit else "") if index else ()
    return [value for value in values if value and value not in name and value.strip("{}") not in shown]


def _short(rank: str) -> str:
    is_whole = len(rank) <= 2 or (len(rank) <= _LONGEST and (rank.isupper() or re.search(r"\d", rank)))
    return rank if is_whole else "…" if rank[0].isdigit() else rank[0].upper()
