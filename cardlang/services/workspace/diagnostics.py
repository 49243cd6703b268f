"""A project's mistakes: all of them, as `lint` finds them, or in haste those of what was just edited."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from ... import project as commands
from ... import settings
from ...compiler.decks import validation
from ...dsl.diagnostics import Diagnostic
from ...dsl.source import Source, Span
from ...errors import CardError
from ...project import ignore_comments
from . import deck_lists, excerpts
from .blocks import Block
from .documents import Document
from .snapshots import Snapshot

_MOST_BLOCKS_IN_HASTE = 30


def in_full(project: Snapshot) -> list[Diagnostic]:
    sources = tuple(document.source for document in project.documents)
    try:
        checked = _checked(sources, None)
        found = list(checked.diagnostics)
        for document in project.lists:
            if game := deck_lists.game_of(project, document):
                builds = (checked if game in checked.games else _checked((), game)).builds
                for build in (build for build in builds if build.program.game.name == game):
                    judged = validation.judge_list(document.source, build.rules)
                    found += ignore_comments.by_comments(judged.diagnostics, [document.source])
        return settings.applied(found, [*sources, *(document.source for document in project.lists)])
    except CardError as error:
        return error.diagnostics


@lru_cache(maxsize=4)
def _checked(sources: tuple[Source, ...], game: str | None) -> commands.Project:
    return commands.check_sources(sources, game=game)


def in_haste(project: Snapshot, old: Document, known: Sequence[Diagnostic], new: Document) -> list[Diagnostic]:
    """What was `known` of the blocks that an edit left alone, and the mistakes in the others.

    It misses what takes the whole program to see: most warnings, illegal decks, and what the edit breaks elsewhere.
    """
    if new.source.unreadable or new.is_list:
        return []
    unchanged: dict[tuple[str, ...], list[Block]] = {}
    for block in old.blocks:
        unchanged.setdefault(block.lines, []).append(block)
    moved: dict[int, int] = {}
    edited = []
    for block in new.blocks:
        if twins := unchanged.get(block.lines):
            before = twins.pop(0)
            moved.update(dict.fromkeys(range(before.first, before.end), block.first - before.first))
        else:
            edited.append(block)
    found = [placed_in(one, new.source, moved[one.line]) for one in known if one.line in moved]
    if 0 < len(edited) <= _MOST_BLOCKS_IN_HASTE and project.game_of(new):
        found += _in_blocks(project, new, edited)
    return sorted(found, key=lambda diagnostic: (diagnostic.line, diagnostic.column))


def _in_blocks(project: Snapshot, document: Document, blocks: Sequence[Block]) -> Iterator[Diagnostic]:
    found = excerpts.check_excerpt(project, project.game_of(document), document, blocks)
    own = [placed_in(one, document.source) for one in found if one.file == document.path]
    kept = ignore_comments.by_comments(own, [document.source])
    if any(one.severity == "warning" for one in kept):
        try:
            kept = settings.applied(kept, [document.source])
        except CardError:
            return  # the full check says why
    for one in kept:
        if one.file == document.path and any(block.first <= one.line < block.end for block in blocks):
            yield one


def placed_in(found: Diagnostic, source: Source, lines: int = 0) -> Diagnostic:
    """The same diagnostic in another version of its file, so many lines further down."""
    fix = found.fix
    if fix:
        fix = replace(fix, start=(fix.start[0] + lines, fix.start[1]), end=(fix.end[0] + lines, fix.end[1]))
    return replace(found, span=Span(source, found.line + lines, found.column, found.span.end), fix=fix)
