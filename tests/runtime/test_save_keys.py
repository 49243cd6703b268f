"""A saved choice is named by what it does, never by its place among the options."""

import random

import pytest
from helpers import at_the_next_choice
from invariants import every_mode, load, play

from cardlang.runtime.saves.keys import keys_of

CARDS = """set "S" for duelborn
keyword Tithe {X}:
  when self enters:
    gain X nexus
fount "Well":
  element: Fire
relic "Two Levers":
  cost: 0
  action tap self:
    gain 1 nexus
  action tap self:
    gain 2 nexus
relic "Two Bells":
  cost: 0
  when self enters:
    gain 1 nexus
  when self enters:
    gain 2 nexus
relic "Two Tithes":
  cost: 0
  Tithe 1, Tithe 2
relic "Two Prices":
  cost: 9
  alternative cost: pay 1 nexus
  alternative cost: pay 2 nexus
cantrip "Two Piles":
  cost: 0
  effect:
    let kept = either (each friendly fount) or (each friendly relic)
    destroy kept
"""


def assert_independent_of_order(g):
    options = g.question[2]
    keys = keys_of(g, options)
    assert len(set(keys)) == len(keys)
    assert keys_of(g, options[::-1]) == keys[::-1]
    return keys


@pytest.mark.parametrize(
    ("card", "keys"),
    [
        ("Two Bells", ["first | Two Bells in field 1 | line 15", "first | Two Bells in field 1 | line 17"]),
        ("Two Tithes", ["first | Two Tithes in field 1 | line 3 | 1", "first | Two Tithes in field 1 | line 3 | 2"]),
        ("Two Prices", ["alternative cost | line 24", "alternative cost | line 25"]),
        ("Two Piles", ["things | Well in field 1", "things | Two Levers in field 1"]),
        ("Well", ["use | Two Levers in field 1 | line 9", "use | Two Levers in field 1 | line 11", "pass"]),
    ],
)
def test_like_options_are_told_apart(card, keys):
    scenario = f'scenario "s":\n  your hand: "{card}"\n  your field: "Two Levers", "Well"\n  you play "{card}"'
    assert assert_independent_of_order(at_the_next_choice(CARDS + scenario)) == keys


@pytest.mark.parametrize(("name", "mode"), every_mode())
def test_no_key_in_a_game_depends_on_the_order_of_options(name, mode):
    for seed in range(3):
        game = load(name).new_game(seed, mode=mode)
        assert play(game, random.Random(seed), each=lambda game: assert_independent_of_order(game._state))
