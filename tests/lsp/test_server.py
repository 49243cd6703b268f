"""Diagnostics, fixes, formatting and the outline, through a real client."""

import json
import os

import psutil
import pytest
from helpers import cardlang
from lsprotocol import types as lsp

from lsp.client import Editor
from lsp.samples import CARDS, DECKS, FOLDER, HEADER, ODD, RULES, critter

FLAWED = {
    "errors": {"more.cards": HEADER + critter("Shel", 'when self enters: create 1 "Fyr"', 'motto: "half')},
    "warnings": {"more.cards": HEADER + critter("action: draw 1 card") + "\nkeyword Idle Hands\n"},
    "settings": {
        "more.cards": HEADER + critter("action: draw 1 card") + "\nkeyword Idle Hands\n",
        "cardlang.toml": '[lint]\nignore = ["unused", "nonsense"]\n',
    },
    "a deck": {"decks.cards": DECKS.replace('10 "Swell"', '9 "Swell"')},
    "headers": {"a.cards": "", "b.cards": 'set "B" for tinny\n', "c.cards": b"%PDF-1", ".hidden/d.cards": "?"},
    "two games": {"duel.cards": 'set "D" for duelborn\n\ncreature "X":\n  cost: 1\n  ap: 1\n'},
}


@pytest.mark.parametrize("case", FLAWED)
def test_the_diagnostics_are_those_of_lint(start, case):
    editor = start(FOLDER | FLAWED[case])
    editor.settle()
    linted = json.loads(cardlang("lint", editor.folder, "--format", "json").stdout)
    shown = [
        (editor.name(uri), d.range.start.line + 1, d.range.start.character + 1, d.code, d.severity, d.message)
        for uri, diagnostics in editor.client.diagnostics.items()
        for d in diagnostics
    ]
    assert linted
    assert sorted(shown) == sorted(
        (os.path.relpath(d["file"], editor.folder), d["line"], d["column"], d["code"], 1 + (d["severity"] != "error"))
        + ("\n".join(filter(None, [d["message"], d["help"]])),)
        for d in linted
    )


def test_a_buffer_counts_until_it_is_closed(start):
    editor = start(FOLDER)
    editor.edit("game/rules.cards", RULES.replace("keyword Shell", "keyword Husk"))
    assert editor.problems("cards.cards") == [("unexpected-word", "Shell")]
    editor.close("game/rules.cards")
    assert editor.problems("cards.cards") == []


def test_files_that_change_on_the_disk_are_read_again(start):
    editor = start(FOLDER)
    editor.settle()
    (editor.folder / "new.cards").write_text(HEADER + critter(name="Crab"))
    editor.touched("new.cards")
    assert editor.problems("new.cards") == [("duplicate", 'critter "Crab"')]
    (editor.folder / "new.cards").unlink()
    editor.touched("new.cards")
    assert editor.problems("new.cards") == []


def test_an_edit_is_answered_before_the_full_check(start):
    editor = start(FOLDER)
    editor.open("cards.cards", CARDS + critter("action: draw 1 card"))
    assert editor.problems("cards.cards") == [("free-action", "action")]
    editor.edit("cards.cards", editor.text("cards.cards").replace("  size: 2\n", "  size: 2\n  Shel\n"))
    shown = editor.client.diagnostics
    editor.client.diagnostics = published = _Every(shown)
    editor.settle()
    editor.client.diagnostics = shown | published
    # The warning moves down with its card, until the full check finds that warnings must wait.
    assert [[(d.code, editor.under("cards.cards", d.range)) for d in found] for found in published.history] == [
        [("unknown-word", "Shel"), ("free-action", "action")],
        [("unknown-word", "Shel")],
    ]


class _Every(dict):
    def __init__(self, items):
        super().__init__(items)
        self.history = []

    def __setitem__(self, uri, diagnostics):
        super().__setitem__(uri, diagnostics)
        self.history.append(diagnostics)


def test_a_file_outside_the_folders_goes_with_those_beside_it(start):
    editor = start({"rules.cards": RULES, "cards.cards": CARDS, "under/more.cards": CARDS}, is_open=False)
    editor.open("cards.cards", CARDS + critter("Shel"))
    editor.open("untitled:Untitled-1", 'set "U" for tiny\n')
    assert editor.problems("cards.cards") == [("unknown-word", "Shel")]
    assert editor.problems("untitled:Untitled-1") == [("unknown-game", "tiny")]


def test_a_link_out_of_the_folder_is_not_followed(start, tmp_path, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "secret.cards"
    outside.write_text("secret words")
    (tmp_path / "link.cards").symlink_to(outside)
    assert start(FOLDER).problems("link.cards") == [("path", "")]


def test_deck_lists_are_checked_and_other_text_is_not(start):
    editor = start(FOLDER)
    editor.open("list.txt", "Early game:\n10 Crab\n10 Swel\n")
    editor.open("notes.txt", "Buy milk\nCrab\nAsk about the rules\n")
    editor.open("short.deck", "3 Crab\n")
    assert editor.problems("list.txt") == [("unknown-card", "Swel")]
    assert editor.problems("notes.txt") == []
    assert editor.problems("short.deck") == [("illegal-deck", "")]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_places_are_the_editors(start, newline):
    editor = start(FOLDER)
    line = f'when self enters: transform a "{ODD}" into "Fyr"'
    text = f"# \f \n{CARDS}{critter(line, name=ODD)}".replace("\n", newline)
    editor.open("cards.cards", text)
    assert editor.problems("cards.cards") == [("unknown-card", '"Fyr"')]
    assert editor.actions("cards.cards", '"F‸yr"') == {'Change to "Fry"': text.replace("Fyr", "Fry")}


@pytest.mark.parametrize(
    ("lines", "title", "old", "new"),
    [
        (["home: Sand, ‸Reeef"], 'Change to "Reef"', "Reeef", "Reef"),
        (["self has +(2 ‸× 2) size"], "Write *", "×", "*"),
        (['when self enters: create 1 ‸"Eel"'], 'Add the line: uses "Deep"', "tiny\r\n", 'tiny\r\nuses "Deep"\r\n'),
        (["‸action: draw 1 card"], "Ignore free-action here", "  action", "  # lint: ignore free-action\r\n  action"),
        (["Shell", '‸rules text: "Hard."'], "My text is right: stamp it", None, None),
    ],
)
def test_a_quick_fix_mends_its_mistake(start, lines, title, old, new):
    editor = start(FOLDER | {"deep.cards": 'set "Deep" for tiny\n' + critter(name="Eel")})
    text = (CARDS + critter(*lines)).replace("‸", "").replace("\n", "\r\n")
    editor.open("cards.cards", text)
    assert len(editor.problems("cards.cards")) == 1
    mended = editor.actions("cards.cards", lines[-1])[title]
    assert old is None or mended == text.replace(old, new)
    editor.edit("cards.cards", mended)
    assert editor.problems("cards.cards") == []


def test_only_safe_fixes_are_made_all_at_once(start):
    editor = start(FOLDER)
    editor.open("cards.cards", CARDS + critter("self has +(2 × 2) size", "when self enters:: draw 1 card", "Shel"))
    editor.settle()
    [mended] = editor.actions("cards.cards", "‸set", ["source.fixAll"]).values()
    assert mended == CARDS + critter("self has +(2 * 2) size", "when self enters: draw 1 card", "Shel")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_formatting_is_that_of_fmt(start, newline):
    messy = (CARDS.replace("  cost: 1", "  cost :1") + f"\n\n\nwave “{ODD}”:\n\tcost:2  # {ODD}").replace("\n", newline)
    editor = start(FOLDER | {"cards.cards": messy})
    editor.open("cards.cards")
    cardlang("fmt", editor.folder / "cards.cards")
    assert messy != editor.formatted("cards.cards") == (editor.folder / "cards.cards").read_bytes().decode()


def test_a_file_that_cannot_be_read_is_not_formatted(start):
    editor = start(FOLDER)
    editor.open("cards.cards", text := HEADER + 'critter  "Half\n')
    assert editor.formatted("cards.cards") == text
    assert [shown.message for shown in editor.client.messages] == [
        "cards.cards is left as it is until line 3 is mended: this quotation mark has no partner."
    ]


def test_the_outline_has_each_declaration_even_if_it_is_half_written(start):
    editor = start(FOLDER)
    editor.open("cards.cards", CARDS + '\nverb poke {victim: critter}:\n  destroy (\n\ndeck "":\nwave "Ha')
    outline = editor.outline("cards.cards")
    assert [(symbol.detail, symbol.name, [inner.name for inner in symbol.children or ()]) for symbol in outline] == [
        ("set", "Shore", []),
        ("keyword", "Spiny Back {X}", ["when self is chased"]),
        ("counter", "grit", []),
        ("critter", "Crab", ["when self enters"]),
        ("token critter", "Fry", []),
        ("wave", "Swell", ["effect"]),
        ("verb", "poke {victim: critter}", []),
        ("deck", '""', []),
        ("wave", "wave", []),
    ]
    assert editor.under("cards.cards", outline[4].range) == 'token critter "Fry":\n  size: 1\n  motto: "Spiny Back"'


@pytest.mark.parametrize(
    "text", ["", "\0", "\ud83d", "x" * 10_001, "  set", f'{HEADER}critter "A":\n  ((((\n', "prelude\n"]
)
def test_nothing_that_is_typed_stops_the_server(start, text):
    editor = start(FOLDER)
    editor.open("odd.cards", text)
    for position in (lsp.Position(0, 1), lsp.Position(3, 6), lsp.Position(99, 99)):
        place = {"text_document": editor.id("odd.cards"), "position": position}
        editor.ask(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionParams(**place))
        assert editor.ask(lsp.TEXT_DOCUMENT_HOVER, lsp.HoverParams(**place)) is None
    assert all(symbol.name for symbol in editor.outline("odd.cards"))
    editor.edit("odd.cards", HEADER + critter("Shel"))
    assert editor.problems("odd.cards") == [("unknown-word", "Shel")]


def test_checking_goes_on_if_its_process_is_lost(start):
    editor = start(FOLDER)
    editor.settle()
    [worker] = psutil.Process(editor.client._server.pid).children()
    worker.kill()
    editor.wait_until(lambda: worker.status() == psutil.STATUS_ZOMBIE)
    editor.open("cards.cards", CARDS + critter("Shel"))
    assert editor.problems("cards.cards") == [("unknown-word", "Shel")]


def test_a_plain_editor_that_counts_in_bytes(tmp_path):
    watching = lsp.DidChangeWatchedFilesClientCapabilities(dynamic_registration=True)
    editor = Editor(
        lsp.ClientCapabilities(
            general=lsp.GeneralClientCapabilities(position_encodings=["utf-8"]),
            workspace=lsp.WorkspaceClientCapabilities(did_change_watched_files=watching),
        )
    )
    try:
        text = CARDS + critter(f'when self enters: transform a "{ODD}" into "Fry"', name=ODD)
        editor.start_in(tmp_path, FOLDER | {"cards.cards": text})
        assert editor.hover("cards.cards", 'into "‸Fry"').startswith("Fry — token Critter\n\nsize 1")
        assert editor.renamed("cards.cards", 'into "‸Fry"', "Elver") == {"cards.cards": text.replace("Fry", "Elver")}
        assert [type(symbol) for symbol in editor.outline("plays.cards")] == [lsp.SymbolInformation] * 2
        assert (
            editor.completions("cards.cards", CARDS + "    col‸")["collect AMOUNT pearls"].text_edit.new_text
            == "collect "
        )
        assert {"globPattern": "**/cardlang.toml"} in editor.registered[0].register_options["watchers"]
    finally:
        editor.stop()
