"""Changes that the editor can offer: quick fixes, and the standard layout."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..dsl.diagnostics import Diagnostic
from ..dsl.fixes import Fix
from ..dsl.formatter import format_source
from ..dsl.layout import margin_of
from ..dsl.source import quoted
from .blocks import header_blocks
from .documents import Document

_GUESS = re.compile(r'did you mean "(.+)"\?')
_SLIP = re.compile(r'"([^"]+)"')
_USES = re.compile(r'add the line: uses "(.+)"')
_STAMP = re.compile(r'write: (rules text "\w+"):$')


class Remedy(NamedTuple):
    title: str
    fix: Fix


def remedies(document: Document, found: Diagnostic) -> Iterator[Remedy]:
    hint, source = found.help or "", document.source
    if source.unreadable:
        return
    guess = _GUESS.fullmatch(hint)
    if fix := found.fix or (guess and _where_it_slipped(found, guess[1])):
        yield Remedy(f'Change to "{guess[1]}"' if guess else _title(document, found, fix), fix)
    if uses := _USES.fullmatch(hint):
        header, line = header_blocks(document.blocks)[-1].start, f"uses {quoted(uses[1])}"
        end = header, len(source.lines[header - 1]) + 1
        yield Remedy(f"Add the line: {line}", Fix(end, end, f"\n{line}", safe=False))
    if stamp := _STAMP.search(hint):
        yield Remedy("My text is right: stamp it", Fix.of_span(found.span, stamp[1], safe=False))
    if found.severity == "warning" and found.code != "bad-ignore":
        comment = f"{margin_of(source.lines[found.line - 1])}# lint: ignore {found.code}\n"
        yield Remedy(f"Ignore {found.code} here", Fix((found.line, 1), (found.line, 1), comment, safe=False))


def _where_it_slipped(found: Diagnostic, guess: str) -> Fix | None:
    """A span may hold more than the slip, such as a whole list of values. The message says which word it was."""
    span = found.span
    line = span.source.lines[span.line - 1]
    for slip in _SLIP.findall(found.message)[-1:]:
        places = list(re.compile(rf"(?<!\w){re.escape(slip)}(?!\w)").finditer(line, span.column - 1, span.end - 1))
        if len(places) == 1:
            return Fix.of_span(span._replace(column=places[0].start() + 1, end=places[0].end() + 1), guess, safe=False)
    return None


def _title(document: Document, found: Diagnostic, fix: Fix) -> str:
    (line, column), (last, end) = fix.start, fix.end
    old, new = document.source.lines[line - 1][column - 1 : end - 1].strip(), fix.text.strip()
    if line == last and (old or new):
        return f"Write {new}" if new else f"Remove {old}"
    words = found.help or found.message
    return words[:1].upper() + words[1:]


def formatting(document: Document) -> tuple[list[Fix], list[Diagnostic]]:
    """One change, from the first line that differs to the last, or the mistakes that are in the way."""
    text, mistakes = format_source(document.source)
    old, new = list(document.rows), text.split("\n")
    if mistakes or old == new:
        return [], mistakes
    shortest = min(len(old), len(new)) - 1
    same = next((at for at in range(shortest) if old[at] != new[at]), shortest)
    same_after = next((at for at in range(shortest - same) if old[-1 - at] != new[-1 - at]), shortest - same)
    last = len(old) - same_after
    end = last, len(document.source.lines[last - 1]) + 1
    return [Fix((same + 1, 1), end, "\n".join(new[same : len(new) - same_after]), safe=True)], []
