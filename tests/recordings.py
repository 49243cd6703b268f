"""Writes down what cardlang does, so that a change which should alter none of it can be checked.

python tests/recordings.py before    # then make the change
python tests/recordings.py after && diff -r before after
"""

import argparse
import json
import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from generated import trials
from generated.cards import batch
from generated.vocabulary import words_of
from helpers import ROOT, TESTS, TOURS, cardlang
from invariants import every_mode, load
from planted.measure import judge

from cardlang.bots import make_bot
from cardlang.files import shipped_games

GAMES_OF_A_MODE = 10
BATCHES = 45
PLANTED = 660


def _played(game, seed, decisions):
    rng = random.Random(seed)
    for number in range(decisions):
        if not (asked := game.decision):
            break
        yield f"{asked.player} {asked.prompt} {[(one.label, one.move, one.cards) for one in asked.options]}"
        if number % 40 == 7:
            view = game.view(asked.player)
            yield f"{view.players} {view.stack} {view.log[-5:]} {view.sample(seed).view(0).players}"
        game.choose(rng.randrange(len(asked.options)))
    yield from (*game.log, f"winners {game.winners}")


def games():
    for name, mode in every_mode():
        for seed in range(GAMES_OF_A_MODE):
            yield f"== {name} {mode} {seed}"
            yield from _played(game := load(name).new_game(seed, mode=mode), seed, 20_000)
            yield str(json.loads(game.save())["choices"])


def generated_cards():
    for number in range(BATCHES):
        words = words_of(shipped_games()[number % len(shipped_games())])
        checked = trials.check(words, batch(random.Random(f"recorded {number}"), words, 10))
        rules = checked.build.rules
        yield from (f"{card.source}\n{error}" for card, error in checked.rejections.items())
        yield from (f"{card.source}\n=> {trials.rules_text(rules, card)}" for card in checked.accepted)
        for seed in range(2):
            yield from _played(trials.new_game(words, rules, checked.accepted, seed, rules.modes[0]), seed, 120)


def bots():
    for name in shipped_games():
        for bot, decisions in (("greedy", 120), ("search", 6)):
            game, players = load(name).new_game(3), [make_bot(bot, seat) for seat in range(8)]
            for _ in range(decisions):
                if asked := game.decision:
                    game.choose(players[asked.player].choose(game.view(asked.player)))
            yield from game.log
        yield cardlang("sim", name, "--games", 12, "--seed", 1, "--jobs", 1, "--format", "json").stdout


def planted_mistakes():
    return (judge(1, number).account for number in range(PLANTED))


def card_files():
    folders = [TESTS / name for name in ("blocks", "language", "mistakes", "warnings", "wishes")]
    for path in sorted(path for folder in (TOURS, *folders) for path in folder.glob("*.cards")):
        for command in ("lint", "show"):
            yield cardlang(command, path).output.replace(f"{ROOT}/", "")
    for name in shipped_games():
        yield from (cardlang(command, name).output for command in ("show", "words"))


PARTS = {part.__name__: part for part in (games, generated_cards, bots, planted_mistakes, card_files)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for part in options.only:
        (options.folder / f"{part}.txt").write_text("".join(f"{line}\n" for line in PARTS[part]()), "utf-8")
