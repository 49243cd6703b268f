"""Finds the line of a designer's rules file that has made shipped files wrong, since only that one can be mended."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import replace

from ..compiler.check import program as checker
from ..compiler.check.headers import Part
from ..dsl.diagnostics import Diagnostic


def at_the_designers_line(
    found: Sequence[Diagnostic], whole: Sequence[Part], given: Collection[Part], prelude: Part
) -> list[Diagnostic]:
    """`found` is what checking `whole` gave. Its errors in the files that were not `given` become one."""
    shipped = [part for part in whole if part not in given]
    sources = {part.file.source for part in (*shipped, prelude)}

    def in_shipped(diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
        return [one for one in diagnostics if one.severity == "error" and one.span.source in sources]

    additions = [part for part in whole if part in given and part.kind == "rules"]
    lines = [line for part in additions for line in part.lines]
    errors = in_shipped(found)
    if not errors or not lines or not any(part.kind == "game" for part in shipped):
        return list(found)

    def breaks_with(last: int) -> bool:
        return bool(
            in_shipped(checker.check([*shipped, replace(additions[0], lines=tuple(lines[: last + 1]))], prelude)[1])
        )

    culprit = lines[bisect_left(range(len(lines) - 1), True, key=breaks_with)]
    first = errors[0]
    where = f'"{first.within}"' if first.within else f"{first.span.source.name}, line {first.line}"
    more = f", and in {len(errors) - 1} more places" if len(errors) > 1 else ""
    message = f"this does not fit what the game already has: {first.message} (in {where}{more})"
    hint = 'a field that is added to a type needs "optional" or "default"' if first.code == "missing-field" else None
    return [Diagnostic(first.code, message, culprit.span, hint), *(one for one in found if one not in errors)]
