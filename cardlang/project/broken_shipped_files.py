"""Finds the line of a designer's rules file that has made shipped files wrong, since only that one can be mended."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import replace

from ..compiler.check.declarations.headers import Part
from ..dsl.diagnostics import Diagnostic
from ..dsl.source import Source
from .load_order import Summary, summary_of
from .parts import Parts
from .stored_rules import check_game


def at_the_designers_line(
    found: Sequence[Diagnostic], game: str, whole: Sequence[Summary], given: Collection[Part], prelude: Source
) -> list[Diagnostic]:
    """`found` is what checking `whole` gave. Its errors in the files that were not `given` become one."""
    own = {part.file.source: part for part in given}
    shipped = [file for file in whole if file.source not in own]
    sources = {prelude, *(file.source for file in shipped)}

    def in_shipped(diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
        return [one for one in diagnostics if one.severity == "error" and one.span.source in sources]

    additions = [own[file.source] for file in whole if file.source in own and file.kind == "rules"]
    lines = [line for part in additions for line in part.lines]
    errors = in_shipped(found)
    if not errors or not lines or not any(file.kind == "game" for file in shipped):
        return list(found)

    def breaks_with(last: int) -> bool:
        start, parts = replace(additions[0], lines=tuple(lines[: last + 1])), Parts()
        parts[start.file.source] = start
        # It is no longer what its text says, so it must be neither stored nor taken from the store.
        _, diagnostics = check_game(game, [*shipped, summary_of(start)], prelude, parts, watched=[start.file.source])
        return bool(in_shipped(diagnostics))

    culprit = lines[bisect_left(range(len(lines) - 1), True, key=breaks_with)]
    first = errors[0]
    where = f'"{first.within}"' if first.within else f"{first.span.source.name}, line {first.line}"
    more = f", and in {len(errors) - 1} more places" if len(errors) > 1 else ""
    message = f"this does not fit what the game already has: {first.message} (in {where}{more})"
    hint = 'a field that is added to a type needs "optional" or "default"' if first.code == "missing-field" else None
    return [Diagnostic(first.code, message, culprit.span, hint), *(one for one in found if one not in errors)]
