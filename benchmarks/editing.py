"""How long the language server takes to answer in a file of 300 cards, through a real client over standard input.

    pip install ".[test]"
    python benchmarks/editing.py

The file repeats a game's shipped cards under new names, and has a deck beside it. Each edit is to a different card,
and makes a mistake or mends one. Wall time runs from sending a message to reading its answer. CPU time is the
server's. That of its worker, which no other answer waits for, is added for the full check.
"""

import argparse
import os
import random
import re
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest_lsp

from cardlang import files, project

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from lsp.client import CURSOR, Editor  # noqa: E402

FILE = "big.cards"


def big_set(game, count):
    """The declarations of the set, with the indexes of those to edit, and a file with a deck."""
    card_set = next(one for one in project.load_game(game, []).program.sets if one.decks)
    source = card_set.declared.cards[0].span.source
    _, *blocks = re.split(r"\n\n(?=\S)", source.text.strip())
    cards = [block for block in blocks if re.match(r'(?!token|counter|deck)[\w ]+ "', block)]
    unique = "|".join({k for card in card_set.declared.cards for k, f in card.type.all_fields.items() if f.unique})
    copies = []
    for number in range(count - len(cards)):
        copy = cards[number % len(cards)].replace('":', f' {number}":', 1)
        copies.append(re.sub(rf"(?m)^(  (?:{unique}): \D*)[0-9]+", rf"\g<1>{1000 + number}", copy))
    deck = card_set.decks[0]
    rows = "".join(f'  {copies} "{card.name}"\n' for card, copies, _ in deck.entries)
    header = f'set "{card_set.name}" for {game}'
    return (
        [header, *blocks, *copies],
        range(len(blocks) + 1, len(blocks) + len(copies)),
        f'{header}\n\ndeck "D":\n{rows}',
    )


def measure(game, count, edits):
    blocks, editable, deck = big_set(game, count)
    text, editor = "\n\n".join(blocks) + "\n", Editor(pytest_lsp.client_capabilities("visual-studio-code"))
    server, times = psutil.Process(editor.client._server.pid), defaultdict(list)

    @contextmanager
    def timing(what, *others):
        def used():
            return sum(sum(process.cpu_times()[:2]) for process in (server, *others))

        wall, cpu = time.perf_counter(), used()
        yield
        times[what].append((time.perf_counter() - wall, used() - cpu))

    def errors():
        return [found for found in editor.client.diagnostics[editor.uri(FILE)] if found.severity == 1]

    with tempfile.TemporaryDirectory() as folder:
        editor.start_in(Path(folder), {FILE: text, "deck.cards": deck})
        editor.open(FILE)
        editor.settle()
        assert not errors(), errors()[0].message
        for at in random.Random(1).sample(editable, edits):
            heading = blocks[at].partition("\n")[0]
            typing = text.replace(blocks[at], f"{blocks[at]}\n  when self enters:\n    dra{CURSOR}")
            with timing("An edit makes a mistake"):
                editor.edit(FILE, typing.replace(CURSOR, ""))
                editor.wait_until(errors)
            editor.settle()
            with timing("Completion"):
                assert "draw COUNT cards" in editor.completions(FILE, typing)
            editor.settle()
            with timing("All that `lint` finds", *server.children()):
                with timing("An edit mends it"):
                    editor.edit(FILE, text)
                    editor.wait_until(lambda: not errors())
                editor.settle()
            on_name = heading.replace('"', f'"{CURSOR}', 1)
            with timing("Hover"):
                assert editor.hover(FILE, on_name)
            with timing("Outline"):
                assert len(editor.outline(FILE)) >= count
            editor.edit(FILE, text + "\n")
            time.sleep(0.4)
            with timing("An edit during a full check"):
                editor.edit(FILE, typing.replace(CURSOR, ""))
                editor.wait_until(errors)
            editor.edit(FILE, text)
            editor.settle()
            with timing("Rename"):
                assert editor.renamed(FILE, on_name, "Another Name")
    editor.stop()
    print(f"\n{game}: {count} cards in {text.count(chr(10)):,} lines, load average {os.getloadavg()[0]:.1f}")
    print(f"{'ms, median (worst)':30}{'CPU':>14}{'wall':>14}")
    for what, pairs in times.items():
        cpu, wall = ([1000 * pair[at] for pair in pairs] for at in (1, 0))
        print(f"{what:30}" + "".join(f"{f'{statistics.median(ms):.0f} ({max(ms):.0f})':>14}" for ms in (cpu, wall)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="*", default=files.shipped_games())
    parser.add_argument("--cards", type=int, default=300)
    parser.add_argument("--edits", type=int, default=9)
    options = parser.parse_args()
    for name in options.games:
        measure(name, options.cards, options.edits)
