"""All that is wrong in the files at some paths."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ... import files, settings
from ...dsl.diagnostics import Diagnostic
from ...progress import QUIET, Progress
from .checker import Checker

_MOST_ROUNDS = 50  # a line shows one mistake at a time, so mending one may uncover the next


class Linted(NamedTuple):
    diagnostics: list[Diagnostic]
    files: int


def lint_paths(
    paths: Sequence[str],
    *,
    fix: bool = False,
    use_disk: bool = True,
    skip_ignored: bool = False,
    progress: Progress = QUIET,
) -> Linted:
    """With `fix`, it first makes the safe fixes until none is left."""
    checker = Checker(paths, use_disk=use_disk)
    for rounds_left in range(_MOST_ROUNDS if fix else 0, -1, -1):
        sources = files.gather(paths, with_lists=True, skip_ignored=skip_ignored)
        diagnostics = settings.applied(checker.diagnostics(sources, progress), sources)
        if rounds_left:
            from .rewrite import make_safe_fixes  # it imports the parser

            if not make_safe_fixes(sources, diagnostics, progress):
                break
    return Linted(diagnostics, len(sources))
