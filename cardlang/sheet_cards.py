"""The cards of a sheet that belongs to no game: what `sheets` reads, and `export` prints."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

# What a column holds. The same words are the places of a face in card_style.json.
Role = Literal[
    "subtitle", "cost", "kind", "detail", "flavor", "stat", "rarity", "footer", "hidden",
    "name", "type", "text", "quantity", "picture", "back", "index", "color",
]  # fmt: skip
SUBTYPES = re.compile(r"\s[-–—]\s|—|:")  # parts them from the type, as in "Animal - Bird"
ROLES: tuple[Role, ...] = get_args(Role)


@dataclass(frozen=True)
class Column:
    header: str  # empty if it has none
    role: Role
    position: int


@dataclass
class SheetCard:
    place: str  # its first row, in words
    tab: str  # its worksheet's name, if there are several
    cells: dict[Column, str]  # those that hold something, from left to right
    copies: int

    def at(self, *roles: Role) -> dict[Column, str]:
        return {column: text for column, text in self.cells.items() if column.role in roles}

    def text(self, role: Role) -> str:
        return " ".join(self.at(role).values())


@dataclass(frozen=True)
class Sheet:
    path: Path
    cards: list[SheetCard]  # with those of which there are no copies
    columns: list[Column]

    @property
    def title(self) -> str:
        words = self.path.stem.encode("utf-8", "replace").decode().replace("_", " ").strip()
        return words.title() if words.islower() else words or "Cards"

    @property
    def copies(self) -> int:
        return sum(card.copies for card in self.cards)

    def table(self) -> list[list[str | int]]:
        """All the tabs as one: a row of headers, and then a row for each different card, with its quantity."""
        quantity = next((column.header for column in self.columns if column.role == "quantity"), "") or "Quantity"
        rows = []
        for card in self.cards:
            row: dict[tuple[str, int], str | int] = {}
            cells = [(column.header, as_number(text)) for column, text in card.cells.items()]
            for header, value in [*cells, (quantity, card.copies), *[("Tab", card.tab)] * bool(card.tab)]:
                row[header, sum(header == other for other, _ in row)] = value
            rows.append(row)
        order = {column.header: at for at, column in reversed(list(enumerate(self.columns)))}
        keys = sorted(
            dict.fromkeys(key for row in rows for key in row), key=lambda key: order.get(key[0], len(self.columns))
        )
        return [[header for header, _ in keys], *([row.get(key, "") for key in keys] for row in rows)]


def as_number(text: str) -> str | int:
    """If it is a whole one, and loses nothing by that, as 007 would."""
    return int(text) if re.fullmatch("0|-?[1-9][0-9]{0,14}", text) else text
