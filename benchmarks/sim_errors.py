"""Measures how often `cardlang sim` flags a difference that is not there, and how often its intervals hold the truth.

Every step of the small game in tests/sim/climb does the same, so no card has any impact, with decks that are
identical and with decks that are far apart. The margin is 0, which makes a false flag as likely as it can be.
"""

import argparse
from dataclasses import replace
from pathlib import Path

from cardlang.sim.study import Question, Study
from cardlang.sim.workers.worker import Worker

CLIMB = Path(__file__).parents[1] / "tests" / "sim" / "climb"


def measure(decks, runs, games):
    study = Study(Question(str(CLIMB), [], [], None, {}, decks, False, ["random"], 0, games, 0, 0, 0))
    found = [study.finished(Worker(replace(study.job, seed=seed)).play(range(games))).results for seed in range(runs)]
    intervals = [card.impact_interval for run in found for card in run.cards if card.impact_interval]
    print(
        f"{' against '.join(decks)}, {runs} runs of {games} games: "
        f"a card was flagged in {sum(any(card.flag for card in run.cards) for run in found)}, "
        f"and a deck in {sum(any(deck.flag for deck in run.decks) for run in found)}. "
        f"{sum(low <= 0 <= high for low, high in intervals) / len(intervals):.1%} of impacts' intervals held 0.",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--games", type=int, default=100)
    arguments = parser.parse_args()
    for pair in (["Slow", "Slow"], ["Slow", "Quick"]):
        measure(pair, arguments.runs, arguments.games)
