"""Which text files are deck lists, for which game, and where they name cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ... import files
from ...compiler.ir.declarations import Card
from ...dsl.deck_lists.reader import parse_decklist
from ...dsl.source import Span
from ...runtime.names import fold
from .blocks import Stems, stem
from .documents import Document
from .snapshots import Snapshot


def game_of(project: Snapshot, document: Document) -> str:
    """The game whose cards it names most. A .txt file may be anything, so half of its lines must name one."""
    lines = parse_decklist(document.source)[0]
    games = list(dict.fromkeys([*project.games, *files.shipped_games()]))
    named = {}
    for game in games:
        known = Stems([stem(name) for name in card_names(project.files_of(game))])
        named[game] = sum(any(known.declaring(stem(reading.name)) for reading in line.every_reading) for line in lines)
    best = max(games, key=named.__getitem__)
    if document.source.name.lower().endswith(".txt"):
        rows = sum(not line.opens and (line.is_counted or not (line.is_marked or line.tally)) for line in lines)
        return best if 2 * named[best] >= max(rows, 1) else ""
    return best if named[best] or len(project.games) == 1 else ""


def card_names(documents: Iterable[Document]) -> Iterator[str]:
    others = ("game", "set", "uses", "deck", "scenario", "counter")
    return (block.name for d in documents for block in d.blocks if block.name and block.kind not in others)


def names_on(document: Document, line: int) -> list[str]:
    return [r.name for row in parse_decklist(document.source)[0] if row.span.line == line for r in row.every_reading]


def cards_in(document: Document, cards: Iterable[Card]) -> Iterator[tuple[Span, Card]]:
    """Of `cards` with one name, the last is meant."""
    by_name = {fold(card.name): card for card in cards}
    known: dict[str, list[Card]] = {}
    for card in by_name.values():
        known.setdefault(fold(card.short_name), []).append(card)
    known.update({name: [card] for name, card in by_name.items()})
    for line in parse_decklist(document.source)[0]:
        found = line.readings_among(known, fold)
        if len(found) == 1 and len(meant := known[fold(found[0].name)]) == 1:
            yield found[0].span, meant[0]
