"""Compiling and linting, each against a yardstick that is timed in the same run.

    python benchmarks/compiling.py

Each figure is the CPU time of a whole process, the best of a few for the short ones.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from large_sets import large_project, unlike_cards, write_project

TOURS = Path(__file__).parents[1] / "tests" / "tours"
PER_FILE = 100
IMPORTS = "import lark, pydantic, jinja2; pydantic.BaseModel"
BARE_PARSE = """
import pathlib, sys, lark, lark.indenter
from cardlang.grammar import grammar_text
class Indenter(lark.indenter.Indenter):
    NL_type, INDENT_type, DEDENT_type, tab_len = "_NEWLINE", "_INDENT", "_DEDENT", 4
    OPEN_PAREN_types = CLOSE_PAREN_types = []
parser = lark.Lark(grammar_text(), parser="lalr", postlex=Indenter())
trees = [parser.parse(path.read_text().replace("\\n\\n", "\\n")) for path in pathlib.Path(sys.argv[1]).iterdir()]
"""


def run(*arguments):
    """Seconds of CPU, and the most memory in MB."""
    child = subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"this failed: {arguments}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def cardlang(*arguments):
    return run("-m", "cardlang", *arguments)


def best(times, measure):
    return min(measure()[0] for _ in range(times))


def show(what, seconds, against, yardstick):
    print(f"{what:48}{seconds:7.2f} s{seconds / against:7.2f} x {yardstick} ({against:.2f} s)", flush=True)


def start_up(folder):
    for tour in sorted(TOURS.iterdir()):
        copy = folder / tour.name
        times = {"imports": [], "changed": [], "unchanged": [], "with no cache": []}
        # In turn, so that a busy moment falls on all alike. The first round stores the game's rules.
        for number in range(8):
            copy.write_text(f"{tour.read_text('utf-8')}# {number}\n", "utf-8")
            times["imports"].append(run("-c", IMPORTS)[0])
            for what, options in (("changed", []), ("unchanged", []), ("with no cache", ["--no-cache"])):
                times[what].append(cardlang("lint", copy, *options)[0])
        imports = min(times.pop("imports"))
        for what, seconds in times.items():
            show(f"lint the {tour.stem} tour, {what}", min(seconds), imports, "the imports")


def large(folder, cards):
    small, big = (write_project(folder / str(n), large_project(n, PER_FILE)) for n in (cards // 10, cards))
    tenth = best(3, lambda: cardlang("compile", small, "-o", folder / "small"))
    show(f"compile {cards // 10:,} cards", tenth, best(3, lambda: run("-c", BARE_PARSE, small)), "Lark's bare parse")
    seconds, megabytes = cardlang("compile", big, "-o", folder / "big")
    show(f"compile {cards:,} cards, in {megabytes:.0f} MB", seconds, tenth, "a tenth as many")
    cold, _ = cardlang("lint", big, "--no-cache")
    show("lint them, filling the cache", cardlang("lint", big)[0], cold, "no cache")
    path = sorted(big.iterdir())[-1]
    card = '\ncreature "New":\n  cost: 2\n  ap: 1\n  db: 1\n  when self dies:\n    draw 1 card\n'
    path.write_text(path.read_text("utf-8") + card, "utf-8")
    show("lint them after a card is added to one file", cardlang("lint", big)[0], cold, "no cache")


def unlike(folder, cards):
    small, big = (write_project(folder / f"unlike {n}", unlike_cards(n)) for n in (cards // 10, cards))
    for command, options in (("lint", ["--no-cache"]), ("compile", ["-o", folder / "unlike"])):
        tenth, _ = cardlang(command, small, *options)
        seconds, megabytes = cardlang(command, big, *options)
        show(f"{command} {cards:,} unlike, one file, in {megabytes:.0f} MB", seconds, tenth, "a tenth as many")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cards", type=int, default=30_000, help="0 times only the tours")
    cards = parser.parse_args().cards
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy has its bytecode
        os.environ |= {"CARDLANG_CACHE": f"{folder}/cache", "PYTHONPYCACHEPREFIX": f"{folder}/bytecode"}
        start_up(Path(folder))
        if cards:
            large(Path(folder), cards)
            unlike(Path(folder), cards)


if __name__ == "__main__":
    main()
