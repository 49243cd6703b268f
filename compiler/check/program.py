"""Checks one game with its sets."""

from __future__ import annotations

from collections.abc import Sequence

from cardlang.dsl.diagnostics import Diagnostic, Mistake, did_you_mean, has_errors
from cardlang.dsl.source import Span
from cardlang.runtime.names import fold
from cardlang.runtime.payment import POOL

from ..ir.declarations import CardSet, Game, Program
from . import soundness
from .declarer import Declarer, check_game, sets_used
from .headers import Part
from .report import Report, Watcher, alone
from .vocabulary import Vocabulary


def check(
    parts: Sequence[Part], prelude: Part, watcher: Watcher | None = None, *, as_played: bool = False
) -> tuple[Program | None, list[Diagnostic]]:
    """`parts` are the files of one game: its rules, then its sets, of which a later one shadows an earlier."""
    main, *others = [part for part in parts if part.kind == "game"]
    report = Report(main.title, watcher, as_played=as_played)
    for other in others:
        report.error(
            "duplicate",
            f"{main.file.source.path} already declares this game",
            other.span,
            f'start this file with "rules for {main.game}"',
        )
    game = Game(main.game, main.title, main.span)
    words = Vocabulary(game, game.declared)
    rules = [main, *(part for part in parts if part.kind == "rules")]
    report.watcher.opened(words, [part.span for part in (*rules, prelude)])
    uses_prelude = check_game([line for part in rules for line in part.lines], prelude, words, report)
    if report.failures:
        return None, report.diagnostics

    sets = _Sets([part for part in parts if part.kind == "set"], words, report).check()
    program = Program(game, sets, [part.file.source for part in ([prelude] if uses_prelude else []) + list(parts)])
    _give_keys(program)
    if not any(diagnostic.code == "circular" for diagnostic in report.diagnostics):
        soundness.check_program(program, report)
    return None if report.failures or has_errors(report.diagnostics) else program, report.diagnostics


class _Sets:
    def __init__(self, parts: Sequence[Part], game_words: Vocabulary, report: Report) -> None:
        self.game_words = game_words
        self.report = report
        self.parts: dict[str, list[Part]] = {}
        for part in parts:
            self.parts.setdefault(fold(part.title), []).append(part)
        self.started: set[str] = set()
        self.declarers: dict[str, tuple[CardSet, Declarer]] = {}

    def check(self) -> list[CardSet]:
        for key in self.parts:
            self._declare(key)
        everywhere = {
            name: (named[0], card_set.name)
            for card_set, declarer in self.declarers.values()
            for name, named in declarer.words.cards.items()
            if len(named) == 1
        }
        for card_set, declarer in self.declarers.values():
            declarer.words.elsewhere = everywhere
            declarer.bodies()
            declarer.decks_and_scenarios(card_set)
            declarer.refuse_the_rest()
        return [card_set for card_set, _ in self.declarers.values()]

    def _declare(self, key: str) -> None:
        if key in self.started:
            return
        self.started.add(key)
        parts = self.parts[key]
        card_set = CardSet(parts[0].title, parts[0].span)
        lines = [line for part in parts for line in part.lines]
        used: list[Vocabulary] = []
        for line in (line for line in lines if line.first_key == "uses"):
            with self.report.catching():
                used += sets_used(line, self.report, self._words_of)
                alone(line)
        words = Vocabulary(self.game_words.game, card_set.declared, [*used, self.game_words])
        self.report.watcher.opened(words, [part.span for part in parts])
        declarer = Declarer([line for line in lines if line.first_key != "uses"], words, self.report, is_game=False)
        declarer.names()
        declarer.phrases(declarer.of_kind("verb"))
        self.declarers[key] = card_set, declarer

    def _words_of(self, name: str, span: Span) -> Vocabulary:
        if fold(name) not in self.parts:
            hint = did_you_mean(name, [parts[0].title for parts in self.parts.values()])
            raise Mistake("unknown-set", f'there is no set "{name}"', span, hint or "give its file to the command too")
        self._declare(fold(name))
        if fold(name) not in self.declarers:
            raise Mistake("circular", f'"{name}" uses this set, so this set cannot use it', span)
        return self.declarers[fold(name)][1].words


def _give_keys(program: Program) -> None:
    """Keys tell apart, in compiled code, the things that different sets give one name."""
    taken: set[tuple[str, str]] = set()

    def unique(kind: str, key: str) -> str:
        candidate, number = key, 1
        while (kind, fold(candidate)) in taken:
            number += 1
            candidate = f"{key} ({number})"
        taken.add((kind, fold(candidate)))
        return candidate

    for declared in program.declarations:
        for event in declared.events:
            event.key = unique("event", event.key)
        for stat in declared.properties:
            if not stat.key.startswith(POOL):  # two sets that add one kind of resource share it
                stat.key = unique("property", stat.key)
    for declared in reversed(program.declarations):
        for card in declared.cards:
            card.key = unique("card", card.name)
