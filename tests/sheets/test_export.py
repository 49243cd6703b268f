"""Sheets that are exported, and what comes back when they are imported."""

import csv
import io
import shutil
from itertools import cycle

import openpyxl
import pytest
from helpers import TESTS, TOURS, cardlang
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cardlang import files
from cardlang.compiler.check.declarations.rules_texts import stamp_of
from cardlang.dsl.formatter import meaning
from cardlang.dsl.source import quoted
from cardlang.runtime.errors import GameError
from cardlang.runtime.names import fold
from cardlang.sheets.importer import import_sheet
from sheets.helpers import HEADER, TINY, as_csv, checked, essence, exported, given_cards, imported

each_kind = pytest.mark.parametrize("kind", ["csv", "xlsx"])
OWN_WORDS = """list tribe: Eel

keyword Rich {X}:
  when self enters:
    hoard X

verb hoard {amount: number}:
  gain amount * 2 pearls

# Our best card.
critter "Crab":
  cost: 1
  size: 2
  tribe: Eel, Crab
  shiny: no
  flavor: "Snip."
  Rich 2  # for now
  # A second helping.
  when self enters:
    hoard 1

wave "Swell":
  cost: -1
  effect: gain 1 pearl
"""


def build_of(folder, cards, game=TINY):
    (folder / "cards.cards").write_text(HEADER + cards, "utf-8")
    return checked(game, folder / "cards.cards").sound().builds[0]


def rows_of(data):
    return list(csv.DictReader(io.StringIO(data.decode(), newline="")))


def comes_back(folder, build, kind, game=TINY):
    result = imported(folder, exported(build, kind)[0], game=game)
    assert result.status == 0, result.said
    assert "note:" not in result.said
    back = checked(game, result.path).builds[0]
    assert list(map(essence, given_cards(back))) == list(map(essence, given_cards(build)))
    return result


def words_of(build):
    return [
        (
            [meaning(thing.lines) for thing in (*one.declared.keywords, *one.declared.counters, *one.declared.verbs)],
            [(deck.name, [(card.name, count) for card, count, _ in deck.entries]) for deck in one.decks],
        )
        for one in sorted(build.program.sets, key=lambda one: one.name)
        if one.declared.cards
    ]


@pytest.mark.parametrize(("game", "kind"), [*zip(files.shipped_games(), cycle(["csv", "xlsx"]))])
def test_every_shipped_set_tour_and_wish_comes_back(tmp_path, game, kind):
    wishes = [path for path in sorted(TESTS.glob("wishes/*.cards")) if f" for {game}" in path.read_text("utf-8")]
    build = checked(TOURS / f"{game}.cards", *wishes).sound().builds[0]
    (tmp_path / "sheet").write_bytes(exported(build, kind, cards_of(build))[0])
    result = import_sheet(tmp_path / "sheet", game, tmp_path / "back")
    assert [note for note in result.notes if "takes the place" not in note] == []
    [back] = result.builds
    assert len(given_cards(back)) > 40
    assert sorted(map(essence, given_cards(back)), key=repr) == sorted(map(essence, cards_of(build)), key=repr)
    assert words_of(back) == words_of(build)


def cards_of(build):
    return [card for one in build.program.sets for card in one.declared.cards]


@each_kind
def test_a_set_with_its_own_words_and_comments_comes_back_as_it_was_written(tmp_path, kind):
    assert comes_back(tmp_path, build_of(tmp_path, OWN_WORDS), kind).text == HEADER + OWN_WORDS


def test_a_header_and_a_row_a_card(tmp_path):
    data, said = exported(build_of(tmp_path, OWN_WORDS), "csv")
    crab, swell = rows_of(data)
    assert data.startswith(b'"name","type","cost",')
    assert (crab["tribe"], crab["shiny"], crab["notes"], crab["set"]) == ("Eel, Crab", "no", "Our best card.", "Cards")
    assert crab["definitions"] == OWN_WORDS.partition("\n\n# Our")[0]
    assert (swell["cost"], swell["text"], swell["abilities"]) == ("-1", "Gain 1 pearl.", "effect: gain 1 pearl")
    assert said == []


awkward = st.lists(
    st.sampled_from([*"=+-@'\"\\#,;|:“” ", "_x000D_", "#N/A", "sep=", "3.0", "name", "TRUE", "é", "龍", "\uffff"])
    | st.characters(categories=["L", "N", "P", "S", "M"]),
    max_size=6,
).map("".join)


@settings(max_examples=6)
@given(st.lists(st.tuples(awkward.filter(fold), awkward, awkward), min_size=6, unique_by=lambda card: fold(card[0])))
@example([("=1+2", "-", "'@x"), ("#REF!", "", " _x0041_ "), ("name", "type", "_x000D_"), ("'-", "3.0", "\u200b")])
def test_awkward_names_and_texts_come_back(tmp_path_factory, cards):
    folder = tmp_path_factory.mktemp("awkward")
    card = "token critter {}:\n  nickname: {}\n  flavor: {}\n"
    build = build_of(folder, "".join(card.format(*map(quoted, texts)) for texts in cards))
    for kind in ("csv", "xlsx"):
        comes_back(folder, build, kind)


def test_no_text_is_a_formula(tmp_path):
    names = ["=1+2", "+1", "-1", "@SUM(A1)", "#N/A"]
    build = build_of(tmp_path, "".join(f'# ={name}\ncritter "{name}":\n  cost: -1\n' for name in names))
    rows = rows_of(exported(build, "csv")[0])
    assert [(row["name"], row["notes"], row["cost"]) for row in rows] == [(f"'{n}", f"'={n}", "-1") for n in names]
    sheet = openpyxl.load_workbook(io.BytesIO(exported(build, "xlsx")[0])).active
    assert [(cell.value, cell.data_type, cell.quotePrefix) for cell in sheet["A"][1:]] == [
        (n, "s", True) for n in names
    ]
    assert sheet["C2"].value == -1


@pytest.mark.parametrize(
    "card",
    [
        'critter "Crab": cost: 1  # cheap\n',
        'token critter "Crab": when self enters:\n  gain 1 pearl\n',
        'token critter "Crab": Big\n',
        'critter “Crab”:\n\tBig\n# at the margin\n\tCost: 1\n\trarity: "rare"\n',
    ],
)
def test_other_layouts_come_back(tmp_path, card):
    text = comes_back(tmp_path, build_of(tmp_path, card), "csv").text
    assert text.count("#") == card.count("#")


@pytest.mark.parametrize("is_fresh", [True, False])
def test_own_rules_text_comes_back_as_fresh_or_as_stale_as_it_was(tmp_path, is_fresh):
    text = """set "Cards" for duelborn
token creature "Rat":
  db: 1
  ap: 2
arcana "Plague":
  rules text "STAMP": "= Rats!"
  effect: create 2 "Rat"
  cost: 1
"""
    path = tmp_path / "cards.cards"
    path.write_text(text)
    build = checked(path).builds[0]
    if is_fresh:
        card = given_cards(build)[1]
        path.write_text(text.replace("STAMP", stamp_of(card, build.program.game)))
        build = checked(path).builds[0]
    result = imported(tmp_path, exported(build, "csv")[0], game="duelborn")
    assert ': "= Rats!"' in result.text
    assert (result.status, "stale-text" in result.said, "note:" in result.said) == (0, not is_fresh, False)


def test_only_text_that_was_edited_is_kept_even_beside_a_mistake(tmp_path):
    cards = "".join(f'wave "W{n}":\n  cost: {n}\n  effect: gain {n} pearls\n' for n in (1, 2, 3))
    rows = rows_of(exported(build_of(tmp_path, cards), "csv")[0])
    rows[0]["text"], rows[1]["cost"] = "Get rich.", "two"
    result = imported(tmp_path, as_csv(rows[0], *(row.values() for row in rows)))
    assert [line for line in result.text.split("\n") if line[:1] == "#"] == [
        "# text: Get rich.",
        "# text: Gain 2 pearls.",
    ]
    assert "note: rows 2, 3, column K (text): this may not be what the abilities say" in result.said


def test_what_is_left_out_is_said(tmp_path):
    (tmp_path / "a.cards").write_text(
        '# Mine.\nset "Mine" for duelborn\ntoken creature "Rat"\narcana "Plague":\n  cost: 1\n'
        '  effect: create 1 "Rat"\nscenario "Nothing":\n  expect turn > 0\n'
    )
    build = checked("duelborn", tmp_path / "a.cards").sound().builds[0]
    cards = given_cards(build)
    assert exported(build, "csv", [cards[-1], cards[0]])[1] == [
        'Of "Mine", the sheet leaves out 1 scenario and 1 line of comments at the top or end of a file.',
        'Of "Sundered Coast", the sheet leaves out 3 decks with cards that are not in it and 2 lines of comments at '
        "the top or end of a file.",
        'The sheet names "Rat" and "Flotsam" without holding them, so it will not import by itself.',
    ]


def test_several_sets_go_to_one_file_or_to_a_file_each(tmp_path):
    (tmp_path / "a.cards").write_text('set "A" for tiny\nkeyword Huge:\n  self has +9 size\ntoken critter "Eel"\n')
    (tmp_path / "b.cards").write_text('set "B/2" for tiny\nuses "A"\ncritter "Crab":\n  cost: 1\n  Huge\n')
    merged = imported(tmp_path, exported(checked(TINY, tmp_path).builds[0], "csv")[0])
    assert merged.status == 0
    assert 'the sets "A" and "B/2" are now one, "Cards"' in merged.said
    assert cardlang("import", tmp_path / "cards.csv", "--game", TINY, "-o", tmp_path / "each").exit_code == 0
    assert (tmp_path / "each/b_2.cards").read_text().startswith('set "B/2" for tiny\n\nuses "A"\n\ncritter "Crab":')


def test_a_game_whose_fields_have_the_names_of_our_columns(tmp_path):
    game = shutil.copytree(TINY, tmp_path / "game")
    rules = (game / "rules.cards").read_text()
    fields = "".join(f"  field {name}: text\n" for name in ("type", "text", "set", "title"))
    (game / "rules.cards").write_text(rules.replace("type card:\n", f"type card:\n{fields}"))
    card = 'critter "Crab":\n  cost: 1\n  type: "a"\n  text: "b"\n  set: "c"\n  title: "d"\n  Big\n'
    build = build_of(tmp_path, card, game)
    [row] = rows_of(exported(build, "csv")[0])
    assert (row["type"], row["card type"], row["card set"]) == ("a", "Critter", "Cards")
    comes_back(tmp_path, build, "csv", game)


def test_more_than_an_xlsx_cell_holds(tmp_path):
    long = "".join(f'keyword K{n}:\n  reminder: "{"x" * 8900}"\n  self has +1 size\n' for n in range(4))
    long += 'critter "Crab":\n  cost: 1\n  K0\n'
    comes_back(tmp_path, build_of(tmp_path, long + 'token critter "Eel"\n'), "xlsx")
    with pytest.raises(GameError, match='the "definitions" of "Crab" would have more'):
        exported(build_of(tmp_path, long), "xlsx")
