"""Bytes become the text that was typed. Where that takes a guess, the designer is told."""

import subprocess
import sys

import pytest
from helpers import cardlang
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sheets.helpers import TINY, imported

from cardlang.dsl.encoding import decode, doubt_about

CARD = 'set "S" for tiny\n\ncritter "{}":\n  cost: 1\n'
AROUND = [CARD, "3 {}", "Name,Type,Cost\n{},Critter,1\n", "# a long file of plain English\n" * 9000 + CARD]
NAMES = {
    "cp1252": [
        *("Café", "Niño", "Mañana", "Sorcière", "Forêt", "Cœur de Lion", "Æther Vial", "Naïve", "Bär", "Gruß"),
        *("Søren", "Röd Häxa", "Coração", "Guðrún", "Più", "Ann’s Key", "A – B", "½ Price", "£5 Note", "¿Qué?"),
        *("Città", "Déjà Vu", "Voilà", "Così", "Però", "Åsa", "2 × 2", "Bête Noire"),
    ],
    "cp1250": ["Stříbrný vlk", "Černý rytíř", "Księżyc świeci", "Az erdő őrzője", "Měsíční stráž", "Żółw bojowy"],
    "cp1251": ["Дракон", "Волк", "Огненный шар"],
    "cp932": ["ドラゴン", "火の玉", "炎の剣士"],
}


@pytest.mark.parametrize(("codec", "name"), [(codec, name) for codec in NAMES for name in NAMES[codec]])
def test_one_name_in_an_old_encoding(codec, name):
    texts = [around.format(name) for around in AROUND]
    assert [decode(text.encode(codec), "a", "a").text[-60:] for text in texts] == [text[-60:] for text in texts]


@settings(max_examples=300)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\x1a\ufeff")))
@example("OTTO é")
@example("\x1b$B\x01\x02")
@example("Ã©")
@example("# coding: cp1251 é")
@example('<?xml version="1.0" encoding="windows-1250"?>é')
@example("a\n" * 200_000 + "é")
def test_valid_utf_8_is_always_read_as_that(text):
    source = decode(text.encode(), "a", "a")
    assert (source.encoding, doubt_about(source)) == ("UTF-8", None)
    assert not source.unreadable or source.unreadable.code == "too-large"


@pytest.mark.parametrize(
    "saved",
    [
        CARD.format("火焰巨龙").encode("gbk"),
        CARD.format("Ateş Kılıcı").encode("cp1254"),
        CARD.format("Été").encode() + "# café".encode("cp1252"),
    ],
    ids=["Chinese", "Turkish", "two encodings"],
)
def test_another_encoding_is_never_read_in_silence(saved):
    doubt = doubt_about(decode(saved, "a", "a"))
    assert doubt.line == 3 and "is not in UTF-8" in doubt.message


def test_lint_shows_the_guess_until_the_file_is_in_utf_8(tmp_path):
    path = tmp_path / "a.cards"
    path.write_bytes(CARD.format("Černý rytíř").encode("cp1250"))
    result = cardlang("lint", TINY, path)
    assert result.exit_code == 0 and 'read as Windows-1250, which gives "Černý"' in result.stdout
    assert 'which gives "Černý"' in cardlang("fmt", "--check", path).stderr
    path.write_text(CARD.format("Černý rytíř"), "utf-8")
    assert "old-encoding" not in cardlang("lint", TINY, path).stdout


def test_a_sheet_in_an_old_encoding(tmp_path):
    result = imported(tmp_path, "name;type;cost\nОгненный краб;Critter;1\n".encode("cp1251"))
    assert 'critter "Огненный краб"' in result.text and "read as Windows-1251" in result.said


def test_plain_ascii_does_not_wait_for_chardet():
    code = "import sys, cardlang.files; cardlang.files.prelude(); print('chardet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
