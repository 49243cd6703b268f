"""What must hold in every game, and a random player that checks it.

    python tests/invariants.py --games 2000

plays that many games of every mode of every shipped game and starter, at each number of seats, on all cores.
"""

import argparse
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache

import cardlang
from cardlang.files import SHIPPED, shipped_games
from cardlang.runtime.model.marks import WAS
from cardlang.runtime.model.rulebook import MEANS
from cardlang.runtime.payment import resources

MOST_DECISIONS = 20_000
STARTERS = {folder.name: folder for folder in sorted((SHIPPED / "starters").iterdir()) if folder.is_dir()}


@cache
def load(name):
    return cardlang.load(STARTERS.get(name, name))


def every_mode():
    return [(game, mode) for game in shipped_games() for mode in load(game).modes]


def every_table(names):
    """Each game, with each of its modes and each number of seats that the mode can have."""
    modes = [(name, mode) for name in names for mode in load(name).catalog.book.modes]
    return [(name, mode.name, seats) for name, mode in modes for seats in mode.seats or [len(mode.teams)]]


def census(game):
    """The cards of each deck, less those that effects have made or the rules have taken out of the game."""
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
            assert g.table.itself or g.owner[card] == g.owner[origin]
            counts[game._start.layout.owner[origin], original.key] += 1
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


def check_hidden_cards(game, seat, rng):
    """A view is the same whatever the cards are that its player does not know."""
    if game.over:
        return  # the scores may then tell of them
    other = game.copy()
    states = [other._state]
    if secrecy := other._state.secrecy:
        parts = {player: part._replace(seen=part.seen.copy()) for player, part in secrecy.parts.items()}
        other._state.secrecy = secrecy._replace(before=secrecy.before.copy(), parts=parts)
        states += [other._state.secrecy.before, *(part.seen for part in parts.values())]
    for g in states:
        for card in (card for card in range(len(g.face)) if not g.known[card] >> (seat + 1) & 1):
            (g.true_face if card in g.true_face else g.face)[card] = rng.choice(list(g.book.cards.values()))
        g.random = rng.getrandbits(64)
    assert other.view(seat) == game.view(seat), f"seat {seat} can tell what a hidden card is"


def is_choosing_in_secret(game):
    return bool(game._state.secrecy and game._state.secrecy.player)


def check_secret_choice(game, rng):
    """Whichever option is taken, the others have the same view, log and samples until it is revealed."""
    if not is_choosing_in_secret(game):
        return
    before = game._state.secrecy.before
    twins = [game.copy(), game.copy()]
    for twin, option in zip(twins, rng.sample(range(len(game.decision.options)), 2), strict=True):
        twin.choose(option)
        while is_choosing_in_secret(twin) and twin.decision.player == game.decision.player:
            if twin._state.secrecy.before is not before:
                return
            play(twin, rng, 1)
    if all(is_choosing_in_secret(twin) and twin._state.secrecy.before is before for twin in twins):
        assert twins[0].log == twins[1].log == game.log
        seat = rng.choice([seat for seat in range(game.seats) if seat != game.decision.player])
        views = [twin.view(seat) for twin in twins]
        assert views[0] == views[1], f"seat {seat} can tell what was chosen"
        samples = [view.sample(1) for view in views]
        for sample in samples:
            play(sample, random.Random(1), 8)
        assert samples[0].log == samples[1].log, f"a sample of seat {seat} can tell what was chosen"


def check_result(game):
    places, scores = game.places, game.scores
    assert len(places) == game.seats and min(places) == 1 and (scores is None or len(scores) == game.seats)
    assert all(places[seat] == 1 for seat in game.winners)


@cache
def _usual_length(name, mode, seats):
    return max(1, len(play(load(name).new_game(0, mode=mode, seats=seats), random.Random(0))))


def check_game(name, mode, seed, seats=None):
    """One whole game, with a copy and a save taken at a random decision. Returns its length."""
    rules, rng = load(name), random.Random(seed)
    game = rules.new_game(seed, mode=mode, seats=seats)
    depth = rng.randrange(min(80, _usual_length(name, mode, seats)))
    before = play(game, rng, depth, check_decision)
    check_cards(game)
    check_hidden_cards(game, rng.randrange(game.seats), rng)
    check_secret_choice(game, rng)
    twins = [game.copy(), rules.restore(game.save())]
    after = play(game, rng)
    assert game.over and not game._state.endless
    check_cards(game)
    check_result(game)
    for twin in twins:
        for choice in after:
            twin.choose(choice)
        assert (twin.log, twin.winners) == (game.log, game.winners)
    return len(before) + len(after)


def _attempt(job):
    try:
        return check_game(*job)
    except Exception as error:
        print(f"{job[0]} {job[1]}, {job[3]} seats, seed {job[2]}: {error!r}", file=sys.stderr)
        return None


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("names", nargs="*", default=[*shipped_games(), *STARTERS], help="games, or their folders")
    asked, failures = parser.parse_args(), 0
    with ProcessPoolExecutor() as pool:
        for name, mode, seats in every_table(asked.names):
            lengths = list(pool.map(_attempt, [(name, mode, seed, seats) for seed in range(asked.games)], chunksize=20))
            failures += lengths.count(None)
            figures = f"{asked.games} games, {sum(filter(None, lengths)):,} decisions, {lengths.count(None)} failed"
            print(f"{name} {mode}, {seats} seats: {figures}", flush=True)
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
