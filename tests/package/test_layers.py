"""What each folder must not know, beyond the contracts of import-linter in pyproject.toml."""

import ast
import re
import sys

import pytest
from helpers import ROOT

from cardlang import files, project

MAY_IMPORT = {
    "grammar": set(),
    "dsl": {"lark", "chardet", "cardlang"},
    "runtime": set(),
    "compiler": {"jinja2", "pydantic", "pydantic_core", "cardlang"},
}
# Ordinary words of the language and its code, which a game happens to use for a stat or type too.
COMMON_WORDS = {
    *("card", "player", "cost", "number", "id", "host", "turns", "target", "bearer", "spell", "damage", "special"),
    *("character", "price", "release", "ready", "activated", "plan", "worth", "blocked", "damaged", "body", "element"),
    *("points", "attacks", "guard", "quick", "equipped"),
}


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_libraries(folder):
    """A contract can forbid a library, but not all the others."""
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                assert node.level <= len(path.relative_to(ROOT / folder).parts), path
            elif isinstance(node, ast.Import | ast.ImportFrom):
                for name in [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]:
                    assert name.partition(".")[0] in sys.stdlib_module_names | MAY_IMPORT[folder], (
                        f"{path} imports {name}"
                    )


def game_words():
    for name in files.shipped_games():
        program = project.load_game(name, []).program
        yield from name.split("_")
        yield from program.game.types
        declared = program.game.declared
        yield from (thing.name.casefold() for thing in (*declared.keywords, *declared.properties))


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_the_engine_names_no_game_keyword_or_stat(folder):
    banned = re.compile(rf"\b({'|'.join(map(re.escape, sorted(set(game_words()) - COMMON_WORDS)))})s?\b", re.IGNORECASE)
    paths = [path for pattern in ("*.py", "*.lark", "*.jinja") for path in (ROOT / folder).rglob(pattern)]
    lines = [(path.name, line) for path in paths for line in path.read_text("utf-8").splitlines()]
    assert [f"{name}: {line.strip()}" for name, line in lines if banned.search(line)] == []


def test_the_rules_name_no_keyword():
    for name in files.shipped_games():
        rules = re.sub(r"#.*", "", (files.SHIPPED / name / "rules.cards").read_text("utf-8"))
        keywords = project.load_game(name, []).program.game.declared.keywords
        assert [keyword.name for keyword in keywords if re.search(rf"\b{keyword.name}\b", rules)] == []


def test_cardsets_hold_no_python():
    [only] = (ROOT / "cardsets").rglob("*.py")
    assert [type(node) for node in ast.parse(only.read_text("utf-8")).body] == [ast.Expr]
