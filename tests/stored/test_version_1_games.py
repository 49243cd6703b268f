"""Games that the first release saved, in every mode, are still played as they were. Mend the code, never v1_games."""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from helpers import cardlang
from storing import position, unpack

from cardlang import GameError, load, restore
from cardlang.project import saved_games

SHIPPED = ["duelborn", "narspel_jacks", "nox_prospera"]
OWN = ["own_duelborn", "own_nox_prospera", "own_skirmish"]


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("v1_games")
    unpack(Path(__file__).parent / "v1_games", folder)
    return folder


@cache
def read(path):
    return json.loads(path.read_text("utf-8"))


def is_within(old, new):
    """A later release may tell more of what happened, and may word a card's text otherwise."""
    rest = (line.partition(": ")[0] for line in new)
    return all(line.partition(": ")[0] in rest for line in old)


@pytest.mark.parametrize("name", SHIPPED + OWN)
def test_each_game_has_the_same_log_and_position(stored, name):
    paths = sorted((stored / "games" / name).glob("*.save"))
    rules = saved_games.build_of(read(paths[0]), name).rules
    assert {read(path)["mode"] for path in paths} == set(rules.modes if name in SHIPPED else rules.modes[:1])
    for path in paths:
        game = rules.restore(path.read_text("utf-8"))
        was = read(path.with_suffix(".position"))
        assert position(game) | {"log": was["log"]} == was, path
        assert is_within(was["log"], game.log), path


@pytest.mark.parametrize("name", OWN)
def test_an_unfinished_game_goes_on_and_is_saved_in_the_new_format(stored, name):
    record = read(stored / "games" / name / "own-0.save")
    game = restore(json.dumps(record | {"choices": record["choices"][:10]}))
    game.choose(0)
    assert json.loads(game.save())["version"] == 2 and position(restore(game.save())) == position(game)


def test_a_game_that_met_a_corrected_fault_shows_all_that_was_saved(stored):
    """There, a status called hiding turned a card face down."""
    strayed = 0
    for path in sorted((stored / "games" / "own_reserved_names").glob("*.save")):
        game, was = restore(path.read_text("utf-8")), read(path.with_suffix(".position"))
        if rest := [line.removeprefix("Then chosen: ") for line in game.log if line.startswith("Then chosen: ")]:
            strayed += 1
            assert rest == read(path)["choices"][-len(rest) :] and is_within(was["log"][:20], game.log)
            assert json.loads(game.save()) == read(path) and cardlang("replay", path).exit_code == 0
            with pytest.raises(GameError, match="cannot go on"):
                game.choose(0)
        else:
            assert (game.over, game.winners) == (was["over"], was["winners"])
    assert strayed


def test_rules_restore_a_game_from_their_own_unchanged_source(tmp_path):
    rules_text = 'game tiny "Tiny"\nzone deck:\n  hidden, holds the deck\ntype Chip\ntype player:\n  number wins\n'
    rules_text += "phase Play:\n  let lucky = a player\n  for each player:\n    lucky.wins += it.seat\n"
    rules_text += "    it.wins += lucky.wins\n"
    (tmp_path / "rules.cards").write_text(rules_text, "utf-8")
    (tmp_path / "set.cards").write_text('set "Chips" for tiny\nchip "Red"\ndeck "One":\n  1 "Red"\n', "utf-8")
    rules = load(tmp_path)
    game = rules.new_game(1)
    game.choose(0)
    new = json.loads(game.save())
    old = {name: value for name, value in new.items() if name not in ("log", "over", "winners", "position", "seal")}
    assert rules.restore(json.dumps(old | {"version": 1})).log == game.log


@pytest.mark.parametrize("name", SHIPPED)
def test_a_compiled_package_plays_every_mode_and_its_saves_open(stored, name):
    script = f"""
import json, random
from {name}_package import rules
games = []
for mode in rules.modes:
    game, rng = rules.new_game(seed=7, mode=mode), random.Random(mode)
    while not game.over:
        game.choose(rng.randrange(len(game.decision.options)))
    games.append([game.save(), game.log])
print(json.dumps(games))
"""
    games = json.loads(subprocess.check_output([sys.executable, "-S", "-c", script], cwd=stored))
    rules = saved_games.build_of(json.loads(games[0][0]), name).rules
    assert len(games) == len(rules.modes)
    for saved, log in games:
        assert is_within(log, rules.restore(saved).log)
