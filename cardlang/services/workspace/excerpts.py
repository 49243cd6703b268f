"""Checks a few declarations without the rest of their sets, so that the time does not grow with the number of cards.

The game's rules are always there, and so is all that adds words. Of the cards, decks and scenarios, an excerpt has
those asked for and the cards that they name. The others become blank lines, so every place stays where it was.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from ...compiler.check.declarer import FOR_SETS
from ...compiler.check.echoes import without_echoes
from ...compiler.check.report import Watcher
from ...dsl.diagnostics import Diagnostic
from ...dsl.lexer import QUOTES
from ...dsl.source import Source
from ...project.load_order import summary_of
from ...project.parts import Parts
from ...project.stored_rules import check_game
from .blocks import Block, Stems, header_blocks, implied_in, spoken_in, stem, stems_in
from .documents import Document
from .snapshots import Snapshot, as_shipped

_ADD_WORDS = frozenset(FOR_SETS) - {"deck", "scenario"}
# Other cards can depend on a card that adds a type, or has a cost with a name, without naming that card.
_REACHES_OTHERS = re.compile(r"\balso\b|\bcosts?\s*[^\w\s:]", re.IGNORECASE)
_LISTS_A_TYPE = re.compile(r"\b(each|every|all)\b", re.IGNORECASE)
_UP_TO_A_QUOTE = re.compile(f"[{re.escape(QUOTES)}]")


def check_excerpt(
    project: Snapshot,
    game: str,
    document: Document,
    blocks: Collection[Block],
    watcher: Watcher | None = None,
    names: Iterable[str] = (),
) -> list[Diagnostic]:
    """`document` takes the place of the project's file of its path. The cards with these `names` are read too."""
    prelude = document if document.header.kind == "prelude" else project.prelude()
    return _check(game, _texts(project, game, document, blocks, names), prelude, watcher, [document])


def own_sources(project: Snapshot, document: Document, block: Block) -> list[Source]:
    """The designer's files, with only what one block needs."""
    game = project.game_of(document)
    # Those are read whole, and one may use a set whose place the designer's has taken.
    shipped = [one for one in project.files_of(game) if as_shipped(one.path) and one.header.kind == "set"]
    named = {name for one in shipped for its in one.blocks for name in stems_in(its.lines[1:])}
    texts = _texts(project, game, document, [block], named)
    return [_source(one.path, one.source.name, text) for one, text in texts.items() if not as_shipped(one.path)]


def _texts(
    project: Snapshot, game: str, document: Document, blocks: Collection[Block], names: Iterable[str]
) -> dict[Document, str]:
    documents = [document if other.path == document.path else other for other in project.files_of(game)]
    kept = {other: _always_kept(other) for other in documents}
    kept.setdefault(document, set()).update(blocks, _run_into(document, blocks))
    _keep_one_of_each_type(kept)
    _keep_named(kept, set(map(stem, names)))
    return {other: _text_of(other, kept[other]) for other in documents}


def check_whole(project: Snapshot, game: str, watcher: Watcher) -> list[Diagnostic]:
    texts = {document: document.source.text for document in project.files_of(game)}
    return _check(game, texts, project.prelude(), watcher, texts)


def _always_kept(document: Document) -> set[Block]:
    if document.header.kind != "set":
        return set(document.blocks)
    needed = (block for block in document.blocks if block.kind in _ADD_WORDS or _reaches_others(block.lines))
    return {*header_blocks(document.blocks), *needed}


@lru_cache(maxsize=16_384)
def _reaches_others(lines: tuple[str, ...]) -> bool:
    return any(map(_REACHES_OTHERS.search, lines))


def _run_into(document: Document, blocks: Collection[Block]) -> Iterable[Block]:
    """A line that has lost its indentation looks like a block, but is read as part of the one above."""
    is_joined = False
    for block, below in zip(document.blocks[-2::-1], document.blocks[::-1], strict=False):
        is_joined = (is_joined or below in blocks) and bool(block.lines[-1].strip()) and not below.name
        if is_joined:
            yield block


def _keep_one_of_each_type(kept: dict[Document, set[Block]]) -> None:
    """A deck that lists each card of a type is wrong if there is none."""
    decks = (block for blocks in kept.values() for block in blocks if block.kind == "deck")
    if any(_LISTS_A_TYPE.search(line) for deck in decks for line in deck.lines):
        for document, blocks in kept.items():
            cards = (block for block in document.blocks if block.name and block.kind not in ("deck", "scenario"))
            blocks.update({_UP_TO_A_QUOTE.split(block.heading)[0]: block for block in cards}.values())


def _keep_named(kept: dict[Document, set[Block]], wanted: set[str]) -> None:
    cards: dict[str, list[tuple[Document, Block]]] = {}
    for document in kept:
        for block in document.blocks:
            if block.name and block.kind not in ("deck", "scenario"):
                for name in (stem(block.name), *implied_in(block.lines)):
                    cards.setdefault(name, []).append((document, block))
    stems, without_spaces = Stems(cards), {name.replace(" ", ""): name for name in cards}

    def named_in(block: Block) -> set[str]:
        spoken = spoken_in(block.lines[block.start - block.first + 1 :])
        return {*stems_in(block.lines), *(without_spaces[name] for name in spoken & without_spaces.keys())}

    wanted.update(*(named_in(block) for blocks in kept.values() for block in blocks))
    while wanted:
        for name in stems.declaring(wanted.pop()):
            for document, block in cards.pop(name, ()):
                kept[document].add(block)
                wanted |= named_in(block)


def _text_of(document: Document, kept: set[Block]) -> str:
    lines: list[str] = []
    for block in sorted(kept):
        lines += [""] * (block.first - 1 - len(lines)) + list(block.lines)
    return "\n".join(lines)


_source = lru_cache(maxsize=64)(Source)  # a parse is used again only for the very same source


def _check(
    game: str, texts: Mapping[Document, str], prelude: Document, watcher: Watcher | None, watched: Iterable[Document]
) -> list[Diagnostic]:
    sources = {d: _source(d.path, d.source.name, text) for d, text in {**texts, prelude: prelude.source.text}.items()}
    parts = Parts()
    read = parts.of(*sources.values())
    whole, found = [summary_of(part) for part in read if part.game == game], parts.diagnostics
    if any(file.kind == "game" for file in whole):
        anew = [sources[document] for document in watched if document in sources]
        try:
            found += check_game(game, whole, sources[prelude], parts, watcher=watcher, watched=anew)[1]
        except RecursionError:
            return found  # the full check says why
    return without_echoes(list(dict.fromkeys(found)), [part.file for part in read])
