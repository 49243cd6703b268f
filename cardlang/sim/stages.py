"""Decides the next games of a run from those that are finished: how many, with which decks, and how to steer them.

It looks only at fixed numbers of games, so the whole run is the same for any number of workers.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from .analysis import standings, troubles
from .analysis.verdicts import Standard
from .decks.plan import Plan
from .job import Job, Lineup, Steering
from .results import CardResult, Ending, Results
from .tally import Totals

BUDGET = 2000
DECISIONS_A_GAME = 200  # that a budget allows, so that a game with very many cannot make a run take hours
_FIRST_LOOK = 8  # it is only for games that never end
_LEAST_STAGE, _GROWTH = 32, 0.25
_LEAST_GAMES = 60
_MOST_FOR_A_SEAT = 500  # once the cards are settled
_MOSTLY = 2 / 3
_FOR_A_SUSPECT, _FOR_A_MIRROR = 3, 2


class Stages:
    def __init__(self, job: Job, plan: Plan, standard: Standard, watched: Collection[str]) -> None:
        """`job.games` is the budget. `watched` are the cards that it goes on for, or with none, all."""
        self._job, self._plan, self._standard, self._watched = job, plan, standard, set(watched)
        self._barred: frozenset[str] = frozenset()

    def first(self, only_watched: bool = False) -> Job:
        cards = self._watched or {key for deck in (*self._plan.decks, self._plan.shared) if deck for key in deck.cards}
        schedule = self._schedule(dict.fromkeys(cards, 1)) if only_watched else self._job.schedule
        steering = Steering(sampled=frozenset(cards if self._standard.steers else ()))
        return replace(self._job, games=min(self._job.games, _FIRST_LOOK), schedule=schedule, steering=steering)

    def after(self, last: Job, totals: Totals, results: Results, minds_seats: bool, only_watched: bool) -> Job | Ending:
        job, standard, tally, played = self._job, self._standard, totals.versions[0], last.games
        if played >= job.games or (standard.looks_again and totals.decisions >= DECISIONS_A_GAME * job.games):
            return "budget" if standard.looks_again and self._open(results) else self._done()
        barred = self._barred | troubles.to_bar(tally) if standard.steers else frozenset()
        if not barred and tally.given_up > _MOSTLY * played:
            return "stalls"
        self._barred = barred
        waiting = self._open(results)
        is_early = played < _LEAST_GAMES and not only_watched
        is_early |= minds_seats and played < _MOST_FOR_A_SEAT and self._is_a_seat_in_doubt(results)
        if standard.looks_again and not waiting and not is_early and played > _FIRST_LOOK:
            return "settled"
        schedule = last.schedule
        if standard.looks_again and played > _FIRST_LOOK:
            urgency = {card.name: _FOR_A_SUSPECT if _is_promising(card, standard) else 1 for card in waiting}
            schedule = self._schedule(urgency) if waiting else job.schedule
        size = max(_LEAST_STAGE, min(len(job.schedule), 4 * _LEAST_STAGE), int(_GROWTH * played))
        return replace(
            job,
            first=played,
            games=min(job.games, played + size),
            schedule=schedule,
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
        declined = [card for card in results.cards if card.verdict == "not played by the bots" or card.was_tried]
        tried = {card.name for card in declined if card in waiting or not (looks_again or card.is_settled)}
        return Steering(sampled, frozenset(tried) - self._barred, self._barred)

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
        places = [
            ((turn + (at + 0.5) / len(weights)) / weight, lineup)
            for at, (lineup, weight) in enumerate(weights.items())
            for turn in range(weight)
        ]
        return tuple(lineup for _, lineup in sorted(places)) or tuple(plan.schedule)


def _is_promising(card: CardResult, standard: Standard) -> bool:
    return card.verdict == "suspect" or abs(card.impact or 0) > standard.fine_within
