"""The phrase table and the checker agree, and the table alone decides the wording."""

import ast
from collections import Counter
from dataclasses import replace

import pytest
from helpers import ROOT, check, results

from cardlang.compiler.check import declarer  # noqa: F401  (it loads every meaning)
from cardlang.compiler.check.meanings import MEANINGS
from cardlang.compiler.phrases import index, table
from cardlang.compiler.phrases.entries import Phrase
from cardlang.compiler.phrases.table import GAP_KINDS, KINDS
from cardlang.compiler.phrases.terminals import TERMINALS

PHRASES = [phrase for kind in KINDS.values() for phrase in kind.phrases if phrase.patterns]
STEPS = [step for ready in index.INDEXED.values() for spelling in ready.spellings for step in spelling.pattern.steps]


def test_each_entry_has_its_meaning_and_each_meaning_an_entry():
    assert {phrase.meaning for phrase in PHRASES if phrase.role == "meaning"} == set(MEANINGS.functions)


def test_each_context_is_used_and_known():
    assert {phrase.only for phrase in PHRASES if phrase.only} == set(MEANINGS.contexts)


def test_each_gap_holds_a_kind_that_exists():
    steps = [*STEPS, *(inner for step in STEPS for inner in getattr(step, "before", ()))]
    wanted = {getattr(step, "kind", "") for step in steps} | {kind.then for kind in KINDS.values()}
    wanted |= {kind for kinds in GAP_KINDS.values() for kind in kinds.values()}
    assert wanted - {*KINDS, *TERMINALS, *GAP_KINDS} == {"", "given word"}


@pytest.mark.parametrize("folder", ["values", "effects"])
def test_the_meanings_never_look_at_a_word(folder):
    trees = [ast.parse(path.read_text("utf-8")) for path in (ROOT / "compiler/check" / folder).glob("*.py")]
    used = {node.attr for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    assert "read" in used and used.isdisjoint({"tokens", "keys", "take", "at"})


@pytest.fixture
def add_entry():
    def add(kind, phrase):
        index.prepare({**KINDS, kind: replace(KINDS[kind], phrases=[phrase, *KINDS[kind].phrases])}.values())

    yield add
    index.prepare(KINDS.values())


SET = """set "S" for duelborn
arcana "Probe":
  cost: 0
  effect:
    {}
      gain 1 nexus
scenario "it":
  your hand: "Probe"
  you play "Probe"
  expect you.nexus == {}
"""


@pytest.mark.parametrize(
    ("entry", "line", "nexus"),
    [
        (Phrase("repeat", "do this {count: amount} times"), "do this 3 times:", 24),
        (Phrase("split", "among {group: things} share {total: amount}"), "among each opponent share 1:", 22),
    ],
    ids=["other words", "its gaps in another order"],
)
def test_a_new_spelling_is_one_entry(add_entry, entry, line, nexus):
    assert check(SET.format(line, nexus)).diagnostics
    add_entry("heading", entry)
    assert [result.message for result in results(SET.format(line, nexus)) if not result.passed] == []


@pytest.mark.parametrize(
    "line",
    [
        "self gets +1 ap for each creature where it has Aerial and Poison",
        "deal 1 damage to each creature where it.ap > 1 or",
        "gain 1 + nexus",
    ],
)
def test_a_clause_that_has_begun_is_not_read_as_part_of_something_else(line):
    card = f'set "S" for duelborn\ncreature "Probe":\n  cost: 0\n  ap: 1\n  db: 1\n  when self enters:\n    {line}'
    assert [found.line for found in check(card).diagnostics] == [7]


def test_next_time_can_speak_of_what_a_cost_picked():
    text = """set "S" for duelborn
relic "Probe":
  cost: 0
  action tap 2 friendly founts:
    next time a fount among those founts untaps:
      gain 5 nexus
    untap each friendly relic or fount where it.element == Fire
scenario "it":
  your field: "Probe", 2 "Tide Fount", "Ember Well"
  given:
    tap "Ember Well"
  you use "Probe"
  expect you.nexus == 21
fount "Tide Fount":
  element: Water
fount "Ember Well":
  element: Fire
"""
    assert [result.message for result in results(text) if not result.passed] == []


def test_no_two_kinds_have_one_name():
    names = Counter(kind.name for part in (*table._PARTS, table.printed) for kind in part.KINDS)
    assert [name for name, count in names.items() if count > 1] == []
