"""Which cards an export holds, and how many of each: whole sets, or decks with their tokens."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .. import files
from ..compiler.decks import validation
from ..compiler.ir.declarations import Card
from ..errors import CardError, PathError
from ..project import Build
from ..runtime import names
from ..runtime.for_tools import CARD_LIMIT, home_of
from . import tokens
from .printings import Warn

TOKEN_COPIES = 3
_LARGEST_DECK = CARD_LIMIT // 4


@dataclass(frozen=True)
class Entry:
    build: Build
    card: Card
    set_name: str
    copies: int

    @property
    def place(self) -> str:
        return f'{self.card.span.source.path}:{self.card.span.line}, in "{self.card.name}"'


@dataclass(frozen=True)
class Pile:
    """Cards that start a game together."""

    name: str
    copies: dict[Card, int]


@dataclass(frozen=True)
class Selection:
    title: str
    entries: list[Entry]  # each card once
    piles: list[Pile]
    decks: list[str]


def of_sets(builds: Sequence[Build]) -> Selection:
    entries: list[Entry] = []
    titles: list[str] = []
    for build in builds:
        own, sets = build.given_cards, _set_names(build)
        cards = [*own, *(card for card in tokens.made_by(own) if card.is_token)]
        entries += [Entry(build, card, sets[card], 1) for card in sorted(cards, key=lambda card: card.is_token)]
        titles += [sets[card] for card in own if not card.is_token]
    piles: dict[str, dict[Card, int]] = {}
    for entry in entries:
        piles.setdefault("Tokens" if entry.card.is_token else entry.set_name, {})[entry.card] = 1
    title = ", ".join(dict.fromkeys(titles or [entry.set_name for entry in entries]))
    return Selection(title, entries, [Pile(*pile) for pile in piles.items()], [])


def of_cards(build: Build, cards: Sequence[Card]) -> Selection:
    sets = _set_names(build)
    return Selection(build.program.game.title, [Entry(build, card, sets[card], 1) for card in cards], [], [])


def of_decks(builds: Sequence[Build], wanted: Sequence[str], warn: Warn) -> Selection:
    totals: dict[Build, Counter[Card]] = {}
    piles: list[Pile] = []
    titles = []
    for written in wanted:
        build, name, listed = _declared(builds, written) or _listed(builds, written, warn)
        made = dict.fromkeys(tokens.made_by(listed, build.program.game), TOKEN_COPIES)
        totals.setdefault(build, Counter()).update({**listed, **made})
        piles += _piles(build, name, listed, made)
        titles.append(name)
    entries = []
    for build, counts in totals.items():
        sets = _set_names(build)
        entries += [Entry(build, card, sets[card], counts[card]) for card in sorted(counts, key=lambda c: c.is_token)]
    return Selection(", ".join(dict.fromkeys(titles)), entries, piles, titles)


def _set_names(build: Build) -> dict[Card, str]:
    game = build.program.game
    in_sets = {card: card_set.name for card_set in build.program.sets for card in card_set.declared.cards}
    return dict.fromkeys(game.declared.cards, game.title) | in_sets


def _declared(builds: Sequence[Build], written: str) -> tuple[Build, str, Counter[Card]] | None:
    # Within a game, a later set's deck shadows an earlier one's, as it does in play.
    found = {
        build: deck
        for build in builds
        for card_set in build.program.sets
        for deck in card_set.decks
        if names.fold(deck.name) == names.fold(written)
    }
    if len(found) > 1:
        raise PathError(written, "several of these games have a deck of this name: give the files of only one")
    for build, deck in found.items():
        counts: Counter[Card] = Counter()
        for card, count, _ in deck.entries:
            counts[card] += count
        return build, deck.name, counts
    return None


def _listed(builds: Sequence[Build], written: str, warn: Warn) -> tuple[Build, str, Counter[Card]]:
    if not os.path.exists(written):  # noqa: PTH110 - it accepts any text
        known = [deck.name for build in builds for card_set in build.program.sets for deck in card_set.decks]
        raise names.unknown("deck or file", written, known)
    if len(builds) > 1:
        raise PathError(written, "a deck list is for one game: give the files of only that game")
    [build], source = builds, files.read(Path(written))
    rows, tokens_listed, found = validation.judge_list(source, build.rules)
    rows, faults = rows + tokens_listed, [fault for fault in found if fault.severity == "error"]
    # Part of a deck is worth printing, so a list need not be legal.
    may_print = 0 < sum(count for _, count, _ in rows) <= _LARGEST_DECK
    if faults and not (may_print and all(fault.code == "illegal-deck" for fault in faults)):
        raise CardError(found)
    for fault in found:
        hint = f"; {fault.help}" if fault.help else ""
        warn(f"{fault.file}:{fault.line}: {fault.message}{hint}")
    by_key = {card.key: card for card in _set_names(build)}
    counts: Counter[Card] = Counter()
    for key, count, _ in rows:
        counts[by_key[key]] += count
    return build, Path(source.name).stem, counts


def _piles(build: Build, name: str, listed: Counter[Card], made: dict[Card, int]) -> list[Pile]:
    table = build.rules.catalog.table()
    zone_names = {zone.key: zone.name for zone in build.program.game.zones}
    piles: dict[str, dict[Card, int]] = {name: {}}
    for card, count in (listed | Counter(made)).items():
        home = home_of(table, table.book.cards[card.key])
        part = "tokens" if card.is_token or card in made else zone_names[home] * (home != table.book.deck_zone)
        piles.setdefault(f"{name} ({part})" if part else name, {})[card] = count
    return [Pile(title, copies) for title, copies in piles.items() if copies]
