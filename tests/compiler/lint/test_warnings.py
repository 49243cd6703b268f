"""Design warnings come where they should, and nowhere else.

In tests/warnings, a comment on a line gives each of its warnings: the name, and part of the message or hint.
A missing warning fails the test, and so does an unexpected one.
"""

import random
import re
from dataclasses import replace

import pytest
from generated.cards import batch
from generated.trials import check as check_generated
from generated.vocabulary import words_of
from helpers import TESTS, check

from cardlang import files, project
from cardlang.compiler.lint.loops.chains import Chains
from cardlang.compiler.lint.registry import warnings_of
from cardlang.compiler.lint.rule import Review
from cardlang.scenarios import runner


@pytest.mark.parametrize("path", sorted((TESTS / "warnings").iterdir()), ids=lambda path: path.stem)
def test_each_warning_is_on_its_line(path):
    lines = enumerate(path.read_text("utf-8").splitlines(), start=1)
    expected = {(n, code): part for n, line in lines for code, part in re.findall(r" # ([a-z-]+): ([^#]*[^# ])", line)}
    checked = project.check_paths([str(path)], with_scenarios=True).sound()
    assert [str(d) for d in checked.diagnostics if expected.get((d.line, d.code), "\0") not in str(d)] == []
    assert sorted((d.line, d.code) for d in checked.diagnostics) == sorted(expected)
    assert [result.message for result in runner.run_all(checked.builds[0]) if not result.passed] == []


def test_sets_are_not_compared_but_may_use_each_other():
    gull = 'creature "Gull":\n  cost: 1\n  ap: 1\n  db: 1\n'
    lender = f'set "Lender" for duelborn\nkeyword Idle:\n  self cannot block\n{gull}'
    borrower = f'set "Borrower" for duelborn\nuses "Lender"\n{gull}{gull.replace("Gull", "Tern")}  Idle'
    assert check(lender, borrower).diagnostics == []


@pytest.mark.parametrize("game", files.shipped_games())
def test_no_rule_fails_on_a_random_card(game):
    words = words_of(game)
    build = check_generated(words, batch(random.Random(5), words, 30)).build
    found = warnings_of(Review(build.program, build.given))
    assert found
    assert all(warning.span.source in build.given and warning.span.text for warning in found)


def test_a_long_chain_of_verbs_is_given_up_on():
    verbs = "".join(f"verb step{at}:\n  step{at + 1}\n" for at in range(150)) + "verb step150:\n  draw 1 card\n"
    card = 'relic "Stairs":\n  cost: 1\n  action step0:\n    gain 1 nexus'
    assert check(f'set "Deep" for duelborn\n{verbs}{card}').diagnostics == []


def test_long_chains_of_branches_and_keywords():
    keywords = "".join(f"keyword K{at}:\n  K{at + 1}\n" for at in range(45)) + "keyword K45:\n  self is swift\n"
    branches = "      if turn == 0: gain 1 nexus\n" + "      else if no: gain 1 nexus\n" * 28 + "      else: stop\n"
    card = f'arcana "Maze":\n  cost: 1\n  K0, K0\n  effect:\n    repeat:\n{branches}'
    assert [d.code for d in check(f'set "Deep" for duelborn\n{keywords}{card}').diagnostics] == ["keyword-twice"]


def test_many_like_triggers_share_their_links():
    """Each of these can set off every other, which must not make a link for each pair."""

    card = 'relic "R{0}":\n  cost: {0}\n  when you gain nexus:\n    gain 1 nexus\n'
    checked = check('set "Many" for duelborn\n' + "".join(map(card.format, range(50))))
    build = checked.builds[0]
    program = replace(build.program, sets=build.program.sets[-1:])
    [knot] = Chains(program.game, Review(program, build.given).triggers).endless()
    assert sum(map(len, knot.values())) == 2 * 50
    assert [warning.code for warning in checked.diagnostics] == ["trigger-loop"] * 10
