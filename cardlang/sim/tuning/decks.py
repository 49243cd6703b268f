"""Keeps the decks as even as they were.

A card is measured against the rest of its deck, so a deck that leans on one strong card falls when that card is mended.
Its other cards then make up for it. Where they cannot, the changes that upset the deck are held back.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from math import copysign, hypot
from statistics import fmean

from ...progress import Progress
from ..analysis import standings
from ..analysis.statistics import Effect
from ..report.wording import percent
from ..results import DeckResult, Results
from . import steps
from .draft import Change, DeckChange, Draft
from .knobs import Knob
from .pins import Pins
from .proposals import DeckRate
from .steps import Impacts, Member, Response, Step
from .trials import Reading, Trials

_FOR_A_TRIAL, _FOR_A_DECK, _FOR_THE_CARDS = 0.04, 0.15, 0.3  # shares of the budget
_LEAST_GAMES = 40
_TRIALS = (4, 2, 2, 2)  # before each attempt


class Keeper:
    """The changes to the cards that were `asked` for by name are never held back."""

    def __init__(self, trials: Trials, draft: Draft, pins: Pins, asked: Collection[str]) -> None:
        self._trials, self._draft, self._pins, self._asked = trials, draft, pins, asked
        self._decks = trials.decks
        self._is_done = False

    def run(self, survey: Results, progress: Progress) -> list[DeckRate]:
        """The decks' win rates in the end, if any of them has a changed card."""
        self._far, self._impacts = survey.fine_within, {card.name: card.impact or 0 for card in survey.cards}
        last = self._keep([name for name in self._decks if self._changes_in(name)], progress)
        self._is_done = True
        return [DeckRate(name=one.name, win_rate=one.win_rate) for one in (last.decks if last else []) if one.win_rate]

    def hold_back_the_unplayed(self) -> None:
        """Once a run is cancelled."""
        mended = {change.subject for change in self._draft.changes if change.kind == "deck"}
        for name in () if self._is_done else self._decks.keys() - mended:
            for change in self._changes_in(name).values():
                change.held_back = "the run was stopped before its deck was checked"

    def _keep(self, waiting: list[str], progress: Progress) -> Results | None:
        if not waiting:
            return None
        progress.note("Playing the decks with these changes")
        trials, games = self._trials, self._games(_FOR_A_DECK)
        trials.expected += games * len(self._decks)
        seed = trials.fresh_seed()
        now = trials.of_decks(self._draft.turned({}), games, seed)
        if now and all(abs(_lead(now, name).value) <= trials.margin for name in waiting):
            return now
        # The same seeds, so that a deck whose cards hardly changed plays much the same games.
        before = trials.of_decks(self._draft.written, games, seed)
        while before and now and (name := self._most_upset(waiting, before, now)):
            waiting.remove(name)
            progress.note(f"Tuning {name}, which would win {percent(_deck(now, name).win_rate)} of games")
            now = self._make_up(name, before, now) or self._hold_back(name, before, now)
        if before and now:
            return now
        when = "With the changes" if before else "Even as the cards are"
        why = f"{when}, too many games between the decks are drawn, stall or fail."
        self._object_to(waiting, why, "its deck could not be checked")
        return None

    def _games(self, share: float) -> int:
        return max(_LEAST_GAMES, int(share * self._trials.budget))

    def _played(self, taken: Sequence[Step], share: float, only: str = "") -> Results | None:
        texts = self._draft.turned(_values(taken))
        return self._trials.of_decks(texts, self._games(share), self._trials.fresh_seed(), only)

    def _changes_in(self, name: str) -> dict[str, Change]:
        held = [one for one in self._draft.changes if one.kind == "card" and one.holds]
        return {one.subject: one for one in held if one.subject in self._decks[name].cards}

    def _worsening(self, name: str, before: Results, now: Results) -> float:
        """How much further a deck is from even, beyond what the margin and chance allow."""
        old, new = _lead(before, name), _lead(now, name)
        return round(abs(new.value) - abs(old.value) - max(self._trials.margin, hypot(old.error, new.error)), 6)

    def _is_back(self, name: str, before: Results, after: Results) -> bool:
        """Whether a deck is within the margin of where it was, of even, or of anywhere between."""
        low, high = sorted((0, _lead(before, name).value))
        return low - self._trials.margin <= _lead(after, name).value <= high + self._trials.margin

    def _most_upset(self, names: Sequence[str], before: Results, now: Results) -> str | None:
        """Of two decks, one gains what the other loses, and then the loser is helped."""
        upset = [name for name in names if self._changes_in(name) and self._worsening(name, before, now) > 0]
        return max(upset, key=lambda name: (self._worsening(name, before, now), -_lead(now, name).value), default=None)

    def _make_up(self, name: str, before: Results, now: Results) -> Results | None:
        """The decks' new standings, unless nothing was found that holds."""
        self._trials.expected += self._trials.budget
        impacts = Impacts(self._members(name), sign := int(copysign(1, -_lead(now, name).value)))
        is_legal = cache(lambda step: self._trials.study_of(self._draft.turned(_values([step]))) is not None)
        tried: list[Sequence[Step]] = []
        if not (ladder := steps.ladder(impacts, self._far, is_legal)):
            return None
        aim = now.even_share + _lead(before, name).value / 2
        response = Response(ladder, list(self._decks[name].cards), *_rate(now, name), aim)
        for trials in _TRIALS:
            for _ in range(trials):
                taken = response.enough_of(ladder)
                if results := self._played(taken, _FOR_A_TRIAL, only=name):
                    response.learn(taken, *_rate(results, name))
                else:
                    ladder = ladder[: max(1, len(taken) - 1)]
            if (taken := response.enough_of(ladder)) in tried:
                break
            tried.append(taken)
            if after := self._played(taken, _FOR_A_DECK):
                response.learn(taken, *_rate(after, name))
            if after and self._is_back(name, before, after) and (readings := self._of_cards(name, taken)):
                if not any(self._is_astray(name, key, reading, sign) for key, reading in readings.items()):
                    self._propose(name, taken, readings, (before, now, after))
                    return after
                for key, reading in readings.items():
                    impacts.learn(key, taken, reading.effect)
                if not (ladder := steps.ladder(impacts, self._far, is_legal)):
                    break
        return None

    def _members(self, name: str) -> list[Member]:
        rivals = [deck.cards for other, deck in self._decks.items() if other != name]
        tuned = self._changes_in(name)
        spoken_for = {card.key for change in self._draft.changes for card in change.cards}
        members = []
        for key, copies in self._decks[name].cards.items():
            in_rivals = fmean(cards.get(key, 0) for cards in rivals)
            if change := tuned.get(key):
                members.append(Member(key, change.values, change.after.value, copies, in_rivals, change.before.value))
            else:
                values = {knob: knob.value for knob in self._pins.free_of_card(key) if key not in spoken_for}
                members.append(Member(key, values, self._impacts.get(key, 0), copies, in_rivals))
        return members

    def _of_cards(self, name: str, taken: Sequence[Step]) -> dict[str, Reading] | None:
        """Those of the deck's changed cards that can be measured, as the steps leave them."""
        keys = list(dict.fromkeys([*self._changes_in(name), *(step.key for step in taken)]))
        return self._trials.of_each(self._draft.turned(_values(taken)), keys, self._games(_FOR_THE_CARDS))

    def _is_astray(self, name: str, key: str, reading: Reading, sign: int) -> bool:
        """Whether a tuned card is far out again, or another's steps took it clearly out."""
        value = reading.effect.value
        if key in self._changes_in(name):
            return abs(value) > self._far
        return sign * value > self._trials.too_far(reading)

    def _propose(
        self, name: str, taken: Sequence[Step], readings: Mapping[str, Reading], runs: tuple[Results, Results, Results]
    ) -> None:
        (_, now, after), tuned = runs, self._changes_in(name)
        others = [step for step in taken if step.key not in tuned]
        for key, change in tuned.items():
            change.values |= _values([step for step in taken if step.key == key])
            change.notes += [f"It goes with the changes that keep {name} even."] * bool(others)
            if key in readings:
                change.measured(readings[key], is_near=True)
        self._draft.changes.append(
            DeckChange(
                kind="deck",
                subject=name,
                cards=[self._pins.cards[key] for key in dict.fromkeys(step.key for step in others)],
                values=_values(others),
                before=_lead(now, name).estimate(),
                after=_lead(after, name).estimate(),
                games=_deck(after, name).games,
                is_in_range=True,
                is_near=True,
                win_rates=[_deck(results, name).win_rate for results in runs],
            )
        )

    def _hold_back(self, name: str, before: Results, now: Results) -> Results | None:
        """The decks' standings without the changes that upset this one."""
        old, new = (percent(_deck(results, name).win_rate) for results in (before, now))
        why = f"The changes take the win rate of {name} from {old} to {new}, and no way was found to make up for that."
        causes = self._changes_in(name).values()
        self._object_to([name], why, "it upsets a deck", advice=["Change that deck's list too."])
        return now if all(cause.holds for cause in causes) else self._played([], _FOR_A_DECK)

    def _object_to(self, names: Sequence[str], why: str, clause: str, advice: Sequence[str] = ()) -> None:
        """Holds back the changes in these decks, but for those that were asked for, which get the `advice`."""
        for key, change in {key: one for name in names for key, one in self._changes_in(name).items()}.items():
            if key in self._asked:
                change.notes += [why, *advice]
            else:
                change.notes += [why, "To change it all the same, tune this card by name."]
                change.held_back = clause


def _values(taken: Sequence[Step]) -> dict[Knob, int]:
    return {step.knob: step.value for step in taken}


def _deck(results: Results, name: str) -> DeckResult:
    return next(deck for deck in results.decks if deck.name == name)


def _rate(results: Results, name: str) -> tuple[float, int]:
    """And its games."""
    deck = _deck(results, name)
    return deck.win_rate.value if deck.win_rate else results.even_share, deck.games


def _lead(results: Results, name: str) -> Effect:
    return standings.lead(*_rate(results, name), results.even_share)
