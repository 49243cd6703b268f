"""What the editor asks about the place of its cursor. A place is a line, from 1, and an offset in UTF-16 units."""

from __future__ import annotations

import re
from typing import Any

from ... import files
from ...compiler.text.prose import Prose
from ...dsl.diagnostics import Diagnostic
from ...dsl.fixes import Fix
from ...project import check_sources
from ..language import completion, hover, quick_fixes
from ..workspace import excerpts
from ..workspace.documents import Document
from ..workspace.snapshots import Snapshot
from .faces import Faces, Remarks

Data = dict[str, Any]


def _place(document: Document, line: int, column: int) -> tuple[int, int]:
    if line > len(document.rows):
        return len(document.rows), _units(document.rows[-1])
    return line, _units(document.typed_before(line, column))


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def column_at(document: Document, line: int, offset: int) -> int:
    before = document.rows[line - 1].encode("utf-16-le", "surrogatepass")[: 2 * offset]
    return document.column_after(line, len(before.decode("utf-16-le", "surrogatepass")))


def _change(document: Document, title: str, fix: Fix) -> Data:
    return {"title": title, "from": _place(document, *fix.start), "to": _place(document, *fix.end), "text": fix.text}


def problem(found: Diagnostic, document: Document | None) -> Data:
    """With no document, it is in a file that cannot be edited here."""
    advice = re.sub(r"cardlang words \w+", '"What can a card say?"', found.help or "")
    said = {"severity": found.severity, "code": found.code, "message": found.message, "help": advice}
    if document is None or document.source.unreadable:
        return said | {"file": "", "where": f"{found.span.source.name}, line {found.line}", "fixes": []}
    return said | {
        "file": document.source.name,
        "where": found.within or f"{document.source.name}, line {found.line}",
        "from": _place(document, found.line, found.column),
        "to": _place(document, found.line, found.span.end),
        "fixes": [_change(document, *remedy) for remedy in quick_fixes.remedies(document, found)],
    }


def has_cards(document: Document) -> bool:
    return document.source.name.lower().endswith(files.SUFFIX) and not document.source.unreadable


def glance(project: Snapshot, document: Document, line: int, faces: Faces) -> Data:
    """The errors of the declaration at a line, and if it is a card that has none, its face."""
    block = document.block_at(line)
    seen: Data = {"first": block.first, "last": block.end - 1, "name": block.name, "problems": [], "card": None}
    if not has_cards(document) or not project.game_of(document) or block.kind == "deck":
        return seen | {"problems": None}
    checked = check_sources(excerpts.own_sources(project, document, block), with_warnings=False)
    errors = [found for found in checked.diagnostics if found.severity == "error"]
    here = [found for found in errors if found.file == document.path and block.first <= found.line < block.end]
    seen["problems"] = [problem(found, document) for found in here]
    for build in checked.builds:
        own = [card for card in build.given_cards if card.span.source.path == document.path]
        if card := next((card for card in own if card.span.line == block.start), None):
            [(key, _)], _ = faces.of(build, [card], Remarks())
            understood = Prose().generated(card) if card.wording or card.override else []
            warnings = faces.drawing(key).warnings
            seen["card"] = {"name": card.name, "face": key, "understood": understood, "warnings": warnings}
    return seen


def suggestions(project: Snapshot, document: Document, line: int, column: int) -> list[Data]:
    return [
        {
            "text": one.text,
            "kind": one.kind,
            "from": _place(document, line, one.column)[1],
            "detail": one.detail,
            "about": one.about,
            "gaps": one.gaps,
        }
        for one in completion.suggestions(project, document, line, column)
    ]


def about(project: Snapshot, document: Document, line: int, column: int) -> Data | None:
    if not (found := hover.hover_at(project, document, line, column)):
        return None
    text, span = found
    return {"text": text, "from": _place(document, span.line, span.column), "to": _place(document, span.line, span.end)}
