"""Card files and deck lists as people save and type them give the same result as clean ones."""

import codecs
import unicodedata

import pytest
from helpers import build, check

from cardlang import project
from cardlang.compiler.decks import validation
from cardlang.compiler.text.prose import Prose
from cardlang.dsl.encoding import decode
from cardlang.dsl.formatter import meaning
from cardlang.dsl.parser import parse

CLEAN = """set "Été" for duelborn

creature "Warden's Gruß":
  cost: 2 + Fire
  ap: 1
  db: 1
  Well Prepared
  when self enters:
    if self.ap > 1:
      target non-token creature gets -1 ap
    else if self.ap > 0:
      create 1 "Warden's Gruß"
    else:
      draw 1 card
    choose one:
      - draw 2 cards
      - return self to its owner's hand
"""


def read(saved, name="a.cards"):
    return decode(saved if isinstance(saved, bytes) else saved.encode(), name, name)


def quoted(opening, closing):
    return CLEAN.replace(' "', " \0").replace('"', closing).replace("\0", opening)


SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "two boms": ("\ufeff" + CLEAN).encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "ctrl-z": CLEAN + "\x1a",
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 be": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16 le, no mark": CLEAN.encode("utf-16-le"),
    "utf-16 be, no mark": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows-1252": quoted("„", "“").encode("cp1252"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "tabs": CLEAN.replace("  ", "\t"),
    "four spaces": CLEAN.replace("  ", "    "),
    "a tab for four spaces": CLEAN.replace("    ", "\t"),
    "a tab for eight spaces": CLEAN.replace("  ", "    ").replace(" " * 8, "\t"),
    "a tab on one line": CLEAN.replace("  ap", "\tap"),
    "tabs on one else": CLEAN.replace("    else:", "\t\telse:"),
    "non-breaking spaces": CLEAN.replace(" ", "\xa0").replace("'s\xa0G", "'s G"),
    "trailing spaces": CLEAN.replace("\n", " \t\n").rstrip("\n"),
    "curly": quoted("“", "”").replace("owner's", "owner’s"),
    "german": quoted("„", "“"),
    "swedish": quoted("”", "”"),
    "french": quoted("«\xa0", "\u202f»").replace(":", "\xa0:"),
    "japanese": quoted("「", "」").replace(":", "：").replace("  ", "\u3000").replace("2", "２"),
    "straight then curly": quoted('"', "”"),
    "curly then straight": quoted("“", '"'),
    "en dashes": CLEAN.replace("-", "–"),
    "em dashes": CLEAN.replace("-", "—"),
    "minus signs": CLEAN.replace("-", "−"),
    "zero-width": CLEAN.replace("\n", "\u200b\n\ufeff").replace("draw", "dr\u00ada\u200dw").replace(":", "\u200e:"),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_card_file_has_the_same_tree(how):
    file, mistakes = parse(read(SAVED[how]))
    assert (mistakes, meaning(file.lines)) == ([], meaning(parse(read(CLEAN))[0].lines))


def test_the_checker_sees_through_what_was_typed():
    def text_of(text):
        [card] = build(text).program.sets[-1].declared.cards
        return Prose().card(card)

    typed = SAVED["tabs on one else"].replace("1 \"Warden's G", '1 "WARDEN’S\xa0\u200bG').replace("draw", "DRAW")
    assert text_of(typed.replace("Well P", "WELL\u200b p")) == text_of(CLEAN) != []


@pytest.mark.parametrize("name", ["Дракон", "龍", "تنین", "می\u200cرود", "ड्रैगन", "มังกร", "Δράκος", "ꦤꦒꦶ"])
def test_names_in_any_script(name):
    text = f'set "{name}" for duelborn\nkeyword {name}:\n  self has +1 ap\ntoken creature "{name}":\n  {name.upper()}'
    [card] = project.check_sources([read(text)]).sound().builds[0].program.sets[-1].declared.cards
    assert card.name == name and Prose().card(card)[0].startswith(name)


def test_names_that_only_look_different_are_one_name():
    [found] = check('set "S" for duelborn\ntoken relic "Ann\'s Key"\ntoken relic "Ann’s\xa0Key\u200b"').diagnostics
    assert (found.code, found.line) == ("duplicate", 3)


@pytest.mark.parametrize(
    ("saved", "line", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n", 1, "is a picture"),
        (b"PK\x03\x04\x14\0", 1, "Word document"),
        (b"{\\rtf1\\ansi set", 1, "rich text"),
        (bytes(range(256)), 1, "binary data"),
        (CLEAN.encode("utf-16")[:-1], 17, "is in UTF-16, but here it is damaged"),
        ('set "S" for duelborn\nverb x:\n  if yes:\n    stop\n\tstop', 5, "tabs and spaces are mixed"),
        ('set "S" for duelborn\n# a note\u2028token relic "R"', 2, "U+2028 looks like a new line"),
        ('set "S" for duelborn\ntoken \u202erelic "R"', 2, "invisible character U+202E"),
        ('set "S" for duelborn\ntoken relic «R', 2, "no partner"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 60 and "\n" not in value else "",
)
def test_what_cannot_be_read_names_the_cause(saved, line, cause):
    [found] = project.check_sources([read(saved)]).diagnostics
    assert found.line == line and cause in found.message and "\ufffd" not in found.span.source.text


@pytest.fixture(scope="module")
def rules():
    names = ["Ann's Café", "Moat Hound", "7 Sins", "X Factor", "Unit #9", "Ash", "3 Ash", "龍"]
    return build('set "S" for duelborn\n' + "".join(f'relic "{name}":\n  cost: 1\n' for name in names)).rules


def listed(rules, saved):
    deck, found = validation.read_list(read(saved, "a.txt"), rules, None)
    return {face.name: count for face, count in deck}, [d for d in found if d.code != "illegal-deck"]


@pytest.mark.parametrize(
    "line",
    [
        *("3 {}", "3x {}", "3 X {}", "3× {}", "3x{}", "x3 {}", "{} x3", "{} X 3", "{}×3", "{} 3x", "{} (x3)", "{} (3)"),
        *("3\t{}", "{}\t3", "3,{},,", "{};3", "{}: 3", "3 - {}", "- 3 {}", "• {} x3", '3 "{}"', "3 „{}“", "3 « {} »"),
        *("  3\xa0{}\u200b \r\n", "３ {}", "3 {}  # the best", "2 {0}\n\n{0}", "cardlang 1\n// mine\n3 {}"),
    ],
)
def test_ways_to_list_three_of_a_card(rules, line):
    for name in ("Ann's Café", "ANN’S\xa0CAFE\u0301"):
        assert listed(rules, line.format(name)) == ({"Ann's Café": 3}, [])


@pytest.mark.parametrize("codec", ["utf-16", "utf-16-le", "utf-16-be", "utf-8-sig", "cp1252"])
def test_a_list_in_any_encoding(rules, codec):
    assert listed(rules, "3 Ann’s Café".encode(codec)) == ({"Ann's Café": 3}, [])


def test_names_that_look_like_counts_or_comments(rules):
    expected = {"7 Sins": 3, "X Factor": 2, "Unit #9": 1, "Ash": 3, "龍": 2}
    assert listed(rules, "7 Sins\n2 7 Sins\n2 X Factor\nUnit #9\n3x Ash\n龍×2") == (expected, [])


@pytest.mark.parametrize(
    "heading",
    [
        *("Main deck:", "Main Deck", "Deck", "CREATURES", "Creatures (12)", "Creatures: 12", "Relics (3):", "40 cards"),
        *("[Main]", "[Early game]", "== Removal ==", "**Removal**", "Early game:", "Early game (3)", "-----"),
        *("Total: 40 cards", "Count,Name"),
    ],
)
def test_a_heading_is_skipped(rules, heading):
    assert listed(rules, f"{heading}\n3 Moat Hound") == ({"Moat Hound": 3}, [])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Moat Hond", 'did you mean "Moat Hound"'),
        ("Moat Hond (2)", 'did you mean "Moat Hound"'),
        ("Moat Hond (3)", 'a heading, or the card "Moat Hound"'),
        ("Moat Hound (3)", 'a heading, or the card "Moat Hound"'),
        ("[Moat Hond]", 'a heading, or the card "Moat Hound"'),
        ("[b]2x Moat Hound[/b]", "write: 2 Moat Hound"),
        ("[card]Moat Hound[/card]", "write: 1 Moat Hound"),
        ("**3 Moat Hound**", "write: 3 Moat Hound"),
        ("[[Moat Hound]] x2", "there is no card"),
        ("[2 Moat Hond]", "heading"),
        ("[b]2x Moat Hond[/b]", "heading"),
        ("Moat Hound:", 'a heading, or the card "Moat Hound"'),
        ("3 Moat Hound:", "there is no card"),
        ("Zzyzx", "if this is a heading, end it with a colon"),
        ("Zzyzx (2)", "if this is a heading, end it with a colon"),
        ("3 Relic", "there is no card"),
        ("12", "there is no card"),
        ("3 Ash", 'write 1 "3 Ash" or 3 "Ash"'),
        ("0 Ash", "at least 1"),
        ("-1 Ash", "there is no card"),
        ("cardlang 2", "version 2"),
    ],
)
def test_a_line_that_may_be_a_card_is_never_dropped(rules, line, message):
    [found] = listed(rules, f"{line}\n3 X Factor")[1]
    assert found.line == 1 and message in str(found)
