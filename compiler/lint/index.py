"""Every node of a program, found by its class, with where it stands. One walk serves all the rules."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from cardlang.dsl.source import Source, Span

from .. import ir
from ..analysis.survey import roots_of
from ..ir.declarations import Card, CardSet, Declarations, Keyword, Noun, Program, Property, Verb
from ..ir.scenarios import Scenario

N = TypeVar("N", bound=ir.Node)
Declared = Card | Keyword | Verb | Property | Noun | Scenario
_HAVE_A_SPAN = ir.Statement, ir.Ability, ir.Pick


@dataclass(eq=False, slots=True)
class Owner:
    """The declaration that a node is in. None stands for the rest of the game's rules."""

    declared: Declared | None
    card_set: CardSet | None
    is_linted: bool


@dataclass(eq=False, slots=True)
class Spot:
    """`span` is that of the nearest node around that has one, and `bundle` is the one whose `self` is in force."""

    span: Span
    owner: Owner
    bundle: ir.Bundle | None


def name_of(declared: Declared) -> str:
    return str(declared.forms[0]) if isinstance(declared, Verb) else declared.name


def _parts(declared: Declared) -> Iterable[ir.Node | None]:
    match declared:
        case Card():
            return [declared.bundle, *(value for value in declared.fields.values() if isinstance(value, ir.Node))]
        case Keyword():
            return [declared.bundle, *(gap.description for gap in declared.form.gaps)]
        case Verb():
            gaps = (gap.description for gap in declared.gaps)
            return [*gaps, *declared.requires, declared.in_full_if, *declared.body]
        case Property():
            return [one.formula for one in (declared, *declared.elsewhere)]
        case Noun():
            return [declared.definition]
    return [*declared.given, *(part for step in declared.steps for part in (*step.cards, step.condition))]


class Index:
    def __init__(self, program: Program, given: Collection[Source]) -> None:
        self.owners: list[Owner] = []
        self._found: dict[type, list[Any]] = defaultdict(list)  # node, spot, node, spot: pairs take four times the room
        game = program.game
        for card in game.declared.cards:
            self._add(card, None, card.span.source in given)
        for keyword in (*game.declared.keywords, *game.declared.counters):
            self._add(keyword, None, keyword.span.source in given)
        indexed = {part for owner in self.owners if owner.declared for part in _parts(owner.declared)}
        rest = [root for root in roots_of(game.declared, game) if root not in indexed]
        self._walk(rest, Spot(game.span, Owner(None, None, False), None))
        for card_set in program.sets:
            for member in _members(card_set.declared):
                self._add(member, card_set, member.span is not None and member.span.source in given)
            for scenario in card_set.scenarios:  # which may well ask about what can never be
                self._add(scenario, card_set, False)

    def _add(self, declared: Declared, card_set: CardSet | None, is_linted: bool) -> None:
        if declared.span:
            self.owners.append(Owner(declared, card_set, is_linted))
            self._walk(filter(None, _parts(declared)), Spot(declared.span, self.owners[-1], None))

    def _walk(self, roots: Iterable[ir.Node], start: Spot) -> None:
        # A spot on the stack is the one to go back to, once the nodes above it are done.
        pending: list[Any] = [*roots][::-1]
        spot, found = start, self._found
        while pending:
            kind = type(node := pending.pop())
            if kind is Spot:
                spot = node
                continue
            if kind is ir.Bundle:
                pending.append(spot)
                spot = Spot(spot.span, spot.owner, node)
            elif issubclass(kind, _HAVE_A_SPAN):
                pending.append(spot)
                spot = Spot(node.span, spot.owner, spot.bundle)
            found[kind] += node, spot
            ir.push_children(node, pending)

    def everywhere(self, kind: type[N]) -> list[tuple[N, Spot]]:
        found = self._found.get(kind, [])
        return list(zip(found[::2], found[1::2], strict=True))

    def linted(self, kind: type[N]) -> Iterator[tuple[N, Spot]]:
        """Those in the files that the user gave."""
        return (found for found in self.everywhere(kind) if found[1].owner.is_linted)

    def read_only_of(self, subjects: Collection[ir.Expr]) -> set[Property]:
        """The stats that are read of these cards and, scenarios aside, of no others."""
        tested = (test.description.it for test, _ in self.everywhere(ir.Matches) if test.subject in subjects)
        cards = {*subjects, *tested}
        reads = [read for read, spot in self.everywhere(ir.Read) if not isinstance(spot.owner.declared, Scenario)]
        return {read.property for read in reads} - {read.property for read in reads if read.subject not in cards}

    def cards(self) -> Iterator[tuple[Card, ir.Bundle, Spot]]:
        """The finished cards in the files that the user gave."""
        for owner in self.owners:
            if owner.is_linted and isinstance(card := owner.declared, Card) and card.bundle and not card.not_yet:
                yield card, card.bundle, Spot(card.span, owner, card.bundle)


def _members(declared: Declarations) -> Iterator[Card | Keyword | Verb | Property | Noun]:
    yield from declared.cards
    yield from (*declared.keywords, *declared.counters)
    yield from declared.verbs
    yield from declared.nouns
    yield from (stat for stat in declared.properties if stat.storage != "keyword" and not stat.counts)
