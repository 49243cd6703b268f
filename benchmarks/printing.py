"""How long a sheet with pictures takes to print, in how much memory, and how long one face takes to draw.

python benchmarks/printing.py [--cards 500] [--to pdf]
"""

from __future__ import annotations

import argparse
import csv
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

from cardlang.services import printing

WORDS = "draw a card then deal 2 damage to **target** creature and gain {coin} for each {Fire} that you control"
PICTURE = (1200, 900)
PHOTOGRAPHS = 8


def write_sheet(folder: Path, cards: int) -> Path:
    """Every card has its own text and its own picture, which is as grainy as a photograph."""
    dice = random.Random(1)
    grains = [Image.effect_noise((400, 300), 40).resize(PICTURE) for _ in range(PHOTOGRAPHS)]
    (folder / "art").mkdir()
    with (folder / "cards.csv").open("w", newline="") as stream:
        sheet = csv.writer(stream)
        sheet.writerow(["Name", "Type", "Cost", "Text", "Flavor", "Attack", "Health", "Image"])
        for number in range(cards):
            picture = Image.merge("RGB", dice.sample(grains, 3))
            picture.paste(tuple(dice.choices(range(256), k=3)), (500, 400, 700, 500))
            picture.save(folder / f"art/{number}.jpg", quality=80)
            text = " ".join(dice.choices(WORDS.split(), k=dice.randint(5, 60)))
            stats = dice.choices(range(9), k=2)
            kind, cost = dice.choice(["Creature", "Spell", "Item"]), f"{{{number % 7}}}{{Water}}"
            sheet.writerow([f"Card {number}", kind, cost, text, f"Story {number}.", *stats, f"art/{number}.jpg"])
    return folder / "cards.csv"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, default=500)
    parser.add_argument("--to", default="pdf", choices=["pdf", "png", "html", "tts"])
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sheet = write_sheet(Path(folder), asked.cards)
        output = Path(folder, "out", f"cards.{asked.to}" if asked.to in ("pdf", "html") else "cards")
        start = time.perf_counter()
        command = [sys.executable, "-m", "cardlang", "export", str(sheet), "--to", asked.to, "-o", str(output)]
        subprocess.run(command, check=True, capture_output=True)
        seconds, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        written = sum(path.stat().st_size for path in output.parent.rglob("*") if path.is_file())
        megabytes = used.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
        print(
            f"{asked.cards} cards to {asked.to}: {seconds:.0f} s ({used.ru_utime + used.ru_stime:.0f} s of processor)"
        )
        print(f"{megabytes} MB of memory, {written >> 20} MB written")
        cards = printing.cards_at([str(sheet)], printing.Wanted())
        for kind in ("svg", "png"):
            times = []
            for one in cards.run.printings[:20]:
                start = time.perf_counter()
                printing.draw(one, cards.design, kind)
                times.append(time.perf_counter() - start)
            print(f"one face as {kind}: {1000 * statistics.median(times):.0f} ms")


if __name__ == "__main__":
    main()
