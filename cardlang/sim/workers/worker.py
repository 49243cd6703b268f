"""Plays a job's games and counts them. This is all that a worker runs."""

from __future__ import annotations

import time
import traceback
from collections.abc import Callable
from functools import lru_cache

from ...bots.fitted import Judge, weights_from
from ...bots.seat import BotFailure, Seat
from ...compiler.python import linking
from ...runtime.errors import HandlerError
from ...runtime.for_tools import Catalog, Start, Table, listed, observed
from ..job import Cards, Job, Lineup, Twin, Version
from ..tally import DRAW, LOSS, WIN, Incident, Outcome, Totals, Trouble, TwinGame
from . import counting, self_play
from .card_facts import CardFacts
from .giving_up import Referee
from .steering import Steersman

_LAYOUTS_KEPT = 256
_FIRINGS_TO_BLAME = 30


@lru_cache(maxsize=3)
def _linked(
    modules: tuple[tuple[str, str], ...], mode: str, settings: tuple[tuple[str, str], ...], seats: int
) -> tuple[Catalog, Table]:
    """Kept, as a run is many jobs with the same cards."""
    catalog: Catalog = linking.link(dict(modules))["__init__"].rules.catalog
    return catalog, catalog.table(mode, dict(settings), seats)


class Dealer:
    """Starts the games of one version."""

    def __init__(self, job: Job, version: Version) -> None:
        self._job, self._version = job, version
        settings = tuple(job.settings.items())
        self._catalog, self._table = _linked(tuple(version.modules.items()), job.mode, settings, len(job.players))
        self._usual = lru_cache(_LAYOUTS_KEPT)(lambda lineup: self._deal([version.decks[deck] for deck in lineup]))

    def start(self, number: int, lineup: Lineup, twin: Twin | None = None) -> Start:
        seed = self._job.seed_of(number)
        if twin is None:
            return self._usual(lineup).with_seed(seed)
        decks = [self._version.decks[deck] for deck in lineup]
        decks = [twin.deck(deck, seed) if seat in twin.seats else deck for seat, deck in enumerate(decks)]
        return self._deal(decks).with_seed(seed)

    def _deal(self, decks: list[Cards]) -> Start:
        shared = [] if self._version.shared_deck is None else [self._version.shared_deck]
        return self._catalog.deal(self._table, [listed(self._catalog.book, deck) for deck in (*decks, *shared)])


class Worker:
    def __init__(self, job: Job, on_game: Callable[[int], object] = lambda number: None) -> None:
        self.job = job
        self._on_game = on_game
        self._dealers = [Dealer(job, version) for version in job.versions]
        self._weights = weights_from(job.weights) if job.weights else None

    def play(self, numbers: range) -> Totals:
        job, totals, began = self.job, Totals.empty(len(self._dealers)), time.perf_counter()
        for number in numbers:
            self._on_game(number)
            if job.teaching and self._weights:
                start = self._dealers[0].start(number, job.lineup_of(number))
                totals.lessons[number] = self_play.teach(job, start, self._weights)
            else:
                ends = [self._count(version, totals, number) for version in range(len(self._dealers))]
                if len(ends) == 2 and ends[0] and ends[1]:
                    totals.pairs[job.lineup_of(number), ends[0][0], ends[1][0]] += 1
                    totals.longer_by[ends[0][1] - ends[1][1]] += 1
            totals.games += 1
            if totals.has_stalled:
                break
        totals.seconds = time.perf_counter() - began
        return totals

    def _count(self, version: int, totals: Totals, number: int) -> tuple[Outcome, int] | None:
        """Plays a game. Its results and length, unless it failed."""
        job, tally, lineup = self.job, totals.versions[version], self.job.lineup_of(number)
        twin = job.twin_of(number)
        start = self._dealers[version].start(number, lineup, twin)
        seats = [Seat(name, seat, start.seed, job.bot_seconds, job.weights) for seat, name in enumerate(job.players)]
        own = [{face.key for face, _ in deck} for deck in start.decks]
        shared = own.pop() if own[len(seats) :] else set()
        facts = CardFacts(own, Judge.of(self._weights, start.layout.table) if self._weights else None, job.built_around)
        steersman, referee, game = Steersman(job, start.seed, seats, facts), Referee(job.limits), None
        try:
            with observed(start, facts) as game:
                while game.decision and not referee.stops(game):
                    game.choose(steersman.choose(game, game.decision.player))
        except Exception as error:  # not even a fault of the engine's own may cost the rest of the run
            totals.has_stalled |= isinstance(error, BotFailure) and error.has_stalled
            failure, message = _trouble_of(error)
            tally.note(failure, Incident(number, lineup, tuple(game.choices) if game else (), message, twin), job.kept)
            return None
        finally:
            totals.decisions += referee.decisions
        played = Incident(number, lineup, tuple(game.choices), "", twin)
        if trouble := Trouble("looped", game.endless) if game.endless else referee.trouble:
            card, firings = facts.busiest_card()
            if firings >= _FIRINGS_TO_BLAME and (trouble.kind == "swamped" or card in game.endless):
                trouble = trouble._replace(card=card)
            tally.note(trouble, played._replace(message=trouble.place), job.kept)
        winners = game.winners
        no_win = LOSS if winners or job.sides != 2 else DRAW
        results = tuple(WIN if seat in winners else no_win for seat in range(game.seats))
        tally.outcomes[lineup, results] += 1
        tally.lengths[game.turn] += 1
        tally.places.update(enumerate(game.places))
        tally.scores.update(enumerate(game.scores or ()))
        if facts.first_seat is not None and job.takes_turns:
            tally.first_turn[results[facts.first_seat] if winners or job.sides == 1 else DRAW] += 1
        cards = [(keys | shared) - job.steering.barred for keys in own]
        counting.count_cards(tally, cards, facts, played, results, steersman.tried, has_stalled=bool(trouble))
        if twin:
            side = twin.seats[0]
            tally.twins[TwinGame(twin.card, twin.copies, twin.card in steersman.tried, side, results[side])] += 1
        else:
            counting.keep_examples(tally, facts, played, results, game.turn)
        return results, game.turn


def _trouble_of(error: Exception) -> tuple[Trouble, str]:
    if isinstance(error, BotFailure):
        return Trouble("bot", error.place), str(error)
    if isinstance(error, HandlerError):
        return Trouble("failed", f"{error.file}:{error.line}"), str(error)
    *_, (frame, line) = traceback.walk_tb(error.__traceback__)
    return Trouble("failed", f"{frame.f_code.co_name}:{line}"), f"cardlang itself failed: {error!r}"
