"""What a player is asked."""

import pytest
from helpers import at_the_next_choice

CARDS = """set "S" for duelborn
relic "Bell {{0}}":
  cost: 1
relic "Book":
  cost: 2
relic "Candle":
  cost: 3
cantrip "Rite":
  cost: 0
  effect:
    let owed = {owed}
    {line}
scenario "s":
  your hand: "Rite", "Bell {{0}}", "Book", "Candle"
  your field: "Bell {{0}}", "Book", "Candle"
  enemy hand: "Bell {{0}}", "Book", "Candle"
  you play "Rite"
"""


@pytest.mark.parametrize(
    ("owed", "line", "prompt"),
    [
        (1, "discard owed cards", "Discard a card"),
        (2, "discard owed cards", "Discard 2 cards"),
        (2, "discard (owed - 1) cards", "Discard a card"),
        (1, "sacrifice up to owed relics", "Sacrifice up to one Relic"),
        (2, "sacrifice up to owed relics", "Sacrifice up to 2 Relics"),
        (2, "let kept = owed relics\n    tap kept", "Choose 2 Relics"),
        (
            3,
            "tap any number of relics with total cost owed or more",
            "Tap any number of Relics with total cost 3 or more",
        ),
        (1, 'tap up to (owed + 1) relics named "Bell {0}"', "Tap up to 2 Relics named Bell {0}"),
        (2, 'let kept = owed relics, asking "Which?"\n    tap kept', "Which?"),
        (2, "opponent discards owed cards", "Discard 2 cards"),
        (2, "opponent discards a card", "Discard a card"),
        (2, "tap a relic chosen by opponent", "Choose for another player: tap a Relic"),
        (2, "opponent discards a card chosen by you", "Choose for another player: discard a card"),
        (2, "let kept = a relic chosen by opponent\n    tap kept", "Choose a Relic"),
    ],
)
def test_a_question_says_how_many_to_pick(owed, line, prompt):
    assert at_the_next_choice(CARDS.format(owed=owed, line=line)).question[3] == prompt
