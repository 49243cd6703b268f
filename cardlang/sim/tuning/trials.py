"""Plays the designer's files with other numbers in them, and measures one card or one seat."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from math import ceil
from typing import NamedTuple

from ... import project
from ...errors import CardError
from ...progress import Cancelled, Progress
from ...runtime.errors import GameError
from ..analysis import cards, standings, twins, verdicts
from ..analysis.statistics import Effect
from ..decks import plan
from ..decks.builder import Deck
from ..results import Results, Score
from ..study import Question, Run, Study
from ..tally import Tally
from ..workers.pools import Pool
from .knobs import Texts

_MORE_SPOILT = 0.1  # the share of games that a change may newly draw, stall or fail
_LEAST_FOR_A_CHECK = 120  # games, as the first few could settle a card by luck
_LEAST_MARGIN = 0.02


class Reading(NamedTuple):
    effect: Effect
    games: int
    is_in_range: bool
    is_unplayed: bool = False


class _Part(Progress):
    """One run's progress, as part of the whole."""

    def __init__(self, whole: Progress, done: int, total: int, tells: bool) -> None:
        self._whole, self._done, self._total, self._tells = whole, done, total, tells

    @property
    def is_cancelled(self) -> bool:  # type: ignore[override]
        return self._whole.is_cancelled

    def step(self, done: int, total: int) -> None:
        self._whole.step(min(self._done + done, self._total), self._total)

    def note(self, message: str) -> None:
        if self._tells:
            self._whole.note(message)


class Trials:
    """Every run has a seed of its own, and the bots keep the weights that they had for the files as they were."""

    def __init__(self, first: Study, pool: Pool, progress: Progress) -> None:
        self._first, self._pool, self._progress = first, pool, progress
        self._runs = 0
        self._spoilt = 0.0
        self._twinned: frozenset[str] = frozenset()
        self.games = 0
        self.budget, self.margin = first.question.budget, max(_LEAST_MARGIN, first.question.margin)
        self.expected = self.budget  # games in all, for the sake of progress

    def survey(self, only: Sequence[str]) -> Run:
        """The run that `sim` would make."""
        run = self._played(self._first, only, tells=True)
        self._spoilt, self._twinned = _spoilt(run.results), frozenset(twins.games_of(run.totals.versions[0]))
        return run

    def study_of(self, texts: Texts, focus: Sequence[str] = (), asked: Question | None = None) -> Study | None:
        """None if the checker or the deck rules refuse these texts."""
        asked = asked or self._first.question
        sources = [replace(source, text=text) for source, text in texts.items()]
        try:
            return Study(asked, project.load_sources(asked.game, asked.paths, sources), focus)
        except (CardError, GameError):
            return None

    def of_card(self, study: Study, key: str, games: int, *, until_settled: bool = False) -> Reading | None:
        """None if it cannot be measured, or spoils games."""
        run = self.of_cards(study, [key], games, until_settled=until_settled)
        return card_in(run, study, key) if run else None

    def of_each(self, texts: Texts, keys: Sequence[str], games: int) -> dict[str, Reading] | None:
        """Those of the cards that can be measured, from one run. None if the texts are refused, or spoil games."""
        study = self.study_of(texts, keys)
        run = study and self.of_cards(study, keys, games, until_settled=True)
        return {key: reading for key in keys if (reading := card_in(run, study, key))} if study and run else None

    def of_cards(self, study: Study, keys: Sequence[str], games: int, *, until_settled: bool) -> Run | None:
        """None if they spoil games."""
        run = self._played(self._reseeded(study, games, self.fresh_seed(), until_settled), keys)
        return None if self._spoils_games(run.results) else run

    def of_seat(self, study: Study, name: str, games: int) -> Reading | None:
        run = self.of_cards(study, [], games, until_settled=False)
        return seat_in(run.results, study, name) if run else None

    @cached_property
    def decks(self) -> dict[str, Deck]:
        """Those that are meant to be even: the given ones, or else the declared ones, if the sides are equals."""
        first = self._first
        meeting = first.plan if first.plan.given else plan.with_starters(first.seating)
        are_even = len(meeting.decks) > 1 and standings.are_alike(meeting, first.seating.sides)
        are_even &= len(set(first.job.players)) == 1
        named = zip(meeting.names, meeting.decks, strict=True)
        return {name: deck for name, deck in named if are_even and (deck.is_declared or deck in meeting.given)}

    def of_decks(self, texts: Texts, games: int, seed: int, only: str = "") -> Results | None:
        """About so many games for each deck, or for `only` one. None if the texts are refused, or spoil games."""
        asked, decks = self._first.question, self.decks
        if not asked.decks:
            asked = replace(asked, decks=[only] if only else list(decks), round_robin=not only)
        if not (study := self.study_of(texts, asked=asked)):
            return None
        lineups, names = study.plan.schedule, study.plan.names
        rarest = min(sum(names.index(name) in lineup for lineup in lineups) for name in ([only] if only else decks))
        games = min(asked.budget, ceil(games / rarest) * len(lineups))
        results = self._played(self._reseeded(study, games, seed, until_settled=False), []).results
        return None if self._spoils_games(results) else results

    def too_far(self, reading: Reading) -> float:
        """The impact beyond which a card is out of range, and not by chance."""
        return max(self._first.standard.fine_within, self.margin + reading.effect.error)

    def _spoils_games(self, results: Results) -> bool:
        return _spoilt(results) > self._spoilt + _MORE_SPOILT

    def fresh_seed(self) -> int:
        self._runs += 1
        return self._first.job.seed + (self._runs << 32)

    def _reseeded(self, study: Study, games: int, seed: int, until_settled: bool) -> Study:
        study.job = replace(study.job, weights=self._first.job.weights, games=games, seed=seed)
        study.standard = replace(
            study.standard, looks_again=until_settled, stops_at_suspect=True, least_games=_LEAST_FOR_A_CHECK
        )
        return study

    def _played(self, study: Study, only: Sequence[str], tells: bool = False) -> Run:
        run = study.run(self._pool, _Part(self._progress, self.games, self.expected, tells), only, self._twinned)
        self.games += run.results.games
        if run.was_cancelled:
            raise Cancelled
        if run.results.ended_by == "fault":
            raise GameError("the games could not all be played, so nothing can be tuned: cardlang sim says why")
        return run


def _spoilt(results: Results) -> float:
    """A change that makes every game a draw would be perfectly balanced."""
    failed = sum(problem.games for problem in results.problems if problem.kind not in ("looped", "swamped"))
    return failed / max(1, results.games) + (results.drawn_games.value if results.drawn_games else 0)


def card_in(run: Run, study: Study, key: str) -> Reading | None:
    tally: Tally = run.totals.versions[0]
    measure = cards.measures_of(tally, study.plan, study.standard, run.results.even_share).get(key)
    card = next((card for card in run.results.cards if card.name == key), None)
    effect = measure and ((measure.tried if card and card.was_tried else None) or measure.usual)
    if not (card and effect):
        return None
    is_played = bool(card.played and card.played.value) and card.verdict != "not played by the bots"
    is_unplayed = not is_played or verdicts.use_of(tally.cards[key], can_be_played=True) in verdicts.UNPLAYED
    is_in_range = card.verdict == "fine" and not is_unplayed
    return Reading(effect, run.results.games, is_in_range, is_unplayed)


def unless_belied(readings: Sequence[Reading], margin: float) -> Reading:
    """The last, or all of them together if they are out of range. A change that is checked often passes by luck."""
    weights = [reading.effect.error**-2 for reading in readings]
    value = sum(weight * one.effect.value for weight, one in zip(weights, readings, strict=True)) / sum(weights)
    together = Effect(value, sum(weights) ** -0.5)
    if len(readings) < 2 or abs(value) - together.error <= margin:
        return readings[-1]
    return readings[-1]._replace(effect=together, games=sum(one.games for one in readings), is_in_range=False)


def seats_of(results: Results) -> list[Score]:
    return [score for score in (results.first_turn, *results.seats) if score.win_rate]


def seat_in(results: Results, study: Study, name: str) -> Reading | None:
    score = next((score for score in seats_of(results) if score.name == name), None)
    if not (score and score.win_rate):
        return None
    lead = standings.lead(score.win_rate.value, score.games, results.even_share)
    is_fine = study.standard.without_a_flag(lead)[0] == "fine" and not any(one.flag for one in seats_of(results))
    return Reading(lead, results.games, is_fine)
