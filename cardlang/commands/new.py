"""`new`: a folder with a set to start from."""

from __future__ import annotations

import os
import re
import shlex
from pathlib import Path

from .. import files, project
from ..cli import terminal
from ..errors import PathError
from ..files import writer
from ..runtime.names import fold

_TEMPLATE_NAME = "New Set"
_BARE_SET = f'set "{_TEMPLATE_NAME}" for {{game}}\n\n# Cards, decks and scenarios go here.\n'


def run(folder: Path, game: str) -> None:
    program = project.load_game(game, []).program
    name = " ".join(re.findall(r"[^\W_]+", folder.resolve().name)).title()[:100] or "My Set"
    if any(fold(card_set.name) == fold(name) for card_set in program.sets):
        name = f"My {name}"
    is_shipped = game in files.shipped_games()
    templates = sorted((files.SHIPPED / game / "new").glob(f"*{files.SUFFIX}")) if is_shipped else []
    texts = {path.name: files.read(path).text for path in templates} or {
        "cards.cards": _BARE_SET.format(game=program.game.name)
    }
    for file_name in texts:
        if os.path.lexists(folder / file_name):
            raise PathError(str(folder / file_name), "this file is already there, and is left as it is")
    writer.write(
        [(folder / file_name, text.replace(_TEMPLATE_NAME, name).encode()) for file_name, text in texts.items()]
    )
    here, rules = shlex.quote(str(folder)), shlex.quote(game)
    paths = here if is_shipped else f"{rules} {here}"
    deck = f" --deck {shlex.quote(name)}" if templates else ""
    terminal.say(f'Started the set "{name}" in {", ".join(str(folder / file_name) for file_name in texts)}. Next:\n')
    terminal.say(f"  cardlang lint {paths}\n  cardlang test {paths}\n  cardlang play {rules} {here}{deck}")
