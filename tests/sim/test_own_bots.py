"""Whatever a designer's bot does, a command ends, and says where the bot went wrong."""

import os
import re
import subprocess
import sys

import pytest
from helpers import TESTS, cardlang

from .running import CLIMB, results, sim


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def play(bot, *options):
    return cardlang("play", CLIMB, "--seed", 1, "--player", f"sim.players:{bot}", *options)


@pytest.mark.parametrize(
    ("bot", "jobs", "said"),
    [("Spins", 1, r"players.py:\d+: "), ("Waits", 2, r"players.py:\d+: "), ("Hogs", 2, "a bot")],
)
def test_a_bot_that_never_answers_ends_the_run(bot, jobs, said):
    found = results("--bot-seconds", 1, player=f"sim.players:{bot}", jobs=jobs, status=2)
    [problem] = found["problems"]
    assert re.match(f"{said}.*no answer in 1 s", problem["message"])
    assert found["games"] == len(problem["records"]) <= jobs


def test_a_bot_that_is_never_ready():
    ran = sim("--bot-seconds", 1, player="sim.players:NeverReady")
    assert ran.exit_code == 2 and re.search(r"cannot be made at line \d+: it gave no answer", ran.stderr)


def test_a_bot_that_waits_for_input_ends_the_game():
    command = [sys.executable, "-m", "cardlang", "play", CLIMB, "--player", "sim.players:Asks", "--bot-seconds=1"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(TESTS)}, text=True, **pipes) as process:
        assert process.stderr.read().endswith("raise --bot-seconds\n")
        assert process.wait() == 2


@pytest.mark.parametrize(("bot", "seconds"), [("Quits", 30), ("Quits", 0), ("Aborts", 30), ("Wild", 30)])
def test_a_bot_that_exits_or_answers_wrongly_has_failed(bot, seconds):
    ran = play(bot, "--bot-seconds", seconds)
    assert ran.exit_code == 2 and re.search(r"players.py:\d+: the bot of Player 1 failed", ran.stderr)


def test_a_bot_that_exits_as_it_is_made(tmp_path):
    (tmp_path / "script.py").write_text("raise SystemExit(0)")
    for ran in (play("QuitsAtOnce"), sim(player="sim.players:QuitsAtOnce"), sim(player="script:Bot")):
        assert ran.exit_code == 2 and "cannot be made: SystemExit(0)" in ran.stderr


def test_a_bots_random_numbers_follow_from_the_seed():
    assert play("Gambles").stdout == play("Gambles").stdout
    assert results(player="sim.players:Gambles") == results(player="sim.players:Gambles", jobs=2)
