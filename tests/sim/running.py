"""Runs sim, by default on the small game with a bot that plays all it draws."""

import json
from pathlib import Path

from helpers import cardlang

from cardlang.sim.study import Question, Study

HERE = Path(__file__).parent
CLIMB = HERE / "climb"
EAGER = "sim.players:Eager"


def sim(*arguments, game=CLIMB, games=40, player=EAGER, jobs=1):
    seated = ["--player", player] if player else []
    counted = ["--games", games] if games else []
    return cardlang("sim", game, *arguments, *counted, *seated, *(["--jobs", jobs] if jobs else []))


def results(*arguments, status=0, **options):
    ran = sim(*arguments, "--format", "json", **options)
    assert ran.exit_code == status, ran.output
    return json.loads(ran.stdout)


def by_name(rows):
    return {row["name"]: row for row in rows}


def study(game=CLIMB, paths=(), **changes):
    usual = {"compare": [], "mode": None, "settings": {}, "decks": [], "round_robin": False, "players": [EAGER]}
    usual |= {"seed": 1, "games": 100, "margin": 0.03, "kept": 3, "bot_seconds": 30}
    return Study(Question(game=str(game), paths=[str(path) for path in paths], **usual | changes))


def write_set(path, cards, game="climb", name="Extra"):
    path.write_text(f'set "{name}" for {game}\n\n{cards}', encoding="utf-8")
    return path


def step(name, *lines):
    return f'step "{name}":\n  effect:\n' + "".join(f"    {line}\n" for line in lines) + "\n"
