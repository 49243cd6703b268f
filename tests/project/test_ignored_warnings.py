"""Switching warnings off, by a comment or in cardlang.toml."""

import json

import pytest
from helpers import cardlang

from cardlang import settings
from cardlang.dsl.diagnostics import Diagnostic
from cardlang.dsl.source import Source, Span
from cardlang.project import ignore_comments

FILE = """\
cardlang 1{0}
set "S" for duelborn{1}
relic "One":{2}
  cost: 1{3}
  action:{4}

    draw 1 card{5}
  Aerial{6}
relic "Two":
"""
CODE_LINES = [1, 2, 3, 4, 5, 7, 8, 9]


def after_comments(text, severity="warning"):
    """Of a diagnostic on every line, those that are left; and the comments' own mistakes."""
    source = Source("s.cards", "s.cards", text)
    lines = [n for n, line in enumerate(source.lines, start=1) if line.strip()[:1] not in ("", "#")]
    found = [Diagnostic("unused", "", Span(source, n, 1, 2), severity=severity) for n in lines]
    left = ignore_comments.by_comments(found, [source])
    return [d.line for d in left if d.code == "unused"], [d for d in left if d.code != "unused"]


def with_comment(at, comment):
    return FILE.format(*(comment if n == at else "" for n in range(7)))


@pytest.mark.parametrize(
    ("at", "covered"), [(0, CODE_LINES), (1, CODE_LINES), (2, [3, 4, 5, 7, 8]), (3, [4]), (4, [5, 7]), (5, [7])]
)
def test_a_comment_covers_its_line_and_those_under_it(at, covered):
    assert after_comments(with_comment(at, "  # lint: ignore unused")) == (
        [n for n in CODE_LINES if n not in covered],
        [],
    )


def test_a_comment_alone_covers_the_next_line():
    assert after_comments(with_comment(3, "\n# lint: ignore unused\n  # why")) == ([1, 2, 3, 4, 10, 11], [])


@pytest.mark.parametrize(
    "comment",
    ["#LINT:IGNORE Unused", "# lint: ignore no-effect,unused # a reason", "# a reason # lint: ignore unused."],
)
def test_other_spellings(comment):
    assert after_comments(with_comment(1, comment)) == ([], [])


@pytest.mark.parametrize("rest", [' "# lint: ignore unused"', " “# lint: ignore unused”", " # lint: ignore no-effect"])
def test_what_switches_nothing_off(rest):
    assert after_comments(with_comment(1, rest)) == (CODE_LINES, [])


def test_an_error_stays():
    assert after_comments(with_comment(1, " # lint: ignore unused"), "error") == (CODE_LINES, [])


@pytest.mark.parametrize(
    ("text", "marked", "said"),
    [
        (with_comment(2, " # lint: ignore no-effect, unsued"), "unsued", 'did you mean "unused"?'),
        (with_comment(2, " # lint: ignore unknown-word"), "unknown-word", "errors cannot be switched off"),
        (with_comment(2, " # lint: ignore"), "# lint: ignore", "which warnings"),
        (with_comment(2, " # lint: disable unused"), "# lint: disable unused", "which warnings"),
        (with_comment(2, " # lint ignore unused"), "# lint ignore unused", "needs a colon"),
        (with_comment(2, " # lint: ignore no-effect as it is new"), "as", 'a reason starts with another "#"'),
        (with_comment(0, "") + "# lint: ignore unused", "unused", "no line follows"),
    ],
)
def test_a_wrong_comment(text, marked, said):
    left, [mistake] = after_comments(text)
    assert (left, mistake.code, mistake.span.text) == (CODE_LINES, "bad-ignore", marked)
    assert said in str(mistake)


def test_only_given_files_get_warnings():
    span = Span(Source("shipped.cards", "shipped.cards", "x"), 1, 1, 2)
    error, warning = Diagnostic("syntax", "", span), Diagnostic("unused", "", span, severity="warning")
    assert ignore_comments.by_comments([error, warning], []) == [error]


def after_settings(path):
    source = Source(str(path), path.name, "x")
    return settings.applied([Diagnostic("unused", "", Span(source, 1, 1, 2), severity="warning")], [source])


def test_the_nearest_settings_apply(tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "cardlang.toml").write_bytes('[lint]\r\nignore = ["Unused"]'.encode("utf-8-sig"))
    (tmp_path / "inner/cardlang.toml").write_text("version = 1")
    assert after_settings(tmp_path / "other/deep/a.cards") == []
    assert [d.code for d in after_settings(tmp_path / "inner/a.cards")] == ["unused"]


@pytest.mark.parametrize(
    ("text", "place", "said"),
    [
        ('[lint]\nignore = [\n  "no-effect",  # not "unsued"\n  "unsued",\n]', (4, 4), 'did you mean "unused"?'),
        ('[lint]\nignore = ["syntax"]', (2, 12), "errors cannot be switched off"),
        ('[lint]\nignore = "unused"', (2, 1), "a list of names"),
        ("[lint]\nignore = [1]", (2, 1), "a list of names"),
        ('[lint]\nignroe = ["unused"]', (2, 1), 'did you mean "ignore"?'),
        ("\n[lnit]", (2, 2), 'did you mean "lint"?'),
        ("[lint]\nversion = 1", (2, 1), "put it above"),
        ("lint = 3", (1, 1), "is a heading"),
        ('version = 2\n[lint]\nignore = ["unused"]', (1, 1), "a newer cardlang"),
        ("version = true", (1, 1), "a whole number"),
        ("[lint]\nignore = [unused]", (2, 11), "cannot be read as TOML"),
        ('[lint]\nignore = ["unused"\n', (2, 19), "cannot be read as TOML"),
        pytest.param("a = " + "[" * 5000, (1, 1), "nested too deeply", id="deep"),
    ],
)
def test_wrong_settings(tmp_path, text, place, said):
    (tmp_path / "cardlang.toml").write_text(text)
    mistake, warning = after_settings(tmp_path / "a.cards")
    assert (mistake.code, mistake.severity, (mistake.line, mistake.column)) == ("bad-settings", "error", place)
    assert said in str(mistake)
    assert warning.code == "unused"


def test_lint_follows_both(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cardlang.toml").write_text('[lint]\nignore = ["duplicate-card", "unsued"]')
    (tmp_path / "a.cards").write_text('set "S" for narspel_jacks\nplan "A"  # lint: ignore no-effect\nplan "B"')
    result = cardlang("lint", "a.cards", "--format", "json")
    found = [(d["code"], d["file"], d["line"]) for d in json.loads(result.stdout)]
    assert (result.exit_code, found) == (1, [("bad-settings", "cardlang.toml", 2), ("no-effect", "a.cards", 3)])
