"""What a release has promised to programs. Adding to it passes, and removing or renaming fails.

Add to these lists whatever a release makes public, and take nothing from them.
"""

import inspect
import json
import re
from importlib import metadata
from inspect import Parameter

import click
import helpers
import pytest

import cardlang
from cardlang import bots
from cardlang.cli import main

MEMBERS = {
    "cardlang": "load restore CardError GameError HandlerError Rules Game Decision Option View PlayerView CardView",
    "cardlang.bots": "Bot make_bot",
    "CardError": "diagnostics",
    "diagnostic": "code severity file line column message help",
    "HandlerError": "file line",
    "rules": "name title modes decks settings new_game restore",
    "game": "decision choose over winners seats log copy view save places scores",
    "decision": "player prompt options",
    "option": "label cards move",
    "view": "seat turn active phase over winners decision log players stack sample round places direction scores table",
    "player": "seat name team stats statuses zones",
    "card": "id name type stats statuses keywords text attached_to",
    "cost": "words",
}
CALLS = {
    "cardlang.load": lambda game, *sets: ...,
    "cardlang.restore": lambda saved: ...,
    "cardlang.bots.make_bot": lambda name, seed=0: ...,
    "rules.new_game": lambda seed=None, *, mode=None, settings=None, decks=None: ...,
    "rules.restore": lambda saved: ...,
    "game.choose": lambda index: ...,
    "game.copy": lambda: ...,
    "game.view": lambda seat: ...,
    "game.save": lambda: ...,
    "view.sample": lambda seed=0: ...,
    "bot.choose": lambda view: ...,
}
PLAYING = "--mode m --deck a --deck b --player a --player b --setting a=1 --setting b=2 --seed 1 --bot-seconds 5"
EXPORTING = "--deck a --deck b --art a --template t --changed-since c --url u --force"
# The shortest call of each command, and calls with every flag. Alternatives stand between bars.
COMMAND_LINES = [
    "new folder --game g",
    "lint a",
    "lint a b --fix --no-cache --skip-ignored --format text|json|github|sarif",
    "explain",
    "explain code",
    "test a",
    "test a b --format text|json",
    "fmt a",
    "fmt a b --check",
    "compile a -o out",
    "compile a b --output out",
    "show a",
    "show a b --card c --python",
    "words g",
    "words g a b",
    "lsp",
    "lsp --stdio",
    "play g",
    f"play g a b {PLAYING} --record r",
    "replay file",
    "sim g",
    f"sim g a b {PLAYING} --games 1,000 --round-robin --compare a --compare b --margin 1.5 --format text|json",
    "sim g --report r --record r --keep 0 --jobs 2 --scheduler s",
    "import sheet --game g -o out",
    "import sheet --game g --output out --set s --with a --with b --column a=b --column c=d --force",
    "export -o out --to pdf|html|tts|json|csv|xlsx|template|schema",
    f"export a b --to pdf --output out {EXPORTING} --paper a4|letter",
]
# Users write these in comments and settings, where an unknown one is reported.
WARNINGS = """bad-ignore duplicate-card endless-repeat free-action keyword-needs-field keyword-twice never-matches
never-runs never-triggers no-bearer no-effect no-expectation stale-text strictly-better stuck-in-play trigger-loop
two-targets unpayable-cost unused"""


@pytest.fixture(scope="module")
def things():
    """One of each, reached as a user would."""
    rules = cardlang.load("duelborn")
    game = rules.new_game(seed=1)
    view = game.view(game.decision.player)
    player = view.players[view.seat]
    card = next(card for card in player.zones["hand"] if "cost" in card.stats)
    with pytest.raises(cardlang.CardError) as raised:
        cardlang.load("no such game")
    return {
        "cardlang": cardlang,
        "cardlang.bots": bots,
        "CardError": raised.value,
        "diagnostic": raised.value.diagnostics[0],
        "HandlerError": cardlang.HandlerError("a card", "a.cards", 1, ValueError()),
        "rules": rules,
        "game": game,
        "decision": game.decision,
        "option": game.decision.options[0],
        "view": view,
        "player": player,
        "card": card,
        "cost": card.stats["cost"],
        "bot": bots.make_bot("random", 1),
    }


@pytest.mark.parametrize("owner", MEMBERS)
def test_members_stay(things, owner):
    missing = object()
    found = {name: getattr(things[owner], name, missing) for name in MEMBERS[owner].split()}
    assert [name for name, value in found.items() if value is missing] == []
    assert [name for name, value in found.items() if inspect.ismethod(value) and f"{owner}.{name}" not in CALLS] == []


def test_types_are_what_the_calls_give(things):
    names = {"rules": "Rules", "game": "Game", "decision": "Decision", "option": "Option", "view": "View"}
    for thing, name in (names | {"player": "PlayerView", "card": "CardView"}).items():
        assert type(things[thing]) is getattr(cardlang, name)


@pytest.mark.parametrize("name", CALLS)
def test_calls_still_fit(things, name):
    owner, _, member = name.rpartition(".")
    now = dict(inspect.signature(getattr(things[owner], member)).parameters)
    order = list(now)
    for at, was in enumerate(inspect.signature(CALLS[name]).parameters.values()):
        parameter = now.pop(was.name)
        if was.kind is Parameter.KEYWORD_ONLY:
            assert parameter.kind in (Parameter.KEYWORD_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
        else:
            assert (order.index(was.name), parameter.kind) == (at, was.kind)
        assert was.default is Parameter.empty or parameter.default == was.default
    added = [p for p in now.values() if p.kind not in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)]
    assert [p.name for p in added if p.default is Parameter.empty] == []


def test_the_manual_names_no_member_that_is_not_held():
    manual = (helpers.ROOT / "docs/reference/api.md").read_text("utf-8")
    rows = re.findall(r"^\| (`[a-z_]+[`(][^|]*)\|", manual, re.MULTILINE)
    documented = {name for row in rows for name in re.findall(r"`(\w+)[`(]", row)}
    assert "new_game" in documented and documented <= set(" ".join(MEMBERS.values()).split())


def test_errors_are_caught_as_before():
    assert issubclass(cardlang.GameError, ValueError)


@pytest.mark.parametrize("name", ["random", "greedy", "search"])
def test_bots_keep_their_names(things, name):
    assert bots.make_bot(name, 1).choose(things["view"]) in range(len(things["decision"].options))


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_command_lines_still_parse(line):
    name, *words = line.split()
    command = main.commands[name]
    for last in words.pop().split("|") if words else [None]:
        given = [*words, last] if last else []
        context = command.make_context(name, list(given))
        # Click takes a repeated flag in any case, and keeps only the last unless it is `multiple`.
        for option in (option for option in command.params if isinstance(option, click.Option)):
            if sum(map(given.count, option.opts)) > 1:
                assert len(context.params[option.name]) == 2, option.opts


@pytest.mark.parametrize("flag", ["-h", "--help", "--version"])
def test_the_programs_own_flags_stay(flag):
    assert helpers.cardlang(flag).exit_code == 0


def test_json_keeps_its_members(tmp_path):
    (tmp_path / "a.cards").write_text("not cards")
    [mistake], [result] = (
        json.loads(helpers.cardlang(command, tmp_path, "--format", "json").stdout) for command in ("lint", "test")
    )
    assert set(mistake) >= set(MEMBERS["diagnostic"].split())
    assert set(result) >= {"scenario", "file", "line", "passed", "message"}


def test_warnings_keep_their_names():
    found = helpers.check(f'set "S" for duelborn  # lint: ignore {", ".join(WARNINGS.split())}\n').diagnostics
    assert [str(diagnostic) for diagnostic in found] == []


def test_extras_and_hooks_keep_their_names():
    assert set(metadata.metadata("cardlang").get_all("Provides-Extra")) >= {"lsp", "sheets", "print", "cluster", "all"}
    hooks = re.findall(r"^- id: (.*)", (helpers.ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"), re.MULTILINE)
    assert set(hooks) >= {"cardlang-lint", "cardlang-fmt"}


def test_a_compiled_package_keeps_its_names():
    package = helpers.build('set "S" for narspel_jacks\n').modules["__init__"]
    assert package.rules.name == "narspel_jacks" and package.FORMAT_VERSION >= 1
    with pytest.raises(package.GameError):
        package.rules.new_game(mode="no such mode")
