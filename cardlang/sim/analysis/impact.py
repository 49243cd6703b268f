"""How much a card changes its player's chance of winning."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import copysign, exp, hypot, sqrt
from statistics import fmean
from typing import Literal, NamedTuple

from ..decks.plan import Plan, Trial
from ..job import Lineup
from ..results import Estimate
from ..tally import ODDS_OF_OUTLOOKS, UNIT, WIN, Setting, Tally
from .statistics import Effect, variance_of_rate

# With less evidence than this, the normal approximation is poor.
_LEAST_EVIDENCE = 5
_PLAUSIBLE_IMPACT = 0.15  # the standard deviation of a normal prior
_GAMES_OF_PRIOR = 8  # for the win rate in a setting
_LEAST_CARDS_FOR_PRICES = 4
_SPREAD_OF_CARDS = 0.06  # how far impacts lie from what their prices say, and how much a usual gap in price may buy
_LEAST_DECISIVE = 0.1  # so that a pile which is always drawn to its end still shows something
LOPSIDED = 0.9


class Measure(NamedTuple):
    """Of one card: as the bots play it, and when they are made to."""

    source: Literal["draws", "choices", "inclusion"]
    usual: Effect | None
    tried: Effect | None = None


def moderated(effect: Effect) -> Estimate:
    """Drawn towards zero when it is uncertain, or the top of the list would go to whichever rare card was luckiest."""
    return effect.estimate(effect.value / (1 + (effect.error / _PLAUSIBLE_IMPACT) ** 2))


def of_cards(tally: Tally, plan: Plan, even: float = 0.5) -> dict[str, Measure]:
    """`even` is the win rate of a side with no advantage."""
    sums = _sums(tally, even)
    effects = {key: _effect(its) for key, its in sums.items()}
    effects |= _at_the_same_price(effects, sums)
    found = {}
    for key in dict.fromkeys(key for key, _, _ in sums):
        drawn, chosen = (
            sums[arm]["variance"] if arm in sums else 0 for arm in ((key, False, False), (key, True, False))
        )
        # A drafted card is dealt too, and mostly to somebody who then passes it on.
        by_lot = chosen > 0 and (plan.is_drafted or chosen >= drawn)
        if by_lot or not (plan.is_drafted and plan.shared and key in plan.shared.cards):
            usual, tried = (effects.get((key, by_lot, is_tried)) for is_tried in (False, True))
            found[key] = Measure("choices" if by_lot else "draws", usual, tried)
    return found | {key: Measure("inclusion", effect) for key, effect in from_inclusion(tally, plan.trials).items()}


def in_lopsided_decks(tally: Tally, plan: Plan, even: float) -> set[str]:
    """The cards whose every deck nearly always wins or nearly always loses, which leaves a card nothing to change."""
    scores: defaultdict[str, list[float]] = defaultdict(list)
    for (deck, _), score in _usual_scores(tally, even).items():
        for key in plan.decks[deck].cards:
            scores[key].append(score)
    least = 2 * even * (1 - LOPSIDED)
    return {key for key, its in scores.items() if not any(least < score < LOPSIDED for score in its)}


Arm = tuple[str, bool, bool]  # a card, whether it came by lot, and whether the bots were made to play it


def _sums(tally: Tally, even: float) -> dict[Arm, defaultdict[str, float]]:
    """A seat's luck with a card is the copies that chance gave it, less those that it could expect.

    That averages zero whatever the deck and however long the game, so it goes with winning only if the card causes
    wins. Each result is taken against the usual one from where the seat stood, which takes out much of the noise.
    """
    usual, emphases = _expected(tally, even), _emphases(tally)
    sums: defaultdict[Arm, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for holding, draws in sorted(tally.draws.items()):
        score = usual[holding.setting]
        surprise = holding.result / WIN - score
        # No card adds much to a game that is as good as won or lost, so impact is scaled to an even game.
        openness = score * (1 - score) / (even * (1 - even))
        emphasis = emphases[holding.card, holding.by_lot, holding.depth]
        variance = emphasis**2 * draws["variance"] / UNIT
        card = sums[holding.card, holding.by_lot, holding.is_tried]
        card["seats"] += draws["seats"]
        card["gain"] += surprise * emphasis * draws["luck"] / UNIT
        card["variance"] += variance
        card["weight"] += openness * emphasis * draws["weight"] / UNIT
        card["dearness"] += openness * emphasis * draws["dearness"] / UNIT
        card["seen"] += (surprise * emphasis / UNIT) ** 2 * draws["square"]
        card["expected"] += surprise**2 * variance
    return dict(sums)


def _emphases(tally: Tally) -> dict[tuple[str, bool, int], float]:
    """A draw counts as far as it decides whether the card comes at all. For each card, the mean is 1.

    Otherwise, where games draw most of a deck, they would show little but which cards are best drawn early.
    """
    decisive: Counter[tuple[str, bool, int]] = Counter()
    weights: Counter[tuple[str, bool, int]] = Counter()
    for holding, draws in tally.draws.items():
        decisive[holding.card, holding.by_lot, holding.depth] += draws["decisive"]
        weights[holding.card, holding.by_lot, holding.depth] += draws["weight"]
    shares = {place: max(_LEAST_DECISIVE, decisive[place] / weights[place]) for place in sorted(weights)}
    sums: defaultdict[tuple[str, bool], list[float]] = defaultdict(lambda: [0, 0])
    for place, share in shares.items():
        sums[place[:2]][0] += weights[place]
        sums[place[:2]][1] += weights[place] * share
    return {place: share * sums[place[:2]][0] / sums[place[:2]][1] for place, share in shares.items()}


def _effect(card: defaultdict[str, float]) -> Effect:
    """The win rate when chance gives the card, less that when it gives another."""
    # The larger of two variances, and one more upset, keep lopsided decks from seeming certain.
    variance = max(card["seen"], card["expected"]) + max(card["variance"] / card["seats"], 1e-9)
    return Effect(card["gain"] / card["weight"], sqrt(variance) / card["weight"], card["variance"] >= _LEAST_EVIDENCE)


def _at_the_same_price(effects: dict[Arm, Effect], sums: dict[Arm, defaultdict[str, float]]) -> dict[Arm, Effect]:
    """A dearer card is meant to be better. What a unit of price buys is learnt from the other cards."""
    gaps = {arm: its["dearness"] / its["weight"] for arm, its in sums.items() if its["dearness"]}
    found = {}
    for arm, gap in gaps.items():
        others = [(its, effects[other]) for other, its in sorted(gaps.items()) if other[0] != arm[0]]
        if len(others) >= _LEAST_CARDS_FOR_PRICES:
            slope, own = worth_of_price(others), effects[arm]
            value, error = own.value - slope.value * gap, hypot(own.error, slope.error * gap)
            found[arm] = own._replace(value=value, error=error)
    return found


def worth_of_price(cards: Sequence[tuple[float, Effect]]) -> Effect:
    """From how much dearer each card was than those beside it, and its impact.

    The line has an intercept, as a strong card in the same lots makes all the rest look weak, whatever they cost.
    """
    weights = [1 / (effect.error**2 + _SPREAD_OF_CARDS**2) for _, effect in cards]
    middle = sum(weight * gap for weight, (gap, _) in zip(weights, cards, strict=True)) / sum(weights)
    rows = [(weight, gap - middle, effect.value) for weight, (gap, effect) in zip(weights, cards, strict=True)]
    prior = fmean(gap**2 for gap, _ in cards) / _SPREAD_OF_CARDS**2
    precision = prior + sum(weight * gap**2 for weight, gap, _ in rows)
    return Effect(max(0.0, sum(weight * gap * value for weight, gap, value in rows) / precision), precision**-0.5)


def _expected(tally: Tally, even: float) -> dict[Setting, float]:
    """The win rate in each setting. With few games it is near the deck's, moved as far as the outlook says."""
    usual = _usual_scores(tally, even)
    seats: Counter[Setting] = Counter()
    half_wins: Counter[Setting] = Counter()
    for (setting, result), count in tally.settings.items():
        seats[setting] += count
        half_wins[setting] += result * count
    found = {}
    for setting, count in seats.items():
        base = even if setting.outlook else usual[setting.deck, setting.is_mirror]
        odds = base / (1 - base) * exp(copysign(ODDS_OF_OUTLOOKS[abs(setting.outlook)], setting.outlook))
        found[setting] = (half_wins[setting] / WIN + _GAMES_OF_PRIOR * odds / (1 + odds)) / (count + _GAMES_OF_PRIOR)
    return found


def _usual_scores(tally: Tally, even: float) -> dict[tuple[int, bool], float]:
    """Each deck's win rate, against itself and against others, drawn a little towards an even share."""
    seats: Counter[tuple[int, bool]] = Counter()
    half_wins: Counter[tuple[int, bool]] = Counter()
    for (lineup, outcome), games in tally.outcomes.items():
        for deck, result in zip(lineup, outcome, strict=True):
            seats[deck, len(set(lineup)) == 1] += games
            half_wins[deck, len(set(lineup)) == 1] += result * games
    return {key: (half_wins[key] / WIN + 4 * even) / (seats[key] + 4) for key in seats}


def from_inclusion(tally: Tally, trials: Sequence[Trial]) -> dict[str, Effect]:
    """For a card that is never drawn blind: the win rate of a deck with it, less that of its twin without."""
    games: Counter[Lineup] = Counter()
    half_wins: Counter[tuple[Lineup, int]] = Counter()
    for (lineup, outcome), count in tally.outcomes.items():
        games[lineup] += count
        half_wins.update({(lineup, seat): result * count for seat, result in enumerate(outcome)})
    pairs: defaultdict[str, list[tuple[float, float, float]]] = defaultdict(list)
    for trial in trials:
        tested, control = games[trial.lineup], games[trial.control]
        if tested and control:
            one, other = (
                half_wins[lineup, trial.seat] / WIN / games[lineup] for lineup in (trial.lineup, trial.control)
            )
            variance = variance_of_rate(one, tested) + variance_of_rate(other, control)
            pairs[trial.card].append((tested * control / (tested + control), one - other, variance))
    effects = {}
    for card, rows in pairs.items():
        total = sum(weight for weight, _, _ in rows)
        gain = sum(weight * difference for weight, difference, _ in rows)
        variance = sum(weight**2 * variance for weight, _, variance in rows)
        effects[card] = Effect(gain / total, sqrt(variance) / total, total >= _LEAST_EVIDENCE)
    return effects
