"""Sentences that could be taken for something near them."""

import pytest
from helpers import check
from invariants import STARTERS

from cardlang import project
from cardlang.compiler.text.prose import Prose
from cardlang.dsl.source import Source
from cardlang.scenarios import runner

CARDS = """
set "S" for duelborn
token creature "Wisp":
  ap: 1
  db: 1
creature "Pup":
  cost: 1
  ap: 1
  db: 1
creature "Ox":
  cost: 1
  ap: 3
  db: 3
cantrip "Zap":
  cost: 0
  Destroy target Creature.
"""
TWO_DIE = ['enemy field: "Wisp"', 'your field: "Pup"', 'your hand: "Zap", "Zap", "It"']
TWO_DIE += [
    'you play "Zap"',
    'you choose "Wisp"',
    'you play "Zap"',
    'you choose "Pup"',
    "expect you.nexus > 0",
    'you play "It"',
]
TIED = ['enemy field: "Ox", "Ox", "Pup"', 'your hand: "It"', 'you play "It"']
WISPS, OXEN = 'count(each friendly "Wisp")', 'count(each enemy "Ox")'


@pytest.mark.parametrize(
    ("text", "steps", "expected"),
    [
        ("Create X Wisp tokens, where X is the number of Creatures that died this turn.", TWO_DIE, f"{WISPS} == 2"),
        ("Create a Wisp token for each Creature you control that died this turn.", TWO_DIE, f"{WISPS} == 1"),
        ("Return a Creature that died this turn to your hand.", TWO_DIE, 'count(each "Pup" in your hand) == 1'),
        ("Destroy the Creatures with the highest AP.", TIED, f"{OXEN} == 0"),
        ("Destroy the Creature with the highest AP among Creatures your opponent controls.", TIED, f"{OXEN} == 1"),
        ("Deal 3 damage to the enemy player.", ["enemy nexus: 9", *TIED], "opponent.nexus == 6"),
    ],
)
def test_a_sentence_does_what_it_says(text, steps, expected):
    scenario = "\n  ".join(['scenario "it":', *steps, f"expect {expected}"])
    source = Source("s.cards", "s.cards", f'{CARDS}cantrip "It":\n  cost: 0\n  {text}\n{scenario}\n')
    results = runner.run_all(project.check_sources([source], with_scenarios=True).sound().builds[0])
    assert [(one.passed, one.message) for one in results if one.scenario == "it"] == [(True, "")]


@pytest.mark.parametrize(
    "text",
    [
        "Your Overload threshold is reduced by 2.",
        "If you would take 3 or more damage, you take 2 damage instead.",
        "Pay 1: Draw a card for each Creature that died this turn.",
        "Pay 1: If your opponent controls more Creatures than you, each player loses half their Nexus, rounded up.",
        "Each player's hand limit is increased by 3.",
        "Pay 1 + 2 Fire: Draw two cards, then discard a card.",
        "Pay 1: Target player discards a card, then draws a card.",
        "Pay 1: Look at the top card of your deck. You may put it on the bottom of your deck.",
        "Once per turn, when you cast a Cantrip, heal each Creature you control by 1.",
    ],
)
def test_we_would_say_it_in_the_same_words(text):
    [build] = check(f'{CARDS}relic "It":\n  cost: 0\n  {text}\n').sound().builds
    assert Prose().generated(build.program.sets[-1].declared.cards[-1]) == [text]


@pytest.mark.parametrize(
    "text",
    [
        "Pay 1: Choose a Creature. Create a copy of it, then it gets -1 AP.",
        "Whenever you cast a Cantrip, put a +1/+1 counter on it.",
        "Pay 1: Choose a Creature. Chosen Creature gets +1 AP.",
    ],
)
def test_a_sentence_with_two_readings_is_refused(text):
    [found] = check(f'{CARDS}relic "It":\n  cost: 0\n  {text}\n').diagnostics
    assert found.severity == "error" and found.span.source.lines[found.line - 1].strip() == text


def test_the_cards_beside_one_in_a_hand_are_not_here():
    wolf = 'unit "Wolf":\n  cost: 1\n  power: 1\n  This Unit has +1 power for each other Unit you control here.\n'
    scenario = 'scenario "it":\n  your hand: "Wolf" as held, "Wolf"\n  your left: "Wolf" as played, "Wolf"\n'
    scenario += "  expect held.power == 1 and played.power == 2"
    rules = (STARTERS["lanes"] / "rules.cards").read_text("utf-8")
    cards = f'set "S" for lanes\n{wolf}{scenario}'
    sources = [Source("r.cards", "r.cards", rules), Source("s.cards", "s.cards", cards)]
    results = runner.run_all(project.check_sources(sources, with_scenarios=True).sound().builds[0])
    assert [(one.passed, one.message) for one in results] == [(True, "")]


@pytest.mark.parametrize("space", ["\xa0", "\u2009", "\u200b "])
def test_any_space_may_follow_a_full_stop(space):
    [build] = check(f'{CARDS}cantrip "It":\n  cost: 0\n  Draw a card.{space}Gain 1 Nexus.\n').sound().builds
    assert Prose().generated(build.program.sets[-1].declared.cards[-1]) == ["Draw a card, then gain 1 Nexus."]
