"""Random whole games through the public API, set-up included, beside crazy_eights and RLCard's Uno.

    pip install ".[bench]"
    python benchmarks/random_play.py

The engines take turns in short rounds of CPU time, and each is given its best round, so that other work on the
machine disturbs the ratios little. Ours counts decisions, which have two or more options; the peers count player
actions. OpenSpiel deals crazy_eights through chance nodes, which are not counted.
"""

import argparse
import itertools
import random
import time
import timeit
import tracemalloc
from pathlib import Path

import pyspiel
import rlcard

import cardlang
from cardlang.files import SHIPPED, shipped_games

CLASSICS = {"hearts": "one_hand", "crazy_eights": None}  # the starters that OpenSpiel has too, each with its mode


def open_spiel_games(name):
    game, rng = pyspiel.load_game(name), random.Random(1)
    while True:
        state, actions = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                outcomes, weights = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(rng.choices(outcomes, weights)[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
                actions += 1
        yield actions


def uno_games():
    table, rng = rlcard.make("uno", config={"seed": 1}), random.Random(1)
    while True:
        (state, _), actions = table.reset(), 0
        while not table.is_over():
            state, _ = table.step(rng.choice(list(state["legal_actions"])))
            actions += 1
        yield actions


def our_games(rules, mode=None, seats=None):
    rng = random.Random(1)
    for seed in itertools.count():
        game, decisions = rules.new_game(seed, mode=mode, seats=seats), 0
        while not game.over:
            game.choose(rng.randrange(len(game.decision.options)))
            decisions += 1
        yield decisions


def rate(games, seconds):
    start, decisions = time.process_time(), 0
    while (spent := time.process_time() - start) < seconds:
        decisions += next(games)
    return decisions / spent


def copying(rules):
    """Microseconds and kilobytes: the means over ten games, each stopped half-way."""
    times, sizes = [], []
    for seed in range(10):
        game, rng, history = rules.new_game(seed), random.Random(seed), []
        while not game.over:
            history.append(game.copy())
            game.choose(rng.randrange(len(game.decision.options)))
        middle = history[len(history) // 2]
        times.append(min(timeit.repeat(middle.copy, timer=time.process_time, number=500, repeat=5)) / 500 * 1e6)
        tracemalloc.start()
        copies = [middle.copy() for _ in range(100)]
        sizes.append(tracemalloc.get_traced_memory()[0] / len(copies) / 1000)
        tracemalloc.stop()
    return sum(times) / len(times), sum(sizes) / len(sizes)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="*", default=[*shipped_games(), Path(__file__).parent / "simplest"])
    parser.add_argument("--rounds", type=int, default=10)
    arguments = parser.parse_args()
    loaded = {rules.name: rules for rules in map(cardlang.load, arguments.games)}
    engines = {"crazy_eights": open_spiel_games("crazy_eights"), "uno": uno_games()}
    engines |= {name: our_games(rules) for name, rules in loaded.items()}
    best = dict.fromkeys(engines, 0.0)
    for _ in range(arguments.rounds):
        for name, games in engines.items():
            best[name] = max(best[name], rate(games, 0.5))
    headings = ("decisions/s", "x crazy_eights", "x uno", "copy() µs", "in decisions", "KB")
    print(f"{'':16}" + "".join(f"{heading:>15}" for heading in headings))
    for name, speed in best.items():
        row = f"{name:16}{speed:15,.0f}{speed / best['crazy_eights']:15.2f}{speed / best['uno']:15.2f}"
        if name in loaded:
            microseconds, kilobytes = copying(loaded[name])
            row += f"{microseconds:15.1f}{microseconds * best['crazy_eights'] / 1e6:15.1f}{kilobytes:15.1f}"
        print(row)
    for name, mode in CLASSICS.items():
        rules = cardlang.load(SHIPPED / "starters" / name)
        theirs, ours = open_spiel_games(name), our_games(rules, mode, pyspiel.load_game(name).num_players())
        rounds = [(rate(theirs, 0.5), rate(ours, 0.5)) for _ in range(arguments.rounds)]
        peer, speed = map(max, zip(*rounds, strict=True))
        print(f"Our {name}: {speed:,.0f} decisions/s, {speed / peer:.2f} of OpenSpiel's {peer:,.0f}")


if __name__ == "__main__":
    main()
