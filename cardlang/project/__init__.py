"""From paths to checked, compiled games."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from .. import files, settings
from ..compiler import linking
from ..compiler.check import program as checker
from ..compiler.check.echoes import without_echoes
from ..compiler.check.headers import Part, read_header
from ..compiler.check.report import Report
from ..compiler.decks import validation
from ..compiler.ir.declarations import Program
from ..compiler.lint.registry import warnings_of
from ..compiler.lint.rule import Review
from ..dsl.diagnostics import Diagnostic, did_you_mean, has_errors
from ..dsl.encoding import doubt_about
from ..dsl.parser import parse
from ..dsl.source import Source, Span, start_of
from ..errors import CardError, DeckError, DeckWarning, PathError
from ..memory import no_collecting
from ..runtime.dealing import DeckList
from ..runtime.rules import Rules
from ..runtime.state import Table
from . import broken_shipped_files, ignore_comments
from .load_order import Summary, with_shipped

if TYPE_CHECKING:
    from ..compiler.emit.package import Output

DECK_LIST_SUFFIXES = (files.TEXT_SUFFIX, *files.LIST_SUFFIXES)
_LARGEST_KEPT = 100_000
_parsed = lru_cache(maxsize=32)(parse)  # a program that loads many sets reads the shipped files once


class Build:
    """A checked game with its sets. `given` holds the files that the user named, as against those we ship."""

    def __init__(self, program: Program, given: Iterable[Source], *, with_scenarios: bool = False) -> None:
        self.program = program
        self.given = set(given)
        self.with_scenarios = with_scenarios

    @cached_property
    def output(self) -> Output:
        from ..compiler.emit.package import emit  # linting does not need Jinja2

        with self._within_pythons_limits(), no_collecting():
            return emit(self.program, with_scenarios=self.with_scenarios)

    @cached_property
    def modules(self) -> dict[str, ModuleType]:
        with self._within_pythons_limits(), no_collecting():
            return linking.link(self.output.modules)

    @contextmanager
    def _within_pythons_limits(self) -> Iterator[None]:
        try:
            yield
        except (RecursionError, SyntaxError) as error:
            if isinstance(error, SyntaxError) and not error.msg.startswith("too many"):
                raise
            raise CardError([_too_deep(start_of(self.program.sources[-1]))]) from None

    @cached_property
    def rules(self) -> Rules:
        from . import saved_games  # which compiles with this module

        rules: Rules = self.modules["__init__"].rules
        rules._read_list, rules._replay_own_source = _read_deck_list, saved_games.replay
        return rules


def _too_deep(span: Span) -> Diagnostic:
    """For chains that have no limit of their own, as they must be hundreds long to matter."""
    message = "the sets, types, keywords or verbs of this game are built on each other in too long a chain"
    return Diagnostic("too-deep", message, span, "make the longest chain shorter")


def _read_deck_list(rules: Rules, path: str, table: Table, seat: int) -> DeckList:
    deck, diagnostics = validation.read_list(files.read(Path(path)), rules, (table, seat))
    if has_errors(diagnostics):
        raise DeckError(diagnostics)
    for diagnostic in diagnostics:
        warnings.warn(DeckWarning(diagnostic), stacklevel=1)
    return deck


@dataclass
class Project:
    """Each game that checked without error has a build."""

    builds: list[Build] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    games: list[str] = field(default_factory=list)
    files: int = 0
    parts: list[Part] = field(default_factory=list)
    reviews: list[Review] = field(default_factory=list)  # large, and so kept only on request

    def sound(self) -> Project:
        if has_errors(self.diagnostics):
            raise CardError(self.diagnostics)
        return self

    def only_build(self, paths: Sequence[str]) -> Build:
        if len(self.games) > 1:
            raise PathError(" ".join(paths), f"these files are for several games: {', '.join(self.games)}")
        return self.sound().builds[0]


def is_deck_list(name: str) -> bool:
    return name.lower().endswith(DECK_LIST_SUFFIXES)


def read_parts(sources: Iterable[Source], diagnostics: list[Diagnostic]) -> list[Part]:
    parts = []
    for source in sources:
        file, mistakes = _parsed(source) if len(source.text) < _LARGEST_KEPT else parse(source)
        report = Report()
        part = read_header(file, report)
        # Every line of a file that is not ours would be a syntax error, and only the first says so.
        diagnostics += mistakes if part else (report.diagnostics or mistakes)[:1]
        diagnostics += filter(None, [doubt_about(source)])
        parts += [part] if part else []
    return parts


def part_of(source: Source) -> Part | None:
    """None if its first line is wrong."""
    return next(iter(read_parts([source], [])), None)


def _summary(part: Part) -> Summary:
    return Summary(part.file.source, part.kind, part.title, (line.first_key for line in part.lines))


def _with_shipped(game: str, given: Sequence[Part], diagnostics: list[Diagnostic]) -> list[Part]:
    return with_shipped(game, given, lambda source: read_parts([source], diagnostics), _summary)


@no_collecting()
def check_sources(
    sources: Sequence[Source],
    *,
    game: str | None = None,
    with_scenarios: bool = False,
    add_shipped: bool = True,
    with_warnings: bool = True,
    keep_reviews: bool = False,
    as_played: bool = False,
) -> Project:
    """`game` is a shipped game to check even if no source is for it. `as_played` lets text that does nothing pass."""
    project = Project(files=len(sources))
    diagnostics = project.diagnostics
    lists = [source for source in sources if is_deck_list(source.name)]
    parts = project.parts = read_parts([source for source in sources if source not in lists], diagnostics)
    preludes = [part for part in parts if part.kind == "prelude"]
    prelude = (preludes or read_parts([files.prelude()], diagnostics))[0]
    project.games = list(dict.fromkeys(filter(None, [game, *(part.game for part in parts)])))
    for game in project.games:
        given = [part for part in parts if part.game == game]
        whole = _with_shipped(game, given, diagnostics) if add_shipped else given
        if not any(part.kind == "game" for part in whole):
            known = [*files.shipped_games(), *(part.game for part in parts if part.kind == "game")]
            hint = did_you_mean(game, known) or f"there are: {', '.join(known)}; for another, give its folder too"
            diagnostics += [
                Diagnostic("unknown-game", f'there is no game "{game}"', part.game_span, hint) for part in given
            ]
            continue
        try:
            program, found = checker.check(whole, prelude, as_played=as_played)
        except RecursionError:
            program, found = None, [_too_deep(whole[-1].span)]
        diagnostics += broken_shipped_files.at_the_designers_line(found, whole, given, prelude)
        if program and not has_errors(d for d in diagnostics if d.span.source in program.sources):
            project.builds.append(Build(program, sources, with_scenarios=with_scenarios))
            diagnostics += _check_decks(project.builds[-1])
            if with_warnings:
                review = Review(program, set(sources))
                diagnostics += warnings_of(review)
                project.reviews += [review] if keep_reviews else []
    project.diagnostics = without_echoes(list(dict.fromkeys(diagnostics)), [part.file for part in parts])
    _check_lists(project, lists)
    diagnostics = ignore_comments.by_comments(project.diagnostics, sources)
    project.diagnostics = in_order(diagnostics, sources)
    return project


def in_order(diagnostics: Iterable[Diagnostic], sources: Sequence[Source]) -> list[Diagnostic]:
    order = {source: at for at, source in enumerate(sources)}

    def place(found: Diagnostic) -> tuple[int, int, int, str]:
        return order.get(found.span.source, -1), found.line, found.column, found.code * (found.severity == "warning")

    return sorted(dict.fromkeys(diagnostics), key=place)


def _check_decks(build: Build) -> list[Diagnostic]:
    declared = [deck for card_set in build.program.sets for deck in card_set.decks if deck.span.source in build.given]
    return [diagnostic for deck in declared for diagnostic in validation.check_declared(deck, build.rules)]


def _check_lists(project: Project, lists: Sequence[Source]) -> None:
    if lists and not project.games and not has_errors(project.diagnostics):
        raise PathError(lists[0].path, "a deck list is checked against a game: give that game, or its sets, too")
    # A game with errors has no cards to compare, and any list may be meant for it.
    if project.builds and len(project.builds) == len(project.games):
        for source in lists:
            project.diagnostics += validation.check_list(source, [build.rules for build in project.builds])


def check_given(
    paths: Sequence[str], sources: Sequence[Source], *, with_scenarios: bool = False, keep_reviews: bool = False
) -> Project:
    project = check_sources(sources, with_scenarios=with_scenarios, keep_reviews=keep_reviews)
    if not project.games and not project.diagnostics:
        raise PathError(" ".join(paths), "there is no game or set here")
    return project


def check_paths(
    paths: Sequence[str], *, with_scenarios: bool = False, with_lists: bool = False, skip_ignored: bool = False
) -> Project:
    sources = files.gather(paths, with_lists=with_lists, skip_ignored=skip_ignored)
    project = check_given(paths, sources, with_scenarios=with_scenarios)
    project.diagnostics = settings.applied(project.diagnostics, sources)
    if any(diagnostic.code == "bad-settings" for diagnostic in project.diagnostics):
        project.builds = []
    return project


def load_game(game: str, paths: Sequence[str]) -> Build:
    # A folder that happens to have a shipped game's name need not hold that game.
    is_shipped = game in files.shipped_games()
    sources = files.gather(paths if is_shipped else [game, *paths])
    project = check_sources(sources, game=game if is_shipped else None, with_warnings=False)
    if not project.games and not project.diagnostics:
        raise PathError(game, "there is no game or set here")
    return project.only_build([game, *paths])
