"""What holds for every card of an export: its size, its margins and its look."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import sizes
from .safe_paths import subfolders
from .style_files import Look, Settings, StyleFiles
from .template import DEFAULT

_MOST_MARGIN = 10


@dataclass(frozen=True, kw_only=True)
class Choices:
    """What a command says. Each overrules the style files."""

    size: str | None = None
    landscape: bool | None = None
    look: Look | None = None
    shop: str | None = None
    bleed: str | None = None
    safe: str | None = None
    guides: bool = False
    template: Path | None = None


@dataclass(frozen=True)
class Design:
    """Lengths are in millimetres."""

    size: sizes.Size
    bleed: float
    safe: float
    guides: bool
    template: Path
    settings: Settings
    font_folders: tuple[Path, ...]

    @property
    def with_bleed(self) -> sizes.Size:
        return self.size[0] + 2 * self.bleed, self.size[1] + 2 * self.bleed

    @property
    def is_landscape(self) -> bool:
        return self.size[0] > self.size[1]


def design_of(styles: Sequence[StyleFiles], choices: Choices) -> Design:
    """Several games are printed in one size and look, and the last that names one decides."""
    said = {name: value for style in styles for name, value in style.settings.model_dump(exclude_unset=True).items()}
    chosen = {"size": choices.size, "landscape": choices.landscape, "look": choices.look}
    settings = Settings().model_copy(update=said | {name: value for name, value in chosen.items() if value is not None})
    shop = sizes.SHOPS[choices.shop] if choices.shop else sizes.Shop(0, 0)
    size = sizes.card_size(settings.size or ("poker" if choices.shop else "standard"))
    most = min(_MOST_MARGIN, round(min(size) / 6, 1))
    return Design(
        size=(max(size), min(size)) if settings.landscape else size,
        bleed=shop.bleed if choices.bleed is None else sizes.length(choices.bleed, "--bleed", 0, _MOST_MARGIN),
        safe=shop.safe if choices.safe is None else sizes.length(choices.safe, "--safe", 0, most),
        guides=choices.guides,
        template=choices.template or DEFAULT,
        settings=settings,
        font_folders=tuple(found for style in styles for found in subfolders(style.folders, ["fonts"])),
    )
