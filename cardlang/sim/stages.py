"""Decides the next games of a run from those that are finished: how many, with which decks, and how to steer them.

It looks only at fixed numbers of games, so the whole run is the same for any number of workers.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from math import ceil
from typing import TypeVar

from .analysis import standings, troubles, twins, verdicts
from .analysis.verdicts import Standard
from .decks.plan import Plan
from .decks.twins import TwinGames
from .job import Job, Lineup, Steering, Twin
from .results import CardResult, Ending, Results
from .tally import Totals

BUDGET = 2000
DECISIONS_A_GAME = 200  # that a budget allows, so that a game with very many cannot make a run take hours
_FIRST_LOOK = 8  # it is only for games that never end
_LEAST_STAGE, _GROWTH = 32, 0.25
_MOST_FOR_A_SEAT = 500  # once the cards are settled
_MOSTLY = 2 / 3
_FOR_A_SUSPECT, _FOR_A_MIRROR = 3, 2
_USUAL_FOR_CARDS, _USUAL_FOR_DECKS = 1.0, 0.3  # for each game of twins
Item = TypeVar("Item")


class Stages:
    def __init__(
        self, job: Job, plan: Plan, standard: Standard, watched: Collection[str], twins: TwinGames, only_watched: bool
    ) -> None:
        """`job.games` is the budget. `watched` are the cards that it goes on for, or with none, all."""
        self._job, self._plan, self._standard, self._watched = job, plan, standard, set(watched)
        self._twin_games, self._only_watched = twins, only_watched
        self._barred: frozenset[str] = frozenset()
        self._twinned: Collection[str] = ()

    def first(self, twinned: Collection[str] = ()) -> Job:
        cards = self._watched or {key for deck in (*self._plan.decks, self._plan.shared) if deck for key in deck.cards}
        steering = Steering(sampled=frozenset(cards if self._standard.steers else ()))
        job = replace(self._job, games=min(self._job.games, _FIRST_LOOK), steering=steering)
        self._twinned = self._watched.intersection(twinned, self._twin_games)
        return self._scheduled(job, dict.fromkeys(cards, 1), self._twinned) if self._only_watched else job

    def after(self, last: Job, totals: Totals, results: Results, minds_seats: bool) -> Job | Ending:
        job, standard, tally, played = self._job, self._standard, totals.versions[0], last.games
        if played >= job.games or (standard.looks_again and totals.decisions >= DECISIONS_A_GAME * job.games):
            return "budget" if standard.looks_again and self._open(results) else self._done()
        barred = self._barred | troubles.to_bar(tally) if standard.steers else frozenset()
        if not barred and tally.given_up > _MOSTLY * played:
            return "stalls"
        self._barred = barred
        if standard.looks_again and played <= _FIRST_LOOK and twins.are_needed(tally, self._twin_games):
            self._twinned = self._twin_games.keys()
        waiting = self._open(results)
        is_early = played < standard.least_games
        is_early |= minds_seats and played < _MOST_FOR_A_SEAT and self._is_a_seat_in_doubt(results)
        if standard.looks_again and not waiting and not is_early and played > _FIRST_LOOK:
            return "settled"
        step = last
        if standard.looks_again and (played > _FIRST_LOOK or self._twinned):
            urgency = {card.name: _FOR_A_SUSPECT if _is_promising(card, standard) else 1 for card in waiting}
            begun = twins.games_of(tally)
            by_twins = [c.name for c in waiting if c.impact_from == "inclusion" or c.name not in begun]
            step = self._scheduled(job, urgency, [key for key in by_twins if key in self._twinned])
        size = max(_LEAST_STAGE, min(max(len(job.schedule), len(step.twins)), 4 * _LEAST_STAGE), int(_GROWTH * played))
        return replace(
            step,
            first=played,
            games=min(job.games, played + size),
            steering=self._steering(results, waiting, last) if standard.steers else Steering(),
        )

    def _done(self) -> Ending:
        return "settled" if self._standard.looks_again else "games"

    def _open(self, results: Results) -> list[CardResult]:
        cards = [card for card in results.cards if card.name in self._watched or not self._watched]
        return [card for card in cards if not card.is_settled]

    def _is_a_seat_in_doubt(self, results: Results) -> bool:
        scores = [score for score in (*results.seats, results.first_turn) if score.win_rate]
        if not results.are_sides_alike or any(score.flag for score in scores):
            return False
        leads = [standings.lead(s.win_rate.value, s.games, results.even_share) for s in scores if s.win_rate]
        return any(self._standard.without_a_flag(lead) == ("suspect", False) for lead in leads)

    def _steering(self, results: Results, waiting: Sequence[CardResult], last: Job) -> Steering:
        looks_again = self._standard.looks_again
        sampled = frozenset(card.name for card in waiting) if looks_again else last.steering.sampled
        declined = filter(verdicts.is_to_be_tried, results.cards)
        tried = {card.name for card in declined if card in waiting or not (looks_again or card.is_settled)}
        return Steering(sampled, frozenset(tried) - self._barred, self._barred)

    def _scheduled(self, job: Job, urgency: dict[str, int], by_twins: Collection[str]) -> Job:
        """Some of the usual games go on beside those of twins, for the sake of the decks' figures."""
        rest = {key: need for key, need in urgency.items() if key not in by_twins}
        usual = self._schedule(rest) if rest else self._job.schedule
        if not by_twins:
            return replace(job, schedule=usual, twins=())
        of_cards = [self._twin_games[key] * urgency[key] for key in sorted(by_twins)]
        games: list[tuple[Lineup, Twin | None]] = list(_mingled(of_cards))
        share = _USUAL_FOR_CARDS if rest else 0 if self._only_watched else _USUAL_FOR_DECKS
        if share:
            games *= ceil(len(usual) / share / len(games))
            plain = [(lineup, None) for lineup in usual] * round(share * len(games) / len(usual))
            games = _mingled([games, plain])
        return replace(job, schedule=tuple(lineup for lineup, _ in games), twins=tuple(twin for _, twin in games))

    def _schedule(self, urgency: dict[str, int]) -> tuple[Lineup, ...]:
        """The usual lineups, each as often as the cards in it need, and spread so that any stretch is fair."""
        plan, shared = self._plan, self._plan.shared.cards if self._plan.shared else {}
        for_all = max((need for key, need in urgency.items() if key in shared), default=0)
        needs = [max((need for key, need in urgency.items() if key in deck.cards), default=0) for deck in plan.decks]
        weights: Counter[Lineup] = Counter()
        for lineup in plan.schedule:
            need = max(for_all, *(needs[deck] for deck in lineup))
            # Against itself a deck is evenly matched, and each game shows its cards twice.
            weights[lineup] += need * (_FOR_A_MIRROR if len(set(lineup)) == 1 else 1)
        for trial in plan.trials:
            weights[trial.control] = max(weights[trial.control], weights[trial.lineup] * (trial.card in urgency))
        return tuple(_mingled([[lineup] * weight for lineup, weight in weights.items()]) or plan.schedule)


def _mingled(lists: Sequence[Sequence[Item]]) -> list[Item]:
    """In an order whose every stretch has its share of each list."""
    places = [
        ((turn + (at + 0.5) / len(lists)) / len(items), at, turn)
        for at, items in enumerate(lists)
        for turn in range(len(items))
    ]
    return [lists[at][turn] for _, at, turn in sorted(places)]


def _is_promising(card: CardResult, standard: Standard) -> bool:
    return card.verdict == "suspect" or abs(card.impact or 0) > standard.fine_within
