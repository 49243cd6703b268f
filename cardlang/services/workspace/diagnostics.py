"""A project's mistakes: all of them, as `lint` finds them, or in haste those of what was just edited."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ... import settings
from ...compiler.decks import validation
from ...dsl.diagnostics import Diagnostic
from ...dsl.source import Source
from ...errors import CardError
from ...project import Project, check_sources, ignore_comments
from . import deck_lists, excerpts
from .blocks import Block
from .checker import Checker
from .documents import Document
from .findings import placed_in
from .snapshots import Snapshot

_MOST_BLOCKS_IN_HASTE = 30


Findings = dict[str, tuple[Document, list[Diagnostic]]]  # by path


def in_full(project: Snapshot, checker: Checker) -> list[Diagnostic]:
    sources = tuple(document.source for document in project.documents)
    lists = {d.source: game for d in project.lists if (game := deck_lists.game_of(project, d))}
    try:
        # An open deck list may name any card, so it needs the whole game.
        found = list(_compiled(sources, None).diagnostics if lists else checker.diagnostics(sources))
        for source, game in lists.items():
            checked = _compiled(sources, None)
            builds = (checked if game in checked.games else _compiled((), game)).builds
            for build in (build for build in builds if build.program.game.name == game):
                found += ignore_comments.by_comments(validation.judge_list(source, build.rules).diagnostics, [source])
        return settings.applied(found, [*sources, *(document.source for document in project.lists)])
    except CardError as error:
        return error.diagnostics


@lru_cache(maxsize=4)
def _compiled(sources: tuple[Source, ...], game: str | None) -> Project:
    return check_sources(sources, game=game)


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


def by_file(projects: Sequence[Snapshot], answers: Sequence[list[Diagnostic]]) -> Findings:
    """Of a file that is in several projects, the first has the say."""
    findings: Findings = {}
    for project, diagnostics in zip(projects[::-1], answers[::-1], strict=True):
        own: Findings = {document.path: (document, []) for document in (*project.documents, *project.lists)}
        for found in diagnostics:
            if found.file not in own:  # settings, or a shipped file that the designer's own rules have broken
                own[found.file] = Document.of_file(found.file, found.span.source.name), []
            document, kept = own[found.file]
            kept.append(placed_in(found, document.source))
        findings |= own
    return findings
