"""What must hold of the front end for any bytes. Run as a script, it has atheris look for bytes that break it.

    python tests/fuzz/front_end.py text|check [SECONDS]

`text` decodes, parses, fixes and formats, and reads the bytes as a deck list. `check` checks and compiles them as a
set of the small game in game.cards. An input that fails is written to the working folder as crash-..., and belongs
in FOUND in test_findings.py.
"""

import contextlib
import random
import re
import sys
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
IS_SCRIPT = __name__ == "__main__"
if IS_SCRIPT:
    import atheris

with atheris.instrument_imports(include=["cardlang"]) if IS_SCRIPT else contextlib.nullcontext():
    from cardlang import files, project
    from cardlang.cli import diagnostic_formats, terminal
    from cardlang.compiler.decks import headings
    from cardlang.dsl import fixes
    from cardlang.dsl.encoding import decode
    from cardlang.dsl.formatter import format_source
    from cardlang.dsl.parser import parse

GAME = files.read(HERE / "game.cards")
HEADER = b'set "S" for tiny\n'
SIGNS = ["\n  ", "\n    ", "\n\t", ":\n", *"\"'“”„«»‘’–−\xa0\u200b\u200d\u2028\u0301（：", "non-", "'s", " x3", " (2)"]
SEEDS = (HERE / "seeds.txt").read_text("utf-8")
PIECE = re.compile(r'\s*(?:"[^"\n]*"|\w+|\S)')
WORDS = PIECE.findall(SEEDS)


@cache
def rules():
    return project.check_sources([GAME]).sound().builds[0].rules


def shown(diagnostics):
    for found in diagnostics:
        assert 1 <= found.column <= found.span.end <= len(found.span.source.lines[found.line - 1]) + 1, found
        assert "\x1b" not in re.sub(r"\x1b\[\d+m", "", terminal.rendered(found))
    assert diagnostic_formats.as_github(diagnostics).count("\n") == len(diagnostics)


def text(data):
    source = decode(data, "a.cards", "a.cards")
    mistakes = parse(source)[1]
    shown(mistakes)
    parse(replace(source, text=fixes.apply(source, [m.fix for m in mistakes if m.fix])[0]))
    listed, refusals = headings.listed_in(source, rules())
    shown([*refusals, *(one.mistake for one in listed if one.mistake)])
    if not mistakes:
        tidy, refused = format_source(source)  # it refuses if the tree would change
        assert not refused, refused
        saved = decode(files.as_saved(source, tidy), "a.cards", "a.cards")
        assert format_source(saved) == (tidy, [])


def check(data):
    checked = project.check_sources([GAME, decode(HEADER + data, "a.cards", "a.cards")], with_scenarios=True)
    shown(checked.diagnostics)
    assert checked.diagnostics or checked.builds
    assert all(build.rules.modes for build in checked.builds)
    return checked


def swap_words(data, max_size, seed):
    """Changes of single bytes seldom get past the spelling of a word."""
    rng = random.Random(seed)
    pieces = PIECE.findall(data.decode(errors="replace"))
    if not pieces or rng.random() < 0.25:
        return atheris.Mutate(data, max_size)
    # The checker goes on after a mistake, so a long input can try several at once.
    for _ in range(1 + len(pieces) // 40):
        at, start = rng.randrange(len(pieces)), rng.randrange(len(WORDS))
        borrowed = [rng.choice(SIGNS)] if rng.random() < 0.1 else WORDS[start : start + rng.choice([0, 1, 1, 1, 3, 7])]
        pieces[at : at + rng.choice([0, 1, 1, 2])] = borrowed
    return "".join(pieces).encode()[:max_size]


if IS_SCRIPT:
    target = {"text": text, "check": check}[sys.argv[1]]
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate([*SEEDS.split("\n\n"), *[SEEDS] * (target is check)]):
            Path(corpus, str(number)).write_text(seed, "utf-8")
        seconds = sys.argv[2] if sys.argv[2:] else 60
        options = [f"-max_total_time={seconds}", f"-max_len={3000 if target is check else 300}", "-timeout=20", corpus]
        atheris.Setup([sys.argv[0], *options], target, custom_mutator=swap_words)
        atheris.Fuzz()
