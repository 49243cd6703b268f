"""Fits the weights that ship with cardlang. Run it when the rules of a shipped game or starter have changed.

python benchmarks/shipped_weights.py            # those that are out of date
python benchmarks/shipped_weights.py duelborn   # that one, in any case
"""

import argparse
import time
from dataclasses import replace

from cardlang import files, project
from cardlang.bots.fitted import Weights
from cardlang.files import writer
from cardlang.services import fitting, new_game
from cardlang.sim.fitting import coach, store

MORE_EFFORT = {"nox_prospera": 7.5, "duelborn": 7.5, "goofspiel": 2.5}  # where the aims are hardest to reach


def games():
    """Each name, with what to load."""
    starters = {starter.kind: str(files.SHIPPED / "starters" / starter.kind) for starter in new_game.starters()}
    return {name: name for name in files.shipped_games()} | starters


def stamp_of(name):
    return store.stamp_of_rules(project.load_game(games()[name], []).program)


def is_up_to_date(name):
    path = store.SHIPPED / f"{name}.json"
    return path.exists() and Weights.from_json(path.read_text("utf-8")).rules == stamp_of(name)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="GAME")
    parser.add_argument("--effort", type=float)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--restamp", action="store_true", help="keep the weights, after a change only to wording")
    arguments = parser.parse_args()
    for name in arguments.names or [name for name in games() if not is_up_to_date(name)]:
        began, path = time.monotonic(), store.SHIPPED / f"{name}.json"
        if arguments.restamp:
            weights = replace(Weights.from_json(path.read_text("utf-8")), rules=stamp_of(name)).to_json()
        else:
            usual = coach.THOROUGH if name in files.shipped_games() else coach.FULL
            effort = arguments.effort or MORE_EFFORT.get(name, usual)
            weights = fitting.weights_of(games()[name], effort=effort, afresh=True, jobs=arguments.jobs)
        writer.write([(path, weights.encode())])
        print(f"{name}: {time.monotonic() - began:.0f} s", flush=True)
