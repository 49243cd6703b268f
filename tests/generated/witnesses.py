"""For each construct, a generated card whose game goes otherwise once that construct is made to do nothing.

    python tests/generated/witnesses.py

finds one for each construct that has none in witnesses.json, and names those for which it finds none.
"""

import json
import random
import re
import sys
from contextlib import suppress
from itertools import product
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parent.parent)

from cardlang.files import shipped_games
from cardlang.runtime.effects import creation
from cardlang.runtime.kernel.decisions import MOVE
from cardlang.runtime.payment import terms
from cardlang.runtime.saves import records
from cardlang.runtime.turns import actions
from generated import cards, trials
from generated.constructs import FAMILIES
from generated.hangs import deadline
from generated.vocabulary import words_of

STORED = Path(__file__).with_name("witnesses.json")
DECISIONS, SEEDS, BATCH, ROUNDS = 160, 2, 40, 150
STEM = "Ax"  # of the names of a card that is generated alone, and of what it declares
NARROWS = ", narrowing"
# What stands for a construct that narrows or limits, if it did not.
WIDENED = {"adjective": "", "tail": "", "clause": "", "condition": "turn >= 0", "duration": "for the rest of the game"}


class Case(NamedTuple):
    game: str

    card: str
    idle: str  # the card, with the construct made to do nothing
    seed: int = 0


def constructs():
    """One that narrows must let something through, and must keep something out."""
    names = {(family.name, write.__name__) for family in FAMILIES for write, _, _ in family.entries}
    narrowing = {f"{kind}: {name}{NARROWS}" for kind, name in names if kind in WIDENED and name != "for_good"}
    return narrowing | {f"{kind}: {name}" for kind, name in names}


def _indent(line):
    return len(line) - len(line.lstrip())


def _without(source, part):
    """The line that holds a part, and those under it, give way to a statement that does nothing, or else to none."""
    lines, first = source.split("\n"), part.text.split("\n")[0]
    [start] = [at for at, line in enumerate(lines) if first in line]
    depth, end = _indent(lines[start]), start + len(part.text.split("\n"))
    while end < len(lines) and (_indent(lines[end]) > depth or lines[end].startswith(" " * depth + "else")):
        end += 1
    if part.family.name == "binding":  # the lines that use its name go instead
        name = re.findall(r"(?<=let )\w+|(?<= as )\w+$", part.text)[-1]
        used = re.compile(rf"\b{name}\b")
        return [
            "\n".join(line if at < end or not used.search(line) else _idle(line, at) for at, line in enumerate(lines))
        ]
    return ["\n".join([*lines[:start], *rest, *lines[end:]]) for rest in ([_idle(lines[start], 0)], [])]


def _idle(line, number):
    return re.match(r" *(- )?", line)[0] + f"let idle{ascii_lowercase[number % 26]} = 0"


def _candidates(rng, words, wanted):
    while True:
        card = cards.card(rng, words, 0)
        source = card.source
        for part in card.parts if len(source) < 500 else ():
            name, first = f"{part.family.name}: {part.name}", part.text.split("\n")[0]
            if not first or source.count(first) != 1:
                continue
            if name in wanted and source not in (ways := _without(source, part)):
                yield name, source, ways
            if name + NARROWS in wanted:
                yield name + NARROWS, source, [source.replace(first, WIDENED[part.family.name])]
        yield None


class _Text(NamedTuple):
    """Stands in for a generated card."""

    name: str
    source: str


def compiled(game, sources):
    """The rules with all of these cards, and by its source each one that the checker accepts."""
    stems = ("Q" + "".join(letters) + "x" for letters in product(ascii_lowercase, repeat=2))
    named = {
        source: _Text(f"Trial {stem}", re.sub(rf"\b{STEM.lower()}", stem.lower(), re.sub(rf"\b{STEM}", stem, source)))
        for source, stem in zip(dict.fromkeys(sources), stems, strict=False)
    }
    checked = trials.check(words_of(game), list(named.values()))
    return checked.build.rules, {source: card for source, card in named.items() if card in checked.accepted}


def course(game, rules, card, seed, with_moves):
    """The position at each move. Questions have their own dice, so that asking alone changes nothing."""
    played = trials.new_game(words_of(game), rules, [card], seed, rules.modes[0])
    moves = random.Random(seed)
    for _ in range(DECISIONS):
        g = played._state
        if played.over or len(g.all_cards()) > trials.MOST_CARDS:
            break
        options = len(played.decision.options)
        if g.question[0] == MOVE:
            seen = [records.position_of(g), [g.known[card] for card in g.all_cards()], g.turn, g.question[1]]
            yield re.sub(r"\bq[a-z]{2}x", STEM, repr(seen).casefold()), options if with_moves else None
            yield options
            played.choose(moves.randrange(options))
        else:
            played.choose(random.Random(f"{seed} {g.turn} {len(g.face)}").randrange(options))
    yield played.winners


def changes_the_game(case, rules, named):
    """A target decides whether a card can be played at all, so where one is taken out, only the position counts."""
    with_moves = case.card.count("target ") == case.idle.count("target ")
    courses = (course(case.game, rules, named[source], case.seed, with_moves) for source in (case.card, case.idle))
    return next((type(one) is not int for one, other in zip(*courses, strict=False) if one != other), False)


def stored():
    return {name: Case(**case) for name, case in json.loads(STORED.read_text("utf-8")).items() if name in constructs()}


def failing(game, cases):
    cases = {name: case for name, case in cases.items() if case.game == game}
    rules, named = compiled(game, [text for case in cases.values() for text in (case.card, case.idle)])
    return [name for name, case in cases.items() if not changes_the_game(case, rules, named)]


def _search(game, rng, found):
    drawn = _candidates(rng, words_of(game), constructs() - set(found))
    batch = [one for one, _ in zip(drawn, range(3000), strict=False) if one]
    batch = list({one[0] + str(at % 3): one for at, one in enumerate(batch)}.values())
    batch = rng.sample(batch, min(BATCH, len(batch)))
    rules, named = compiled(game, [text for _, card, ways in batch for text in (card, *ways)])
    for (name, card, ways), seed in product(batch, range(SEEDS)):
        idle = next((text for text in ways if text in named), None)
        if name not in found and card in named and idle:
            with suppress(AssertionError), deadline():  # a slow card is the soak's business
                if changes_the_game(case := Case(game, card, idle, seed), rules, named):
                    found[name] = case


def main():
    found, rng = stored(), random.Random()
    creation.CARD_LIMIT, terms.MOST_X, actions.MOST_X = trials.MOST_CARDS, trials.MOST_X, trials.MOST_X
    for turn, game in enumerate(shipped_games() * ROUNDS):
        if turn < len(shipped_games()) or constructs() - set(found):
            _search(game, rng, found)
            for name in failing(game, found):  # it owed something to the other cards of its batch
                del found[name]
            cases = {name: found[name]._asdict() for name in sorted(found)}
            STORED.write_text(json.dumps(cases, indent=1) + "\n", "utf-8")
    print("With no witness:", ", ".join(sorted(constructs() - set(found))) or "none")


if __name__ == "__main__":
    main()
