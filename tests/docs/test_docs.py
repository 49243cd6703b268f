"""Every example in the manual is checked and run.

A `cards` block is a file if it starts with a header, and otherwise goes on from the block before it. `cards abilities`
and `cards effect` are put on a card. `file=PATH` writes a file and `more=PATH` adds to it, for the `console` blocks.
"""

import re
import shlex
from pathlib import Path
from textwrap import indent

import pytest
from helpers import PLAIN_CHARACTER, ROOT, cardlang, check

from cardlang.scenarios import runner

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    return re.findall(r"^```(\w+) ?(.*)\n((?:.*\n)*?)```$", page.read_text(encoding="utf-8"), re.MULTILINE)


def pages_with(language):
    pages = [page for page in PAGES if any(kind == language and "=" not in note for kind, note, _ in blocks(page))]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pages_with("cards")
def test_cards_lint_clean_and_pass(page):
    files = []
    for at, (kind, note, text) in enumerate(blocks(page)):
        if kind != "cards" or "=" in note:
            continue
        if note == "abilities":
            abilities = re.findall(r"\S.*\n(?: .*\n)*", text)
            cards = [f'character "A{at}-{n}":\n  {PLAIN_CHARACTER}\n{indent(a, "  ")}' for n, a in enumerate(abilities)]
            text = "\n".join(cards)
        elif note == "effect":
            text = f'spell "S{at}":\n  cost: 1\n  effect:\n{indent(text, "    ")}'
        if text.startswith(("set ", "game ")):
            files.append("")
        files[-1] += text + "\n"
    checked = check(*files)
    assert [str(diagnostic) for diagnostic in checked.diagnostics] == []
    assert [r.message for build in checked.builds for r in runner.run_all(build) if not r.passed] == []
    assert all(build.rules.modes for build in checked.builds)


@pages_with("console")
def test_commands_print_what_is_shown(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for kind, note, text in blocks(page):
        if "=" in note:
            how, name = note.split("=")
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text((Path(name).read_text() + "\n" if how == "more" else "") + text)
        for command, shown in re.findall(
            r"^\$ cardlang (.*)\n((?:[^$].*\n)*)", text if kind == "console" else "", re.M
        ):
            result = cardlang(*shlex.split(command))
            assert result.exit_code == (1 if "error[" in shown or "FAIL" in shown else 0), result.output
            for stretch in shown.split("...\n"):
                assert stretch in result.output


@pages_with("python")
def test_python_runs(page):
    names = {}
    for kind, _, text in blocks(page):
        if kind == "python":
            exec(text, names)
    assert len(names) > 1


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        text = ((page.parent / target) if target else page).read_text(encoding="utf-8")
        headings = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in re.findall(r"^#+ (.*)", text, re.M)]
        assert not anchor or anchor in headings, f"{target}#{anchor}"
