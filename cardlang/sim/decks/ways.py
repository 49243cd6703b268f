"""Finds, by a few random games, how cards reach the players of a game and how long a game may fairly take."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ...bots import stalemate
from ...compiler import ir
from ...compiler.ir.declarations import Program, Property
from ...compiler.ir.types import NUMBER
from ...runtime.errors import HandlerError
from ...runtime.for_tools import CardOption, Game, card_options, later_holders, listed, observed
from ..job import Limits, Ways
from ..workers.card_facts import CardFacts
from ..workers.giving_up import Referee
from .plan import Plan
from .seating import Seating

_GAMES = 6
_ENOUGH_DECISIONS = 1500
_LONGEST_REHEARSAL = 5000
_LEAST_LIMIT, _ROOM = 2000, 5  # a game is given up after so many decisions, or so many times the longest rehearsal
_MOSTLY = 0.6


class Rehearsed(NamedTuple):
    ways: Ways
    limits: Limits


def rehearse(seating: Seating, plan: Plan) -> Rehearsed:
    catalog, chance = seating.rules.catalog, random.Random(0).random
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    longest = made = 0
    for seed in range(_GAMES):
        lineup = plan.schedule[seed * len(plan.schedule) // _GAMES]
        decks = [*(plan.decks[at] for at in lineup), *filter(None, [plan.shared])]
        start = catalog.deal(seating.table, [listed(catalog.book, deck.cards) for deck in decks]).with_seed(seed)
        facts, referee, taken = CardFacts(), Referee(Limits(_LONGEST_REHEARSAL)), []
        with suppress(HandlerError):  # the run itself will report a failure
            with observed(start, facts) as game:
                while game.decision and not referee.stops(game):
                    index, options = int(chance() * len(game.decision.options)), card_options(game)
                    taken += [(game.decision.player, option, options) for option in options if option.at == index]
                    game.choose(index)
            for seat, option, options in taken:
                seen[option.way].update(_kinds(game, facts, seat, option, options))
            longest = max(longest, referee.decisions * game.over)
            made += referee.decisions + _ENOUGH_DECISIONS * bool(game.endless)
        if made > _ENOUGH_DECISIONS:
            break

    def mostly(kind: str, among: str) -> frozenset[str]:
        return frozenset(way for way, kinds in seen.items() if kinds[kind] > _MOSTLY * kinds[among])

    bought = mostly("bought", "on the table")
    ways = Ways(bought, mostly("drafted", "among others"), mostly("idle", "held"), _prices(seating) if bought else {})
    return Rehearsed(ways, Limits(min(stalemate.MOST_DECISIONS, max(_LEAST_LIMIT, _ROOM * longest))))


def _kinds(game: Game, facts: CardFacts, seat: int, taken: CardOption, options: Sequence[CardOption]) -> list[str]:
    is_kept = later_holders(game, taken.card)[:1] == [seat]
    if not taken.is_held:
        return ["on the table", *["bought"] * is_kept]
    kinds = ["held", *["idle"] * ((seat, taken.key) not in facts.played)]
    if rest := [option.card for option in options if option.way == taken.way and option.card != taken.card]:
        others = [holder for holder in later_holders(game, rest[0]) if holder != seat]
        kinds += ["among others", *["drafted"] * (is_kept and bool(others) and others[0] is not None)]
    return kinds


def _prices(seating: Seating) -> dict[str, int]:
    """A card's price is the sum of the printed numbers that a move which takes it from the table asks about."""
    keys = {stat.key for stat in _asked_about(seating.program) if stat.storage == "field" and stat.type == NUMBER}
    prices = {key: sum(int(face.fields[name]) for name in keys) for key, face in seating.table.book.cards.items()}
    return prices if keys else {}


def _asked_about(program: Program) -> set[Property]:
    found: set[Property] = set()
    for move in program.game.moves:
        places = [gap.description.place for gap in move.form.gaps if gap.description]
        if any(isinstance(place, ir.Place) and place.zone and place.zone.is_shared for place in places):
            waiting: list[ir.Node] = list(move.steps)
            while waiting:
                read = {node.property for node in ir.walk(waiting.pop()) if isinstance(node, ir.Read)} - found
                found |= read
                waiting += [formula for stat in read for formula in stat.formulas]
    return found
