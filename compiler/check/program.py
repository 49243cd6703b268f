"""Checks one game with its sets."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from cardlang.dsl.diagnostics import Diagnostic, Mistake, did_you_mean, has_errors
from cardlang.dsl.nodes import Line, Token
from cardlang.dsl.source import Source
from cardlang.runtime.names import fold
from cardlang.runtime.payment import POOL

from ..model import CardSet, CardType, Game, Mode, Program
from . import cards, resources, scenarios, scoring, soundness
from .behaviour import Behaviour
from .card_types import CardTypes
from .cursor import Cursor
from .headers import Part
from .mistyped import guess_type
from .report import AlreadyReported, Report, Watcher, alone
from .schema import Schema
from .vocabulary import Vocabulary

FOR_SETS = ("uses", "list", "type", "noun", "keyword", "counter", "verb", "deck", "scenario")
FOR_GAMES = (
    "zone",
    "setting",
    "mode",
    "event",
    "procedure",
    "move",
    "phase",
    "setup",
    "check",
    "policies",
    "resources",
    "score",
)
_HEADERS = ("set", "game", "rules", "cardlang")
_PRELUDE_ZONES = ("deck", "hand", "field", "graveyard")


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
    uses_prelude = _check_game([line for part in rules for line in part.lines], prelude, words, report)
    if report.failures:
        return None, report.diagnostics

    sets = _Sets([part for part in parts if part.kind == "set"], words, report).check()
    program = Program(game, sets, [part.file.source for part in ([prelude] if uses_prelude else []) + list(parts)])
    _give_keys(program)
    if not any(diagnostic.code == "circular" for diagnostic in report.diagnostics):
        soundness.check_program(program, report)
    return None if report.failures or has_errors(report.diagnostics) else program, report.diagnostics


class _Declarer:
    """Reads the lines of one namespace, a kind at a time, so that their order in the files does not matter."""

    def __init__(self, lines: Sequence[Line], words: Vocabulary, report: Report, *, is_game: bool) -> None:
        self.unread = list(lines)
        self.words = words
        self.report = report
        self.is_game = is_game
        self.schema = Schema(words, report, is_game=is_game)
        self.types = CardTypes(words, report, is_game=is_game)
        self.behaviour = Behaviour(words, report, is_game=is_game)
        self.cards: cards.Cards | None = None

    def take(self, wanted: Callable[[Line], bool]) -> list[Line]:
        taken: list[Line] = []
        kept: list[Line] = []
        for line in self.unread:
            (taken if wanted(line) else kept).append(line)
        self.unread = kept
        return taken

    def of_kind(self, *kinds: str) -> list[Line]:
        return self.take(lambda line: line.first_key in kinds and not self._is_card(line))

    def each(self, lines: Sequence[Line], read: Callable[[Line], object]) -> None:
        for line in lines:
            with self.report.catching():
                read(line)

    def names(self) -> None:
        schema, behaviour = self.schema, self.behaviour
        self.each(self.of_kind("list"), schema.declare_list)
        if self.is_game:
            self.each(self.of_kind("zone"), schema.declare_zone)
            self.each(self.of_kind("setting"), schema.declare_setting)
            self.each(self.of_kind("mode"), schema.declare_mode)
            self.each(self.of_kind("policies"), behaviour.declare_policy)
            for line in self.of_kind("resources"):
                self.each([line], lambda line: schema.later.append(resources.declare(line, self.words, self.report)))
        resources.add_kinds(self.words)
        type_lines = self.of_kind("type")
        doubtful: set[Source] = set()  # a type that cannot be named leaves only its own file in doubt
        for line in type_lines:
            failures = self.report.failures
            self.each([line], self.types.name_type)
            doubtful |= {line.span.source} if self.report.failures > failures else set()
        if self.is_game:
            self.types.add_type_nouns()
        self.each([line for line in type_lines if line.span.source not in doubtful], self.types.fill_type)
        self.each(self.of_kind("keyword"), lambda line: self._named(line, behaviour.declare_keyword))
        self.each(self.of_kind("counter"), lambda line: self._named(line, behaviour.declare_counter))
        self.each(self.of_kind("noun"), schema.declare_noun)
        self.cards = cards.Cards(self.words, self.report)
        self._cards(self.cards)

    def _cards(self, reader: cards.Cards) -> None:
        others = (*_HEADERS, *FOR_SETS, *FOR_GAMES)
        for line in self.take(lambda line: self._is_card(line) or bool(guess_type(line, self.words.game, others))):
            self.each([line], reader.declare if self._is_card(line) else partial(self._refuse, is_card=True))
            if guess := guess_type(line, self.words.game, others):
                with self.report.catching():
                    reader.declare_as(line, guess)

    def _is_card(self, line: Line) -> bool:
        return cards.is_card(line, self.words)

    def _named(self, line: Line, declare: Callable[[Line], object]) -> None:
        second = line.head.atoms[1] if len(line.head.atoms) > 1 else None
        with self.report.catching(f"{line.first_key} {second.span.text}" if second else None):
            declare(line)

    def phrases(self, lines: Sequence[Line]) -> None:
        behaviour = self.behaviour
        readers: dict[str, Callable[[Line], object]] = {
            "verb": behaviour.declare_verb,
            "procedure": behaviour.declare_verb,
            "event": behaviour.declare_event,
            "move": behaviour.declare_move,
            "phase": behaviour.declare_phase,
        }
        self.each(lines, lambda line: self._named(line, readers.get(line.first_key, behaviour.declare_routine)))

    def bodies(self) -> None:
        for read in [
            *self.schema.later,
            *self.types.later,
            *self.behaviour.later,
            *(self.cards.later if self.cards else []),
        ]:
            with self.report.catching():
                read()
        soundness.check_cycles(self.words.declared, self.report)

    def refuse_the_rest(self) -> None:
        self.each(self.unread, self._refuse)

    def _refuse(self, line: Line, *, is_card: bool = False) -> None:
        if line.broken:
            raise AlreadyReported
        first, game = line.head.atoms[0], self.words.game
        card_types = [kind.name.lower() for key, kind in game.types.items() if key not in ("card", "player")]
        if line.first_key in _HEADERS:
            raise Mistake("misplaced", "this can only be at the top of a file, once", line.span)
        if line.first_key in FOR_GAMES and not self.is_game:
            raise Mistake("rules-only", f"only a game's rules can declare a {line.first_key}", line.span)
        if line.first_key in FOR_SETS:
            raise Mistake("misplaced", f"a {line.first_key} belongs in a set, not in a game's rules", line.span)
        others = () if is_card else (*FOR_SETS, *(FOR_GAMES if self.is_game else ()))
        hint = did_you_mean(first.span.text, [*card_types, "token", *others])
        if getattr(first, "kind", "") == "text":
            hint = f"write, for example: {card_types[0] if card_types else 'deck'} {first.span.text}:"
            raise Mistake("unknown-word", "a card's type goes before its name", first.span, hint)
        names_a_card = any(isinstance(atom, Token) and atom.kind == "text" for atom in line.head.atoms[1:2])
        if names_a_card:
            message = f'{game.title} has no card type "{first.span.text}"'
            raise Mistake("unknown-word", message, first.span, hint or f"there are: {', '.join(card_types)}")
        if len(line.head.atoms) == 3 and line.head.atoms[1].span.text.casefold() in card_types and line.colon:
            hint = hint or f'leave out "{first.span.text}": a card starts with its type'
        hint = hint or "if this line belongs to the one above, indent it"
        raise Mistake("unknown-word", f'no declaration starts with "{first.span.text}"', first.span, hint)


def _check_game(lines: Sequence[Line], prelude: Part, words: Vocabulary, report: Report) -> bool:
    game = words.game
    game.types = {"card": CardType("card", None), "player": CardType("player", None)}
    declarer = _Declarer(lines, words, report, is_game=True)
    uses = declarer.of_kind("uses")
    declarer.each(uses, lambda line: report.cursor(line).whole(lambda c: c.need("uses prelude")))
    declarer.each(uses, alone)
    # Before the cards are read, as a game may have a card type of this name.
    scores = declarer.take(lambda line: line.first_key == "score" and len(line.head.atoms) == 1)
    declarer.names()
    game.modes = game.modes or [Mode("standard", (1, 2), {})]
    if not any(zone.holds_deck for zone in game.zones) and not report.failures:
        report.error(
            "incomplete", "no zone of this game holds the deck", game.span, "write: zone deck: hidden, holds the deck"
        )
    missing = [name for name in _PRELUDE_ZONES if uses and words.zones.get(name) is None]
    if missing and not report.failures:
        hint = f'declare it, or add "also called {missing[0]}" to the zone that serves as it'
        report.error("incomplete", f'the prelude needs a zone called "{missing[0]}"', uses[0].span, hint)
    if report.failures:
        return False  # most of what follows would only repeat these mistakes

    declarer.behaviour.declare_built_ins()
    is_routine = [["deck", "rules"], ["scenario", "setup"]]
    routines = declarer.take(lambda line: [getattr(atom, "key", "") for atom in line.head.atoms] in is_routine)
    declarer.phrases(declarer.of_kind("verb", "procedure", "event", "move", "phase", "setup", "check") + routines)
    scores += declarer.of_kind("score")
    declarer.refuse_the_rest()
    if uses:
        declarer.behaviour.from_prelude = True
        declarer.phrases(prelude.lines)
    if not report.failures:
        declarer.bodies()
        declarer.each(scores, lambda line: scoring.declare(line, words, report))
    if not uses:
        _suggest_the_prelude(prelude, report)
    if not game.turn and not report.failures:
        report.error("incomplete", "this game has no phase, so nobody can take a turn", game.span)
    return bool(uses)


def _suggest_the_prelude(prelude: Part, report: Report) -> None:
    verbs = {line.head.atoms[1].span.text for line in prelude.lines}
    for at, found in enumerate(report.diagnostics):
        if found.code == "unknown-word" and found.span.text.casefold() in verbs:
            report.diagnostics[at] = replace(found, help='it is a verb of the prelude, which comes with "uses prelude"')


class _Sets:
    def __init__(self, parts: Sequence[Part], game_words: Vocabulary, report: Report) -> None:
        self.game_words = game_words
        self.report = report
        self.parts: dict[str, list[Part]] = {}
        for part in parts:
            self.parts.setdefault(fold(part.title), []).append(part)
        self.started: set[str] = set()
        self.declarers: dict[str, tuple[CardSet, _Declarer]] = {}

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
            self._decks_and_scenarios(card_set, declarer)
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
                used += self.report.cursor(line).whole(self._used)
                alone(line)
        words = Vocabulary(self.game_words.game, card_set.declared, [*used, self.game_words])
        self.report.watcher.opened(words, [part.span for part in parts])
        declarer = _Declarer([line for line in lines if line.first_key != "uses"], words, self.report, is_game=False)
        declarer.names()
        declarer.phrases(declarer.of_kind("verb"))
        self.declarers[key] = card_set, declarer

    def _used(self, c: Cursor) -> list[Vocabulary]:
        c.at = 1
        used: list[Vocabulary] = []
        while not used or c.take(","):
            name = c.text("a set's name in quotes")
            if fold(name) not in self.parts:
                hint = did_you_mean(name, [parts[0].title for parts in self.parts.values()])
                raise c.complain(
                    "unknown-set", f'there is no set "{name}"', c.at - 1, hint or "give its file to the command too"
                )
            self._declare(fold(name))
            if fold(name) not in self.declarers:
                raise c.complain("circular", f'"{name}" uses this set, so this set cannot use it', c.at - 1)
            used.append(self.declarers[fold(name)][1].words)
        return used

    def _decks_and_scenarios(self, card_set: CardSet, declarer: _Declarer) -> None:
        words, report = declarer.words, self.report
        names: set[tuple[str, str]] = set()
        for line in declarer.of_kind("deck", "scenario"):
            with report.catching():
                if line.first_key == "scenario":
                    card_set.scenarios.append(scenarios.read_scenario(line, words, report))
                    name = card_set.scenarios[-1].name
                elif deck := cards.read_deck(line, words, report):
                    card_set.decks.append(deck)
                    name = deck.name
                else:
                    continue
                if (line.first_key, fold(name)) in names:
                    raise Mistake("duplicate", f'this set already has a {line.first_key} "{name}"', line.span)
                names.add((line.first_key, fold(name)))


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
