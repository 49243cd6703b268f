"""The game that a sheet is for, and the sets that its cards are checked beside."""

from __future__ import annotations

import os
from collections.abc import Sequence

from ... import files, project, settings
from ...compiler.check.declarations.headers import Part
from ...dsl.source import Source
from ...errors import PathError
from ...progress import Progress
from ...runtime.names import fold
from ..tables import Notes


def _headings(part: Part) -> set[tuple[str, str]]:
    declared = (line for line in part.lines if line.first_key not in ("uses", "list", "type"))
    return {(fold(part.title), fold(line.span.text)) for line in declared}


class TargetGame:
    def __init__(self, game: str, paths: Sequence[str], notes: Notes, progress: Progress) -> None:
        self.progress = progress
        self.notes = notes
        self.shipped = game if game in files.shipped_games() else None
        self.parts = {
            source: project.part_of(source) for source in files.gather(paths if self.shipped else [game, *paths])
        }
        # Without the sets, as an earlier import among them may still have its mistakes.
        rules = [source for source, part in self.parts.items() if not part or part.kind != "set"]
        checked = project.check_sources(rules, game=self.shipped, with_warnings=False)
        if not checked.games and not checked.diagnostics:
            raise PathError(game, "there is no game here")
        program = checked.only_build([game, *paths]).program
        self.game = program.game
        self.shipped_sets = {fold(card_set.name) for card_set in program.sets}

    def add(self, part: Part) -> None:
        if os.path.realpath(part.file.source.path) not in {os.path.realpath(source.path) for source in self.parts}:
            self.parts[part.file.source] = part

    def check(self, drafts: Sequence[Source]) -> project.Project:
        replaced = {os.path.realpath(draft.path) for draft in drafts}
        others = {source: part for source, part in self.parts.items() if os.path.realpath(source.path) not in replaced}
        sets = {source: part for source, part in others.items() if part and part.kind == "set"}
        declared = {
            heading for part in map(project.part_of, drafts if sets else ()) if part for heading in _headings(part)
        }
        for source in (source for source, part in sets.items() if declared & _headings(part)):
            self.notes.add(f"{source.path} declares some of the same, and was left out of the check; keep only one")
            del others[source]
        sources = [*others, *drafts]
        checked = project.check_sources(sources, game=self.shipped, progress=self.progress)
        checked.diagnostics = settings.applied(checked.diagnostics, sources)
        return checked
