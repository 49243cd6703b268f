"""Tries many generated cards in the shipped games, and prints each distinct failure with the least that causes it.

python tests/generated/soak.py --cards 3000 --seed 1
"""

import argparse
import random
import sys
import time
import traceback
from collections import Counter
from pathlib import Path
from textwrap import indent

sys.path.insert(0, str(Path(__file__).parent.parent))

from cardlang.files import shipped_games
from generated.cards import batch
from generated.hangs import deadline
from generated.shrinking import shrink, signature
from generated.trials import check, preamble, rules_text, try_cards
from generated.vocabulary import words_of

BATCH_SIZE = 10
GAMES_PER_BATCH = 6


def report(words, cards, error, options, label):
    print(f"\n=== {words.name}, batch {label}: {signature(error)}", flush=True)
    cards, error = shrink(words, cards, error, options.shrink_seconds)
    if hasattr(error, "game_seed"):
        cards = check(words, cards).accepted
    sources = "\n".join(card.source for card in cards)
    cause = error.__cause__ or error
    trace = "".join(traceback.format_exception(type(cause), cause, cause.__traceback__, limit=-5, chain=False))
    if hasattr(error, "game_seed"):
        trace += f"in trials.check_game with seed {error.game_seed}\n"
    print(sources, trace, sep="\n\n", flush=True)
    if options.save:
        options.save.mkdir(parents=True, exist_ok=True)
        text = f"{preamble(words)}\n\n{sources}\n\n{indent(trace, '# ')}"
        (options.save / f"{words.name}_{label}.cards").write_text(text, encoding="utf-8")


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
    parser.add_argument("--seconds", type=float, default=float("inf"), help="start no batch after this long")
    parser.add_argument("--shrink-seconds", type=float, default=45, help="for each distinct failure")
    parser.add_argument("--save", type=Path, help="a folder for a .cards file of each distinct failure")
    options, started = parser.parse_args(), time.monotonic()
    games, totals, failures = [options.game] if options.game else list(shipped_games()), Counter(), Counter()
    for number in range(-(-options.cards // BATCH_SIZE)):
        if time.monotonic() - started > options.seconds:
            break
        words, rng = words_of(games[number % len(games)]), random.Random(f"{options.seed} {number}")
        cards, seeds = batch(rng, words, BATCH_SIZE), [rng.getrandbits(32) for _ in range(GAMES_PER_BATCH)]
        try:
            checked, used = try_cards(words, cards, seeds, deadline)
        except Exception as error:
            failures[signature(error)] += 1
            if failures[signature(error)] == 1:
                report(words, cards, error, options, f"{options.seed}_{number}")
            continue
        totals.update(cards=len(cards), accepted=len(checked.accepted), used=len(used), games=len(seeds))
        if options.show:
            show(checked)
    print("In batches that passed:", ", ".join(f"{count} {what}" for what, count in totals.items()))
    for failed, batches in failures.most_common():
        print(f"{batches} failed: {failed}")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
