"""Makes a folder with a whole game to start from: a copy of a starter, under the folder's name."""

from __future__ import annotations

import keyword
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from .. import files
from ..dsl.diagnostics import did_you_mean
from ..runtime.errors import GameError
from . import new_folder

_STARTERS = files.SHIPPED / "starters"
_RULES = f"rules{files.SUFFIX}"
_LONGEST_NAME = 40
_USUAL_SEATS = "2"  # of a game that does not say


class Starter(NamedTuple):
    kind: str
    summary: str  # the comment that its rules open with
    seats: str  # such as "2 to 5"


class NewGame(NamedTuple):
    name: str  # as sets write it, after "for"
    title: str
    files: list[Path]


def starters() -> list[Starter]:
    return [_described(path) for path in sorted(_STARTERS.glob(f"*/{_RULES}"))]


def _described(rules: Path) -> Starter:
    text = files.read(rules).text
    seats = re.search(r"^seats: *(\d+(?: to \d+)?)", text, re.MULTILINE)
    return Starter(rules.parent.name, text.partition("\n")[0].lstrip("# "), seats[1] if seats else _USUAL_SEATS)


def kind_called(written: str) -> str:
    """Letter case, spaces and hyphens make no difference."""
    kinds = [starter.kind for starter in starters()]
    for kind in kinds:
        if re.sub(r"[\W_]", "", written.casefold()) == kind.replace("_", ""):
            return kind
    hint = did_you_mean(written, kinds) or f"there are: {', '.join(kinds)}"
    raise GameError(f'there is no kind of game "{written}"; {hint}')


def start_game(folder: Path, kind: str) -> NewGame:
    title = new_folder.title_of(folder) or "My Game"
    name = name_for(title)
    return NewGame(name, title, new_folder.fill(folder, texts_of(kind, name, title)))


def name_for(title: str) -> str:
    """One plain word, which is no shipped game's and means nothing to the language or to Python."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", title.casefold()) if not unicodedata.combining(c))
    name = "_".join(re.findall(r"[a-z0-9]+", letters))[:_LONGEST_NAME].rstrip("_") or "my_game"
    is_taken = name in (*files.shipped_games(), "prelude") or keyword.iskeyword(name)
    return f"my_{name}" if is_taken or name[0].isdigit() else name


def texts_of(kind: str, name: str, title: str) -> dict[str, str]:
    """A starter's files by their names, as those of another game. The title must hold no quotes."""
    kind, texts = kind_called(kind), {}
    paths = (_STARTERS / kind).glob("[!._]*.*")
    for path in sorted(paths, key=lambda path: (path.name != _RULES, path.suffix, path.name)):
        text = files.read(path).text
        if path.suffix == files.SUFFIX:
            text = re.sub(rf'^game {kind} ".*"', lambda _: f'game {name} "{title}"', text, count=1, flags=re.MULTILINE)
            text = re.sub(rf'^((?:set ".*"|rules) for ){kind}\b', rf"\g<1>{name}", text, count=1, flags=re.MULTILINE)
        texts[path.name] = text
    return texts
