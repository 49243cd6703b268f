"""A seeded handful of planted mistakes, and slips that could set off other errors."""

import pytest
from helpers import check

from planted.measure import RIGHT_LINE, VALID, judge
from planted.mistakes import KINDS

SET = """\
set "S" for duelborn

keyword Toll {X}:
  reminder: "Pay {X}."
  when self enters:
    lose X nexus

aura "Cloak, the Grey":
  cost: 1
  bearer: creature
  Toll 1
  when self enters:
    draw 1 card
    create 1 "Moth"

token creature "Moth":
  ap: 1
  db: 1
"""
OTHER_FILE = (
    'set "S" for duelborn\nrelic "Lamp":\n  cost: 1\n  action tap self: create 1 "Cloak, the Grey" in your hand'
)


def test_planted_mistakes_are_reported_on_their_lines():
    outcomes = [judge(0, number) for number in range(2 * len(KINDS))]
    assert [outcome.account for outcome in outcomes if outcome.verdict not in (RIGHT_LINE, VALID)] == []
    assert sum(bool(outcome.suggested) for outcome in outcomes) >= 5


@pytest.mark.parametrize(
    ("number", "written", "said"),
    [
        (1, 'set "S for duelborn', "no partner"),
        (3, "keywrod Toll {X}:", 'did you mean "keyword"?'),
        (3, " keyword Toll {X}:", "start it at the margin"),
        (4, '  remidner: "Pay {X}."', 'did you mean "reminder"?'),
        (8, 'arua "Cloak, the Grey":', 'did you mean "aura"?'),
        (8, 'aura Cloak, the Grey":', "no partner"),
        (8, '"Cloak, the Grey" aura:', "type goes before its name"),
        (9, "    cost: 1", "indent it by 2 spaces"),
        (9, " cost: 1", "indent it by 2 spaces"),
        (9, "cost: 1", "indent it by 2 spaces"),
        (9, "  1: cost", "cost"),
        (10, "  bearer creature", "a colon"),
        (10, "  bearer: tapped tapped creature", 'already says "tapped"'),
        (13, "     draw 1 card", "indent it by 4 spaces"),
        (16, '  token creature "Moth":', "start it at the margin"),
    ],
)
def test_one_slip_gets_one_error(number, written, said):
    lines = SET.split("\n")
    lines[number - 1] = written
    [error] = check("\n".join(lines), OTHER_FILE).diagnostics
    assert error.line == number and said in str(error)
