"""Every diagnostic code has a page, and each page's examples do what it says."""

import ast
import re
from pathlib import Path
from textwrap import dedent

import pytest
from helpers import ROOT, cardlang

from cardlang import pages, project
from cardlang.compiler.lint.registry import RULES, WARNINGS
from cardlang.dsl.source import Unreadable

REPORTERS = {"Mistake", "Diagnostic", "Rule", "error", "warn", "refuse", "_report"}
EXAMPLES = re.compile(r"This is reported(?: in (\S+))?:\n\n(.*)\nThis is not:\n\n(.*)", re.DOTALL)


def codes_in_the_source():
    """Each code, and whether it is reported as a warning there."""
    links = [ROOT / "cardlang" / name for name in ("dsl", "compiler", "runtime")]
    paths = [path for folder in ("dsl", "compiler", "cardlang") for path in (ROOT / folder).rglob("*.py")]
    for path in (path for path in paths if not any(link in path.parents for link in links)):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            name = isinstance(call, ast.Call) and getattr(call.func, "attr", getattr(call.func, "id", ""))
            if name in REPORTERS and len(call.args) > 1:
                is_warning = name in ("warn", "Rule") or "'warning'" in map(ast.unparse, ast.walk(call))
                texts = [node.value for node in ast.walk(call.args[0]) if isinstance(node, ast.Constant)]
                yield from ((text, is_warning) for text in texts if re.fullmatch("[a-z-]+", str(text)))


def test_each_code_has_a_page_and_each_page_a_code():
    by_default = (Unreadable._field_defaults["code"], False)
    assert sorted({by_default, *codes_in_the_source()}) == [(code, code in WARNINGS) for code in pages.codes()]


def test_each_rule_file_is_registered_under_its_name():
    files = {path.stem for path in (ROOT / "compiler/lint/rules").glob("[!_]*.py")}
    assert sorted(rule.name.replace("-", "_") for rule in RULES) == sorted(files)


def test_the_examples_of_the_pages(tmp_path):
    """Checking a game is slow, so examples go together, each as a set, unless one would hide another's message."""
    folders = {}
    for code in (code for code in pages.codes() if code not in ("path", "encoding", "old-encoding", "bad-sheet")):
        name, bad, good = EXAMPLES.search(pages.page(code)).groups()
        batch = (
            "sound" if code in (*WARNINGS, "illegal-deck", "bad-settings") else "alone" if code == "circular" else "bad"
        )
        for folder, example in ((tmp_path / batch / code, bad), (tmp_path / "good" / code, good)):
            folder.mkdir(parents=True)
            (folder / "example.cards").write_text(f'set "{code}" for duelborn')
            (folder / (name or "example.cards")).write_text(dedent(example).replace('"Example"', f'"{code}"'), "utf-8")
        folders[code] = tmp_path / batch / code
    checked = [project.check_paths([str(batch)], with_lists=True) for batch in sorted(tmp_path.iterdir())]
    found = [d for one in checked for d in one.diagnostics]
    places = {(d.code, Path(d.file).parent) for d in found}
    assert [code for code, folder in folders.items() if (code, folder) not in places] == []
    assert [str(d) for d in found if Path(d.file).parent not in folders.values()] == []


def test_the_manual_lists_each_warning_with_its_summary():
    rows = re.findall(
        r"^\| `([a-z-]+)` \| (.*?) \|", (ROOT / "docs/reference/lint.md").read_text("utf-8"), re.MULTILINE
    )
    assert rows == [(code, pages.summary(code)) for code in WARNINGS]


@pytest.mark.parametrize("written", ["unused", "Unused", "warning[unused]:"])
def test_explain_shows_a_page(written):
    result = cardlang("explain", written)
    assert result.exit_code == 0
    assert result.stdout.startswith(f"warning[unused]\n\n{pages.page('unused')}")
    assert "# lint: ignore unused" in result.stdout


def test_an_error_is_not_offered_for_switching_off():
    assert cardlang("explain", "syntax").stdout == f"error[syntax]\n\n{pages.page('syntax')}"


def test_explain_lists_the_codes():
    result = cardlang("explain")
    assert result.exit_code == 0
    assert sorted(re.findall(r"^  (\S+)", result.stdout, re.MULTILINE)) == pages.codes()


@pytest.mark.parametrize(
    ("written", "hint"), [("trigger-lop", 'did you mean "trigger-loop"?'), ("../__init__", "lists them"), ("", "lists")]
)
def test_an_unknown_code(written, hint):
    result = cardlang("explain", written)
    assert (result.exit_code, result.stdout) == (2, "")
    assert hint in result.stderr
