"""A designer's folder: a small game of their own, and a set in several files."""

from helpers import TESTS

RULES = (TESTS / "fuzz" / "game.cards").read_text("utf-8").replace(
    "  field size: number from 1\n",
    """\
  field size: number from 1
  field home: several shore, optional
  field motto: text, optional
  field title: text, optional, part of the name
""",
) + "\nlist shore: Rock Pool, Sand, Reef\n"
HEADER = 'set "Shore" for tiny\n\n'
CARDS = f"""{HEADER}\
keyword Spiny Back {{X}}:
  reminder: "When this is chased, collect {{X}} pearls."
  when self is chased:
    collect X pearls

counter "grit"

critter "Crab":
  cost: 1
  size: 2
  motto: "Crab"
  Spiny Back 2, Shell
  when self enters:
    create 1 "Fry"  # not a "Crab"
    put 1 "grit" counter on self

token critter "Fry":
  size: 1
  motto: "Spiny Back"

wave "Swell":
  cost: 2
  effect:
    each friendly "Crab" gets Spiny Back 1 until end of turn
    destroy target critter without Spiny Back
"""
PLAYS = f"""{HEADER}\
scenario "Crab":
  your hand: "Crab"
  you play "crab"
  expect "Crab".size == 2
"""
DECKS = f'{HEADER}deck "Crab":\n  10 "Crab", 10 "Swell"\n'
FOLDER = {"game/rules.cards": RULES, "cards.cards": CARDS, "plays.cards": PLAYS}
# In UTF-16 the octopus counts twice, and the checker joins each accent, and the Korean letters, into one.
ODD = "🐙 Cre\u0301pe\u0301e \u1112\u1161\u11ab"


def critter(*lines, name="New"):
    return f'\ncritter "{name}":\n  cost: 3\n  size: 3\n' + "".join(f"  {line}\n" for line in lines)
