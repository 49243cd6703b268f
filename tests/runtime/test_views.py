"""Views and options name things as cards do, so that a program need not depend on wording."""

import random

import pytest
from helpers import PLAIN_CHARACTER, at_the_next_choice
from invariants import load, play
from rich.console import Console

from cardlang import View
from cardlang.cli.board import Board

HAGGLER = f"""set "S" for nox_prospera
type character:
  stat secret, unlisted: 0
  number grudge_count, called "Grudges"
character "Haggler":
  {PLAIN_CHARACTER.replace("cost: 1", "cost: 5")}
  self has -4 price and +1 secret
character "Plain":
  {PLAIN_CHARACTER}
  when self enters:
    self.grudge_count += 2
    you control target enemy character until end of turn
scenario "s":
  your hand: "Haggler", "Plain"
  enemy field: "Haggler", "Plain"
  you play "Plain"
  you choose enemy "Haggler"
"""


@pytest.fixture(scope="module")
def view():
    return View(at_the_next_choice(HAGGLER), 0)


def test_stats_have_the_names_that_cards_use(view):
    you = view.players[0]
    assert you.stats == {"life": 20, "gems": 1, "max_gems": 2}
    numbers = {name: value for name, value in you.zones["field"][0].stats.items() if isinstance(value, int)}
    assert numbers == {"cost": 1, "atk": 1, "hth": 3, "max_hth": 3, "guard": 0, "max_guard": 0, "grudge_count": 2}


def test_a_stat_with_a_formula_is_there_while_an_effect_changes_it(view):
    [haggler] = view.players[0].zones["hand"]
    assert (haggler.stats["cost"], haggler.stats["price"]) == (5, 1) and "secret" not in haggler.stats


def test_the_board_has_the_words_for_players(view):
    console = Console(width=120)
    with console.capture() as drawn:
        console.print(*Board(view, view._state.book).table())
    assert "Life 20, gems 1/2" in drawn.get() and "Grudges 2" in drawn.get() and "cost 5, price 1" in drawn.get()


def test_a_change_of_control_is_logged(view):
    assert view.log[-1] == "Player 1 now controls Haggler"


def test_an_option_names_its_move():
    moves = set()
    for seed in range(10):
        game = load("duelborn").new_game(seed)
        play(game, random.Random(seed), each=lambda game: moves.update(o.move for o in game.decision.options))
    assert moves == {"play", "use", "heal", "attack with", "exert", "block with", "pass", None}
