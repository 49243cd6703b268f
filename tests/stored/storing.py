"""Stores what today's cardlang writes, for later ones to open.

    python tests/stored/storing.py FOLDER

FOLDER holds typed files, as v1 does, and gains an archive of the written ones. It is one archive because every saved
game holds its source, and because a checkout may change the line endings of files that have digests.
"""

import io
import json
import os
import random
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import cardlang
from cardlang.files import shipped_games

ARCHIVE = "written.tar.xz"
WHOLE_GAMES = 10  # for each game, shared among its modes
COMMANDS = [
    *(f"export embers --to {kind} -o exports/embers.{kind}" for kind in ("json", "pdf", "csv", "xlsx")),
    "export --to template -o exports/face.typ.jinja",
    "compile sets/narspel_jacks.cards -o package",
    "sim narspel_jacks --games 4 --player random --jobs 1 --report report.html --format json",
]


def position(game):
    """What the players see, less ids and wording, which may change."""

    def seen(view):
        players = [
            {
                "stats": player.stats,
                "statuses": player.statuses,
                "zones": {zone: [[c.name, c.stats, c.statuses] for c in cards] for zone, cards in player.zones.items()},
            }
            for player in view.players
        ]
        options = view.decision and len(view.decision.options)
        return {"turn": view.turn, "active": view.active, "phase": view.phase, "options": options, "players": players}

    views = [seen(game.view(seat)) for seat in range(game.seats)]
    return json.loads(json.dumps({"over": game.over, "winners": game.winners, "views": views}))


def pack(archive_path, paths):
    with tarfile.open(archive_path, "w:xz") as archive:
        for path in sorted(path for path in paths if path.is_file()):
            member = tarfile.TarInfo(path.as_posix())  # with no owner or date
            member.size = path.stat().st_size
            archive.addfile(member, io.BytesIO(path.read_bytes()))


def unpack(stored, folder):
    shutil.copytree(stored, folder, ignore=shutil.ignore_patterns(ARCHIVE), dirs_exist_ok=True)
    with tarfile.open(stored / ARCHIVE) as archive:
        for member in archive:
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / member.name).write_bytes(archive.extractfile(member).read())


def _store_games(name):
    rules, folder = cardlang.load(name), Path("games", name)
    folder.mkdir(parents=True)

    def store(label, game, decisions):
        rng = random.Random(label)
        for _ in range(decisions):
            if not game.over:
                game.choose(rng.randrange(len(game.decision.options)))
        (folder / f"{label}.save").write_text(game.save(), "utf-8")
        (folder / f"{label}.position").write_text(json.dumps(position(game)), "utf-8")

    flipped = {setting: not value for setting, value in rules.settings.items() if isinstance(value, bool)}
    store("unfinished", rules.new_game(2**40 + 1, settings=flipped), 40)
    for seed in range(WHOLE_GAMES):
        mode = rules.modes[seed % len(rules.modes)]
        decks = [rules.decks[(seed + seat) % 3] for seat in range(2)] if mode == rules.modes[0] else None
        store(f"{mode}-{seed}", rules.new_game(seed, mode=mode, decks=decks), 20_000)


def main(stored):
    if (stored / ARCHIVE).exists():
        sys.exit(f"{stored / ARCHIVE} stands for files that users hold. Store new ones in another folder.")
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(stored, scratch, dirs_exist_ok=True)
        os.chdir(scratch)
        typed = set(Path().rglob("*"))
        for name in shipped_games():
            _store_games(name)
        for command in COMMANDS:
            done = subprocess.run(
                [sys.executable, "-m", "cardlang", *command.split()], check=True, stdout=subprocess.PIPE
            )
            if command.startswith("sim"):
                Path("results.json").write_bytes(done.stdout)
        pack(stored / ARCHIVE, (path for path in Path().rglob("*") if path not in typed))
        os.chdir(stored)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
