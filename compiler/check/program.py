"""Checks one game in three steps: its rules, its sets, and the whole."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from cardlang.dsl.diagnostics import Mistake, did_you_mean, has_errors
from cardlang.dsl.source import Source, Span
from cardlang.runtime.for_compiler import POOL, fold

from ..ir.declarations import CardSet, Game, Program
from ..phrases.vocabulary import Vocabulary
from .declarations.headers import Part
from .declarations.prelude import explain_absent_verbs
from .declarer import Declarer, check_game, kind_of, sets_used
from .report import Report, alone
from .whole_program import soundness


@dataclass
class Checked:
    """A game's rules, and the sets that have been added so far. It is plain data, so it can be stored."""

    words: Vocabulary
    uses_prelude: bool = False
    sets: dict[str, tuple[CardSet, Vocabulary]] = field(default_factory=dict)  # by folded title
    opened: list[tuple[Vocabulary, list[Span]]] = field(default_factory=list)  # all that a watcher was told of

    def open(self, words: Vocabulary, parts: Sequence[Part], report: Report) -> None:
        self.opened.append((words, [part.span for part in parts]))
        report.watcher.opened(*self.opened[-1])


def check_rules(parts: Sequence[Part], prelude: Part, report: Report) -> Checked:
    """The first step. If the report has failures after it, there are no more."""
    main, *others = [part for part in parts if part.kind == "game"]
    for other in others:
        hint = f'start this file with "rules for {main.game}"'
        report.error("duplicate", f"{main.file.source.path} already declares this game", other.span, hint)
    game = Game(main.game, main.title, main.span)
    checked = Checked(Vocabulary(game, game.declared))
    rules = [main, *(part for part in parts if part.kind == "rules")]
    checked.open(checked.words, [*rules, prelude], report)
    checked.uses_prelude = check_game([line for part in rules for line in part.lines], prelude, checked.words, report)
    return checked


def add_sets(checked: Checked, parts: Sequence[Part], report: Report) -> None:
    """A later set shadows an earlier. All the files of one set are added together."""
    _Sets(parts, checked, report).check()


def finish(checked: Checked, sources: list[Source], report: Report) -> Program | None:
    """The checks that need the whole program."""
    program = Program(checked.words.game, [card_set for card_set, _ in checked.sets.values()], sources)
    _give_keys(program)
    if not any(diagnostic.code == "circular" for diagnostic in report.diagnostics):
        soundness.check_program(program, report)
    return None if report.failures or has_errors(report.diagnostics) else program


class _Sets:
    def __init__(self, parts: Sequence[Part], checked: Checked, report: Report) -> None:
        self.checked = checked
        self.report = report
        self.parts: dict[str, list[Part]] = {}
        for part in parts:
            self.parts.setdefault(fold(part.title), []).append(part)
        self.titles = [card_set.name for card_set, _ in checked.sets.values()]
        self.titles += [parts[0].title for parts in self.parts.values()]
        self.started = set(checked.sets)
        self.declarers: list[tuple[CardSet, Declarer]] = []

    def check(self) -> None:
        for key in self.parts:
            self._declare(key)
        everywhere = {
            name: (named[0], card_set.name)
            for card_set, words in self.checked.sets.values()
            for name, named in words.cards.items()
            if len(named) == 1
        }
        for card_set, declarer in self.declarers:
            declarer.words.elsewhere = everywhere
            declarer.bodies()
            declarer.decks_and_scenarios(card_set)
            declarer.refuse_the_rest()
        explain_absent_verbs(self.checked.words.game.absent_verbs, self.report)

    def _declare(self, key: str) -> None:
        if key in self.started:
            return
        self.started.add(key)
        parts = self.parts[key]
        card_set = CardSet(parts[0].title, parts[0].span)
        lines = [line for part in parts for line in part.lines]
        used: list[Vocabulary] = []
        for line in (line for line in lines if kind_of(line) == "uses"):
            with self.report.catching():
                used += sets_used(line, self.report, self._words_of)
                alone(line)
        words = Vocabulary(self.checked.words.game, card_set.declared, [*used, self.checked.words])
        self.checked.open(words, parts, self.report)
        declarer = Declarer([line for line in lines if kind_of(line) != "uses"], words, self.report, is_game=False)
        declarer.names()
        declarer.phrases(declarer.of_kind("verb"))
        self.checked.sets[key] = card_set, words
        self.declarers.append((card_set, declarer))

    def _words_of(self, name: str, span: Span) -> Vocabulary:
        if fold(name) not in self.parts and fold(name) not in self.started:
            hint = did_you_mean(name, self.titles)
            raise Mistake("unknown-set", f'there is no set "{name}"', span, hint or "give its file to the command too")
        self._declare(fold(name))
        if fold(name) not in self.checked.sets:
            raise Mistake("circular", f'"{name}" uses this set, so this set cannot use it', span)
        return self.checked.sets[fold(name)][1]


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
