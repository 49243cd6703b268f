"""How much a card changes its player's chance of winning."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import sqrt

from ..decks.plan import Plan, Trial
from ..job import Lineup
from ..results import Estimate
from ..tally import UNIT, WIN, Tally
from .statistics import Effect, Z, variance_of_rate

# With less evidence than this, the normal approximation is poor.
_LEAST_EVIDENCE = 4
_PLAUSIBLE_IMPACT = 0.15  # the standard deviation of a normal prior
CLOSE_ENOUGH = 0.10  # an interval that reaches further either way could hide a real fault
LOPSIDED = 0.9


def moderated(effect: Effect) -> Estimate:
    """Drawn towards zero when it is uncertain, or the top of the list would go to whichever rare card was luckiest."""
    return effect.estimate(effect.value / (1 + (effect.error / _PLAUSIBLE_IMPACT) ** 2))


def of_cards(tally: Tally, plan: Plan, even: float = 0.5) -> dict[str, Effect]:
    """`even` is the win rate of a side with no advantage."""
    return from_draws(tally, even) | from_inclusion(tally, plan.trials)


def shortfall(effect: Effect) -> float:
    """How many times the games it would take to judge a card."""
    return (Z * effect.error / CLOSE_ENOUGH) ** 2


def in_lopsided_decks(tally: Tally, plan: Plan, even: float) -> set[str]:
    """The cards whose every deck nearly always wins or nearly always loses, which leaves a card nothing to change."""
    scores: defaultdict[str, list[float]] = defaultdict(list)
    for (deck, _), score in _usual_scores(tally, even).items():
        for key in plan.decks[deck].cards:
            scores[key].append(score)
    least = 2 * even * (1 - LOPSIDED)
    return {key for key, its in scores.items() if not any(least < score < LOPSIDED for score in its)}


def from_draws(tally: Tally, even: float = 0.5) -> dict[str, Effect]:
    """The win rate when a blind draw gives the card, less that when the same draw gives another.

    A seat's luck with a card is the copies that it drew less those that its draws could expect. That averages zero
    whatever the deck and however long the game, so it goes with winning only if the card causes wins.
    """
    usual = _usual_scores(tally, even)
    sums: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for holding, draws in sorted(tally.draws.items()):
        score = usual[holding.deck, holding.is_mirror]
        surprise = holding.result / WIN - score
        card = sums[holding.card]
        card["seats"] += draws["seats"]
        card["gain"] += surprise * draws["luck"] / UNIT
        card["variance"] += draws["variance"] / UNIT
        # No card adds much to a deck that nearly always wins or loses, so impact is scaled to an even game.
        card["weight"] += score * (1 - score) / (even * (1 - even)) * draws["weight"] / UNIT
        card["seen"] += surprise**2 * draws["square"] / UNIT**2
        card["expected"] += surprise**2 * draws["variance"] / UNIT
    effects = {}
    for key, card in sums.items():
        # The larger of two variances, and one more upset, keep lopsided decks from seeming certain.
        variance = max(card["seen"], card["expected"]) + card["variance"] / card["seats"]
        is_testable = card["variance"] >= _LEAST_EVIDENCE
        effects[key] = Effect(card["gain"] / card["weight"], sqrt(variance) / card["weight"], is_testable)
    return effects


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
