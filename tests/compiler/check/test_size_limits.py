"""At each limit all works, and past it comes a clear refusal."""

import pytest
from helpers import ROOT, build, cardlang, check, results

from cardlang import CardError, files, project
from cardlang.compiler.check import chains
from cardlang.compiler.check.values import descriptions
from cardlang.compiler.phrases import tokens
from cardlang.compiler.python import linking
from cardlang.dsl import limits
from cardlang.dsl.deck_lists import reader
from cardlang.dsl.encoding import decode
from cardlang.dsl.source import Source

GAME = (ROOT / "tests/fuzz/game.cards").read_text("utf-8")
HEADER = 'set "S" for tiny\n'


def wave(effect, declarations="", pearls=1):
    lines = "".join(f"    {line}\n" for line in effect.split("\n"))
    scenario = f'scenario "s":\n  your hand: "W"\n  your pool: "C"\n  you play "W"\n  expect you.pearls == {pearls}'
    return f'{HEADER}{declarations}token critter "C":\n  size: 1\nwave "W":\n  cost: 0\n  effect:\n{lines}{scenario}'


def ladder(rungs, last, indent=""):
    lines = ["if turn == 0:", *["  you may draw 1 card", "else if turn == 0:"] * rungs, "  stop", "else:", f"  {last}"]
    return "\n".join(indent + line for line in lines)


def nouns(count, link="n{}"):
    return "noun n0: critter\n" + "".join(f"noun n{n + 1}: {link.format(n)}\n" for n in range(count))


def stats(count, link="self.s{} * 1"):
    return "type critter:\n  stat s0: 1\n" + "".join(f"  stat s{n + 1}: {link.format(n)}\n" for n in range(count))


def nested(depth, line="if yes:", step="  "):
    return "".join(f"{step * n}{line}\n" for n in range(depth)) + f"{step * depth}stop"


LOOPS = "".join(f"{' ' * n}for each critter:\n" for n in range(9))
LONGEST = {
    "sum": wave("collect 1" + " + 1" * 58 + " pearls", pearls=59),
    "members": wave("collect you" + ".opponent" * 57 + ".max_energy pearls", pearls=3),
    "and": wave("if yes" + " and yes" * 59 + ":\n  collect 1 pearls"),
    "or": wave("if turn < 1" + " or turn < 1" * 27 + " or yes:\n  collect 1 pearls"),
    "not": wave("if " + "not (" * 12 + "yes" + ")" * 12 + ":\n  collect 1 pearls"),
    "non": wave("collect count(each " + "non-" * 110 + "token critter) pearls"),
    "where": wave("if there is a critter" + " where there is a critter" * 5 + ":\n  collect 1 pearls"),
    "ladder": wave(LOOPS + ladder(limits.MAX_ELSE_IFS, "collect 1 pearls", " " * 9)),
    "nouns": wave("collect count(each n50) pearls", nouns(chains.MAX_BUILT_ON)),
    "stats": wave("collect sum((each critter).s50) pearls", stats(chains.MAX_BUILT_ON)),
    "numbers": wave("collect 999999999 * 999999999 * 999999999 pearls", pearls=999_999_999),
}


@pytest.mark.parametrize("name", LONGEST)
def test_the_longest_allowed_compiles_and_plays(name):
    [result] = results(GAME, LONGEST[name])
    assert result.passed, result.message


TOO_LONG = {
    "sum": (wave("collect 1" + " + 1" * 2000 + " pearls"), "120 words at most"),
    "not": (wave("if " + "not " * 2000 + "yes:\n  stop"), "120 words at most"),
    "members": (wave("collect you" + ".opponent" * 1000 + ".pearls pearls"), "120 words at most"),
    "and": (wave("if yes" + " and yes" * 1000 + ":\n  stop"), "120 words at most"),
    "where": (wave("destroy each critter" + " where there is a critter" * 23), "nested 6 deep at most"),
    "except": (wave("destroy each critter" + " except each critter" * 38), "nested 6 deep at most"),
    "ladder": (wave(ladder(1000, "stop")), '30 "else if" lines at most'),
    "ladder in a ladder": (wave(ladder(20, ladder(11, "stop").replace("\n", "\n  "))), '30 "else if" lines at most'),
    "one if too many": (wave(nested(11)), "more than 12 deep"),
    "ifs": (wave(nested(500)), "more than 12 deep"),
    "ifs with elses": (
        wave(nested(50) + "".join(f"\n{'  ' * n}else: stop" for n in reversed(range(50)))),
        "more than 12 deep",
    ),
    "two ifs a line": (wave(nested(100, "if yes: if yes:")), "more than 12 deep"),
    "loops": (wave(nested(100, "for each critter:", " ")), "more than 12 deep"),
    "brackets": (wave(f"collect {'(' * 3000}1{')' * 3000} pearls"), "more than 12 deep"),
    "digits": (wave(f"collect {'9' * 5000} pearls"), "9 digits at most"),
    "many nouns": (wave("stop", nouns(300)), "uses other nouns over 50 times"),
    "nouns": (wave("stop", nouns(51)), "uses other nouns over 50 times"),
    "doubling nouns": (wave("stop", nouns(5, "n{0} where it is a n{0}")), "uses other nouns over 50 times"),
    "stats": (wave("stop", stats(51)), "uses other formulas over 50 times"),
    "doubling keywords": (
        wave(
            "stop", "keyword K0: Shell\n" + "".join(f"keyword K{n + 1}:\n  K{n}\n  self has K{n}\n" for n in range(40))
        ),
        "uses other keywords over 50 times",
    ),
    "doubling stats": (wave("stop", stats(40, "self.s{0} + self.s{0}")), "uses other formulas over 50 times"),
}


@pytest.mark.parametrize("name", TOO_LONG)
def test_longer_is_refused_once(name):
    text, message = TOO_LONG[name]
    [found] = check(GAME, text).diagnostics
    assert message in found.message


def test_each_declaration_that_is_too_deep_is_refused_and_other_mistakes_still_show():
    other = f'\nverb deep:\n  {nested(40).replace(chr(10), chr(10) + "  ")}\ncritter "D":\n  size: 1\n  cost: fre'
    assert [found.code for found in check(GAME, wave(nested(40)) + other).diagnostics].count("too-deep") == 2
    assert check(GAME, wave(nested(40)) + other).diagnostics[-1].span.text == "fre"


def test_an_endless_chain_of_sets_is_refused():
    sets = [f'set "S{n}" for tiny\nuses "S{n + 1}"' for n in range(1000)]
    [found] = check(GAME, *sets).diagnostics
    assert "too long a chain" in found.message


def test_code_too_deep_for_python_is_the_cards_fault(monkeypatch):
    monkeypatch.setattr(linking, "link", lambda texts: compile("(" * 300 + ")" * 300, "deep", "exec"))
    with pytest.raises(CardError, match="too long a chain"):
        _ = build(GAME).rules


@pytest.mark.parametrize(
    ("name", "text", "line", "message"),
    [
        ("a.cards", HEADER + "a\n" * limits.MAX_LINES, 1, "1,000,000 lines"),
        ("a.cards", HEADER + "#" * 10_001, 2, "10,000 characters"),
        ("a.cards", HEADER + ("+" * 9999 + "\n") * 301, 1, "3,000,000 words"),
        ("a.cards", HEADER + "e" + "\u0301\u0316" * 16, 2, "30 accents"),
        ("a.txt", "1 Crab\n" * 2001, 2001, "2,000 lines"),
        ("a.txt", "1 " * 300, 1, "500 characters"),
    ],
    ids=lambda value: value if len(str(value)) < 20 else "",
)
def test_a_file_that_is_too_large(name, text, line, message):
    [found] = project.check_sources([Source("g", "g", GAME), decode(text.encode(), name, name)]).diagnostics
    assert (found.code, found.line) == ("too-large", line) and message in found.message


def test_a_huge_file_is_not_read(tmp_path):
    with (tmp_path / "a.cards").open("wb") as file:
        file.truncate(files.LARGEST_FILE + 1)
    assert "larger than 32 MB" in cardlang("lint", tmp_path).stderr


def test_thirty_thousand_cards_are_within_the_limits():
    tour = (ROOT / "tests/tours/nox_prospera.cards").read_text("utf-8")
    longest = max((part for part in tour.split("\n\n") if part.startswith("character")), key=len)
    data = (longest + "\n\n").encode() * 30_000
    assert len(data) < files.LARGEST_FILE and decode(data, "a", "a").unreadable is None


def test_the_manual_states_the_limits():
    table = (ROOT / "docs/reference/language.md").read_text("utf-8").partition("## Limits")[2]
    modules = (limits, reader, chains, descriptions, tokens)
    stated = {value for module in modules for name, value in vars(module).items() if name.startswith("MAX_")}
    assert len(stated) > 8 and [value for value in stated if f" {value:,} " not in table] == []
