"""Random whole games through the public API, set-up included, beside OpenSpiel's crazy_eights.

    pip install ".[bench]"
    python tests/benchmarks/random_play.py

The engines take turns in short rounds of CPU time, and each is given its best round, so that other work on the
machine disturbs the ratios little. Ours counts decisions, which have two or more options; the peer counts player
actions, and deals its cards through chance nodes that are not counted.
"""

import argparse
import itertools
import random
import time
import timeit

import pyspiel

import cardlang
from cardlang.files import shipped_games


def peer_games():
    game, rng = pyspiel.load_game("crazy_eights"), random.Random(1)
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


def our_games(rules):
    rng = random.Random(1)
    for seed in itertools.count():
        game, decisions = rules.new_game(seed), 0
        while not game.over:
            game.choose(rng.randrange(len(game.decision.options)))
            decisions += 1
        yield decisions


def rate(games, seconds):
    start, decisions = time.process_time(), 0
    while (spent := time.process_time() - start) < seconds:
        decisions += next(games)
    return decisions / spent


def copy_microseconds(rules):
    """The mean over ten games, each stopped half-way."""
    times = []
    for seed in range(10):
        game, rng, history = rules.new_game(seed), random.Random(seed), []
        while not game.over:
            history.append(game.copy())
            game.choose(rng.randrange(len(game.decision.options)))
        rounds = timeit.repeat(history[len(history) // 2].copy, timer=time.process_time, number=500, repeat=5)
        times.append(min(rounds) / 500 * 1e6)
    return sum(times) / len(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="*", default=shipped_games())
    parser.add_argument("--rounds", type=int, default=10)
    arguments = parser.parse_args()
    loaded = {name: cardlang.load(name) for name in arguments.games}
    engines = {"crazy_eights": peer_games(), **{name: our_games(rules) for name, rules in loaded.items()}}
    best = dict.fromkeys(engines, 0.0)
    for _ in range(arguments.rounds):
        for name, games in engines.items():
            best[name] = max(best[name], rate(games, 0.5))
    print(f"{'':16}{'decisions/s':>12}{'ratio':>8}{'copy() µs':>12}")
    for name, speed in best.items():
        copying = f"{copy_microseconds(loaded[name]):12.1f}" if name in loaded else ""
        print(f"{name:16}{speed:12,.0f}{speed / best['crazy_eights']:8.2f}{copying}")


if __name__ == "__main__":
    main()
