"""Bad input gets a message at its place, and never a traceback.

In tests/mistakes, a comment on a line gives its diagnostic: severity, code, column, and part of the message or hint.
A missing diagnostic fails the test, and so does an unexpected one.
"""

import random
import re

import pytest
from helpers import TESTS, TOURS, check
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlang import files, project
from cardlang.dsl.parser import parse
from cardlang.dsl.source import Source


@pytest.mark.parametrize("path", sorted((TESTS / "mistakes").iterdir()), ids=lambda path: path.stem)
def test_each_mistake_is_reported_once(path):
    lines = enumerate(path.read_text("utf-8").splitlines(), start=1)
    expected = {n: match.groups() for n, line in lines if (match := re.search(r"# (\w+\[.*?\] \d+): (.*)", line))}
    found = project.check_paths([str(path)]).diagnostics
    assert [(d.line, f"{d.severity}[{d.code}] {d.column}") for d in found] == [(n, e[0]) for n, e in expected.items()]
    assert [str(d) for d in found if expected[d.line][1] not in str(d)] == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "missing-header"),
        ('spell "A":\n  cost: 1', "missing-header"),
        ("\x89PNG\r\x1a\n\x00\x00\x01", "syntax"),
        ('cardlang 2\nset "S" for duelborn', "version"),
        ('set "S" for duelbron', "unknown-game"),
        ('set "S" for duelborn\nuses "S"', "circular"),
        ('set "S" for duelborn\nrelic "\x1b[2J":\n  cost: 1', "syntax"),
        ('set "S" for duelborn\nverb x:\n  gain ' + "(" * 500 + "1" + ")" * 500 + " nexus", "too-deep"),
        ('set "S" for duelborn\nverb x:\n  gain 1' + " + 1" * 5000 + " nexus", "too-long"),
        ('set "S" for duelborn\nverb x:\n' + "".join(f"{' ' * n}repeat:\n" for n in range(1, 500)), "too-deep"),
        ('set "S" for duelborn\nverb x: ' + "repeat: " * 500 + "stop", "too-deep"),
        ('game g "G"', "incomplete"),
    ],
    ids=lambda value: value[:24].encode("unicode_escape").decode(),
)
def test_a_file_that_is_all_wrong(text, code):
    assert code in [diagnostic.code for diagnostic in check(text).diagnostics]


def test_the_deepest_nesting_allowed_compiles():
    loops = "".join(f"{' ' * n}for each creature as c{n}:\n" for n in range(1, 11))
    body = f"{' ' * 11}you may have each player deal {'(' * 11}1{')' * 11} damage to each creature"
    assert check(f'set "S" for duelborn\nverb x:\n{loops}{body}').sound().builds[0].rules.modes


@settings(max_examples=300)
@given(st.text(alphabet=" \t\n:(){}\"\\#-+.,=1a'“”\xa0é", max_size=60))
def test_any_text_parses(text):
    source = Source("x", "x", text)
    _, mistakes = parse(source)
    assert all(1 <= mistake.column <= len(source.lines[mistake.line - 1]) + 1 for mistake in mistakes)


def mutated(text, rng, lines_changed):
    lines, words = text.split("\n"), re.findall(r'"[^"\n]*"|\w+|\S', text)
    for at in rng.sample(range(2, len(lines)), lines_changed):
        pieces = re.findall(r'"[^"\n]*"|\w+|\s+|\S', lines[at]) or [""]
        where = rng.randrange(len(pieces))
        pieces[where] = rng.choice(["", f"{pieces[where]} {pieces[where]}", rng.choice(words), rng.choice(words)])
        lines[at] = rng.choice(["".join(pieces)] * 4 + [rng.choice(lines)])
    return "\n".join(lines)


@pytest.mark.parametrize("path", sorted(TOURS.iterdir()), ids=lambda path: path.stem)
@settings(max_examples=15)
@given(seed=st.integers(), lines_changed=st.sampled_from([1, 1, 20]))
def test_a_mangled_tour_is_refused_or_compiles(path, seed, lines_changed):
    checked = check(mutated(path.read_text("utf-8"), random.Random(seed), lines_changed))
    assert checked.diagnostics or checked.builds[0].rules.modes


@pytest.mark.parametrize(
    "heading", ["creatrue", "token creatrue", "tokn creature", "monster", "token monster", "token", "creature card", ""]
)
def test_a_wrong_card_type_hides_no_other_mistake(heading):
    card = f'{heading} "Ox":\n  cost: 1\n  ap: lots\n  db: 1\n  when self entres: draw 1 card'.lstrip()
    user = 'relic "Yoke":\n  cost: 1\n  when self enters: create 1 "Ox"'
    found = check(f'set "S" for duelborn\n{card}\n  when self dies: create 1 "Ox"\n{user}').diagnostics
    assert [(d.line, d.span.text) for d in found[1:]] == [(4, "lots"), (6, "entres")]
    assert found[0].line == 2


@pytest.mark.parametrize(("kind", "codes"), [("creatrue", ["missing-field", "misplaced"]), ("monster", [])])
def test_what_depends_on_the_type_is_said_only_if_the_spelling_tells_it(kind, codes):
    found = check(f'set "S" for duelborn\n{kind} "Ox":\n  cost: 1\n  ap: 1\n  effect:\n    draw 1 card').diagnostics
    assert sorted(d.code for d in found) == sorted(["unknown-word", *codes])


@pytest.mark.parametrize("declaration", ['dekc "D":\n  3 "Gull"', 'scenaro "S":\n  end turn', 'story "S":\n  end turn'])
def test_another_misspelt_declaration_is_not_read_as_a_card(declaration):
    assert [d.line for d in check(f'set "S" for duelborn\n{declaration}').diagnostics] == [2]


def test_a_wrong_card_type_in_the_rules_is_reported_beside_the_cards_mistake():
    rules = (files.SHIPPED / "duelborn/rules.cards").read_text("utf-8")
    found = check(f'{rules}\ncreatrue "Ox":\n  cost: 1\n  ap: lots\n  db: 1').diagnostics
    assert [d.span.text for d in found] == ["creatrue", "lots"]


def test_a_wrong_card_type_with_an_empty_name():
    found = check('set "S" for duelborn\ncreatrue "":\n  cost: 1').diagnostics
    assert [d.code for d in found] == ["unknown-word", "wrong-value"]
