"""Generated code has one way into the runtime, and tools have another."""

import ast
import re
from functools import cache

import pytest
from helpers import ROOT, TOURS

from cardlang import project
from cardlang.compiler.phrases.table import builtins
from cardlang.files import shipped_games
from cardlang.runtime import for_compiler
from cardlang.runtime.kernel.state import State

LINKED = ("cardsets", "compiler", "dsl", "grammar", "runtime")
OFFERED = {name for name in vars(for_compiler) if not name.startswith("__")}
MEMBERS_OF_G = set(re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| (`.*?) \|", for_compiler.__doc__, re.MULTILINE))))


@cache
def texts_in(folder):
    paths = [path for path in (ROOT / folder).rglob("*.py") if path.relative_to(ROOT / folder).parts[0] not in LINKED]
    return {path: path.read_text("utf-8") for path in paths}


def runtime_modules_in(text):
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                parts = [*(getattr(node, "module", None) or "").split("."), *alias.name.split(".")]
                yield from (
                    parts[parts.index("runtime") + 1 :][:1] if "runtime" in parts and parts[0] != "jinja2" else ()
                )


def attributes_in(text):
    nodes = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Attribute)]
    return {(getattr(node.value, "id", ""), node.attr) for node in nodes}


@pytest.mark.parametrize(
    ("folder", "allowed"), [("compiler", {"for_compiler"}), ("cardlang", {"for_tools", "errors", "names"})]
)
def test_each_side_imports_only_its_own_interface(folder, allowed):
    imported = {(path, module) for path, text in texts_in(folder).items() for module in runtime_modules_in(text)}
    assert [(path, module) for path, module in imported if module not in allowed] == []
    assert {module for _, module in imported} == allowed


@pytest.mark.parametrize("folder", ["compiler", "cardlang"])
def test_nothing_outside_reads_the_runtimes_private_members(folder):
    inside = {name for text in texts_in("runtime").values() for _, name in attributes_in(text)}
    private = {name for name in inside if re.match("_[a-z]", name)} - {"_replace"}  # a named tuple's
    assert {"_state", "_g"} <= private
    used = [(path, *pair) for path, text in texts_in(folder).items() for pair in attributes_in(text)]
    assert [(path, name) for path, owner, name in used if name in private and owner != "self"] == []


@pytest.mark.parametrize("game", shipped_games())
def test_generated_code_uses_only_what_its_interface_lists(game):
    build = project.check_paths([str(TOURS / f"{game}.cards")], with_scenarios=True).sound().builds[0]
    texts = build.output.modules.values()
    used = set().union(*map(attributes_in, texts))
    assert {module for text in texts for module in runtime_modules_in(text)} == {"for_compiler"}
    assert {"move"} < {name for owner, name in used if owner == "rt"} <= OFFERED
    assert {"zone"} < {name for owner, name in used if owner == "g"} <= MEMBERS_OF_G


def test_the_compilers_interface_lists_no_more_and_no_less_than_it_names():
    """The tours do not reach every line that the compiler can write."""
    templates = [path.read_text("utf-8") for path in (ROOT / "compiler").rglob("*.jinja")]
    source = "\n".join([*texts_in("compiler").values(), *templates])
    words = set(re.findall(r"\w+", source))
    events = builtins.EVENT_OF_ROUNDS, builtins.EVENT_OF_RESOURCES, *builtins.EVENTS_OF_KEYWORDS
    words.update(key.replace(" ", "_") for key, *_ in events)
    natives = [*builtins.VERBS.values(), *builtins.YIELDING_VERBS.values(), *builtins.RESOURCE_VERBS.values()]
    assert set(re.findall(r"\b(?:rt|imported)\.(\w+)", source)) <= OFFERED
    assert {name for one in natives for name in (one.function, one.otherwise, one.outcome, one.test) if name} <= OFFERED
    assert [name for name in OFFERED if name not in words and name.lower() not in words] == []
    assert set(re.findall(r"\bg\.(\w+)", source)) & set(dir(State)) <= MEMBERS_OF_G <= set(dir(State))
