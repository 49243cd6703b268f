"""Reads `card_style.json`, with which a designer changes how cards look."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import pydantic

from .. import files
from ..dsl.diagnostics import did_you_mean
from ..runtime.errors import GameError
from ..runtime.names import fold
from ..sheet_cards import Role
from . import sizes
from .printings import Warn
from .safe_paths import within

FILE_NAME = "card_style.json"
Look = Literal["classic", "bordered", "low-ink"]


class Settings(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(extra="forbid")

    version: Literal[1] = 1
    places: dict[str, Role] = {}
    labels: dict[str, str] = {}
    color_by: list[str] | None = None
    colors: dict[str, Annotated[str, pydantic.Field(pattern="^#[0-9a-fA-F]{6}$")]] = {}
    symbols: dict[str, Annotated[str, pydantic.Field(min_length=1, max_length=3)]] = {}
    look: Look = "classic"
    size: str | None = None
    landscape: bool = False
    font: str | None = None
    title_font: str | None = None
    text_size: Annotated[float, pydantic.Field(ge=6, le=40)] | None = None
    art_fit: Literal["crop", "whole"] | None = None
    back: str | None = None
    title: str | None = None
    markup: bool | None = None

    @pydantic.field_validator("size")
    @classmethod
    def _is_a_size(cls, size: str | None) -> str | None:
        if size is not None:
            sizes.card_size(size)
        return size


def key_of(name: str) -> str:
    return fold(name).replace(" ", "_")


class StyleFiles:
    """Those in some folders, and then one that the command names. Each adds to those before it."""

    def __init__(self, folders: Iterable[Path], named: Path | None = None) -> None:
        self.folders = list(dict.fromkeys(folders))
        paths = [within(folder / FILE_NAME, folder) for folder in self.folders if os.path.lexists(folder / FILE_NAME)]
        self._files = [(path, _read(path)) for path in [*paths, *filter(None, [named])]]
        self.folders += [named.parent] if named and named.parent not in self.folders else []
        merged: dict[str, Any] = {}
        for _, settings in self._files:
            for name, value in settings.model_dump(exclude_unset=True).items():
                is_table = isinstance(value, dict)
                merged[name] = merged.get(name, {}) | {key_of(k): v for k, v in value.items()} if is_table else value
        self.settings = Settings.model_validate(merged)

    def check(
        self, warn: Warn, noun: str, fields: Sequence[str], values: Sequence[str], symbols: Sequence[str]
    ) -> None:
        """Reports each name that no card has. `noun` is what a field is called."""
        for path, settings in self._files:
            for written, what, names in (
                ([*settings.places, *settings.labels, *(settings.color_by or [])], noun, fields),
                (settings.colors, "type or value", [*values, *symbols]),
                (settings.symbols, "resource", symbols),
            ):
                known = set(map(key_of, names))
                for name in (name for name in written if key_of(name) not in known):
                    hint = did_you_mean(name, names)
                    warn(f'{path}: there is no {what} "{name}"' + (f"; {hint}" if hint else ""))


def _read(path: Path) -> Settings:
    try:
        return Settings.model_validate(json.loads(files.read(path).text))
    except json.JSONDecodeError as error:
        message = f"{path}:{error.lineno}:{error.colno}: this cannot be read as JSON: {error.msg}"
    except pydantic.ValidationError as failure:
        first = failure.errors()[0]
        why = {
            "extra_forbidden": f"there is no such setting; there are: {', '.join(Settings.model_fields)}",
            "string_pattern_mismatch": 'a color looks like "#b5402a"',
            "model_type": 'the settings go in braces, as in {"version": 1}',
        }.get(first["type"], first["msg"].removeprefix("Value error, "))
        message = ": ".join([str(path), *map(str, first["loc"]), why])
    except (RecursionError, ValueError):
        message = f"{path}: a value here is too long, or nested too deeply"
    raise GameError(message, blames_cards=True)
