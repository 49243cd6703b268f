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

from cardlang import files, project
from cardlang.scenarios import runner

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page):
    return re.findall(r"^```(\w+) ?(.*)\n((?:.*\n)*?)```$", page.read_text(encoding="utf-8"), re.MULTILINE)


def pages_with(language):
    pages = [page for page in PAGES if any(kind == language and "=" not in note for kind, note, _ in blocks(page))]
    return pytest.mark.parametrize("page", pages, ids=name_of)


@pages_with("cards")
def test_cards_lint_clean_and_pass(page):
    texts = []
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
            texts.append("")
        texts[-1] += text + "\n"
    checked = check(*texts)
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
    for kind, note, text in blocks(page):
        if kind == "python" and not note:
            exec(text, names)
    assert len(names) > 1


def test_the_architecture_quotes_and_names_the_source_as_it_is():
    page = ROOT / "docs/internals/architecture.md"
    quoted = [(note.removeprefix("file="), text) for _, note, text in blocks(page) if note]
    assert quoted and [name for name, text in quoted if text not in (ROOT / name).read_text("utf-8")] == []
    folders = ("cardlang", "compiler", "dsl", "runtime", "tests")
    paths = [f"/{path.as_posix()}" for folder in folders for path in (ROOT / folder).rglob("*.py")]
    named = re.findall(r"`([\w/]+\.py)`", prose(page))
    assert named and [name for name in named if not any(path.endswith(f"/{name}") for path in paths)] == []


def prose(page):
    return re.sub(r"^```.*\n(?:.*\n)*?```$", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE)


def links(page):
    """The file and the anchor of each relative link and picture."""
    for target, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', prose(page)):
        yield (page.parent / target).resolve() if target else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md", ROOT / "editors/vscode/README.md"], ids=name_of)
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.is_file()
        assert not anchor or anchor in anchors(target), f"{name_of(target)}#{anchor}"


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) - {target for target, _ in links(ROOT / "README.md")} == set()


def test_pages_that_the_source_names_exist():
    folders = ("cardlang", "cardsets", "compiler", "dsl", "runtime", "benchmarks")
    kinds = (".py", ".cards", ".jinja", ".txt")
    sources = [path for folder in folders for path in (ROOT / folder).rglob("*") if path.suffix in kinds]
    texts = [path.read_text(encoding="utf-8") for path in (*sources, ROOT / "editors/vscode/README.md")]
    named = {name for text in texts for name in re.findall(r"\bdocs/[\w/]+\.md", text)}
    assert named and [name for name in named if not (ROOT / name).is_file()] == []


def test_no_card_of_the_tutorial_has_a_shipped_cards_name():
    """The reader plays theirs beside the starter cards, and must be able to tell them apart."""
    written = "".join(text for kind, _, text in blocks(ROOT / "docs/guide/tutorial.md") if kind == "cards")
    names = set(re.findall(r'^(?!set |scenario )[\w ]+ "(.*)":$', written, re.MULTILINE))
    sets = [card_set for game in files.shipped_games() for card_set in project.load_game(game, []).program.sets]
    shipped = {card.short_name for card_set in sets for card in card_set.declared.cards}
    assert names and shipped and names & shipped == set()


@pytest.mark.parametrize("page", ["printed.md", "cheat_sheet.md"])
def test_each_printed_sentence_compiles(page):
    sentences = re.findall(r"`([A-Z][^`]*[a-zK0-9]\.)`", (ROOT / "docs/reference" / page).read_text("utf-8"))
    kinds = {"character": PLAIN_CHARACTER, "spell": "cost: 1"}
    cards = [f'{kind} "{kind} {at}":\n  {kinds[kind]}\n  {one}\n' for at, one in enumerate(sentences) for kind in kinds]
    text = 'set "S" for nox_prospera\n' + "".join(cards)
    wrong = [text.split("\n")[one.line - 1].strip() for one in check(text).diagnostics if one.severity == "error"]
    assert len(sentences) > 10 and [one for one in sentences if wrong.count(one) > 1] == []
