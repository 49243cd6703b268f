"""The rules that a saved game was played with, from the source that it holds."""

from __future__ import annotations

from typing import Any

from . import project
from .dsl.limits import too_large
from .dsl.source import Source
from .runtime.errors import GameError
from .runtime.rules import Rules


def rules_of(record: dict[str, Any], where: str) -> Rules:
    """`where` stands for the record in the places of mistakes."""
    texts = [(source["name"], source["text"].encode("utf-8", "replace").decode()) for source in record["sources"]]
    sources = [Source(f"{where}/{name}", name, text, unreadable=too_large(text)) for name, text in texts]
    has_list = any(project.is_deck_list(name) for name, _ in texts)
    checked = project.check_sources([] if has_list else sources, add_shipped=False, with_warnings=False)
    if len(checked.sound().builds) != 1:
        raise GameError("this saved game is damaged: it does not hold the source of one game")
    return checked.builds[0].rules
