"""Plays a job's games and counts them. This is all that a worker runs."""

from __future__ import annotations

import time
import traceback
from collections.abc import Callable, Sequence
from functools import lru_cache

from ...bots import stalemate
from ...bots.seat import BotFailure, Seat
from ...compiler.python import linking
from ...runtime.errors import HandlerError
from ...runtime.for_tools import Catalog, Game, Start, listed, observed
from ..job import Job, Lineup, Version
from ..tally import DRAW, LOSS, WIN, Holding, Incident, Outcome, Tally, Totals, Trouble
from .card_facts import CardFacts

_LAYOUTS_KEPT = 256


def dealer(job: Job, version: Version) -> Callable[[int], Start]:
    """What starts the game of each number, in one version."""
    catalog: Catalog = linking.link(version.modules)["__init__"].rules.catalog
    table = catalog.table(job.mode, job.settings, len(job.players))
    decks = [listed(catalog.book, deck) for deck in version.decks]
    shared = [] if version.shared_deck is None else [listed(catalog.book, version.shared_deck)]
    deal = lru_cache(_LAYOUTS_KEPT)(lambda lineup: catalog.deal(table, [*(decks[deck] for deck in lineup), *shared]))
    return lambda number: deal(job.lineup_of(number)).with_seed(job.seed_of(number))


class Worker:
    def __init__(self, job: Job, on_game: Callable[[int], object] = lambda number: None) -> None:
        self.job = job
        self._on_game = on_game
        self._dealers = [dealer(job, version) for version in job.versions]

    def play(self, numbers: range) -> Totals:
        totals, began = Totals.empty(len(self._dealers)), time.perf_counter()
        for number in numbers:
            self._on_game(number)
            ends = [self._count(version, totals, number) for version in range(len(self._dealers))]
            if len(ends) == 2 and ends[0] and ends[1]:
                totals.pairs[self.job.lineup_of(number), ends[0][0], ends[1][0]] += 1
                totals.longer_by[ends[0][1] - ends[1][1]] += 1
            totals.games += 1
            if totals.has_stalled:
                break
        totals.seconds = time.perf_counter() - began
        return totals

    def _count(self, version: int, totals: Totals, number: int) -> tuple[Outcome, int] | None:
        """Plays a game. Its results and length, unless it failed."""
        job, start, tally = self.job, self._dealers[version](number), totals.versions[version]
        seats = [Seat(name, seat, start.seed, job.bot_seconds) for seat, name in enumerate(job.players)]
        own = [{face.key for face, _ in deck} for deck in start.decks]
        shared = own.pop() if own[len(seats) :] else set()
        facts, game = CardFacts({(seat, key) for seat, keys in enumerate(own) for key in shared - keys}), None
        try:
            with observed(start, facts) as game:
                for _ in range(stalemate.MOST_DECISIONS):
                    if game.decision is None:
                        break
                    game.choose(seats[game.decision.player].choose(game.view(game.decision.player)))
        except Exception as error:  # not even a fault of the engine's own may cost the rest of the run
            totals.has_stalled |= isinstance(error, BotFailure) and error.has_stalled
            self._note(tally, number, game, *_trouble_of(error))
            return None
        if loop := game.endless if game.over else stalemate.verdict():
            self._note(tally, number, game, Trouble("looped", loop), loop)
        winners, lineup = game.winners, job.lineup_of(number)
        no_win = LOSS if winners or job.sides > 2 else DRAW
        results = tuple(WIN if seat in winners else no_win for seat in range(game.seats))
        tally.outcomes[lineup, results] += 1
        tally.lengths[game.turn] += 1
        tally.places.update(enumerate(game.places))
        tally.scores.update(enumerate(game.scores or ()))
        if facts.first_seat is not None and job.takes_turns:
            tally.first_turn[results[facts.first_seat] if winners else DRAW] += 1
        _count_cards(tally, [keys | shared for keys in own], facts, lineup, results)
        return results, game.turn

    def _note(self, tally: Tally, number: int, game: Game | None, trouble: Trouble, message: str) -> None:
        tally.note(trouble, Incident(number, tuple(game.choices) if game else (), message), self.job.kept)


def _trouble_of(error: Exception) -> tuple[Trouble, str]:
    if isinstance(error, BotFailure):
        return Trouble("bot", error.place), str(error)
    if isinstance(error, HandlerError):
        return Trouble("failed", f"{error.file}:{error.line}"), str(error)
    *_, (frame, line) = traceback.walk_tb(error.__traceback__)
    return Trouble("failed", f"{frame.f_code.co_name}:{line}"), f"cardlang itself failed: {error!r}"


def _count_cards(tally: Tally, cards: Sequence[set[str]], facts: CardFacts, lineup: Lineup, results: Outcome) -> None:
    """`cards` are those that each seat could draw."""
    tally.fired |= facts.fired
    for key in facts.dealt.keys() & cards[0]:  # a card that an effect made is in no deck
        tally.cards[key].update({"dealt": facts.dealt[key], "passed on": facts.passed_on[key]})
    for seat, keys in enumerate(cards):
        for key in sorted(keys):
            held, sums = (seat, key), tally.cards[key]
            sums["held"] += 1
            sums["played"] += held in facts.played
            if held in facts.drawn:
                sums["drawn"] += 1
                sums["half wins"] += results[seat]
            if variance := facts.variance[held]:
                surplus, weight = facts.surplus[held], facts.weight[held]
                holding = Holding(key, lineup[seat], len(set(lineup)) == 1, results[seat])
                tally.draws[holding].update(seats=1, luck=surplus, square=surplus**2, variance=variance, weight=weight)
    for key in set[str]().union(*cards):
        tally.cards[key]["held in"] += 1
    for key in {key for _, key in facts.drawn}:
        tally.cards[key]["drawn in"] += 1
