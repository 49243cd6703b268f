"""From a card's measured impact to what is said of it, and whether more games could change that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..results import CardResult, Flag, Verdict
from . import statistics
from .impact import Measure
from .statistics import Effect

Use = Literal["played", "shunned", "declined", "out of reach"]
UNPLAYED = ("declined", "out of reach")

_BEYOND_THE_MARGIN = 0.05  # a card is fine once an impact this far beyond the margin is ruled out
_PINNED_DOWN = 0.035  # an interval that reaches no further is not worth narrowing
_PINNED_FAR_OUT, _FAR_OUT = 0.02, 0.03  # unless the card is so far beyond the margin that a flag is within reach
_FALSE_SUSPECTS = 0.25  # in a run, on average
_LEAST_SHORTFALL = 1.5  # or it might ask for no more games than it has played
_SELDOM, _UNDER_HALF = 0.25, 0.5  # of the games in which the bots can play a card
_LOOKS_THAT_COUNT = 3  # a run that looks again and again has about so many independent chances to err


@dataclass(frozen=True)
class Standard:
    margin: float
    looks_again: bool = False  # the run stops when its cards are settled
    steers: bool = False  # it can make the bots play a card, and choose for them by lot
    stops_at_suspect: bool = False  # all that it asks is whether a card is fine
    least_games: int = 60  # before it stops for being settled

    @property
    def fine_within(self) -> float:
        return self.margin + _BEYOND_THE_MARGIN

    @property
    def risk(self) -> float:
        return (1 - statistics.CONFIDENCE) / (_LOOKS_THAT_COUNT if self.looks_again else 1)

    def shortfall(self, effect: Effect) -> float:
        """How many times the games it would take to judge a card that is near the margin."""
        return max(_LEAST_SHORTFALL, (effect.reach / (self.fine_within - min(self.margin, abs(effect.value)) / 2)) ** 2)

    def without_a_flag(self, effect: Effect, among: int = 1) -> tuple[Verdict, bool]:
        """And whether that is settled. `among` many cards, a few would be clear of zero by chance alone."""
        size = abs(effect.value)
        if not effect.is_testable:
            return "not enough games", False
        if size + effect.reach <= self.fine_within and size - effect.reach <= self.margin:
            return "fine", True
        if size > max(effect.reach, self.margin) and among * effect.chance(0) < _FALSE_SUSPECTS:
            enough = _PINNED_FAR_OUT if size >= self.margin + _FAR_OUT else _PINNED_DOWN
            return "suspect", self.stops_at_suspect or effect.reach <= enough
        return "not enough games", False


class Judgement(NamedTuple):
    verdict: Verdict
    flag: Flag | None
    effect: Effect | None
    is_settled: bool
    was_tried: bool = False


UNMEASURED = Judgement("not measured", None, None, True)


def use_of(sums: Counter[str], can_be_played: bool) -> Use:
    """`can_be_played` is whether any card of its type was."""
    chosen = statistics.rate(sums["chose"] / max(1, sums["offered"]), sums["offered"])
    if chosen and chosen.high < _SELDOM:
        return "declined"
    able = statistics.rate(min(1.0, max(sums["offered"], sums["played"]) / max(1, sums["drawn"])), sums["drawn"])
    if can_be_played and able and able.high < _SELDOM / 2:
        return "out of reach"
    return "shunned" if chosen and chosen.high < _UNDER_HALF else "played"


def is_to_be_tried(card: CardResult) -> bool:
    """Whether the bots should be made to play it, as long as it is in doubt."""
    is_shunned = card.played_when_able is not None and card.played_when_able.high < _UNDER_HALF
    seems_weak = card.verdict == "suspect" and (card.impact or 0) < 0
    return card.verdict == "not played by the bots" or card.was_tried or (is_shunned and seems_weak)


def judge(
    measures: Mapping[str, Measure], uses: Mapping[str, Use], standard: Standard, own: Collection[str]
) -> dict[str, Judgement]:
    """The designer's own cards are one family of tests and the rest another, each with half of the risk if both are."""
    found: dict[str, Judgement] = {}
    families = [family for is_own in (True, False) if (family := [k for k in measures if (k in own) == is_own])]
    for family in families:
        risk = standard.risk / len(families)
        both = [(key, (measures[key].usual, measures[key].tried)) for key in family]
        arms = {(key, at): effect for key, effects in both for at, effect in enumerate(effects) if effect}
        flags = statistics.flags(arms, standard.margin, risk)
        unplayed = {key: _as_if_played(measures[key], uses[key], standard) for key in family if uses[key] in UNPLAYED}
        # A card that is never worth playing is at fault if it is any worse than the rest.
        dead = statistics.flags({key: effect for key, effect in unplayed.items() if effect}, 0, 2 * risk)
        for key in family:
            _, usual, tried = measures[key]
            if flags.get((key, 0)) == "strong" or (flags.get((key, 1)) == "strong" and uses[key] == "declined"):
                is_tried = flags.get((key, 0)) != "strong"
                found[key] = Judgement("too strong", "strong", tried if is_tried else usual, True, is_tried)
            elif key in unplayed and usual:
                found[key] = _of_unplayed(usual, unplayed[key], dead.get(key), standard)
            elif flags.get((key, 0)):
                found[key] = Judgement("too weak", "weak", usual, True)
            elif usual:
                verdict, is_settled = standard.without_a_flag(usual, len(family))
                found[key] = Judgement(verdict, None, usual, is_settled)
                if uses[key] == "shunned" and verdict == "suspect" and usual.value < 0 and standard.steers:
                    found[key] = _of_shunned(usual, tried, flags.get((key, 1)), standard)
    return found


def _as_if_played(measure: Measure, use: Use, standard: Standard) -> Effect | None:
    """One that can never be played has nothing to be tried. One that is declined is not judged until it has been."""
    return measure.usual if use == "out of reach" else measure.tried if standard.steers else None


def _of_shunned(usual: Effect, tried: Effect | None, flag: Flag | None, standard: Standard) -> Judgement:
    """A card that is left in the hand costs no more than a blank, however bad it is. Playing it shows how bad."""
    if flag == "weak":
        return Judgement("too weak", "weak", tried, True, was_tried=True)
    is_settled = standard.stops_at_suspect or bool(tried and tried.is_testable and tried.reach <= _PINNED_DOWN)
    return Judgement("suspect", None, usual, is_settled)


def _of_unplayed(usual: Effect, effect: Effect | None, flag: Flag | None, standard: Standard) -> Judgement:
    if effect is None:
        return Judgement("not played by the bots", None, usual, not standard.steers)
    was_tried = effect is not usual
    if flag == "weak" and usual.value < 0:
        return Judgement("too weak", "weak", effect, True, was_tried)
    verdict, is_settled = standard.without_a_flag(effect)
    if verdict == "suspect" and effect.value > 0:
        return Judgement("suspect", None, effect, is_settled, was_tried)
    # It is good to hold, if not to play, or else playing it is no worse than playing another card.
    has_worth = (usual.is_testable and usual.value > usual.reach) or (is_settled and effect.value > -effect.error)
    is_settled = has_worth or (effect.is_testable and effect.reach <= _PINNED_DOWN)
    return Judgement("not played by the bots", None, effect, is_settled, was_tried)
