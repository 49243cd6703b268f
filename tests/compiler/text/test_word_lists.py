"""`cardlang words`, and the pages that it makes."""

import re
from pathlib import Path

import pytest
from helpers import ROOT, cardlang, check

from cardlang import files, project
from cardlang.compiler.ir.declarations import Gap
from cardlang.compiler.text import markdown

each_game = pytest.mark.parametrize("game", files.shipped_games())
OWN_WORDS = """set "Frost" for nox_prospera
list tag: Clockwork Arts
type character:
  stat chill: self.atk + 1
  status frozen
noun champion: character where it.atk >= 4
keyword Thorns {X}:
  when a character attacks self:
    deal X damage to that character
verb freeze {victim: enemy character}:
  heard as {victim} is frozen
  victim becomes frozen
token character "Shard":
  atk: 0
  hth: 1
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def words(*arguments):
    result = cardlang("words", *arguments)
    assert result.exit_code == 0, result.output
    return result.stdout


def unwrapped(page):
    return " ".join(page.split())


@each_game
def test_the_page_is_up_to_date(game):
    page = f"docs/reference/words/{game}.md"
    assert (ROOT / page).read_text("utf-8") == words(game), f"regenerate it: cardlang words {game} > {page}"


def test_a_game_of_ones_own():
    manual = (ROOT / "docs/guide/own_game.md").read_text("utf-8")
    Path("tidepool").mkdir()
    for name, text in re.findall(r"^```cards \w+=(tidepool/.*)\n((?:.*\n)*?)```$", manual, re.MULTILINE):
        with Path(name).open("a") as file:
            file.write(text)
    page = unwrapped(words("tidepool"))
    for expected in (
        "| `size` | yes | A number from 1 |",
        "| `haul` | stat | `has +1 haul` | 1, before bonuses |",
        "| `busy`, `idle` | status | `becomes busy` |",
        "| `pool` | `field` | Everyone | In play; room for 4 Critters |",
        "| `pearls_to_win` | `15` | A number from 1 |",
        "`Shell`: This cannot be chased.",
        "`collect AMOUNT pearls` - AMOUNT is a number.",
        "Heard as `PLAYER collects pearls`. Its value is `event.amount`.",
        "`you gather with CRITTER`: CRITTER is an idle Critter you control.",
        "## Set: Shallows It has no words of its own.",
    ):
        assert expected in page
    assert "`settle`" not in page and "`take CARD from the deck`" not in page
    assert "`PLAYER draws CARD`, `CARD is drawn`" in page


def test_a_sets_words_follow_the_games():
    Path("frost.cards").write_text(OWN_WORDS)
    of_the_game, _, of_the_set = words("nox_prospera", "frost.cards").partition("\n## Set: Frost\n")
    assert of_the_game == words("nox_prospera")
    for expected in (
        "| `chill` | stat | `has +1 chill` | Its ATK plus 1, before bonuses |",
        "`tag`: Clockwork Arts.",
        "`champion`: a Character with ATK 4 or more",
        "`Thorns X`: Whenever a Character attacks this card, deal X damage to that Character.",
        '`"Shard"`: a Character, ATK 0, HTH 1',
        "`freeze VICTIM` - VICTIM is an enemy Character. - Heard as `VICTIM is frozen`.",
    ):
        assert expected in unwrapped(of_the_set)


def test_starter_sets_are_listed_when_they_are_given():
    assert "Plating" not in words("narspel_jacks")
    assert "`Plating X`" in words("narspel_jacks", "narspel_jacks").partition("## Set: Salvage Run")[2]


def test_what_a_designer_wrote_stays_text():
    Path("odd.cards").write_text(
        'set "<b>*Odd*" for duelborn\nkeyword Loud:\n  reminder: "[a](b) _c_"\ntoken creature "a`b":\n  ap: 1\n'
    )
    page = words("duelborn", "odd.cards")
    assert r"## Set: \<b\>\*Odd\*" in page
    assert r"\[a\](b) \_c\_" in page
    assert '`` "a`b" ``' in page


def test_a_character_that_reorders_the_line_is_not_printed():
    Path("odd.cards").write_text('set "Odd\u202e" for duelborn\n', "utf-8")
    assert "## Set: Odd\ufffd\n" in words("duelborn", "odd.cards")


def test_wrapping_and_cells_make_no_markup():
    lines = markdown.paragraph("word - 1. + === `a b` " * 40).split("\n")
    assert len(lines) > 5 and all(line.startswith(("word", "`a b`")) for line in lines)
    assert markdown.table(["A"], [["x|y"]]).endswith(r"| x\|y |")


def test_mistakes_are_reported_as_elsewhere():
    Path("bad.cards").write_text('set "Bad" for duelborn\nnonsense\n')
    results = [cardlang("words", "duelbron"), cardlang("words", "duelborn", "bad.cards")]
    assert [(result.exit_code, result.stdout) for result in results] == [(2, ""), (1, "")]


def filled(part):
    if not isinstance(part, Gap):
        return part
    if part.type.kind == "thing":
        return "a player" if part.type.names == {"player"} else "a card"
    return {"place": "your hand", "text": "Use1"}.get(part.type.kind, "1")


@each_game
def test_the_checker_allows_just_the_listed_uses_of_each_event(game):
    events = [event for event in project.load_game(game, []).program.game.declared.events if event.forms]
    entries = words(game).partition("## Events")[2].partition("\n## ")[0].split("\n- ")[1:]
    lines, listed = [f'set "Uses" for {game}'], {}
    for event, entry in zip(events, entries, strict=True):
        written = " ".join(map(filled, event.forms[0].parts)).replace(" 's", "'s")
        for use, ability in {
            "`when`": f"when {written}: draw 1 card",
            "`before`": f"before {written}: draw 1 card",
            "`cannot`": re.sub(r"^a (\w+)", r"no \1 can", written),
            "instead": f"before {written}: instead do nothing",
        }.items():
            lines += [f"keyword Use{len(lines)}:", f"  {ability}"]
            is_listed = "`before`" in entry and "`instead`" not in entry if use == "instead" else use in entry
            listed[len(lines)] = is_listed
    refused = {d.line for d in check("\n".join(lines) + "\n").diagnostics if d.severity == "error"}
    assert [lines[line - 1] for line, is_listed in listed.items() if is_listed == (line in refused)] == []
