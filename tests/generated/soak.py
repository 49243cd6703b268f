"""Tries many generated cards in the shipped games, and prints each distinct failure with the least that causes it.

python tests/generated/soak.py --cards 3000 --seed 1
"""

import argparse
import random
import sys
import traceback
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from cardlang.files import shipped_games
from generated.cards import batch
from generated.shrinking import shrink, signature
from generated.trials import rules_text, try_cards
from generated.vocabulary import words_of

BATCH_SIZE = 10
GAMES_PER_BATCH = 10


def report(words, cards, seeds, error):
    print(f"\n=== {words.name}: {signature(error)}", flush=True)
    cards, error = shrink(words, cards, seeds, error)
    print(*(card.source for card in cards), "", sep="\n")
    cause = error.__cause__ or error
    print(
        "".join(traceback.format_exception(type(cause), cause, cause.__traceback__, limit=-4, chain=False)), flush=True
    )


def show(checked):
    for card in checked.accepted:
        print(f"{card.source}\n=> {rules_text(checked.build.rules, card)}\n")
    for card, error in checked.rejections.items():
        print(f"{card.source}\n=> rejected: {error.message}\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cards", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--game", choices=shipped_games())
    parser.add_argument("--show", action="store_true", help="print each card with its rules text")
    options = parser.parse_args()
    games, totals, failures = [options.game] if options.game else list(shipped_games()), Counter(), Counter()
    for number in range(-(-options.cards // BATCH_SIZE)):
        words, rng = words_of(games[number % len(games)]), random.Random(f"{options.seed} {number}")
        cards, seeds = batch(rng, words, BATCH_SIZE), [rng.getrandbits(32) for _ in range(GAMES_PER_BATCH)]
        try:
            checked, used = try_cards(words, cards, seeds)
        except Exception as error:
            failures[signature(error)] += 1
            if failures[signature(error)] == 1:
                report(words, cards, seeds, error)
            continue
        totals.update(cards=len(cards), accepted=len(checked.accepted), used=len(used))
        if options.show:
            show(checked)
    print(f"In batches that passed: {totals['cards']} cards, {totals['accepted']} accepted, {totals['used']} used")
    for failed, batches in failures.most_common():
        print(f"{batches} failed: {failed}")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
