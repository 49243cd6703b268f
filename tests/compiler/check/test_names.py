"""Whatever a designer calls a thing, it works as under any other name, or the name is refused where it is declared."""

import ast
import re

import pytest
from helpers import ROOT, check

from cardlang.runtime.model import marks
from cardlang.scenarios import runner

RULES = """game tiny "Tiny"
zone library:
  hidden, holds the deck
zone held:
  private
zone table:
  public, in play
zone pit:
  public
type Pawn:
  stays in play
  field size: number
move drop {{piece: pawn}}:
  effect:
    move piece to your pit
move lift {{piece: pawn in your pit}}:
  effect:
    advance piece to your table
move poke {{piece: pawn}}:
  effect:
    {poke}
phase Main:
  keep offering drop, lift, poke to you:
    run checks
    stack triggers
    resolve top of the stack
{declaration}
"""
CARDS = """set "Pawns" for tiny
pawn "Rook":
  size: 2
  {line}
scenario "it is itself":
  your table: "Rook" as rook
  expect not ({test})
  you poke rook
  expect {test}
  expect rook is friendly and rook is not face-down
  you drop rook
  expect rook is in your pit and rook is not face-down and rook.size == 2
  you lift rook
  expect rook is in your table and not ({test})
"""
# A declaration, what changes it, how that is seen, and any line that the card needs.
KINDS = {
    "status": ("type card:\n  status {0}", "piece becomes {0}", "rook is {0}", ""),
    "opposite": ("type card:\n  status odd or {0}", "piece becomes odd", "rook is not {0}", ""),
    "number": ("type card:\n  number {0}", "piece.{0} += 2", "rook.{0} == 2", ""),
    "stat": ("type card:\n  stat {0}: 1", "piece gets +1 {0}", "rook.{0} == 2", ""),
    "pool": ("type card:\n  pool {0}: 3", "piece.{0} -= 1", "rook.{0} == 2", ""),
    "link": ("type card:\n  link {0}: pawn", "piece.{0} = piece", "rook.{0} == rook", ""),
    "keyword": ("keyword {0}", "piece gets {0}", "rook has {0}", ""),
    "counter": ('counter "{0}"', 'pile 1 "{0}" counters on piece', 'rook has a "{0}" counter', ""),
    "value": (
        "list hue: Teal, {0}\ntype card:\n  field hue: hue",
        "piece becomes {0}",
        "rook is {0} and rook.hue == {0}",
        "hue: Teal",
    ),
    "setting": ("setting {0}: 7", "piece gets +{0} size", "rook.size == 9", ""),
}


def words_of(folder):
    trees = [ast.parse(path.read_text("utf-8")) for path in (ROOT / folder).rglob("*.py")]
    texts = [node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    return sorted({text.strip() for text in texts if isinstance(text, str) and re.fullmatch("[a-z-]{2,} ?", text)})


def fault(kind, name):
    declaration, poke, test, line = (part.format(name) for part in KINDS[kind])
    rules = RULES.format(declaration=declaration, poke=poke)
    checked = check(rules, CARDS.format(test=test, line=line))
    if errors := [found for found in checked.diagnostics if found.severity == "error"]:
        is_at_the_name = errors[0].file == "file0.cards" and errors[0].line >= RULES.count("\n")
        return None if is_at_the_name and name not in ("hiding", "echo", "was") else str(errors[0])
    [result] = runner.run_all(checked.builds[0])
    return result.message or None


def test_no_mark_of_the_engine_can_be_typed_as_a_name():
    assert all(" " in mark for name, mark in vars(marks).items() if name.isupper())


@pytest.mark.parametrize("kind", KINDS)
def test_the_engines_own_words_are_free_or_refused(kind):
    names = ["hiding", "echo", "was", "advancing", "rightful", "affected", "value", "paid", "pool", "new", "teammate"]
    names += ["arriving", "label", "turn", "phase", "two", "allied", "counter", "base", "lost", "table", "cards"]
    if kind == "value":  # before a noun, this is always the built-in word
        names.remove("new")
    assert {name: said for name in names if (said := fault(kind, name))} == {}


@pytest.mark.parametrize(
    ("addition", "use"),
    [
        ("type creature:\n  status frozen", "when self enters: self becomes frozen"),
        ("type Creature:\n  field speed: number, default 1", "speed: 3"),
        ("list tribe: Elf", "tribe: Elf"),
        ("list rarity: Mythic", "rarity: Mythic"),
        ("list element: Void", "action pay Void: draw 1 card"),
    ],
)
def test_a_rules_file_adds_to_a_shipped_type_or_list(addition, use):
    card = f'set "S" for duelborn\ncreature "Yeti":\n  cost: 1\n  ap: 1\n  db: 1\n  {use}\n'
    assert not check(card).builds
    assert check(f"rules for duelborn\n{addition}\n", card).sound().builds[0].rules.new_game(1).decision


@pytest.mark.parametrize(
    ("addition", "said"),
    [
        ("type Creature:\n  field speed: number", "this Creature has no speed"),
        ("type Creature:\n  at most 1 abilities", "at most 1 abilities"),
        ("type Spell", 'already a card type "spell"'),
        ("type Creature, a kind of Relic", "of another kind"),
    ],
)
def test_what_does_not_fit_a_shipped_game_is_one_error_at_the_designers_line(addition, said):
    found = check(f"rules for duelborn\nlist hue: Teal\n{addition}\nlist shape: Round\n").diagnostics
    assert [(one.file, one.line, said in one.message) for one in found] == [("file0.cards", 3, True)]


if __name__ == "__main__":  # every word that the engine uses
    for word in sorted({*words_of("runtime"), *words_of("compiler/check")}):
        for each in KINDS:
            if said := fault(each, word):
                print(each, word, said.split("\non offer")[0].replace("\n", " | "), flush=True)
