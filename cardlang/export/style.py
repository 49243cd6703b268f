"""Where each field goes on a card, and in what colour: from the field's declaration, and from `card_style.json`."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

import pydantic

from .. import files
from ..compiler.ir.declarations import CardType, Field
from ..dsl.diagnostics import did_you_mean
from ..project import Build
from ..runtime.errors import GameError
from ..runtime.names import fold
from .safe_paths import within
from .selection import Warn

FILE_NAME = "card_style.json"
Place = Literal["subtitle", "cost", "kind", "detail", "flavor", "stat", "rarity", "footer", "hidden"]
_NEUTRAL = "#5f6672"
_PALETTE = ("#b5402a", "#24679f", "#4c7a33", "#7a4a9e", "#a8700f", "#1b7f7a", "#b03a70", "#6e5a3c", "#44509c")
_RARITY_PALETTE = ("#ffffff", "#b9c0c9", "#e2b336", "#d9622b", "#8d55c0")
_PLACE_BY_NAME: dict[str, Place] = {"rarity": "rarity", "flavor": "flavor", "flavour": "flavor"}


class _Hints(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(extra="forbid")

    version: Literal[1] = 1
    places: dict[str, Place] = {}
    labels: dict[str, str] = {}
    color_by: list[str] | None = None
    colors: dict[str, Annotated[str, pydantic.Field(pattern="^#[0-9a-fA-F]{6}$")]] = {}
    symbols: dict[str, Annotated[str, pydantic.Field(min_length=1, max_length=3)]] = {}


class Style:
    def __init__(self, build: Build, warn: Warn) -> None:
        program = build.program
        self._types = [kind.name for kind in program.game.types.values()]
        specs = [pair for kind in program.game.types.values() for pair in kind.fields.items()]
        self._fields = [key for key, spec in specs if spec.property.type.kind != "description"]
        self._lists: dict[str, list[str]] = {}
        for declared in program.declarations:
            for name, listing in declared.lists.items():
                self._lists.setdefault(name, []).extend(listing.values)
        self._resources = self._lists.get(program.game.resources.kinds, []) if program.game.resources else []
        self._places: dict[str, Place] = {}
        self._labels: dict[str, str] = {}
        self._colors: dict[str, str] = {}
        self._symbols: dict[str, str] = {}
        self.color_by: list[str] | None = None
        sources = [program.game.span.source, *(source for source in program.sources if source in build.given)]
        for folder in dict.fromkeys(Path(source.path).parent for source in sources):
            if os.path.lexists(folder / FILE_NAME):
                self._add(within(folder / FILE_NAME, folder), warn)

    def _add(self, path: Path, warn: Warn) -> None:
        def known(written: Iterable[str], what: str, names: list[str]) -> list[str]:
            written = list(written)
            for name in written:
                if _key(name) not in map(_key, names):
                    hint = did_you_mean(name, names)
                    warn(f'{path}: there is no {what} "{name}"' + (f"; {hint}" if hint else ""))
            return [_key(name) for name in written]

        hints = _read(path)
        colored = [*self._types, *(value for values in self._lists.values() for value in values)]
        self._places.update(zip(known(hints.places, "printed field", self._fields), hints.places.values(), strict=True))
        self._labels.update(zip(known(hints.labels, "printed field", self._fields), hints.labels.values(), strict=True))
        self._colors.update(zip(known(hints.colors, "type or value", colored), hints.colors.values(), strict=True))
        self._symbols.update(
            zip(known(hints.symbols, "resource", self._resources), hints.symbols.values(), strict=True)
        )
        if hints.color_by is not None:
            self.color_by = known(hints.color_by, "printed field", self._fields)

    def place(self, card_type: CardType, key: str) -> Place:
        if key == self._cost_field(card_type):
            return "cost"
        hinted = self._places.get(key)
        return hinted if hinted and hinted != "cost" else _natural_place(key, card_type.all_fields[key])

    def _cost_field(self, card_type: CardType) -> str | None:
        """A card has one corner for a cost. Its other costs are shown as stats."""
        specs = card_type.all_fields
        prices = {payable.stat for kind in card_type.lineage for payable in kind.payable}
        numbers = [key for key in specs if specs[key].property.type.kind == "number" and key not in self._places]
        candidates = [
            *(key for key in specs if self._places.get(key) == "cost"),
            *(key for key in numbers if key == "cost"),
            *(key for key in numbers if specs[key].property.is_cost or specs[key].property in prices),
        ]
        return candidates[0] if candidates else None

    def label(self, key: str, spec: Field) -> str:
        words = spec.property.words
        return self._labels.get(key, words[:1].upper() + words[1:])

    def color(self, name: str) -> str:
        """Of a card type, or of a list's value."""
        return self._colors.get(_key(name)) or self._by_position(name, _PALETTE)

    def rarity_color(self, name: str) -> str:
        return self._colors.get(_key(name)) or self._by_position(name, _RARITY_PALETTE)

    def _by_position(self, name: str, palette: tuple[str, ...]) -> str:
        for members in (*self._lists.values(), self._types):
            if name in members:
                return palette[members.index(name) % len(palette)]
        return _NEUTRAL

    def symbol(self, resource: str) -> str:
        """The shortest start of its name that no other resource has, so that it reads without color."""
        others = [fold(other) for other in self._resources if other != resource]
        starts = (resource[:length] for length in range(1, len(resource)))
        unique = next((start for start in starts if not any(o.startswith(fold(start)) for o in others)), resource)
        return self._symbols.get(_key(resource), unique)


def _key(name: str) -> str:
    return fold(name).replace(" ", "_")


def _natural_place(key: str, spec: Field) -> Place:
    kind = spec.property.type
    if spec.part_of_name:
        return "subtitle"
    if key in _PLACE_BY_NAME:
        return _PLACE_BY_NAME[key]
    if spec.unique or spec.pattern or (not spec.property.shown and kind.kind != "text"):
        return "footer"
    if kind.kind == "number":
        return "stat"
    # "Fire" explains itself only in a field that is named after its list.
    return "kind" if kind.kind == "truth" or kind.names == {key} else "detail"


def _read(path: Path) -> _Hints:
    try:
        return _Hints.model_validate(json.loads(files.read(path).text))
    except json.JSONDecodeError as error:
        message = f"{path}:{error.lineno}:{error.colno}: this cannot be read as JSON: {error.msg}"
    except pydantic.ValidationError as failure:
        first = failure.errors()[0]
        why = {
            "extra_forbidden": f"there is no such setting; there are: {', '.join(_Hints.model_fields)}",
            "string_pattern_mismatch": 'a color looks like "#b5402a"',
            "model_type": 'the settings go in braces, as in {"version": 1}',
        }.get(first["type"], first["msg"])
        message = ": ".join([str(path), *map(str, first["loc"]), why])
    except (RecursionError, ValueError):
        message = f"{path}: a value here is too long, or nested too deeply"
    raise GameError(message, blames_cards=True)
