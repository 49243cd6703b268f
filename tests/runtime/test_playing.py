"""A phase is heard once, and a played card is known and reached, however the rules are written."""

from textwrap import dedent, indent

import pytest
from helpers import check, results

RULES = """game camp "Camp"
uses prelude
zone deck:
  hidden, holds the deck
zone hand:
  private
zone gate:
  public
zone field:
  public, in play
zone graveyard:
  public
type Unit:
  stays in play
  has an effect
  field attack: number
type player:
  number bells
procedure wake:
  announce your turn begins
"""
TURN = "phase Turn:\n  settle\n  scenarios start here\n  keep offering play to you:\n    settle\n"
HEARD = "procedure field {card: unit anywhere}:\n  heard as {you} plays {card}\n"
CARDS = """set "Cards" for camp
unit "Scout":
  attack: 1
  when self enters, if self was played from your hand:
    you.bells += 1
unit "Captain":
  attack: 1
  when you play another unit:
    that unit gets +1 attack
"""


def move(lines, name="play"):
    return f"move {name} {{card: unit in your hand}}:\n  effect:\n{indent(lines, '    ')}\n"


def failures(*texts):
    found = results(*texts)
    assert found
    return [result.message for result in found if not result.passed]


@pytest.mark.parametrize(
    ("turn", "times"),
    [
        (TURN, 1),
        (TURN.replace("  settle", "  announce your turn begins\n  settle", 1), 1),
        (TURN.replace("  settle", "  wake\n  settle", 1), 1),
        ("phase Dawn:\n  wake\n" + TURN, 1),
        ("policies:\n  a phase is also heard where it is announced\nphase Dawn:\n  wake\n" + TURN, 2),
    ],
)
def test_a_turn_begins_once(turn, times):
    cards = f"""
        set "Cards" for camp
        unit "Bell":
          attack: 1
          when your turn begins:
            you.bells += 1
        scenario "A turn":
          enemy field: "Bell"
          end turn
          expect opponent.bells == {times}
        """
    assert failures(RULES + turn + move("move card to your field"), cards) == []


@pytest.mark.parametrize(
    ("effect", "body"),
    [
        ("field card", "move card to your field"),
        ("field card", "move card to your field\ncarry out card"),
        ("field card", "move card to your field\nsettle"),
        ("field card", "announce\nmove card to your field"),
        ("field card", "move card to your field\nannounce"),
        ("field card", "move card to your gate\nmove card to your field"),
        ("field card", "move card to your gate\nannounce\ncarry out card\nmove card to your field"),
        ("field card\nmove card to your field", "you.bells += 0"),
        ("field card\nmove card to your field", "move card to your gate"),
    ],
)
def test_a_played_card_is_reached_where_it_is(effect, body):
    scenario = """
        scenario "A second unit":
          your hand: "Scout"
          your field: "Captain"
          you play "Scout"
          expect "Scout".attack == 2 and "Captain".attack == 1 and you.bells == 1
        """
    assert failures(RULES + TURN + move(effect) + HEARD + indent(body, "  ") + "\n", CARDS + dedent(scenario)) == []


def test_a_card_that_an_effect_puts_into_play_was_not_played():
    cards = """
        unit "Herald":
          attack: 1
          when self enters:
            put each unit in your hand into your field
        scenario "Called in":
          your hand: "Herald", "Scout"
          you play "Herald"
          expect "Herald" was played and "Scout" is in play and "Scout" was not played and you.bells == 0
        """
    rules = RULES + TURN + move("field card") + HEARD + "  move card to your field\n"
    assert failures(rules, CARDS + dedent(cards)) == []


def test_it_is_an_error_where_nothing_is_played():
    rules = RULES + TURN.replace("play", "muster") + move("move card to your field", "muster")
    [error] = check(rules, CARDS.partition('unit "Captain"')[0]).diagnostics
    assert error.message == "no card is ever played in Camp"


def test_a_card_is_played_as_a_spell_where_there_is_no_stack():
    rules = "type Spell:\n  has an effect\nmove play {card: spell in your hand}:\n  effect:\n"
    rules += "    move card to your graveyard\n    carry out card\n"
    cards = """
        set "Cards" for camp
        unit "Ringer":
          attack: 1
          you can play self as "Peal"
        token spell "Peal":
          effect:
            you.bells += 3
        scenario "As a spell":
          your hand: "Ringer"
          you play "Ringer"
          you choose the name "Peal"
          expect you.bells == 3 and "Ringer" is in your graveyard and "Ringer" is a unit
        """
    assert failures(RULES + TURN + move("move card to your field") + rules, cards) == []
