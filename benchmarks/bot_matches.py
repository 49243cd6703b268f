"""Matches between two bots, with the first one's win rate and what each side costs.

    python benchmarks/bot_matches.py greedy random --games 400
    python benchmarks/bot_matches.py search greedy --games 100 --game duelborn

Games come in pairs that share a seed and the decks in each seat, and in which the bots change sides. The pairs go
round every ordered pairing of the mode's decks. A game has two seats if it may, and
among more sides the first bot has one. A draw is not a win. The interval is Wilson's, at 95%.
"""

import argparse
import itertools
import time
from collections import Counter

import cardlang
from cardlang.bots import make_bot
from cardlang.files import shipped_games
from cardlang.sim.analysis.statistics import rate

MOST_DECISIONS = 20_000


def deck_pairings(rules, mode):
    """The legal ways to give the first two seats declared decks. Other seats get starter decks."""
    for decks in itertools.product(rules.decks, repeat=2):
        try:
            rules.new_game(0, mode=mode, decks=list(decks))
        except cardlang.GameError:
            continue
        yield list(decks)


def play(rules, mode, pairings, names, number, spent, weights):
    """How the first of the bots did. `spent` gains each bot's CPU time and decisions."""
    seed = number // 2
    seats = 2 if 2 in rules.seats and not mode else None
    game = rules.new_game(seed, mode=mode, decks=pairings[seed % len(pairings)], seats=seats)
    teams = [player.team for player in game.view(0).players]
    ours = sorted(set(teams))[number % len(set(teams))]
    sides = [int(team != ours) for team in teams]
    bots = [make_bot(names[side], number * 8 + seat, weights) for seat, side in enumerate(sides)]
    for _ in range(MOST_DECISIONS):
        if game.over:
            break
        seat, start = game.decision.player, time.process_time()
        game.choose(bots[seat].choose(game.view(seat)))
        spent["seconds", sides[seat]] += time.process_time() - start
        spent["decisions", sides[seat]] += 1
    return "draw" if not game.winners else "win" if any(sides[seat] == 0 for seat in game.winners) else "loss"


def match(rules, mode, names, numbers, spent=None, weights=None):
    """The first bot's wins, losses and draws in the games with these numbers."""
    pairings, spent = list(deck_pairings(rules, mode)) or [[]], Counter() if spent is None else spent
    return Counter(play(rules, mode, pairings, names, number, spent, weights) for number in numbers)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bots", nargs=2)
    parser.add_argument("--game", action="append", help="a shipped game or a folder; by default all that are shipped")
    parser.add_argument("--mode")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--without-score", action="store_true", help="make the bots guess, as if the rules gave none")
    arguments = parser.parse_args()
    games, first = arguments.games, 2 * arguments.first_seed
    for name in arguments.game or shipped_games():
        rules, spent = cardlang.load(name), Counter()
        if arguments.without_score:
            object.__setattr__(rules.catalog.book, "score", None)  # the rulebook is frozen
        weights = cardlang.fit(name) if "fitted" in arguments.bots else None
        results = match(rules, arguments.mode, arguments.bots, range(first, first + games), spent, weights)
        won = rate(results["win"] / games, games)
        low, high = won.low, won.high
        print(
            f"{name}: {results['win']} wins, {results['loss']} losses, {results['draw']} draws:",
            f"{results['win'] / games:.1%} ({low:.1%} to {high:.1%})",
        )
        for side, bot in enumerate(arguments.bots):
            seconds, decisions = spent["seconds", side], spent["decisions", side]
            print(
                f"  {bot}: {decisions / games:.0f} decisions and {seconds / games * 1e3:.1f} ms a game,",
                f"{seconds / max(1, decisions) * 1e3:.3f} ms a decision",
                flush=True,
            )


if __name__ == "__main__":
    main()
