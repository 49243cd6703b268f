"""What players know in a game with shared cards and private values."""

import random

import pytest
from helpers import TESTS
from invariants import check_game, load, play

PARLOUR = str(TESTS / "table")


def choose(game, label):
    game.choose([option.label for option in game.decision.options].index(label))


@pytest.mark.parametrize("seats", range(1, 6))
def test_random_games_keep_the_invariants(seats):
    assert all(check_game(PARLOUR, "standard", seed, seats) for seed in range(6))


def test_a_private_number_is_in_no_other_view_log_or_sample():
    game = load(PARLOUR).new_game(1, seats=2)
    choose(game, "stake 4")
    assert [game.view(seat).players[0].stats.get("chips") for seat in (0, 1)] == [7, None]
    assert not any("chips" in line for line in game.view(1).log)
    assert game.view(1).sample().view(0).players[0].stats["chips"] == 11
    assert game.view(1).table.stats["pot"] == 4 and "Pot: now 4" in game.log


def test_a_card_on_the_brow_is_seen_only_by_the_others():
    game = load(PARLOUR).new_game(1, seats=2, shared_deck={"Peek": 9})
    choose(game, "play Peek")
    assert [game.view(seat).players[0].zones["brow"][0].name for seat in (0, 1)] == [None, "Peek"]


def test_a_lone_player_who_loses_has_not_drawn():
    game = load(PARLOUR).new_game(1, seats=1, shared_deck={"Resign": 9})
    choose(game, "play Resign")
    play(game, random.Random(1))
    assert game.winners == [] and "Player 1 loses the game" in game.log and "The game is a draw" not in game.log
