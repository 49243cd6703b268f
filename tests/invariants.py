"""What must hold in every game, and a random player that checks it.

    python tests/invariants.py --games 2000

plays that many games of every mode of every shipped game, on all cores.
"""

import argparse
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache

import cardlang
from cardlang.files import shipped_games
from cardlang.runtime.model.marks import WAS
from cardlang.runtime.model.rulebook import MEANS
from cardlang.runtime.payment import resources

MOST_DECISIONS = 20_000
load = cache(cardlang.load)


def every_mode():
    return [(game, mode) for game in shipped_games() for mode in load(game).modes]


def census(game):
    """Each player's cards, less those that effects have made or the rules have taken out of the game."""
    g = game._state
    first_made = len(game._start.layout.face)
    came_from = {new: old for old, (new, _) in g.became.items() if new}
    removed = [old for old, (new, _) in g.became.items() if not new]
    counts = Counter()
    for card in g.all_cards() + removed:
        origin = card
        while origin in came_from:
            origin = came_from[origin]
        if origin < first_made:
            original = g.marks[card].get(WAS) or g.printed(card)  # it may have become a copy of another
            counts[g.owner[card], original.key] += 1
    return counts


def check_cards(game):
    """No card is lost or duplicated, and every index agrees on where each one is."""
    g, decks = game._state, game._start.decks
    assert census(game) == {(seat + 1, face.key): n for seat, deck in enumerate(decks) for face, n in deck}
    cards = g.all_cards()
    assert len(cards) == len(set(cards)) and not set(cards) & set(g.became)
    for zone, piles in g.piles.items():
        for player, pile in enumerate(piles):
            assert all((g.zone[card], g.controller[card]) == (zone, player) for card in pile)
    assert sorted(g.in_play) == sorted(card for card in cards if g.zone[card] in g.table.play_zones)
    indexed = g.copy()
    indexed.index_types()
    assert (indexed.of_type, indexed.rows) == (g.of_type, g.rows)
    for player, means in {} if g.due & MEANS else g.means.items():
        assert resources._means(g.copy(), player)[2:] == means[2:], "what a player can pay is out of date"
    if not g.moment and not game.over:
        printed = [instance for instances in g.hooks.values() for instance in instances if instance[5] > 0]
        assert not [instance for instance in printed if instance[3] in g.became]


def check_decision(game):
    labels = [str(option) for option in game.decision.options]
    assert len(labels) >= 2 and len(set(labels)) == len(labels), labels
    assert game.decision.prompt and 0 <= game.decision.player < game.seats


def play(game, rng, decisions=MOST_DECISIONS, each=None):
    """Plays on at random, and returns the choices."""
    choices = []
    while not game.over and len(choices) < decisions:
        if each:
            each(game)
        choices.append(rng.randrange(len(game.decision.options)))
        game.choose(choices[-1])
    return choices


def state_of(game):
    return game.log, game.winners, game.over, game.decision, [game.view(seat) for seat in range(game.seats)]


def check_game(name, mode, seed):
    """One whole game, with a copy and a save taken at a random decision. Returns its length."""
    rules, rng = load(name), random.Random(seed)
    game = rules.new_game(seed, mode=mode)
    before = play(game, rng, rng.randrange(80), check_decision)
    check_cards(game)
    twins = [game.copy(), rules.restore(game.save())]
    after = play(game, rng)
    assert game.over and not game._state.endless
    check_cards(game)
    for twin in twins:
        for choice in after:
            twin.choose(choice)
        assert (twin.log, twin.winners) == (game.log, game.winners)
    return len(before) + len(after)


def _attempt(job):
    try:
        return check_game(*job)
    except Exception as error:
        print(f"{job[0]} {job[1]} seed {job[2]}: {error!r}", file=sys.stderr)
        return None


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=2000)
    games, failures = parser.parse_args().games, 0
    with ProcessPoolExecutor() as pool:
        for name, mode in every_mode():
            lengths = list(pool.map(_attempt, [(name, mode, seed) for seed in range(games)], chunksize=20))
            failures += lengths.count(None)
            print(
                f"{name} {mode}: {games} games, {sum(filter(None, lengths)):,} decisions, {lengths.count(None)} failed",
                flush=True,
            )
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
