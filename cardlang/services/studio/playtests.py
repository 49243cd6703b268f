"""The file that a playtester sends back from an exported site: their notes, and the game that they played."""

from __future__ import annotations

from typing import Literal

import pydantic

from ...runtime.errors import GameError

FOLDER = "playtests"


class Note(pydantic.BaseModel):
    card: str  # empty for one about the whole game
    text: str


class Playtest(pydantic.BaseModel):
    format: Literal["cardlang playtest"]
    version: Literal[1]
    title: str
    tester: str
    seat: int
    notes: list[Note]
    game: str | None  # as it is saved


def read(data: bytes, name: str) -> Playtest:
    try:
        return Playtest.model_validate_json(data)
    except pydantic.ValidationError as error:
        is_newer = [found["loc"] for found in error.errors()][:1] == [("version",)]
        why = "was made by a later cardlang" if is_newer else "is not a file that a playtester sent back"
        raise GameError(f"{name} {why}") from None
