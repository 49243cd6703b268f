"""A saved game, played from the source that it holds."""

from __future__ import annotations

from collections.abc import Iterator

from .. import files
from ..dsl.limits import too_large
from ..dsl.source import Source
from ..errors import CardError
from ..runtime.errors import GameError
from ..runtime.for_tools import Game, Record, as_recorded, sources_of
from ..runtime.for_tools import replay as replay_with
from .build import Build
from .check import check_sources


def build_of(record: Record, where: str) -> Build:
    """`where` stands for the record in the places of mistakes."""
    texts = [(name, text.encode("utf-8", "replace").decode()) for name, text in sources_of(record)]
    sources = [Source(f"{where}/{name}", name, text, unreadable=too_large(text)) for name, text in texts]
    has_list = any(files.is_deck_list(name) for name, _ in texts)
    checked = check_sources([] if has_list else sources, add_shipped=False, with_warnings=False, as_played=True)
    if len(checked.sound().builds) != 1:
        raise GameError("this saved game is damaged: it does not hold the source of one game")
    checked.builds[0].rules.replay_own_source = replay
    return checked.builds[0]


def replay(record: Record, where: str = "saved game") -> Iterator[Game]:
    """One game, yielded at its start and after each choice. If it strays, the game as recorded comes last."""
    try:
        rules = build_of(record, where).rules
    except CardError as fault:
        return iter([as_recorded(record, fault)])
    return replay_with(rules.catalog, record)
