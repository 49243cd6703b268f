"""Stores saved games in every mode, and a compiled package of every game, for later releases to open.

    RELEASE/.venv/bin/python tests/stored/storing_games.py ARCHIVE

Run it with the Python of a checkout of the release. Beside the shipped decks, it plays each set or game in the
`cards` folder next to ARCHIVE, so that saves cross behaviour which the shipped cards seldom meet.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from storing import pack, position

import cardlang
from cardlang.files import shipped_games

WHOLE_GAMES = 3  # in each mode
UNFINISHED_AFTER = (25, 80)
GAMES_OF_OWN_CARDS = 8


def _store(path, game, decisions):
    rng = random.Random(path.name)
    for _ in range(decisions):
        if not game.over:
            game.choose(rng.randrange(len(game.decision.options)))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".save").write_text(game.save(), "utf-8")
    path.with_suffix(".position").write_text(json.dumps(position(game) | {"log": game.log}), "utf-8")


def _store_shipped(name):
    rules = cardlang.load(name)
    for number, mode in enumerate(rules.modes):
        for seed, decisions in enumerate([20_000] * WHOLE_GAMES + list(UNFINISHED_AFTER), start=100 * number):
            _store(Path("games", name, f"{mode}-{seed}"), rules.new_game(seed, mode=mode), decisions)
    subprocess.run([sys.executable, "-m", "cardlang", "compile", name, "-o", f"{name}_package"], check=True)


def _store_own(cards):
    rules = cardlang.load(cards)
    for seed in range(GAMES_OF_OWN_CARDS):
        game = rules.new_game(seed, decks=["Own Cards"] * 2)
        _store(Path("games", f"own_{cards.stem}", f"own-{seed}"), game, 120 if seed % 4 == 3 else 20_000)


def main(archive):
    if archive.exists():
        sys.exit(f"{archive} stands for files that users hold. Store new ones in another archive.")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in shipped_games():
            _store_shipped(name)
        for cards in sorted((archive.parent / "cards").iterdir()):
            _store_own(cards)
        pack(archive, Path().rglob("*"))
        os.chdir(archive.parent)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
