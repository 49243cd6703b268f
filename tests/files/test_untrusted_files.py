"""Card files and saved games come from strangers: their text stays text, and they reach no other file."""

import ast
import json
import os
import random
import re
from pathlib import Path

import pytest
from helpers import PLAIN_CHARACTER, TOURS, build, cardlang, check

from cardlang import GameError
from cardlang.runtime.saves import records

# Each way out of a Python literal, a format string, a template, Rich's markup and the order of a line.
ODD = "\"'''\"\"\"+MARK+' \\N \\x1b[2J {0.MARK} {{MARK}} {%MARK%} %s [/b][red] :skull: \u202eMARK\u2028MARK() # \\"
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
SHOWN = "{0.MARK} {{MARK}} {%MARK%} %s [/b][red] :skull:"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setenv("COLUMNS", "400")


def quoted(text):
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def odd_set(text):
    """A set with this text in every place that takes one."""
    q, token, braceless = quoted(text), quoted(f"T{text}"), quoted(re.sub("[{}]", "", text))
    names = [quoted(f"{n}{text}") for n in range(14)]
    cards = "".join(
        f"""character {name}:
  {PLAIN_CHARACTER}
  flavor: {q}
  Odd
  optional cost {q}: pay 1 life
  action {q} pay 1:
    put 1 {q} counter on self
    if {q} was paid and self.name != {token}:
      create 1 {token}
"""
        for name in names
    )
    deck = "".join(f"  {1 if at == 0 else 3} {name}\n" for at, name in enumerate(names))
    return f"""set {q} for nox_prospera
counter {q}
keyword Odd:
  reminder: {braceless}
  self has +1 atk
token character {token}:
  nickname: {q}
  hth: 1
  rules text: {q}
{cards}deck {q}:
{deck}scenario {q}:
  your field: {names[0]}
  you use {names[0]}
  expect you.life == 0
"""


def test_text_reaches_python_only_inside_literals():
    def code(text):
        modules = build(odd_set(text)).output.modules
        assert not CONTROLS.search("".join(modules.values()))
        return [node for module in modules.values() for node in ast.walk(ast.parse(module))]

    odd, plain = code(ODD), code("plain")
    assert [type(node) for node in odd] == [type(node) for node in plain]
    assert any(node.value == ODD for node in odd if isinstance(node, ast.Constant))
    assert not any(getattr(node, "id", getattr(node, "attr", "")) == "MARK" for node in odd)


@pytest.mark.parametrize(
    "call",
    [
        ["show", "."],
        ["lint", "."],
        ["test", "."],
        ["play", "nox_prospera", ".", "--deck", ODD, "--deck", ODD, "--seed", 2, "--player", "human"],
    ],
    ids=lambda call: call[0],
)
def test_text_stays_text_in_the_terminal(call):
    Path("\x1b[2J\n::error::\"'.cards").write_text(odd_set(ODD), "utf-8")
    output = cardlang(*call, typed="z\n" + "1\n" * 12 + "l\n").output
    assert "error[" not in output and ("FAIL" in output) == (call[0] == "test")
    assert SHOWN in " ".join(output.split()) and not CONTROLS.search(output) and "\n::error" not in output


def test_text_stays_text_in_a_log_and_a_record():
    Path("a.cards").write_text(odd_set(ODD), "utf-8")
    played = cardlang("play", "nox_prospera", ".", "--deck", ODD, "--seed", 2, "--record", "game.json").stdout
    assert SHOWN in played and not CONTROLS.search(played) and cardlang("replay", "game.json").stdout == played


@pytest.mark.parametrize("escape", ["\x1b[2J", "\x9b2J", "\x1b]0;title\x07", "\x08"])
def test_a_terminal_escape_is_refused_and_shown_harmless(escape):
    Path("a.cards").write_text(f'set "A{escape}" for duelborn  # {escape}\n{escape}', "utf-8")
    for arguments in (["lint", "."], ["lint", ".", "--format", "github"], ["fmt", "."]):
        result = cardlang(*arguments)
        assert result.exit_code == 1 and "control character" in result.output and not CONTROLS.search(result.output)


def test_a_sets_name_is_never_a_path_or_another_module(tmp_path):
    names = ["../../up", "/etc/x", "C:\\x", "..", "__init__", "runtime", "game", "CON", "import", "龍", "x" * 300, "os"]
    for at, name in enumerate(names):
        Path(f"{at}.cards").write_text(f"set {quoted(name)} for narspel_jacks", "utf-8")
    assert cardlang("compile", ".", "-o", "out").exit_code == 0
    written = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.py")}
    assert all(re.fullmatch(r"here/out/(runtime/([a-z]+/)?)?[a-z0-9_]{1,70}\.py", path) for path in written)
    assert len(list(Path("out").glob("*.py"))) == len(names) + 5 and "here/out/con.py" not in written


def test_uses_names_a_set_and_never_a_file():
    Path("../other.cards").write_text('set "../other.cards" for duelborn')
    assert [d.code for d in check('set "S" for duelborn\nuses "../other.cards"').diagnostics] == ["unknown-set"]


@pytest.mark.parametrize(
    "command", [["lint"], ["lint", "--fix"], ["fmt"], ["show"], ["play", "duelborn"]], ids=" ".join
)
@pytest.mark.parametrize("target", ["../../private.cards", "notes.txt"])
def test_a_link_in_a_folder_leads_to_no_other_file(command, target):
    Path("theirs").mkdir()
    private = Path("theirs", target)
    private.write_text("secret   words;")
    Path("theirs/a.cards").symlink_to(target)
    result = cardlang(*command, "theirs")
    assert result.exit_code == 2 and "this is a link to" in result.stderr and "secret" not in result.output
    assert private.read_text() == "secret   words;"


def test_links_among_the_folders_given_are_read_once_and_links_to_folders_never():
    for folder in ("one", "two", "../private"):
        Path(folder).mkdir()
    Path("../private/b.cards").write_text("secret")
    Path("two/a.cards").write_text('set "S" for narspel_jacks\n')
    for link, target in [("a.cards", "../two/a.cards"), ("private", "../../private"), ("loop", ".")]:
        Path("one", link).symlink_to(target)
    assert "0 files to format, 1 already" in cardlang("fmt", "one", "two", "--check").stderr


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no pipes among its files")
def test_a_pipe_is_not_waited_for():
    os.mkfifo("a.cards")
    assert "this is not a file" in cardlang("lint", ".").stderr


@pytest.fixture(scope="module")
def rules():
    return build((TOURS / "nox_prospera.cards").read_text("utf-8")).rules


@pytest.fixture(scope="module")
def record(rules):
    game = rules.new_game(seed=1)
    for _ in range(5):
        game.choose(0)
    return game.save()


def resealed(record, sources):
    return {**json.loads(record), "sources": sources, "fingerprint": records.fingerprint(s["text"] for s in sources)}


def test_a_saved_game_cannot_name_a_file_as_its_deck(rules, record):
    Path("deck.txt").write_text("secret")
    with pytest.raises(GameError, match='damaged: its "decks"'):
        rules.restore(json.dumps(json.loads(record) | {"decks": ["deck.txt"]}))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda record: record[:-99].encode(), "it is not JSON"),
        (lambda record: b"\x89PNG", "is a picture"),
        (lambda record: record.replace('"seed": 1', '"seed": ' + "9" * 5000).encode(), "not a saved game"),
        (lambda record: record.replace("room for 3", "room for 4").encode(), "its source has been changed"),
        (lambda record: json.dumps(resealed(record, [])).encode(), "does not hold the source of one game"),
        (lambda record: json.dumps(resealed(record, [{"name": "a.txt", "text": ""}])).encode(), "does not hold"),
        (lambda record: json.dumps(resealed(record, [{"name": "../\0", "text": "\ud800"}])).encode(), "no meaning"),
        (lambda record: json.dumps(resealed(record, [{"name": "a", "text": "a " * 6000}])).encode(), "10,000 char"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_replay_says_how_a_record_is_damaged(record, damage, message):
    Path("game.json").write_bytes(damage(record))
    result = cardlang("replay", "game.json")
    assert (result.exit_code, result.stdout) == (1, "") and message in result.stderr


def test_any_edit_of_a_saved_game_is_refused_or_played(rules, record):
    rng, refused = random.Random(1), 0
    values = [None, True, -1, 0, 10**30, 1.5, float("nan"), "", "x", "\ud800", [], [[]], {}, {"x": {}}]
    for _ in range(200):
        place = edited = json.loads(record)
        key = rng.choice([*place, "decks", "settings"])
        while isinstance(place[key], dict | list) and place[key] and rng.random() < 0.8:
            place = place[key]
            key = rng.choice(list(place) if isinstance(place, dict) else range(len(place)))
        place[key] = rng.choice(values)
        try:
            assert rules.restore(json.dumps(edited)).log
        except GameError:
            refused += 1
    assert refused > 150
