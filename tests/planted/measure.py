"""Plants mistakes in the shipped cards, one at a time, and measures what the linter says.

python tests/planted/measure.py --mistakes 2000
"""

import argparse
import random
import re
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).parent.parent))

from cardlang import files, project
from cardlang.compiler import english
from cardlang.compiler.text.prose import Prose
from planted.mistakes import KINDS

NO_CARDS = re.compile(r"rules\.cards|.*_decks\.cards")
VALID, RIGHT_LINE, WRONG_LINE, MISSED, TRACEBACK = "valid", "right line", "wrong line", "missed", "traceback"


class Outcome(NamedTuple):
    kind: str
    verdict: str
    errors: int
    suggested: bool | None  # for a misspelling, whether the first hint names the word that was meant
    account: str


@cache
def sources_of(game):
    return files.shipped_sources(game)


@cache
def real_words():
    texts = [source.text for game in files.shipped_games() for source in sources_of(game)]
    return frozenset(re.findall(r"[\w-]+", re.sub(r'#.*|"[^"\n]*"', "", "\n".join(texts)).casefold()))


@cache
def sites():
    return [
        (game, source, at)
        for game in files.shipped_games()
        for source in sources_of(game)
        if not NO_CARDS.fullmatch(source.name)
        for at, line in enumerate(source.lines)
        if line.strip() and not line.lstrip().startswith("#")
    ]


def lint(game, source=None, text=""):
    return project.check_sources(
        [replace(s, text=text) if s is source else s for s in sources_of(game)], add_shipped=False, with_warnings=False
    )


def behaviour(checked):
    """What the cards and keywords are, as far as a designer can see."""
    declarations = checked.builds[0].program.declarations
    cards = [(c.name, c.is_token, repr(sorted(c.fields)), Prose().card(c)) for d in declarations for c in d.cards]
    values = [
        str(v) for d in declarations for c in d.cards for v in c.fields.values() if isinstance(v, int | str | tuple)
    ]
    return cards, values, [(k.name, Prose().abilities(k.bundle.abilities)) for d in declarations for k in d.keywords]


@cache
def shipped_behaviour(game):
    return behaviour(lint(game))


def is_suggested(meant, hint):
    match = re.match(r'did you mean "(.*)"\?', hint or "")
    if match is None:
        return False
    offered = match[1].casefold()
    return offered == meant.casefold() or not english.inflections(meant.casefold()).isdisjoint(offered.split())


def judge(seed, number):
    rng, plant, planted, line = random.Random(f"{seed} {number}"), KINDS[number % len(KINDS)], None, ""
    while planted is None or planted.text == line:
        game, source, at = rng.choice(sites())
        line = re.sub(r'\s+#[^"]*$', "", source.lines[at])
        planted = plant(line, rng, real_words())
    kind, account = plant.__name__.replace("_", " "), f"{source.name}:{at + 1}\n  - {line}\n  + {planted.text}"
    try:
        checked = lint(game, source, "\n".join([*source.lines[:at], planted.text, *source.lines[at + 1 :]]))
        errors = [found for found in checked.diagnostics if found.severity == "error"]
        is_changed = not errors and behaviour(checked) != shipped_behaviour(game)
    except Exception:
        return Outcome(kind, TRACEBACK, 0, False if planted.meant else None, f"{account}\n{traceback.format_exc()}")
    there = [found for found in errors if (found.span.source.name, found.line) == (source.name, at + 1)]
    account += "".join(f"\n  {found.span.source.name}{str(found).removeprefix(found.file)}" for found in errors[:3])
    if errors:
        verdict = RIGHT_LINE if there else WRONG_LINE
    else:
        # A word too many or misspelt must never pass. Otherwise the cards may be other ones, or be said another way.
        verdict = MISSED if planted.meant or (kind == "doubled word" and not is_changed) else VALID
    suggested = bool(there) and is_suggested(planted.meant, there[0].help) if planted.meant else None
    return Outcome(kind, verdict, len(errors), suggested, account)


def figures(outcomes):
    verdicts = Counter(outcome.verdict for outcome in outcomes)
    faulty = len(outcomes) - verdicts[VALID]
    reported = [outcome for outcome in outcomes if outcome.errors]
    return {
        "planted": len(outcomes),
        "still valid": verdicts[VALID],
        "right line": verdicts[RIGHT_LINE] / max(1, faulty),
        "one error": sum(outcome.errors == 1 for outcome in reported) / max(1, len(reported)),
        "tracebacks": verdicts[TRACEBACK],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--mistakes", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--show", action="store_true", help="print all but those that got just the right error")
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs) as pool:
        outcomes = list(pool.map(partial(judge, options.seed), range(options.mistakes), chunksize=10))
    for outcome in sorted(outcomes, key=lambda outcome: outcome[:2]) if options.show else ():
        if outcome.verdict != RIGHT_LINE or outcome.errors > 1 or outcome.suggested is False:
            print(f"{outcome.kind}, {outcome.verdict}, {outcome.errors} errors: {outcome.account}")
    rows = {kind: [o for o in outcomes if o.kind == kind] for kind in dict.fromkeys(o.kind for o in outcomes)}
    print(f"{'':18}" + "".join(f"{name:>13}" for name in figures(outcomes)))
    for kind, some in (rows | {"all": outcomes}).items():
        cells = [f"{value:13.1%}" if type(value) is float else f"{value:13}" for value in figures(some).values()]
        print(f"{kind:18}{''.join(cells)}")
    suggested = [outcome.suggested for outcome in outcomes if outcome.suggested is not None]
    print(f"The right word is suggested for {sum(suggested) / len(suggested):.1%} of {len(suggested)} misspellings.")


if __name__ == "__main__":
    main()
