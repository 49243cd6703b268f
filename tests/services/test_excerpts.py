"""The server's short cuts agree with the checker's long way."""

import json
import random
import unicodedata

import pytest
from helpers import ROOT, TESTS
from hypothesis import given, settings
from hypothesis import strategies as st
from lsp.samples import CARDS, HEADER, RULES, critter

from cardlang import files, project
from cardlang.services.workspace import diagnostics, excerpts
from cardlang.services.workspace.checker import Checker
from cardlang.services.workspace.documents import Document
from cardlang.services.workspace.snapshots import Snapshot


def documents(*texts):
    return tuple(Document.of_text(f"/{at}.cards", f"{at}.cards", text) for at, text in enumerate(texts))


def test_an_excerpt_of_a_sound_file_has_no_error():
    paths = sorted((TESTS / "blocks").glob("*.cards"))
    blocks = [(d, block) for d in documents(*(path.read_text("utf-8") for path in paths)) for block in d.blocks]
    for document, block in random.Random(1).sample(blocks, 8):
        found = excerpts.check_excerpt(Snapshot((document,)), document.header.game, document, [block])
        assert [str(one) for one in found if one.severity == "error"] == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("  size: 2\n", "size: 2\n"),
        ('wave "Swell"', 'wave "Crab"'),
        ('create 1 "Fry"', 'create 1 "Swell" (\n    draw "Fry"'),
        ("Spiny Back 2, Shell", 'when self dies, if "Zeal" was paid: draw 1 card\n  Shel'),
        ("  effect:", "  effect:  # lint: ignore two-targets\n    destroy target critter\n    destroy target critter"),
    ],
)
def test_haste_finds_in_an_edited_card_what_the_full_check_does(old, new):
    others = HEADER + critter('optional cost "Zeal": discard a card', name="Far")
    rules, more, before, after = documents(RULES, others, CARDS, CARDS.replace(old, new))
    edited = Snapshot((rules, more, after))
    places = [
        [(one.code, one.line, one.column) for one in found if one.file == after.path]
        for found in (diagnostics.in_haste(edited, before, [], after), diagnostics.in_full(edited, Checker()))
    ]
    assert places[0] == places[1]
    assert bool(places[0]) != ("ignore" in new)


@pytest.mark.parametrize("body", ["", 'scenario "S":\n  expect you.nexus == 21\n', 'counter "c"\n', None])
def test_shipped_files_join_as_they_do_for_the_commands(body):
    copy = files.shipped_sources("duelborn")[0].text
    [document] = documents(copy if body is None else f'set "Sundered Coast" for duelborn\n{body}')
    program = project.check_sources([document.source], with_warnings=False).builds[0].program
    assert [d.path for d in Snapshot((document,)).files_of("duelborn")] == [s.path for s in program.sources[1:]]


@settings(max_examples=200)
@given(
    st.text("ae\u0301\u0323\u1112\u1161\u11ab\u0958\u212b\u0b47\u0b3e🐙 ", max_size=8), st.text("e\u0301x", max_size=3)
)
def test_a_column_leads_to_the_same_letter_as_typed(before, after):
    [document] = documents(f"{before}|{after}")
    column = document.source.text.index("|") + 1
    assert unicodedata.is_normalized("NFC", document.source.text)
    assert document.typed_before(1, column) == before
    assert document.column_after(1, len(before)) == column


def test_the_highlighting_knows_no_game():
    from package.test_layers import COMMON_WORDS, game_words

    grammar = json.loads((ROOT / "grammar" / "cardlang.tmLanguage.json").read_text("utf-8"))
    written = "".join(c if c.isalnum() or c == "_" else " " for c in json.dumps(grammar).casefold()).split()
    assert set(written) & (set(game_words()) - COMMON_WORDS) == set()
