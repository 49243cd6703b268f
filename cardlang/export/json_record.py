"""The JSON export. A PDF carries one too, so either can say what has changed since."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field
from pydantic.json_schema import GenerateJsonSchema

from .. import files
from ..compiler import ir
from ..compiler.text.prose import Prose
from ..runtime import for_tools
from ..sheet_cards import Sheet, as_number
from .card_content import fields_of
from .printings import Printing, PrintRun
from .selection import Entry, Selection

FORMAT: Literal["cardlang-cards"] = "cardlang-cards"
VERSION: Literal[1] = 1
NO_GAME = "(sheet)"


class Cost(BaseModel):
    """A cost in a game's resources."""

    text: str = Field(description='As it is written, such as "2 + Red".')
    total: int = Field(ge=0, description="The whole cost, with X as 0.")
    symbols: list[list[str]] = Field(description="For each unit that needs a kind, the kinds that can pay it.")
    x: int = Field(ge=0, description="How many times X is in it.")


class Card(BaseModel):
    name: str = Field(description="The whole name, with any field that is part of it.")
    set: str = Field(description="Its set's name, or the game's title for a card that the rules declare.")
    type: str
    token: bool
    copies: int = Field(ge=1, description="How many the exported decks need. In an export of sets, 1.")
    fields: dict[str, bool | int | str | list[str] | Cost] = Field(
        description='By name, in lower case. Defaults are filled in. A field that is left out, or is "no", is absent.'
    )
    rules_text: list[str] = Field(description="A line for each ability, with reminders.")
    art: str | None = Field(description="The name of its picture's file.")
    art_fingerprint: str | None = Field(default=None, description="Changes when its picture does.")
    fingerprint: str = Field(pattern="^[0-9a-f]{16}$", description="Changes when its words, numbers or art do.")


class Game(BaseModel):
    name: str
    title: str
    cards: list[Card]


class Record(BaseModel):
    """Cards exported by cardlang. Members may be added within a version."""

    format: Literal["cardlang-cards"]
    version: Literal[1]
    title: str
    decks: list[str] = Field(description="The names of the exported decks. Empty in an export of sets.")
    games: list[Game]

    def as_bytes(self) -> bytes:
        return (self.model_dump_json(indent=2) + "\n").encode()


def schema() -> bytes:
    whole = {"$schema": GenerateJsonSchema.schema_dialect, **Record.model_json_schema(), "title": "cardlang cards"}
    return (json.dumps(whole, indent=2) + "\n").encode()


def record_of(selection: Selection, printings: Sequence[Printing]) -> Record:
    """Its cards are in the order of the selection's entries."""
    games: dict[str, Game] = {}
    for entry, printing in zip(selection.entries, printings, strict=True):
        game = entry.build.program.game
        listed = games.setdefault(game.name, Game(name=game.name, title=game.title, cards=[]))
        listed.cards.append(_card(entry, printing.art))
    return Record(format=FORMAT, version=VERSION, title=selection.title, decks=selection.decks, games=[*games.values()])


def record_of_sheet(sheet: Sheet, run: PrintRun) -> Record:
    """A sheet is a deck, as it says how many there are of each card."""
    cards = []
    for card, printing in zip((card for card in sheet.cards if card.copies), run.printings, strict=True):
        fields: dict[str, int | str] = {}
        for column, text in card.cells.items():
            if column.role not in ("name", "text", "hidden"):
                key = column.header.lower()
                key = key if key and key not in fields else f"{key} column {column.position}".strip()
                fields[key] = as_number(text)
        printed = {
            "name": card.text("name") or printing.face.name,
            "set": card.tab or run.title,
            "type": printing.face.type,
            "token": False,
            "fields": fields,
            "rules_text": [line for text in card.at("text").values() for line in text.splitlines() if line.strip()],
        }
        # A sheet is often saved under a new name, which changes no card.
        cards.append(_with_art(printed, card.copies, printing.art, printed | {"set": card.tab}))
    game = Game(name=NO_GAME, title=run.title, cards=cards)
    return Record(format=FORMAT, version=VERSION, title=run.title, decks=[run.title], games=[game])


def _card(entry: Entry, art: Path | None) -> Card:
    card, prose = entry.card, Prose()
    fields = {field.key: _value(field.value) for field in fields_of(card, with_defaults=True)}
    fields |= {key: prose.one(prose.described(v)) for key, v in card.fields.items() if isinstance(v, ir.Description)}
    printed: dict[str, Any] = {
        "name": card.name,
        "set": entry.set_name,
        "type": card.type.name,
        "token": card.is_token,
        "fields": fields,
        "rules_text": Prose().card(card),
    }
    return _with_art(printed, entry.copies, art, printed)


def _with_art(printed: dict[str, Any], copies: int, art: Path | None, compared: dict[str, Any]) -> Card:
    picture = files.read_bytes(art) if art else b""
    art_name = art.name.encode("utf-8", "replace").decode() if art else None
    return Card(
        **printed,
        copies=copies,
        art=art_name,
        art_fingerprint=_fingerprint(picture) if art else None,
        fingerprint=_fingerprint(json.dumps(compared, sort_keys=True).encode() + picture),
    )


def _fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _value(value: Any) -> Any:
    if isinstance(value, for_tools.Cost):
        return {"text": value.words, "total": int(value), "symbols": [*map(list, value.symbols)], "x": value.xs}
    return list(value) if isinstance(value, tuple) else value
