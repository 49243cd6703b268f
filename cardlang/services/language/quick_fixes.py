"""Changes that the editor can offer: quick fixes, and the standard layout."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...dsl.diagnostics import Diagnostic
from ...dsl.fixes import Fix
from ...dsl.formatter import format_source
from ...dsl.layout import margin_of
from ...dsl.source import quoted
from ..workspace.blocks import header_blocks
from ..workspace.documents import Document


class Remedy(NamedTuple):
    title: str
    fix: Fix


def remedies(document: Document, found: Diagnostic) -> Iterator[Remedy]:
    facts, source = found.facts, document.source
    if source.unreadable:
        return
    if fix := found.fix or _where_it_slipped(found):
        yield Remedy(f'Change to "{facts.meant}"' if facts.meant else _title(document, found, fix), fix)
    if facts.missing_set:
        header, line = header_blocks(document.blocks)[-1].start, f"uses {quoted(facts.missing_set)}"
        end = header, len(source.lines[header - 1]) + 1
        yield Remedy(f"Add the line: {line}", Fix(end, end, f"\n{line}", safe=False))
    if facts.stamp:
        yield Remedy("My text is right: stamp it", Fix.of_span(found.span, f'rules text "{facts.stamp}"', safe=False))
    if found.severity == "warning" and found.code != "bad-ignore":
        comment = f"{margin_of(source.lines[found.line - 1])}# lint: ignore {found.code}\n"
        yield Remedy(f"Ignore {found.code} here", Fix((found.line, 1), (found.line, 1), comment, safe=False))


def _where_it_slipped(found: Diagnostic) -> Fix | None:
    """A span may hold more than the slip, such as a whole list of values."""
    span, slip = found.span, re.compile(rf"(?i)(?<!\w){re.escape(found.facts.slip)}(?!\w)")
    places = list(slip.finditer(span.source.lines[span.line - 1], span.column - 1, span.end - 1))
    if not found.facts.meant or len(places) != 1:
        return None
    place = span._replace(column=places[0].start() + 1, end=places[0].end() + 1)
    return Fix.of_span(place, found.facts.meant, safe=False)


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
