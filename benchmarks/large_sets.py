"""Projects of any size, made of a starter set's cards under new names, or of cards that all differ."""

import random
import re

from cardlang import files

GAME, STARTER = "duelborn", "Sundered Coast"
_NUMBERS = re.compile(r"(?m)^(  (?:ap|db): )\d+")
_HEADINGS = ("when self enters", "when self dies", "when self attacks", "when you sacrifice a relic", "action pay 2")
_EFFECTS = (
    "deal {} damage to target enemy creature",
    "deal count(friendly relics) + {} damage to opponent",
    "each friendly creature gets +{} ap until end of turn",
    "tap target enemy creature where it.ap < {}",
    "draw {} cards",
    'create {} "Flotsam"',
)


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


def unlike_cards(cards):
    """One file, in which no two cards have the same ability, so that nothing can be shared among them."""
    rng, blocks = random.Random(1), [f'set "Unlike" for {GAME}\nuses "{STARTER}"']
    for at in range(cards):
        effects = [*rng.sample(_EFFECTS, rng.randint(1, 2)), f"gain {at + 1} nexus"]
        lines = [f"cost: {rng.randint(1, 6)} + Fire", f"ap: {rng.randint(1, 9)}", f"db: {rng.randint(1, 9)}"]
        lines += [f'flavor: "Number {at} of its kind."', f"{rng.choice(_HEADINGS)}:"]
        lines += [f"  {effect.format(rng.randint(2, 99))}" for effect in effects]
        blocks.append("\n  ".join([f'creature "Unlike {at}":', *lines]))
    return {"unlike.cards": "\n\n".join(blocks) + "\n"}


def write_project(folder, texts):
    folder.mkdir()
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8")
    return folder
