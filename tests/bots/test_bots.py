"""The built-in bots in the shipped games. benchmarks/bot_matches.py measures their strength properly."""

import os
import random
import subprocess
import sys
from collections import Counter

import pytest
from helpers import cardlang
from invariants import every_mode, load

from benchmarks import bot_matches
from cardlang import GameError
from cardlang.bots import make_bot
from cardlang.bots.greedy import GreedyBot
from cardlang.bots.search import SearchBot
from cardlang.files import shipped_games
from cardlang.runtime.for_tools import Position

each_game = pytest.mark.parametrize("name", shipped_games())


def hasty_search(seed):
    return SearchBot(seed, steps=25)


def positions(name, seed, mode=None):
    """Each decision of a game between greedy bots."""
    game = load(name).new_game(seed, mode=mode)
    bots = [make_bot("greedy", seed + seat) for seat in range(game.seats)]
    while not game.over:
        yield game
        game.choose(bots[game.decision.player].choose(game.view(game.decision.player)))


@each_game
def test_greedy_beats_random(name):
    assert bot_matches.match(load(name), None, ["greedy", "random"], range(6))["win"] >= 5


@pytest.mark.parametrize(("name", "mode"), every_mode())
def test_bots_finish_a_game_in_every_mode_without_dithering(name, mode):
    game, decisions = load(name).new_game(1, mode=mode), Counter()
    bots = [hasty_search(0), *(make_bot("greedy", seat) for seat in range(1, game.seats))]
    while not game.over:
        view = game.view(game.decision.player)
        decisions[view.turn, view.seat] += 1
        assert decisions[view.turn, view.seat] < 40
        game.choose(bots[view.seat].choose(view))
    assert game.winners


def test_greedy_teammates_beat_random_ones():
    assert bot_matches.match(load("nox_prospera"), "2v2", ["greedy", "random"], range(4))["win"] == 4


class Peeker(GreedyBot):
    def sample(self, view):
        return Position(view._state.copy())


def choices_changed_by_hidden_cards(name, make, seed, every):
    """Sets beside each position one that differs only in what the deciding player has not seen."""
    for number, game in enumerate(positions(name, seed)):
        if number % every == 0:
            view = game.view(game.decision.player)
            other = view.sample(seed=number)
            assert other.view(view.seat) == view
            if other._state.face != game._state.face:
                yield make(number).choose(view) != make(number).choose(other.view(view.seat))


@each_game
@pytest.mark.parametrize(("make", "every"), [(GreedyBot, 2), (hasty_search, 5)], ids=["greedy", "search"])
def test_hidden_cards_never_change_a_choice(name, make, every):
    changed = list(choices_changed_by_hidden_cards(name, make, 2, every))
    assert len(changed) >= 5 and not any(changed)


def test_hidden_cards_do_change_the_choices_of_a_bot_that_peeks():
    assert any(any(choices_changed_by_hidden_cards("duelborn", Peeker, seed, 1)) for seed in range(2, 8))


def test_choosing_leaves_the_view_and_the_game_as_they_were():
    game = random.Random(0).choice([game.copy() for game in positions("duelborn", 1)])
    view, log = game.view(game.decision.player), game.log
    hasty_search(1).choose(view)
    assert view == game.view(view.seat) and game.log == log


def test_the_same_seed_gives_the_same_game_in_any_process():
    code = """if True:
        from cardlang import load
        from cardlang.bots.greedy import GreedyBot
        from cardlang.bots.search import SearchBot
        game, bots = load("nox_prospera").new_game(4, mode="sprint"), [SearchBot(1, steps=60), GreedyBot(2)]
        while not game.over:
            game.choose(bots[game.decision.player].choose(game.view(game.decision.player)))
        print(game.log)
    """
    logs = [
        subprocess.check_output([sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    ]
    assert logs[0] == logs[1] and b" wins" in logs[0]


@pytest.mark.parametrize("bot", ["random", "greedy", "search"])
def test_a_bot_refuses_a_view_with_no_decision(bot):
    game = load("nox_prospera").new_game(1)
    with pytest.raises(GameError, match="no decision to make"):
        make_bot(bot, 1).choose(game.view(1 - game.decision.player))


@pytest.mark.parametrize(("player", "opponent"), [("human", "fitted"), ("greedy", "random")])
def test_who_takes_the_empty_seat(player, opponent):
    result = cardlang("play", "nox_prospera", "--player", player, "--seed", 1, typed="q\n")
    assert result.exit_code == 0 and f"Player 2 is {opponent}." in result.stderr


def test_no_person_has_a_seat_that_plays_automatically():
    result = cardlang("play", "nox_prospera", "--mode", "solo", "--player", "random", "--player", "human")
    assert result.exit_code == 2 and "Player 2 plays automatically" in result.stderr and not result.stdout


def test_the_interval_is_wilsons():
    won = bot_matches.rate(81 / 263, 263)
    assert (won.low, won.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)
