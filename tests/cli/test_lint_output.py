"""`lint` for other programs, and `lint --fix`."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import PLAIN_CHARACTER, ROOT, TOURS, cardlang, check

from cardlang.dsl import fixes
from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.fixes import Fix
from cardlang.dsl.source import Source, start_of
from cardlang.services.workspace.checker import Checker

CLEAN = """set "S" for duelborn
creature "Warden's Oath":
  cost: 2
  ap: 1
  db: 1
  self cannot attack  # it's shy
  when self enters:
    if self.ap >= 2 and self is not tapped:
      create 2 "Warden's Oath"
    choose one:
      - draw 2 * 2 cards
      - gain 1 nexus
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(text, name="a.cards"):
    Path(name).write_bytes(text.encode())
    return Path(name)


SLIPS = [
    ('"Warden\'s Oath"', "'Warden's Oath'"),
    ('"S"', "‘S’"),
    ("enters:", "enters;"),
    ("one:", "one::"),
    ("tapped:", "tapped."),
    ("ap: 1", "ap 1"),
    (">=", "≥"),
    (" and ", " && "),
    ("*", "×"),
]


@pytest.mark.parametrize(("right", "wrong"), SLIPS)
def test_a_safe_fix_gives_the_clean_file(right, wrong):
    path = saved(CLEAN.replace(right, wrong))
    result = cardlang("lint", path, "--fix")
    assert (result.exit_code, path.read_text("utf-8")) == (0, CLEAN) and "Fixed a.cards:" in result.stderr


def test_fixes_settle_and_keep_line_endings():
    text = CLEAN
    for right, wrong in SLIPS:
        text = text.replace(right, wrong)
    path = saved(text.replace("\n", "\r\n"))
    result = cardlang("lint", path, "--fix", "--format", "json")
    assert (result.stdout, path.read_bytes()) == ("[]\n", CLEAN.replace("\n", "\r\n").encode())
    assert "Fixed a.cards:8: ≥ → >=" in result.stderr


@pytest.mark.parametrize(
    ("right", "other"), [("cannot", "can’t"), ("is not", "isn't"), ("1 nexus", "1 nexus;"), ("- draw", "• draw")]
)
def test_what_a_card_would_print_needs_no_fix(right, other):
    clean, typed = (cardlang("show", saved(text)).stdout for text in (CLEAN, CLEAN.replace(right, other)))
    assert typed == clean and "can't attack" in clean


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("draw", "drew"),
        ('2 "Warden\'s Oath"', "2 'Thieves' Den'"),
        ('2 "Warden\'s Oath"', "2 'Rock 'n' Roll'"),
        ("*", "•"),
        ("cost: 2", "cost: 2\n  flavor: 'Tis the dogs' day"),
        ("cannot", "won't"),
    ],
)
def test_what_is_unclear_is_left_alone(right, wrong):
    path = saved(CLEAN.replace(right, wrong))
    assert cardlang("lint", path, "--fix").exit_code == 1 and path.read_text("utf-8") == CLEAN.replace(right, wrong)


@pytest.mark.parametrize(("right", "wrong"), [("draw", "darw"), ("cost", "cots"), ('2 "Warden', '2 "Wardn')])
def test_a_guess_is_a_fix_that_is_not_safe(right, wrong):
    [found] = check(CLEAN.replace(right, wrong)).diagnostics
    assert not found.fix.safe and fixes.apply(found.span.source, [found.fix])[0] == CLEAN


def test_a_fix_that_would_break_the_file_is_not_made(monkeypatch):
    def diagnostics(checker, sources, progress):
        span = start_of(sources[0])
        return [Diagnostic("x", "x", span, fix=Fix.of_span(span, "(", safe=True))]

    monkeypatch.setattr(Checker, "diagnostics", diagnostics)
    path = saved(CLEAN)
    assert "would have broken it" in cardlang("lint", path, "--fix").stderr and path.read_text() == CLEAN


def test_fixes_of_whole_lines_and_fixes_that_overlap():
    source = Source("a", "a", "one\ntwo\nthree")
    first, inside = Fix((1, 1), (3, 1), "1\n", True), Fix((2, 1), (2, 2), "T", True)
    assert fixes.apply(source, [inside, first]) == ("1\nthree", [first])
    assert fixes.apply(source, [Fix((3, 1), (3, 6), "", True)])[0] == "one\ntwo\n"


def test_github_commands_are_escaped():
    path = saved(CLEAN.replace('2 "Warden', '2 "5%Warden'), "a,b:\n%.cards")
    assert cardlang("lint", path.resolve(), "--format", "github").stdout == (
        "::error file=a%2Cb%3A%0A%25.cards,line=9,col=16,endColumn=33,title=unknown-card::"
        'there is no card "5%25Warden\'s Oath"%0Adid you mean "Warden\'s Oath"?\n'
    )
    assert cardlang("lint", TOURS / "duelborn.cards", "--format", "github").stdout == ""


def test_sarif():
    result = cardlang("lint", saved(CLEAN.replace('2 "Warden', '2 "{[Warden'), "é a.cards"), "--format", "sarif")
    log = json.loads(result.stdout)
    [run] = log["runs"]
    assert (result.exit_code, log["version"], run["columnKind"]) == (1, "2.1.0", "unicodeCodePoints")
    [rule] = run["tool"]["driver"]["rules"]
    assert (rule["id"], rule["defaultConfiguration"]) == ("unknown-card", {"level": "error"})
    assert rule["help"]["text"] in cardlang("explain", "unknown-card").stdout and "    set " in rule["help"]["markdown"]
    short, full = rule["shortDescription"]["text"], rule["fullDescription"]["text"]
    assert rule["help"]["text"].startswith(f"{short}\n") and full.startswith(f"{short} ") and "\n" not in full
    file, region = {"uri": "%C3%A9%20a.cards"}, {"startLine": 9, "startColumn": 16, "endLine": 9, "endColumn": 33}
    replacement = {"deletedRegion": region, "insertedContent": {"text": '"Warden\'s Oath"'}}
    change = {"artifactLocation": file, "replacements": [replacement]}
    assert run["results"] == [
        {
            "ruleId": "unknown-card",
            "ruleIndex": 0,
            "level": "error",
            "message": {"text": 'there is no card "{{\\[Warden\'s Oath"\ndid you mean "Warden\'s Oath"?'},
            "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}],
            "fixes": [{"artifactChanges": [change], "properties": {"safe": False}}],
        }
    ]


@pytest.mark.parametrize(
    ("wrong", "right", "is_safe"),
    [
        ("when self dies draw 1 card", "when self dies: draw 1 card", False),
        ("When this dies, darw a card.", "When this dies, draw a card.", False),
    ],
)
def test_a_fix_for_plain_english(wrong, right, is_safe):
    card = f'set "S" for nox_prospera\ncharacter "Mire Hag":\n  {PLAIN_CHARACTER}\n  '
    [found] = check(card + wrong).diagnostics
    assert (fixes.apply(found.span.source, [found.fix])[0], found.fix.safe) == (card + right, is_safe)


@pytest.mark.parametrize(("line", "hint"), [("none", None), ("rarity: Common", "or leave this line out")])
def test_a_word_that_is_no_slip_gets_no_guess(line, hint):
    [found] = check(f'set "S" for nox_prospera\ncharacter "A":\n  {PLAIN_CHARACTER}\n  {line}').diagnostics
    assert found.fix is None and (hint is None or hint in found.help)


def test_files_of_a_folder_that_are_not_checked_are_named():
    saved(CLEAN)
    Path("b.cards.txt").write_text(CLEAN)
    result = cardlang("lint", ".")
    assert result.exit_code == 2 and "rename it b.cards" in result.stderr
    Path("c.xlsx").write_bytes(b"PK\x03\x04")
    assert "cardlang import" in cardlang("lint", "c.xlsx").stderr


LEGAL_LIST = "57 Tide Fount\n3 Warden's Oath\n"


def mistakes_in(*call):
    found = json.loads(cardlang("lint", *call, "--format", "json").stdout)
    return [(Path(one["file"]).name, one["line"], one["code"]) for one in found if one["severity"] == "error"]


@pytest.mark.parametrize("options", [(), ("--fix",), ("--no-cache",)])
def test_the_deck_lists_of_a_folder_are_checked(options):
    saved(CLEAN)
    Path("lists").mkdir()
    Path("good.deck").write_text(LEGAL_LIST)
    Path("lists/slip.deck").write_text(LEGAL_LIST.replace("Oath", "Oaht"))
    Path("short.DECK").write_text("3 Tide Fount")
    Path("notes.txt").write_text("buy sleeves")
    assert mistakes_in(".", *options) == [("slip.deck", 2, "unknown-card"), ("short.DECK", 1, "illegal-deck")]
    assert mistakes_in("a.cards", "lists", *options) == [("slip.deck", 2, "unknown-card")]
    assert "give that game" in cardlang("lint", "lists", *options).stderr


def test_among_several_games_a_list_is_for_the_one_whose_cards_it_names():
    saved(CLEAN)
    saved(f'set "N" for nox_prospera\ncharacter "Orla":\n  {PLAIN_CHARACTER}', "b.cards")
    Path("good.deck").write_text(LEGAL_LIST)
    Path("nox.deck").write_text("1 Orla\n1 Orlo")
    Path("other.deck").write_text("1 Nobody\n1 Nothing")
    assert mistakes_in(".") == [("nox.deck", 2, "unknown-card"), ("other.deck", 1, "unknown-game")]
    saved('set "N" for nox_prospera\ncharacter "Orla"', "b.cards")
    assert {name for name, _, _ in mistakes_in(".")} == {"b.cards"}


def test_a_deck_list_that_links_out_of_the_folder_is_refused():
    Path("set").mkdir()
    saved(CLEAN, "set/a.cards")
    Path("diary.deck").write_text("dear diary")
    Path("set/mine.deck").symlink_to("../diary.deck")
    result = cardlang("lint", "set")
    assert result.exit_code == 2 and "outside the folders given" in result.stderr and "dear" not in result.output


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("options", [(".",), (".", "--fix"), ("sets",), ("../{here}/sets",)])
def test_the_hook_passes_over_what_git_ignores(options, monkeypatch):
    hook = re.search("entry: cardlang lint(.*)", (ROOT / ".pre-commit-hooks.yaml").read_text())[1].split()
    call = [*hook, *(option.format(here=Path.cwd().name) for option in options)]
    for name in ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"):
        monkeypatch.delenv(name, raising=False)
    Path("sets/old é").mkdir(parents=True)
    for name in ("sets/old é/a", "sets/a.draft", "sets/kept.draft", "sets/new"):
        Path(f"{name}.cards").write_text("no header")
    Path("sets/old é/b.cards.txt").touch()
    Path(".gitignore").write_text("old*/\n*.draft.cards\n")
    subprocess.run("git init -q && git add -f sets/kept.draft.cards", shell=True, check=True)
    assert {name for name, _, _ in mistakes_in(*call)} == {"kept.draft.cards", "new.cards"}
    assert "a.draft.cards" in {name for name, _, _ in mistakes_in(*call, "sets/a.draft.cards")}
