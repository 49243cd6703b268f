"""Plays the three classic starters beside OpenSpiel's, with the same deal and the same random choices.

    python tests/open_spiel_judge.py --deals 1000

Both must offer the same choices at every decision, and give the same scores. Ours is played first, and its log tells
OpenSpiel's chance player what to deal.
"""

import argparse
import random
import re
from collections import deque

import pyspiel
from invariants import load

SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
RANKS = [*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace"]
CARDS = [f"{rank} of {suit}" for rank in RANKS for suit in SUITS]  # by OpenSpiel's action
FROM_ACE = [RANKS[-1], *RANKS[:-1]]


def played(kind, seed, **how):
    """A whole game, and each decision in it: its seat, its options and the one taken."""
    game, rng, decisions = load(kind).new_game(seed, **how), random.Random(seed), deque()
    while not game.over:
        labels = [option.label.removeprefix("play ").removeprefix("bid ") for option in game.decision.options]
        taken = rng.randrange(len(labels))
        decisions.append((game.decision.player, labels, labels[taken]))
        game.choose(taken)
    return game, decisions


def logged(game, pattern):
    return [found[1] for line in game.log if (found := re.fullmatch(pattern, line))]


def dealt(game, first, size):
    """The opening hands, a card to each seat in turn."""
    hands = [logged(game, f"Player {seat + 1} draws (.+)")[:size] for seat in range(game.seats)]
    return [CARDS.index(hands[(first + at) % game.seats][at // game.seats]) for at in range(size * game.seats)]


def answer(state, seat, names, decisions):
    """Our game asks nobody who has only one choice."""
    legal = state.legal_actions(seat)
    if len(legal) == 1:
        return legal[0]
    player, labels, taken = decisions.popleft()
    ours, theirs = (player, sorted(labels)), (seat, sorted(names[action] for action in legal))
    assert ours == theirs, f"{ours} is offered, but in OpenSpiel {theirs}"
    return names.index(taken)


def judged(theirs, chance, names, decisions):
    """OpenSpiel's game at its end."""
    state, chance = theirs.new_initial_state(), deque(chance)
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(chance.popleft())
        elif state.is_simultaneous_node():
            state.apply_actions([answer(state, seat, names, decisions) for seat in range(theirs.num_players())])
        else:
            state.apply_action(answer(state, state.current_player(), names, decisions))
    assert not decisions
    return state


def hearts(seed):
    distance = seed % 4
    game, decisions = played("hearts", seed, mode="one_hand", settings={"first_pass": distance})
    count = len(decisions)
    state = judged(pyspiel.load_game("hearts"), [distance, *dealt(game, 0, 13)], CARDS, decisions)
    assert state.returns() == [26 - points for points in game.scores]
    return count


def goofspiel(seed):
    game, decisions = played("goofspiel", seed)
    prizes = [FROM_ACE.index(rank) for rank in logged(game, "(.+) of Diamonds goes to the offer")]
    count, bids = len(decisions), [f"{rank} of Clubs" for rank in FROM_ACE]
    state = judged(pyspiel.load_game("goofspiel"), prizes, bids, decisions)
    assert re.search(r"Points: (\d+) (\d+)", str(state)).groups() == tuple(map(str, game.scores))
    assert [seat for seat, result in enumerate(state.returns()) if result > 0] == game.winners
    return count


def crazy_eights(seed, seats=5):
    game, decisions = played("crazy_eights", seed, seats=seats)
    first, size = int(logged(game, r"Turn 1: Player (\d)")[0]) - 1, 7 if seats == 2 else 5
    later = logged(game, "(.+) goes to the pile") + logged(game, r"Player \d draws (.+)")[size * seats :]
    chance = [len(CARDS) + (first - 1) % seats, *dealt(game, first, size), *map(CARDS.index, later)]
    count, names = len(decisions), [*CARDS, "draw", "pass", *SUITS]
    state = judged(pyspiel.load_game("crazy_eights", {"players": seats}), chance, names, decisions)
    assert state.returns() == [-score - _surplus(game, seat) for seat, score in enumerate(game.scores)]
    return count


def _surplus(game, seat):
    """OpenSpiel counts a number card as its place in the pack plus 2, where it means its rank's place plus 2."""
    places = [CARDS.index(card.name) for card in game.view(seat).players[seat].zones["hand"]]
    return sum(place - place // 4 for place in places if RANKS[place // 4].isdigit() and RANKS[place // 4] != "8")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--deals", type=int, default=1000)
    deals = range(parser.parse_args().deals)
    for compare in (hearts, goofspiel, crazy_eights):
        print(f"{compare.__name__}: {len(deals)} deals and {sum(map(compare, deals)):,} decisions agree")
    for seats in (2, 3, 4):
        decisions = sum(crazy_eights(seed, seats) for seed in deals)
        print(f"crazy_eights, {seats} seats: {len(deals)} deals and {decisions:,} decisions agree")


if __name__ == "__main__":
    main()
