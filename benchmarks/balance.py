"""Measures how well `sim` and `tune` do with their defaults, on cards whose faults are known.

    python benchmarks/balance.py planted        # is each card in benchmarks/planted/ flagged, as the only new one?
    python benchmarks/balance.py fair --runs 4  # is anything flagged in a set of reprints of middling cards?
    python benchmarks/balance.py large          # how soon is a planted card named among 39 reprints?
    python benchmarks/balance.py tuned          # does a fresh sim call a planted card fine, once it has been tuned?

Times are processor time, and are only right with the default of one job.
"""

import argparse
import re
import tempfile
import time
from pathlib import Path

from cardlang import files, project
from cardlang.memory import collecting_rarely
from cardlang.progress import Progress
from cardlang.services import tuning
from cardlang.services.simulation import Question, Simulation
from cardlang.sim.report import wording
from cardlang.sim.tuning import knobs

PLANTED = Path(__file__).parent / "planted"
# Cards whose impact was within four points of zero in a long run of the game's own decks.
MIDDLING = {
    "duel": ["Pack Mother", "Moor Stalker", "Spark"],
    "lanes": ["Drummer Boy", "Oak Giant", "Cutpurse"],
    "nox_prospera": ["Tallow Imp", "Bell Sergeant", "Bone Clerk"],
}
LARGE_SET = 40


def path_of(game):
    return game if game in files.shipped_games() else str(files.SHIPPED / "starters" / game)


def planted_in(game):
    """The file's heading, and each kind with its card's name and text."""
    heading, *parts = re.split(r"^# (\w+)\n", (PLANTED / f"{game}.cards").read_text("utf-8"), flags=re.MULTILINE)
    return heading, {kind: (text.split('"')[1], text) for kind, text in zip(parts[::2], parts[1::2], strict=True)}


def reprints(game, names=None):
    """A heading, and the text of some of the game's cards under new names. By default, those that decks draw."""
    program = project.load_game(path_of(game), []).program
    heading = f'set "Reprints" for {game}\n' + "".join(f'uses "{one.name}"\n' for one in program.sets) + "\n"
    usual = program.game.modes[0].name
    decks = [deck for one in program.sets for deck in one.decks if usual in (deck.modes or [usual])]
    declared = {card for deck in decks for card, _, _ in deck.entries}
    texts = []
    for card in (card for one in program.sets for card in one.declared.cards):
        if card.key in names if names else card in declared and "cost" in card.fields:
            lines = [card.span.source.lines[at - 1] for at in knobs.extent(card.span.source, card.span.line)]
            text = "".join(f"{line}\n" for line in lines if not re.match(r"\s+(id|number):", line, re.IGNORECASE))
            texts.append(text.replace(f'"{card.short_name}"', f'"{card.short_name} II"', 1) + "\n")
    return heading, texts


def asking(game, text, folder, seed, budget):
    (path := Path(folder, "set.cards")).write_text(text, "utf-8")
    return Question(path_of(game), [str(path)], seed=seed, budget=budget)


def told(results, name):
    card = next(card for card in results.cards if card.name == name)
    return card, f"{card.verdict}, {wording.points(wording.impact_of(card))}, in {results.games} games"


def planted(game, asked, folder):
    heading, cards = planted_in(game)
    for kind, (name, text) in cards.items():
        if not asked.kind or kind in asked.kind:
            results = (
                Simulation(asking(game, heading + text, folder, asked.seed, asked.budget), jobs=asked.jobs)
                .run()
                .results
            )
            card, words = told(results, name)
            yield card.flag == ("weak" if kind == "useless" else "strong"), f"{kind}: {words}"


def fair(game, asked, folder):
    if game not in MIDDLING:
        raise SystemExit(f"there is a fair set only for {', '.join(MIDDLING)}")
    heading, texts = reprints(game, MIDDLING[game])
    for seed in range(asked.seed, asked.seed + asked.runs):
        results = (
            Simulation(asking(game, heading + "".join(texts), folder, seed, asked.budget), jobs=asked.jobs)
            .run()
            .results
        )
        flagged = [card.name for card in results.cards if card.flag]
        yield not flagged, f"seed {seed}: {'; '.join(flagged) or 'nothing'} flagged in {results.games} games"


def large(game, asked, folder):
    heading, texts = reprints(game)
    for kind in asked.kind or ["body"]:
        name, text = planted_in(game)[1][kind]

        class UntilNamed(Progress):
            def note(self, message, name=name):
                self.is_cancelled |= f"{name} is too " in message

        cards = [*texts[: LARGE_SET - 1], text]
        question = asking(game, heading + "".join(cards), folder, asked.seed, asked.budget)
        card, words = told(Simulation(question, jobs=asked.jobs).run(UntilNamed()).results, name)
        yield bool(card.flag), f"{kind}, among {len(cards)} cards: {words}"


def tuned(game, asked, folder):
    heading, cards = planted_in(game)
    for kind in asked.kind or ["body"]:
        name, text = cards[kind]
        found = tuning.Tuning(asking(game, heading + text, folder, asked.seed, asked.budget), jobs=asked.jobs).run()
        holding = [proposal for proposal in found.proposals if proposal.holds]
        tuning.apply(*holding)
        changes = "; ".join(f"{e.old.strip()} to {e.new.strip()}" for proposal in holding for e in proposal.edits)
        fresh = asking(game, Path(folder, "set.cards").read_text("utf-8"), folder, asked.seed + 1, asked.budget)
        card, words = told(Simulation(fresh, jobs=asked.jobs).run().results, name)
        yield card.verdict == "fine", f"{kind}: {changes or 'no change'} after {found.games} games; then {words}"


def main():
    measures = {measure.__name__: measure for measure in (planted, fair, large, tuned)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=measures)
    games = sorted(path.stem for path in PLANTED.glob("*.cards"))
    parser.add_argument("--game", action="append", choices=games)
    parser.add_argument("--kind", action="append", help="of planted card")
    parser.add_argument("--budget", type=int, default=Question("").budget)
    parser.add_argument("--runs", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    asked, outcomes = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as folder, collecting_rarely():
        for game in asked.game or (MIDDLING if asked.measure == "fair" else games):
            began = time.process_time()
            for is_right, words in measures[asked.measure](game, asked, folder):
                print(
                    f"{game}, {words}, {time.process_time() - began:.0f} s{'' if is_right else ': WRONG'}", flush=True
                )
                outcomes.append(is_right)
                began = time.process_time()
    print(f"{sum(outcomes)} of {len(outcomes)} were right")


if __name__ == "__main__":
    main()
