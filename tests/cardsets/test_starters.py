"""The starter games play at every number of seats, and the classic ones as OpenSpiel's do."""

import random

import pytest
from invariants import STARTERS, check_game, check_secret_choice, every_table, is_choosing_in_secret, load, play

from cardlang import GameError


@pytest.mark.parametrize(("name", "mode", "seats"), every_table(STARTERS))
def test_random_games_keep_the_invariants(name, mode, seats):
    assert all(check_game(name, mode, seed, seats) > 0 for seed in range(3))


@pytest.mark.parametrize("name", STARTERS)
def test_a_starter_is_short_and_has_no_python(name):
    assert len((STARTERS[name] / "rules.cards").read_text("utf-8").splitlines()) <= 180
    assert {path.suffix for path in STARTERS[name].iterdir()} <= {".cards", ".json"}


@pytest.mark.parametrize("name", ["lanes", "draft", "hearts", "goofspiel"])
def test_no_secret_choice_shows_before_it_is_revealed(name):
    game, rng, secret = load(name).new_game(1), random.Random(1), 0
    while not game.over and secret < 12:
        secret += is_choosing_in_secret(game)
        check_secret_choice(game, rng)
        play(game, rng, 1)
    assert secret > 5


@pytest.mark.parametrize("name", ["hearts", "goofspiel", "crazy_eights"])
def test_a_classic_game_agrees_with_open_spiel(name):
    pytest.importorskip("pyspiel", reason="OpenSpiel is not built for every platform")
    import open_spiel_judge

    assert all(getattr(open_spiel_judge, name)(seed) > 10 for seed in range(40))


def test_a_number_of_seats_that_the_game_lacks_is_refused():
    assert load("draft").seats == [2, 3, 4, 5] and load("draft").new_game(1).seats == 4
    with pytest.raises(GameError, match="Draft is for 2 to 5 players, not 6"):
        load("draft").new_game(1, seats=6)


def test_a_finished_game_has_places_and_scores():
    game = load("hearts").new_game(3, mode="one_hand")
    assert (game.places, game.scores) == ([], None)
    play(game, random.Random(1))
    assert sum(game.scores) in (26, 78)
    assert game.places == [1 + sum(other < score for other in game.scores) for score in game.scores]


def test_a_family_lies_in_its_own_order():
    bids = [option.label for option in load("goofspiel").new_game(1).decision.options]
    assert bids[:3] == ["bid Ace of Clubs", "bid 2 of Clubs", "bid 3 of Clubs"] and bids[-1] == "bid King of Clubs"
