"""What a compiled package looks like to a programmer who opens it."""

import ast
import os
from pathlib import Path
from typing import get_args

import pytest
from helpers import PLAIN_CHARACTER, TOURS, build

from cardlang import project
from cardlang.compiler import ir
from cardlang.compiler.lower import program
from cardlang.files import shipped_games

GOLDEN = Path(__file__).parent / "golden"
READ_FROM_OUTSIDE = {"SOURCE_LINES", "FORMAT_VERSION", "__all__", "rules"}


@pytest.mark.parametrize("game", shipped_games())
def test_lines_are_short_and_every_name_is_used(game):
    modules = project.check_paths([str(TOURS / f"{game}.cards")]).sound().builds[0].output.modules
    assert [line for text in modules.values() for line in text.split("\n") if len(line) > 120] == []
    trees = [ast.parse(text) for text in modules.values()]
    tops = [node for tree in trees for node in tree.body if isinstance(node, ast.FunctionDef | ast.Assign)]
    defined = {node.name if isinstance(node, ast.FunctionDef) else node.targets[0].id for node in tops}
    names = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)]
    assert defined - {node.id for node in names if isinstance(node.ctx, ast.Load)} == READ_FROM_OUTSIDE


@pytest.mark.parametrize("path", sorted(GOLDEN.glob("*.txt")), ids=lambda path: path.stem)
def test_a_card_compiles_to_the_code_below_it(path):
    """After a change to code generation, run this with UPDATE_GOLDEN=1 and review the diff."""
    source, rule, expected = path.read_text("utf-8").partition("----\n")
    made = build(source)
    code = made.output.code_of(made.given_cards[-1]) + "\n"
    if os.environ.get("UPDATE_GOLDEN"):
        path.write_text(source + rule + code, "utf-8")
    assert code == expected


def test_a_large_set_is_split_into_modules(monkeypatch):
    monkeypatch.setattr(program, "CARDS_IN_A_MODULE", 2)
    cards = [
        f'character "C{n}":\n  {PLAIN_CHARACTER}\n  Keen\n  when self enters: draw {n + 1} cards' for n in range(5)
    ]
    made = build("\n".join(['set "Big" for nox_prospera', "keyword Keen:\n  self has +1 atk", *cards]))
    assert made.output.modules_of[made.program.sets[-1]] == ["big", "big_2", "big_3"]
    assert {f"C{n}" for n in range(5)} <= set(made.rules.catalog.book.cards)
    assert "c4_when_enters" in made.output.code_of(made.given_cards[-1])


@pytest.mark.parametrize(
    ("union", "base"), [(ir.AnyExpr, ir.Expr), (ir.AnyStatement, ir.Statement), (ir.AnyAbility, ir.Ability)]
)
def test_mypy_knows_every_kind_of_node(union, base):
    assert set(get_args(union)) == {kind for kind in vars(ir).values() if getattr(kind, "__base__", None) is base}
