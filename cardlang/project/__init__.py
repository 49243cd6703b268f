"""From paths to checked, compiled games. Every tool and service gets its games here."""

from __future__ import annotations

from collections.abc import Sequence

from .. import files, settings
from ..dsl.source import Source
from ..progress import QUIET, Progress
from .build import Build
from .check import Project, check_sources, in_order
from .parts import part_of

__all__ = [
    "Build", "Project", "check_paths", "check_sources", "in_order", "load_game", "load_sources", "part_of",
    "sources_of",
]  # fmt: skip


def check_paths(
    paths: Sequence[str], *, with_scenarios: bool = False, with_lists: bool = False, progress: Progress = QUIET
) -> Project:
    """With the warnings that the project's settings leave on."""
    sources = files.gather(paths, with_lists=with_lists)
    project = check_sources(sources, with_scenarios=with_scenarios, progress=progress).not_empty(" ".join(paths))
    project.diagnostics = settings.applied(project.diagnostics, sources)
    if any(diagnostic.code == "bad-settings" for diagnostic in project.diagnostics):
        project.builds = []
    return project


def load_game(game: str, paths: Sequence[str]) -> Build:
    return load_sources(game, paths, sources_of(game, paths))


def sources_of(game: str, paths: Sequence[str]) -> list[Source]:
    """The designer's own files. A folder that happens to have a shipped game's name need not hold that game."""
    return files.gather(paths if game in files.shipped_games() else [game, *paths])


def load_sources(game: str, paths: Sequence[str], sources: Sequence[Source]) -> Build:
    """With `sources` in place of what the files hold."""
    project = check_sources(sources, game=game if game in files.shipped_games() else None, with_warnings=False)
    return project.not_empty(game).only_build([game, *paths])
