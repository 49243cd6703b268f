"""What players know in a game with shared cards and private values."""

import random

import pytest
from helpers import TESTS, at_the_next_choice, check
from invariants import check_game, load, play

from cardlang.runtime.knowledge import narration
from cardlang.runtime.tools.stage import Failure

PARLOUR = str(TESTS / "table")
RULES, CHITS, ROWS = ((TESTS / "table" / f"{name}.cards").read_text("utf-8") for name in ("rules", "cards", "rows"))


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


def after(*lines):
    """The state after a scenario with these lines."""
    cards = [text.partition("\nscenario")[0] for text in (CHITS, ROWS)]
    return at_the_next_choice(RULES, *cards, 'set "Parlour" for parlour\nscenario "it":\n  ' + "\n  ".join(lines))


def test_a_question_shows_values():
    assert after("the pot: 4", 'the row 1: "2 of Cups"', 'your hand: "Sweep"', 'you play "Sweep"').question[3] == (
        "Which row, with 4 in the pot?"
    )
    hand = 'your hand: "7 of Cups", "7 of Coins", "7 of Staves"'
    assert after(hand, "you lay 2 of 7").question[3] == "Choose 2 Chit cards in your hand whose rank is 7"
    assert after(hand, "you lay 1 of 7").question[3] == "Choose a Chit card in your hand whose rank is 7"


def test_cards_that_a_move_lays_down_are_named_once():
    g = after('your hand: "7 of Cups", "7 of Coins", "2 of Cups"', "you lay 2 of 7", 'you heap "2 of Cups" on the east')
    assert [line for line in narration.log_lines(g, 2) if "goes to" in line] == [
        "7 of Cups goes to the Row 1",
        "7 of Coins goes to the Row 1",
    ]


def test_a_revealed_card_is_followed_into_a_hand():
    g = after("the pot: 4", 'enemy hand: "7 of Cups", "2 of Cups"', 'your hand: "Claim"', 'you play "Claim"')
    assert [g.sees(3, card) for player in (1, 2) for card in g.piles["hand"][player]] == [True, False]
    assert narration.log_lines(g, 3)[-2:] == ["Player 1 gains 1 point, and has 1", "Pot: now 0"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("pot = (top card of the north).actual_rank", "only the rules' own statements"),
        ("dealer = player 6", "has no player 6"),
        ("favoured = the heap with the most cards in your hand", "the same for all"),
        ('let n = a random suit, asking "Which?"', "nobody is asked"),
        ('let n = a suit, asking "Which, {friend}?"', "not the name of a value"),
        ('let n = target player, asking "Who gets {pot}?"', "can show no value"),
    ],
)
def test_a_line_that_cannot_work_is_refused(line, message):
    [found] = check(RULES, f'set "S" for parlour\ntrick "T":\n  effect:\n    {line}').diagnostics
    assert message in found.message and found.line == 4


@pytest.mark.parametrize(
    ("amount", "points"),
    [
        ("sum_of_highest(2, for each suit, count(each chit in your hand where it.suit == suit))", 5),
        ("sum_of_lowest(2, (each chit in your hand).rank)", 4),
        ("sum_of_highest(9, (each chit in your hand).rank)", 28),
        ("sum_of_highest(-1, (each chit in your hand).rank)", 0),
    ],
)
def test_only_the_best_few_are_added_up(amount, points):
    hand = 'your hand: "7 of Cups", "2 of Cups", "3 of Cups", "7 of Coins", "2 of Coins", "7 of Staves"'
    after(hand, f"expect {amount} == {points}")
    with pytest.raises(Failure):
        after(hand, f"expect {amount} == {points + 1}")
