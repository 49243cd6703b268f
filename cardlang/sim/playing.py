"""Plays a job's games and counts them. This is all that a worker runs."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from .. import stalemate
from ..bots import Bot, failures, minding
from ..compiler import linking
from ..runtime import dealing, narration, saves
from ..runtime.dealing import DeckList
from ..runtime.errors import HandlerError
from ..runtime.game import Game
from ..runtime.rules import Rules, Start, merged
from ..runtime.state import Chain, State, unchain
from .history import read_history
from .job import Job, Lineup, Version
from .luck import Luck, watched_game
from .tally import DRAW, LOSS, WIN, Holding, Incident, Outcome, Tally, Totals, Trouble

_LAYOUTS_KEPT = 256


@dataclass
class _Played:
    luck: Luck
    game: Game | None = None  # none if its setup failed
    trouble: Trouble | None = None
    message: str = ""
    has_stalled: bool = False


class Dealer:
    """Starts the games of one version."""

    def __init__(self, job: Job, version: Version) -> None:
        self.job = job
        self.rules: Rules = linking.link(version.modules)["__init__"].rules
        self._table = self.rules._table(job.mode, job.settings)
        cards = self.rules._book.cards
        self._decks = [merged([(cards[key], count) for key, count in deck.items()]) for deck in version.decks]
        self._laid_out = lru_cache(_LAYOUTS_KEPT)(self._lay_out)

    def _lay_out(self, lineup: Lineup) -> tuple[State, tuple[DeckList, ...]]:
        decks = tuple(self._decks[deck] for deck in lineup)
        return dealing.deal(self._table, decks), decks

    def start(self, number: int) -> Start:
        return Start(self.rules, *self._laid_out(self.job.lineup_of(number)), self.job.seed_of(number))

    def record(self, incident: Incident) -> str:
        """A saved game, for `cardlang replay`."""
        choices: Chain = None
        for index in incident.choices:
            choices = (index, choices)
        return saves.write(self.start(incident.number), choices)


class Worker:
    def __init__(self, job: Job, on_game: Callable[[int], object] = lambda number: None) -> None:
        self.job = job
        self._on_game = on_game
        self.dealers = [Dealer(job, version) for version in job.versions]

    def play(self, numbers: range) -> Totals:
        totals = Totals.empty(len(self.dealers))
        for number in numbers:
            self._on_game(number)
            ends = [self._count(version, totals, number) for version in range(len(self.dealers))]
            if len(ends) == 2 and ends[0] and ends[1]:
                totals.pairs[self.job.lineup_of(number), ends[0][0], ends[1][0]] += 1
                totals.longer_by[ends[0][1] - ends[1][1]] += 1
            totals.games += 1
            if totals.has_stalled:
                break
        return totals

    def _count(self, version: int, totals: Totals, number: int) -> tuple[Outcome, int] | None:
        """Plays a game. Its results and length, unless it failed."""
        start, lineup = self.dealers[version].start(number), self.job.lineup_of(number)
        played = _play(start, self.job)
        game, tally = played.game, totals.versions[version]
        totals.has_stalled |= played.has_stalled
        if played.trouble:
            choices = tuple(unchain(game._choices)) if game else ()
            tally.note(played.trouble, Incident(number, choices, played.message), self.job.kept)
        if game is None or (played.trouble and played.trouble.kind != "looped"):
            return None
        winners, g = game.winners, game._state
        results = tuple(WIN if seat in winners else LOSS if winners else DRAW for seat in range(game.seats))
        tally.outcomes[lineup, results] += 1
        tally.lengths[g.turn] += 1
        _count_cards(tally, start, g, played.luck, lineup, results)
        return results, g.turn


def _count_cards(tally: Tally, start: Start, g: State, luck: Luck, lineup: Lineup, results: Outcome) -> None:
    history = read_history(start.layout, g)
    tally.fired |= history.fired
    if history.first_player:
        tally.first_turn[results[history.first_player - 1]] += 1
    for seat, deck in enumerate(start.decks):
        for face, _ in deck:
            held, sums = (seat + 1, face.key), tally.cards[face.key]
            sums["held"] += 1
            sums["played"] += held in history.played
            if held in history.drawn:
                sums["drawn"] += 1
                sums["half wins"] += results[seat]
            if variance := luck.variance[held]:
                surplus, weight = luck.surplus[held], luck.weight[held]
                holding = Holding(face.key, lineup[seat], len(set(lineup)) == 1, results[seat])
                tally.draws[holding].update(seats=1, luck=surplus, square=surplus**2, variance=variance, weight=weight)
    for key in {face.key for deck in start.decks for face, _ in deck}:
        tally.cards[key]["held in"] += 1
    for key in {key for _, key in history.drawn}:
        tally.cards[key]["drawn in"] += 1


def _play(start: Start, job: Job) -> _Played:
    played = _Played(Luck())
    # The same seeds as `cardlang play` gives its bots, so that it can play any of these games again.
    bots = [minding.seated(name, start.seed * 8 + seat + 1, job.bot_seconds) for seat, name in enumerate(job.players)]
    try:
        played.game = watched_game(start, played.luck)
        played.trouble, played.message, played.has_stalled = _play_out(played.game, bots, job.bot_seconds)
    except HandlerError as error:
        played.trouble, played.message = Trouble("failed", f"{error.file}:{error.line}"), str(error)
    except Exception as error:  # a fault of the engine's own must not cost the rest of the run
        played.trouble, played.message = Trouble("failed", _place_of(error)), f"cardlang itself failed: {error!r}"
    return played


def _play_out(game: Game, bots: Sequence[Bot], seconds: float) -> tuple[Trouble | None, str, bool]:
    """Any trouble, its message, and whether it is a bot that stalled."""
    for _ in range(stalemate.MOST_DECISIONS):
        if game.decision is None:
            break
        seat = game.decision.player
        try:
            index = minding.choice(bots[seat], game.view(seat), seconds)
        except Exception as error:
            trouble = Trouble("bot", failures.place_in(bots[seat], error))
            return trouble, failures.message(bots[seat], seat, error), isinstance(error, minding.Stalled)
        game.choose(index)
    if game.over and not game._state.endless:
        return None, "", False
    message = stalemate.verdict()
    if game.over and game._state.log:
        message = narration.say(game._state, narration.ALL_SEEING, game._state.log[0])
    return Trouble("looped", message), message, False


def _place_of(error: BaseException) -> str:
    *_, (frame, line) = traceback.walk_tb(error.__traceback__)
    return f"{frame.f_code.co_name}:{line}"
