"""Makes a folder with a set to start from."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from .. import files, project
from ..runtime.names import fold
from . import new_folder

_TEMPLATE_NAME = "New Set"
_BARE_SET = f'set "{_TEMPLATE_NAME}" for {{game}}\n\n# Cards, decks and scenarios go here.\n'


class Started(NamedTuple):
    name: str
    files: list[Path]
    is_of_a_shipped_game: bool
    has_a_deck: bool  # of the set's own name


def start_set(folder: Path, game: str) -> Started:
    program = project.load_game(game, []).program
    name = new_folder.title_of(folder) or "My Set"
    if any(fold(card_set.name) == fold(name) for card_set in program.sets):
        name = f"My {name}"
    is_shipped = game in files.shipped_games()
    templates = sorted((files.SHIPPED / game / "new").glob(f"*{files.SUFFIX}")) if is_shipped else []
    texts = {path.name: files.read(path).text for path in templates} or {
        "cards.cards": _BARE_SET.format(game=program.game.name)
    }
    named = {file_name: text.replace(_TEMPLATE_NAME, name) for file_name, text in texts.items()}
    return Started(name, new_folder.fill(folder, named), is_shipped, has_a_deck=bool(templates))
