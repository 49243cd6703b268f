"""From sources to checked games, with all that is wrong in them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from .. import files
from ..compiler.check.declarations.headers import Part
from ..compiler.check.echoes import without_echoes
from ..compiler.lint.registry import warnings_of
from ..compiler.lint.rule import Review
from ..dsl.diagnostics import Diagnostic, did_you_mean, has_errors
from ..dsl.source import Source
from ..errors import CardError, PathError
from ..progress import QUIET, Progress
from . import ignore_comments
from .broken_shipped_files import at_the_designers_line
from .build import Build, too_deep
from .load_order import summary_of, with_shipped
from .parts import Parts
from .stored_rules import check_game


@dataclass
class Project:
    """Each game that checked without error has a build."""

    builds: list[Build] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    games: list[str] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    reviews: list[Review] = field(default_factory=list)  # large, and so kept only on request

    def not_empty(self, named: str) -> Project:
        if not self.games and not self.diagnostics:
            raise PathError(named, "there is no game or set here")
        return self

    def sound(self) -> Project:
        if has_errors(self.diagnostics):
            raise CardError(self.diagnostics)
        return self

    def only_build(self, paths: Sequence[str]) -> Build:
        if len(self.games) > 1:
            raise PathError(" ".join(paths), f"these files are for several games: {', '.join(self.games)}")
        return self.sound().builds[0]


def check_sources(
    sources: Sequence[Source],
    *,
    game: str | None = None,
    with_scenarios: bool = False,
    add_shipped: bool = True,
    with_warnings: bool = True,
    keep_reviews: bool = False,
    as_played: bool = False,
    use_disk: bool = True,
    progress: Progress = QUIET,
) -> Project:
    """`game` is a shipped game to check even if no source is for it. `as_played` lets text that does nothing pass."""
    project, parts = Project(), Parts()
    diagnostics = parts.diagnostics
    lists = [source for source in sources if files.is_deck_list(source.name)]
    for done, source in enumerate(sources):
        progress.step(done, len(sources))
        project.parts += [] if source in lists else parts.of(source)
    prelude = next((part.file.source for part in project.parts if part.kind == "prelude"), files.prelude())
    project.games = list(dict.fromkeys(filter(None, [game, *(part.game for part in project.parts)])))
    for game in project.games:
        progress.step(len(sources), len(sources))
        given = [part for part in project.parts if part.game == game]
        whole = with_shipped(game, map(summary_of, given)) if add_shipped else list(map(summary_of, given))
        if not any(file.kind == "game" for file in whole):
            diagnostics += _unknown_game(game, project.parts)
            continue
        try:
            program, found = check_game(game, whole, prelude, parts, as_played=as_played, use_disk=use_disk)
        except RecursionError:
            program, found = None, [too_deep(parts.of(whole[-1].source)[0].span)]
        diagnostics += at_the_designers_line(found, game, whole, given, prelude)
        if program and not has_errors(d for d in diagnostics if d.span.source in program.sources):
            project.builds.append(Build(program, sources, with_scenarios=with_scenarios))
            diagnostics += _check_decks(project.builds[-1])
            if with_warnings:
                review = Review(program, set(sources))
                diagnostics += warnings_of(review)
                project.reviews += [review] if keep_reviews else []
    project.diagnostics = without_echoes(list(dict.fromkeys(diagnostics)), [part.file for part in project.parts])
    project.diagnostics += _check_lists(project, lists)
    project.diagnostics = in_order(ignore_comments.by_comments(project.diagnostics, sources), sources)
    return project


def in_order(diagnostics: Iterable[Diagnostic], sources: Sequence[Source]) -> list[Diagnostic]:
    order = {source: at for at, source in enumerate(sources)}

    def place(found: Diagnostic) -> tuple[int, int, int, str]:
        return order.get(found.span.source, -1), found.line, found.column, found.code * (found.severity == "warning")

    return sorted(dict.fromkeys(diagnostics), key=place)


def _unknown_game(game: str, parts: Sequence[Part]) -> list[Diagnostic]:
    known = [*files.shipped_games(), *(part.game for part in parts if part.kind == "game")]
    hint = did_you_mean(game, known) or f"there are: {', '.join(known)}; for another, give its folder too"
    spans = (part.game_span for part in parts if part.game == game)
    return [Diagnostic("unknown-game", f'there is no game "{game}"', span, hint) for span in spans]


def _check_decks(build: Build) -> list[Diagnostic]:
    declared = [deck for card_set in build.program.sets for deck in card_set.decks if deck.span.source in build.given]
    if not declared:
        return []
    from ..compiler.decks import validation  # it imports the whole runtime

    return [diagnostic for deck in declared for diagnostic in validation.check_declared(deck, build.rules)]


def _check_lists(project: Project, lists: Sequence[Source]) -> list[Diagnostic]:
    if lists and not project.games and not has_errors(project.diagnostics):
        raise PathError(lists[0].path, "a deck list is checked against a game: give that game, or its sets, too")
    # A game with errors has no cards to compare, and any list may be meant for it.
    if not lists or not project.builds or len(project.builds) < len(project.games):
        return []
    from ..compiler.decks import validation

    games = [build.rules for build in project.builds]
    return [diagnostic for source in lists for diagnostic in validation.check_list(source, games)]
