"""What the prelude and the runtime do in a game that is shaped unlike the shipped ones."""

import pytest
from helpers import check
from lanes import CARDS, RULES, choose, failures, lanes
from rich.console import Console

from cardlang.commands.board import Board

TURNS = "check:\n  if turn > 4:\n    end the game in a draw\n"


def playing(effect, position, expected, rules=""):
    lines = [*position, 'your hand: "Trick"', 'you play "Trick"', *expected]
    body = "".join(f"  {line}\n" for line in lines)
    return failures(rules, f'ruse "Trick":\n  effect:\n    {effect}\nscenario "s":\n{body}')


def test_a_card_that_changes_sides_keeps_its_lane():
    effect = "gain control of target enemy scout"
    assert playing(effect, ['enemy south: "Bear"'], ['expect "Bear" is in your south']) == []
    full = ['enemy south: "Bear"', 'your south: 2 "Ant"']
    assert playing(effect, full, ['expect "Bear" is in enemy south']) == []


def test_a_transformed_card_keeps_its_lane():
    effect = 'transform target enemy scout into "Mouse"'
    assert playing(effect, ['enemy south: "Bear"'], ['expect "Mouse" is in enemy south']) == []


@pytest.mark.parametrize(("zone", "heard"), [("your north", 1), ("your south", 1), ("your hand", 0)])
def test_tokens_are_heard_of_in_any_zone_in_play(zone, heard):
    expected = [f"expect times(you create tokens this turn) == {heard}", f'expect "Mouse" is in {zone}']
    assert playing(f'create 1 "Mouse" in {zone}', [], expected) == []


@pytest.mark.parametrize(("discarded", "drawn"), [(5, 3), (1, 2)])
def test_a_draw_goes_on_once_an_empty_deck_is_refilled(discarded, drawn):
    rules = "procedure fail to draw:\n  shuffle your camp into your deck\n"
    position = ["your deck: nothing", f'your camp: {discarded} "Ant"']  # the Trick joins them
    assert playing("draw 3 cards", position, [f"expect count(each card in your hand) == {drawn}"], rules) == []


def test_who_goes_first_in_mid_game_has_the_next_turn():
    lead = "phase Lead:\n  if turn == 1:\n    each player where it.seat == 3 goes first\n    you.gold += 1\n"
    game = lanes(lead + TURNS).rules.new_game(1, mode="trio")
    while not game.over:
        choose(game, "end the turn")
    assert [line[-1] for line in game.log if line.startswith("Turn")] == ["1", "3", "1", "2", "3"]
    assert [player.stats.get("gold", 0) for player in game.view(0).players] == [1, 0, 0]


@pytest.mark.parametrize(
    ("win", "lose", "winners"),
    [
        ("it.seat == 2", "it.seat == 0", [1]),
        ("it.seat < 3", "it.seat == 0", [0, 1]),
        ("it.seat > 0", "it.seat == 0", []),
        ("it.seat == 1", "it.seat == 2", [0]),
        ("it.seat == 1", "it.seat == 1", [1, 2]),
        ("it.seat == 0", "it.seat > 0", []),
    ],
)
def test_who_wins_among_three(win, lose, winners):
    check = f"check:\n  each player where {win} wins the game\n  each player where {lose} loses the game\n"
    game = lanes(check).rules.new_game(1, mode="trio")
    assert game.over and game.winners == winners


def test_a_scenario_fails_if_the_game_loops_unless_it_expects_that():
    effect = "you.gold += 1\n    repeat:\n      stop if you.gold == 0"
    [message] = playing(effect, [], ["expect you.gold == 1"])
    assert "the game would not stop\n" in message and message.endswith("would not stop: Trick")
    assert playing(effect, [], ["expect the game is a draw"]) == []


def test_a_loop_in_the_rules_is_named():
    rules = "phase Restock:\n  refill\nprocedure refill:\n  repeat:\n    stop if you.gold > 0\n"
    game = lanes(rules).rules.new_game(1)
    choose(game, "end the turn")
    assert game.log[-1].startswith("The game is a draw, because it would not stop: the Restock phase, ")
    assert "refill" in game.log[-1]


def test_the_board_names_each_zone_in_play():
    rules = lanes('phase Muster:\n  create 1 "Mouse" in your south\n').rules
    game = rules.new_game(1, decks=[{"Ant": 3}] * 2)
    choose(game, "send Ant")
    choose(game, "end the turn")
    console = Console(width=100)
    with console.capture() as drawn:
        console.print(*Board(game.view(1), rules._book).table())
    assert [line.split()[0] for line in drawn.get().splitlines()[1:6]] == ["Player", "north", "Ant", "south", "Mouse"]


@pytest.mark.parametrize(
    ("rules", "cards", "hint"),
    [
        ("zone market:\n  public, shared\n", "", "no zone is shared"),
        ("type Relic:\n  stat victory points: 1\n", "", "its name is one word"),
        ("procedure p:\n  look at each card in the camp\n", "", '"any camp"'),
        ("procedure p:\n  look at top card of the camp\n", "", '"your camp"'),
        ("procedure p:\n  put a scout into the camp\n", "", '"your camp"'),
        ("procedure p:\n  destroy each scout where it.zone == your north\n", "", '"is in"'),
        ("procedure p:\n  for each player:\n    shuffle their deck\n", "", '"NAME.deck"'),
        ("type Relic:\n  status lit\nprocedure p:\n  each relic is no longer lit\n", "", '"becomes not'),
        ("", 'scenario "s":\n  camp: "Ant"\n  expect turn > 0\n', '"your camp:"'),
    ],
)
def test_a_rule_writer_is_told_what_to_write(rules, cards, hint):
    [mistake] = [found for found in check(RULES + rules, CARDS + cards).diagnostics if found.severity == "error"]
    assert hint in mistake.help


def test_a_failed_comparison_of_players_says_which_is_which():
    [message] = failures("", 'scenario "s":\n  enemy north: "Ant"\n  expect "Ant".owner == you\n')
    assert "owner: Player 2; you: Player 1" in message
