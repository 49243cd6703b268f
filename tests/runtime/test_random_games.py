"""Properties of random games, in every mode of every game."""

import os
import random
import subprocess
import sys

import pytest
from helpers import TESTS
from hypothesis import given, settings
from hypothesis import strategies as st
from invariants import check_cards, check_decision, check_game, every_mode, load, play, state_of

each_mode = pytest.mark.parametrize(("name", "mode"), every_mode())
seeds = st.integers(0, 2**64)
depths = st.integers(0, 120)


def midgame(name, mode, seed, depth):
    game, rng = load(name).new_game(seed, mode=mode), random.Random(seed)
    last = game.copy()
    while depth and not game.over:
        last, depth = game.copy(), depth - 1
        play(game, rng, 1)
    return last if game.over else game


@each_mode
@settings(max_examples=10)
@given(seed=seeds)
def test_whole_games_keep_the_invariants(name, mode, seed):
    assert check_game(name, mode, seed) > 0


@each_mode
@settings(max_examples=8)
@given(seed=seeds, depth=depths, later=st.lists(st.integers(0, 50), min_size=25, max_size=40))
def test_a_copy_and_a_save_go_on_like_the_original(name, mode, seed, depth, later):
    game = midgame(name, mode, seed, depth)
    twins, before = [game.copy(), load(name).restore(game.save())], state_of(game)
    # The original goes first, so that a copy which shared anything with it would be spoilt.
    choices = []
    for number in later:
        if not game.over:
            choices.append(number % len(game.decision.options))
            game.choose(choices[-1])
    for twin in twins:
        assert state_of(twin) == before
        for choice in choices:
            twin.choose(choice)
        assert state_of(twin) == state_of(game)
        assert twin.save() == game.save()


@each_mode
@settings(max_examples=2)
@given(seed=seeds)
def test_at_every_decision(name, mode, seed):
    """No card is lost, a copy takes the next step alike, and looking at views changes nothing."""
    game, rng, choices = load(name).new_game(seed, mode=mode), random.Random(seed), []
    while not game.over:
        check_cards(game)
        check_decision(game)
        twin = game.copy()
        choices += play(game, rng, 1)
        twin.choose(choices[-1])
        assert (twin.decision, twin._state.log, twin._state.marks) == (
            game.decision,
            game._state.log,
            game._state.marks,
        )
    unwatched = load(name).new_game(seed, mode=mode)
    for choice in choices:
        unwatched.choose(choice)
    assert unwatched.log == game.log


@each_mode
@settings(max_examples=10)
@given(seed=seeds, depth=depths, seat=st.integers(0, 1))
def test_a_view_is_the_same_whatever_the_hidden_cards_are(name, mode, seed, depth, seat):
    game = midgame(name, mode, seed, depth)
    other, rng = game.copy(), random.Random(seed)
    g = other._state
    hidden = [card for card in range(len(g.face)) if not g.known[card] >> (seat + 1) & 1]
    assert hidden
    for card in hidden:
        (g.true_face if card in g.true_face else g.face)[card] = rng.choice(list(g.book.cards.values()))
    g.random = rng.getrandbits(64)
    assert other.view(seat) == game.view(seat)


@each_mode
@settings(max_examples=6)
@given(seed=seeds, depth=depths, seat=st.integers(0, 1))
def test_a_sample_fits_the_view_and_plays_to_the_end(name, mode, seed, depth, seat):
    game = midgame(name, mode, seed, depth)
    seat = game.decision.player if seat else 0
    view = game.view(seat)
    sample = view.sample(seed=1)
    if view.decision:
        assert sample.view(seat) == view
        # Two games that look alike give the same samples, so a sample tells nothing of the hidden cards.
        assert sample.view(seat).sample(seed=2).log == view.sample(seed=2).log
    play(sample, random.Random(seed))
    assert sample.over and not sample._state.endless


_FINGERPRINT = """
import hashlib, random
from invariants import every_mode, load, play
from cardlang import project
for name, mode in every_mode():
    game = load(name).new_game(5, mode=mode)
    play(game, random.Random(5))
    print(hashlib.sha256((game.save() + repr(game.log)).encode()).hexdigest())
for name in sorted(dict(every_mode())):
    print(hashlib.sha256(repr(project.load_game(name, []).output.modules).encode()).hexdigest())
"""


def test_the_hash_seed_changes_neither_games_nor_compiled_code():
    runs = [
        subprocess.Popen(
            [sys.executable, "-c", _FINGERPRINT],
            cwd=TESTS,
            env={**os.environ, "PYTHONHASHSEED": seed},
            stdout=subprocess.PIPE,
        )
        for seed in ("0", "1", "4242")
    ]
    outputs = [run.communicate()[0] for run in runs]
    assert len(outputs[0].split()) == len(every_mode()) + 3
    assert outputs[0] == outputs[1] == outputs[2]


@pytest.mark.parametrize("seed", [419, 967, 1270])
def test_rows_keep_their_order_over_several_zones_in_play(seed):
    assert check_game("lanes", "standard", seed) > 0
