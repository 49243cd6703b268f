"""The bots in games with many seats, shared decks and secret choices."""

from functools import cache

import pytest
from helpers import ROOT

import cardlang
from cardlang.bots import make_bot
from cardlang.bots.seat import Seat
from cardlang.services import new_game

KINDS = [starter.kind for starter in new_game.starters()]


@cache
def load(kind):
    return cardlang.load(ROOT / "cardsets" / "starters" / kind)


def play(game, bots, most=10_000):
    for _ in range(most):
        if game.over:
            break
        game.choose(bots[game.decision.player].choose(game.view(game.decision.player)))
    return game


@pytest.mark.parametrize("kind", KINDS)
def test_each_bot_plays_at_each_number_of_seats(kind):
    for seats in load(kind).seats:
        bots = [make_bot("greedy" if seat else "search", seat) for seat in range(seats)]
        game = play(load(kind).new_game(seats, seats=seats), bots, most=12)
        assert play(game, [make_bot("random", seat) for seat in range(seats)]).places


@pytest.mark.parametrize(("kind", "games"), [("crazy_eights", 30), ("elimination", 30), ("draft", 36)])
def test_greedy_beats_two_random_players(kind, games):
    wins = 0
    for seed in range(games):
        bots = [make_bot("greedy" if seat == seed % 3 else "random", 3 * seed + seat) for seat in range(3)]
        wins += seed % 3 in play(load(kind).new_game(seed, seats=3), bots).winners
    assert wins > games / 2


@pytest.mark.parametrize("name", ["greedy", "search"])
@pytest.mark.parametrize("kind", ["goofspiel", "draft"])
def test_a_secret_choice_does_not_sway_a_bot(kind, name):
    answers = set()
    for secret in range(4):
        game = load(kind).new_game(1, seats=2)
        first = game.decision.player
        game.choose(secret)
        assert game.decision.player != first
        answers.add(make_bot(name, 5).choose(game.view(game.decision.player)))
    assert len(answers) == 1


def test_no_two_seats_of_neighbouring_games_choose_alike():
    view = load("goofspiel").new_game(1).view(0)
    seats = [Seat("random", seat, seed, 0) for seed in range(4) for seat in range(12)]
    assert len({tuple(seat.choose(view) for _ in range(10)) for seat in seats}) == len(seats)
