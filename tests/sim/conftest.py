from functools import cache

import pytest

from cardlang import project

from .running import CLIMB

_loaded_once = cache(project.load_game)


@pytest.fixture(autouse=True)
def saved_games_are_kept_out_of_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def unchanging_games_are_compiled_once(monkeypatch):
    load = project.load_game

    def load_game(game, paths):
        return _loaded_once(game, ()) if not paths and game in (str(CLIMB), "nox_prospera") else load(game, paths)

    monkeypatch.setattr(project, "load_game", load_game)
