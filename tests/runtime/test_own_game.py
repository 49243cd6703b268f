"""What the prelude and the runtime do in a game that is shaped unlike the shipped ones."""

import pytest
from helpers import build, check
from lanes import CARDS, RULES, choose, failures, lanes
from rich.console import Console

from cardlang.cli.board import Board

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
    check = "policies:\n  the first loss ends the game\n"
    check += f"check:\n  each player where {win} wins the game\n  each player where {lose} loses the game\n"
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
        console.print(*Board(game.view(1), rules.catalog.book).table())
    assert [line.split()[:2] for line in drawn.get().splitlines()[2:4]] == [["north", "Ant"], ["south", "Mouse"]]


@pytest.mark.parametrize(
    ("rules", "cards", "hint"),
    [
        ("type Relic:\n  stat victory points: 1\n", "", "its name is one word"),
        ("procedure p:\n  look at each card in the camp\n", "", '"any camp"'),
        ("procedure p:\n  look at top card of the camp\n", "", '"your camp"'),
        ("procedure p:\n  put a scout into the camp\n", "", '"your camp"'),
        ("", 'scenario "s":\n  camp: "Ant"\n  expect turn > 0\n', '"your camp:"'),
    ],
)
def test_a_rule_writer_is_told_what_to_write(rules, cards, hint):
    [mistake] = [found for found in check(RULES + rules, CARDS + cards).diagnostics if found.severity == "error"]
    assert hint in mistake.help


def test_a_failed_comparison_of_players_says_which_is_which():
    [message] = failures("", 'scenario "s":\n  enemy north: "Ant"\n  expect "Ant".owner == you\n')
    assert "owner: Player 2; you: Player 1" in message


LANE = "put target friendly scout into your south"
SENTRY = """
type Sentry, a kind of Scout:
  abilities:
    when self enters:
      you.points += 1
    when self leaves:
      you.gold += 1
    when another scout enters:
      you.points += 10
token sentry "Owl":
  power: 1
"""


def test_a_card_that_changes_lanes_leaves_and_enters():
    expected = ['expect "Owl" is in your south', "expect you.gold == 1", "expect you.points >= 1"]
    assert playing(LANE, ['your north: "Owl"'], expected, SENTRY) == []


def test_a_card_that_cannot_leave_keeps_its_lane():
    effect = f"each scout cannot leave this turn\n    {LANE}"
    assert playing(effect, ['your north: "Ant"'], ['expect "Ant" is in your north']) == []


def test_a_card_does_not_leave_for_a_full_lane():
    position = ['your north: "Owl"', 'your south: 2 "Ant"']
    expected = ['you choose "Owl"', 'expect "Owl" is in your north', "expect you.gold == 0"]
    assert playing(LANE, position, expected, SENTRY) == []


@pytest.mark.parametrize(
    "effect",
    [
        "put each scout into teammate.hand",
        "put each scout face down into teammate.south",
        "shuffle each scout into teammate.deck",
        'create 1 "Mouse" in teammate.hand',
        "create a copy of each scout in teammate.south",
    ],
)
def test_nothing_goes_to_the_zone_of_nobody(effect):
    expected = ['expect "Ant" is in your north', "expect count(each scout anywhere) == 1"]
    assert playing(effect, ['your north: "Ant"'], expected) == []


def test_the_rules_move_nothing_to_the_zone_of_nobody():
    rules = 'verb lend {card}:\n  move card to teammate.hand\n  make "Mouse" in teammate.hand\n  mix teammate.deck\n'
    expected = ['expect "Ant" is in your north', "expect count(each scout anywhere) == 1"]
    assert playing("lend each scout", ['your north: "Ant"'], expected, rules) == []


def test_the_top_of_an_enemy_deck_is_the_opponents():
    position = ["mode: trio", 'enemy deck: "Ant"', 'player 3\'s deck: "Bear"']
    assert playing("put top card of enemy deck into your hand", position, ['expect "Ant" is in your hand']) == []


@pytest.mark.parametrize(
    ("effect", "among_three", "between_two"),
    [
        ("reveal enemy hand", "each opponent's hand", "your opponent's hand"),
        ("reveal top card of enemy deck", "your opponent's deck", "your opponent's deck"),
        ("shuffle enemy deck", "your opponent's deck", "your opponent's deck"),
    ],
)
def test_rules_text_says_how_many_enemies_zones_are_meant(effect, among_three, between_two):
    cards = f'{CARDS}ruse "Trick":\n  effect:\n    {effect}\n'
    for rules, words in ((RULES, among_three), (RULES.replace("seats: 3", "seats: 2"), between_two)):
        [text] = build(rules, cards).rules.catalog.book.cards["Trick"].text
        assert words in text


@pytest.mark.parametrize(
    "lines",
    [
        "effect: reveal top card of any deck",
        "effect: reveal bottom 2 cards in any deck",
        "effect:\n    let pile = any deck\n    shuffle pile",
        "effect:\n    let pile = its owner's deck\n    shuffle pile",
        "effect:\n    next time a card is moved, if event.place == any camp: draw 1 card",
        "effect:\n    until end of turn:\n      before a card is moved: event.place = any camp",
    ],
)
def test_one_zone_must_be_somebodys(lines):
    found = check(RULES, f'{CARDS}ruse "Trick":\n  {lines}\n').diagnostics
    assert [mistake.message for mistake in found] == ["say whose zone this is"]


@pytest.mark.parametrize("member", ["at most 2 abilities", "stays in play", "attaches", "has an effect"])
def test_players_are_not_a_type_of_card(member):
    [mistake] = check(f"{RULES}type player:\n  stat luck: 0\n  {member}\n", CARDS).diagnostics
    assert mistake.message == "this is for a type of card, not for players"


def test_players_abilities_hold_in_games_and_scenarios():
    rules = """
        type player:
          abilities:
            each friendly scout has +1 power
            when a friendly scout enters:
              you.gold += 1
        """
    game = lanes(rules).rules.new_game(1, decks=[{"Ant": 3}] * 2)
    choose(game, "send Ant")
    you, opponent = game.view(0).players
    assert (you.stats["gold"], opponent.stats.get("gold", 0), you.zones["north"][0].stats["power"]) == (1, 0, 2)
    assert failures(rules, 'scenario "s":\n  enemy north: "Bear"\n  expect "Bear".power == 6\n') == []


def test_a_player_can_have_an_action():
    rules = """
        type player:
          abilities:
            action discard a card, once per turn:
              you.gold += 1
        phase Trade:
          keep offering use to you:
            settle
        """
    game = lanes(rules).rules.new_game(1, decks=[{"Ant": 3}] * 2)
    choose(game, "end the turn")
    game.choose(0)
    assert (game.view(0).players[0].stats["gold"], game.decision.player) == (1, 1)


def test_a_move_can_be_compulsory():
    rules = """
        verb bid {card: card in your hand}:
          heard as {you} bids {card}
          move card to your camp
        move wager {card: card in your hand}:
          require you can bid card
          effect:
            bid card
        type player:
          abilities:
            you must bid a card
        phase Auction:
          offer wager to you:
            settle
        """
    game = lanes(rules).rules.new_game(1, decks=[{"Ant": 1, "Bear": 1}] * 2)
    choose(game, "end the turn")
    assert sorted(option.label for option in game.decision.options) == ["wager Ant", "wager Bear"]


def test_a_check_clears_attachments():
    rules = "type Relic:\n  stays in play\n  attaches\ncheck:\n  destroy each relic where it.host is nothing\n"
    rules += 'token relic "Ring":\n  bearer has +1 power\n'
    position = ['your north: "Ant", "Ring"', 'given: attach "Ring" to "Ant"', 'expect "Ant".power == 2']
    lines = ['your hand: "Trick"', *position, 'you play "Trick"', "expect there is no relic"]
    scenario = "".join(f"  {line}\n" for line in lines)
    assert failures(rules, f'ruse "Trick":\n  effect: {LANE}\nscenario "s":\n{scenario}') == []
