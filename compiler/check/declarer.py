"""Reads the declarations of a game or of a set, in the order in which they depend on each other."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from cardlang.dsl.diagnostics import Mistake, did_you_mean
from cardlang.dsl.nodes import Line, Token
from cardlang.dsl.source import Source, Span
from cardlang.runtime.for_compiler import fold

from ..ir.declarations import CardSet, CardType
from ..phrases.index import first_words, meaning_of, opening_of
from ..phrases.vocabulary import Vocabulary
from . import printed
from .declarations import cards, definitions, possible_moves, resources, scenarios, scores
from .declarations.card_types import CardTypes
from .declarations.headers import Part
from .declarations.keywords import Keywords
from .declarations.misspelt_types import guess_type
from .declarations.prelude import explain_absent_verbs, hints_without, usable
from .declarations.schema import Schema
from .declarations.shorthands import Shorthands
from .declarations.stages import Stages
from .declarations.turns import Turns
from .effects import abilities, actions, costs, durations, each_player, exceptions, facts, gifts, statements
from .report import AlreadyReported, Report, alone
from .values import (
    arguments,
    conditions,
    descriptions,
    domains,
    events,
    expressions,
    list_values,
    mentions,
    named_abilities,
    places,
    seats,
    selections,
    tallies,
    value_picks,
)
from .whole_program import soundness

# To import one of these is to give its meanings to the phrase table.
_WITH_MEANINGS = (
    possible_moves,
    *printed.MODULES,
    mentions,
    *(abilities, actions, costs, durations, each_player, exceptions, facts, gifts, statements),
    *(
        arguments,
        conditions,
        descriptions,
        domains,
        events,
        expressions,
        list_values,
        named_abilities,
        places,
        seats,
        selections,
        tallies,
        value_picks,
    ),
)
FOR_SETS = tuple(first_words("declaration"))
FOR_GAMES = tuple(first_words("declaration of rules"))
_HEADERS = (*first_words("header", "set", "game", "rules"), *first_words("version"))
_WITH_STATEMENTS = ("verb", "procedure", "event", "move", "phase", "round phase", "setup", "check")


def kind_of(line: Line) -> str:
    return meaning_of(line, "declaration") or meaning_of(line, "declaration of rules")


class Declarer:
    """Reads the lines of one namespace, a kind at a time, so that their order in the files does not matter."""

    def __init__(self, lines: Sequence[Line], words: Vocabulary, report: Report, *, is_game: bool) -> None:
        self.unread = list(lines)
        self.words = words
        self.report = report
        self.is_game = is_game
        self.schema = Schema(words, report, is_game=is_game)
        self.types = CardTypes(words, report, is_game=is_game)
        self.keywords = Keywords(words, report, is_game=is_game)
        self.shorthands = Shorthands(words, report, is_game=is_game)
        self.behaviour = Turns(words, report, is_game=is_game)
        self.cards: cards.Cards | None = None
        self.definitions: list[Line] = []

    def take(self, wanted: Callable[[Line], bool]) -> list[Line]:
        taken: list[Line] = []
        kept: list[Line] = []
        for line in self.unread:
            (taken if wanted(line) else kept).append(line)
        self.unread = kept
        return taken

    def of_kind(self, *kinds: str) -> list[Line]:
        return self.take(lambda line: kind_of(line) in kinds and not self._is_card(line))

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
            self.each(self.of_kind("seats"), schema.declare_seats)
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
        self.each(
            [line for line in self.types.in_order(type_lines) if line.span.source not in doubtful], self.types.fill_type
        )
        self.each(self.of_kind("keyword"), lambda line: self._named(line, self.keywords.declare_keyword))
        self.each(self.of_kind("counter"), lambda line: self._named(line, self.keywords.declare_counter))
        self.each(self.of_kind("noun"), schema.declare_noun)
        self.definitions = self.of_kind("define")
        self.each(self.of_kind("symbol"), self.shorthands.declare)
        self.each(self.of_kind("ability word"), self.shorthands.declare)
        self.cards = cards.Cards(self.words, self.report, is_game=self.is_game)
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
            "round phase": behaviour.declare_phase,
        }
        self.each(lines, lambda line: self._named(line, readers.get(kind_of(line), behaviour.declare_routine)))

    def bodies(self) -> None:
        self.each(self.definitions, lambda line: definitions.declare(line, self.words, self.report))
        for read in [
            *self.schema.later,
            *self.types.later,
            *self.shorthands.later,
            *self.keywords.later,
            *self.behaviour.later,
            *(self.cards.later if self.cards else []),
        ]:
            with self.report.catching():
                read()
        soundness.check_cycles(self.words.declared, self.report)

    def decks_and_scenarios(self, card_set: CardSet) -> None:
        words, report = self.words, self.report
        names: set[tuple[str, str]] = set()
        for line in self.of_kind("deck", "scenario"):
            with report.catching():
                if kind_of(line) == "scenario":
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
        hint: str | None = did_you_mean(first.span.text, [*card_types, "token", *others])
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


def check_game(lines: Sequence[Line], prelude: Part, words: Vocabulary, report: Report) -> bool:
    game = words.game
    game.types = {"card": CardType("card", None), "player": CardType("player", None)}
    declarer = Declarer(lines, words, report, is_game=True)
    uses = declarer.of_kind("uses")
    declarer.each(uses, lambda line: report.read(line, "use of the prelude"))
    declarer.each(uses, alone)
    # Before the cards are read, as a game may have a card type of this name.
    score_lines = declarer.take(lambda line: meaning_of(line, "whole heading", in_full=True) == "score")
    result_lines = declarer.take(lambda line: meaning_of(line, "whole heading", in_full=True) == "result")
    declarer.names()
    stages = Stages(words, report, is_game=True)
    declarer.each(declarer.of_kind("stage"), stages.declare)
    game.modes = game.modes or [declarer.schema.usual_mode]
    if not any(zone.holds_deck for zone in game.zones) and not report.failures:
        report.error(
            "incomplete", "no zone of this game holds the deck", game.span, "write: zone deck: hidden, holds the deck"
        )
    if report.failures:
        return False  # most of what follows would only repeat these mistakes

    declarer.behaviour.declare_built_ins()
    routines = declarer.take(lambda line: bool(opening_of(line, "whole heading", in_full=True)))
    declarer.phrases(declarer.of_kind(*_WITH_STATEMENTS) + routines)
    score_lines += declarer.of_kind("score")
    declarer.each(result_lines, lambda line: scores.begin_result(line, words))
    declarer.refuse_the_rest()
    declarer.behaviour.declare_yielding_built_ins()
    taken, game.absent_verbs = usable(prelude.lines, words) if uses else ([], {})
    declarer.phrases(taken)
    if not report.failures:
        declarer.bodies()
        declarer.behaviour.hear_phases_once()
        stages.fill()
        resources.name_what_is_afforded(game)
        declarer.each(score_lines, lambda line: scores.declare(line, words, report))
        declarer.each(result_lines, lambda line: scores.read_result(line, words, report))
    explain_absent_verbs(game.absent_verbs if uses else hints_without(prelude.lines), report)
    if not game.turn and not game.round and not report.failures:
        report.error("incomplete", "this game has no phase, so nobody can take a turn", game.span)
    if (routine := game.routines.get("shared deck rules")) and sum(zone.holds_deck for zone in game.zones) < 2:
        hint = 'write "deck rules"'
        report.error("never-happens", "this is for a game in which players have decks too", routine.span, hint)
    return bool(uses)


def sets_used(line: Line, report: Report, find: Callable[[str, Span], Vocabulary]) -> list[Vocabulary]:
    """Reads a `uses` line. `find` gives a set's words, or raises a Mistake."""
    return [find(name, span) for name, span in report.read(line, "declaration")["set"]]
