"""Projects of any size, made of a starter set's cards under new names and with other numbers."""

import random
import re

from cardlang import files

GAME, STARTER = "duelborn", "Sundered Coast"
_NUMBERS = re.compile(r"(?m)^(  (?:ap|db): )\d+")


def _models():
    [text] = [source.text for source in files.shipped_sources(GAME) if source.name == "sundered_coast.cards"]
    blocks = [block.strip("\n") for block in text.split("\n\n")]
    return [block for block in blocks if re.match(r'(?!set|token|keyword|counter)\w+ "', block)]


def large_project(cards, per_file, *, one_set=False):
    """File names and their texts. Each file is a set, unless `one_set`."""
    rng, models, texts = random.Random(1), _models(), {}
    for number in range(cards // per_file):
        title = "Large" if one_set else f"Large {number}"
        blocks = [f'set "{title}" for {GAME}\nuses "{STARTER}"']
        for at in range(number * per_file, (number + 1) * per_file):
            renamed = re.sub(r'"(.*?)"', rf'"\1 {at}"', models[at % len(models)], count=1)
            blocks.append(_NUMBERS.sub(lambda found: f"{found[1]}{rng.randint(1, 9)}", renamed))
        texts[f"part_{number:03}.cards"] = "\n\n".join(blocks) + "\n"
    return texts


def write_project(folder, texts):
    folder.mkdir()
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")
    return folder
