"""A saved game holds what happened, so it opens whatever a later release would make of its choices."""

import json
import random

import pytest
from helpers import cardlang

from cardlang import GameError, load, restore
from cardlang.compiler.check.whole_program import soundness
from cardlang.runtime import rng
from cardlang.runtime.saves import records


@pytest.fixture(scope="module")
def played():
    """The first random game that somebody wins."""
    rules = load("narspel_jacks")
    for seed in range(20):
        game, chance = rules.new_game(seed), random.Random(seed)
        while not game.over:
            game.choose(chance.randrange(len(game.decision.options)))
        if game.winners:
            break
    return game, game.save()


def shuffles_otherwise(monkeypatch):
    shuffled = rng.shuffled
    monkeypatch.setattr(rng, "shuffled", lambda state, items: shuffled(state + 1, items))


def refuses_the_source(monkeypatch):
    def refuse(program, report):
        report.error("misplaced", "this is no longer allowed", program.game.span)

    monkeypatch.setattr(soundness, "check_program", refuse)


def ends_otherwise(monkeypatch):
    monkeypatch.setattr(records, "result_of", lambda g: {"over": True, "winners": []})


def test_it_holds_the_log_and_the_result(played):
    game, saved = played
    record = json.loads(saved)
    assert (record["version"], record["log"], record["over"], record["winners"]) == (2, game.log, True, game.winners)
    assert restore(saved).view(0) == game.view(0)


@pytest.mark.parametrize("change", [shuffles_otherwise, refuses_the_source, ends_otherwise])
def test_it_opens_whole_after_the_engine_has_changed(played, change, monkeypatch, tmp_path):
    game, saved = played
    change(monkeypatch)
    opened = restore(saved)
    assert (opened.log, opened.over, opened.winners, opened.seats) == (game.log, True, game.winners, 2)
    assert game.winners and opened.copy().save() == saved
    with pytest.raises(GameError, match="would play it otherwise"):
        opened.view(0)
    (tmp_path / "game.json").write_text(saved, "utf-8")
    result = cardlang("replay", tmp_path / "game.json")
    assert (result.exit_code, result.stdout.splitlines()) == (0, game.log) and "as it was recorded" in result.stderr


def test_a_changed_record_is_not_taken_at_its_word(played):
    game, saved = played
    record = json.loads(saved)
    assert restore(json.dumps(record | {"log": ["Nobody wins"], "winners": []})).log == game.log
    with pytest.raises(GameError, match="damaged: its choice 1"):
        restore(json.dumps(record | {"choices": ["nonsense"]}))


@pytest.mark.parametrize("member", ["log", "over", "winners", "position"])
def test_a_wrong_outcome_is_named(played, member):
    with pytest.raises(GameError, match=f'"{member}" is missing or wrong'):
        restore(json.dumps(json.loads(played[1]) | {member: "x"}))
