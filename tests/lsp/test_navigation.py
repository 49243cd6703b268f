"""Completion, hover, definitions, references and renaming, through a real client."""

import pytest
from helpers import PLAIN_CHARACTER, cardlang
from lsprotocol import types as lsp
from markdown_it import MarkdownIt
from pygls.exceptions import JsonRpcException

from cardlang import files
from lsp.samples import CARDS, DECKS, FOLDER, HEADER, ODD, PLAYS, RULES, critter

DEEP = 'set "Deep" for tiny\n' + critter(name="Eel")
ENTERS = "when self enters:"


@pytest.mark.parametrize(
    ("typed", "offered", "withheld"),
    [
        ("\n‸", ['critter "NAME":', "keyword", "scenario"], ["zone", "when"]),
        ("\nuses ‸", ['"Deep"'], ['"Shore"']),
        (critter("‸"), ["home:", "Shell", "Spiny Back X", "when", "self"], ["cost:", "draw COUNT cards"]),
        (critter("home: Sand, ‸"), ["Rock Pool", "Reef"], ["Shell"]),
        (critter("when self ‸"), ["enters", "chases PREY", "is chased"], ["collects pearls", "Shell"]),
        (critter("when you ‸"), ["collect pearls"], ["enters", "enter"]),
        (critter("self cannot ‸"), ["be chased"], ["is chased"]),
        (critter("self has +1 ‸"), ["size", "haul"], ["pearls", "energy", "motto"]),
        (critter("action ‸"), ["discard CARD", "once"], ["when"]),
        (critter(ENTERS, "  ‸"), ["collect AMOUNT pearls", "if", "let"], ["mix PLACE", "home:", "else:", "zero"]),
        (critter(ENTERS, "  if self is busy: draw 1 card", "  ‸"), ["else:"], []),
        (critter(ENTERS, "  let prey = target critter", "  destroy ‸"), ["prey", "target"], ["count(", "Shell"]),
        (critter(f"{ENTERS} destroy target ‸"), ["critter", "enemy", "idle"], ["Tide", "pearls", '"Crab"']),
        (critter(f"{ENTERS} collect you.‸"), ["pearls", "energy"], ["size", "hand"]),
        (critter(f"{ENTERS} collect count(each critter in your ‸"), ["pool", "sea"], ["critter"]),
        (critter("action: collect ‸"), ["count(", "self"], ["event"]),
        (critter("when you collect pearls: draw event.‸"), ["amount"], ["prey", "count"]),
        (critter(f"{ENTERS} create 1 ‸"), ['"Fry"'], ['"Eel"', '"grit"']),
        (critter(f'{ENTERS} put 1 "‸"'), ["grit"], []),
        (critter("Shell  # lint: ignore unused, fr‸"), ["free-action"], ["Shell"]),
        ('\ndeck "D":\n  3 "‸', ["Crab", "Eel"], ["D", "grit"]),
        ('\nscenario "S":\n  you ‸', ["gather with CRITTER", "choose"], ["draw COUNT cards"]),
        ('\nscenario "S":\n  enemy ‸', ["hand", "pearls"], ["size"]),
        ('\nscenario "S":\n  expect "Crab".size == 2 and "Crab".‸', ["haul", "busy"], ["pearls"]),
        (critter("When this critter enters, destroy target ‸"), ["critter", "enemy"], ["pearls"]),
        ("\nkeyword Slow:\n  ‸", ["reminder:", "when"], ["cost:"]),
    ],
)
def test_completion_offers_what_fits(start, typed, offered, withheld):
    labels = start(FOLDER | {"deep.cards": DEEP}).completions("cards.cards", CARDS + typed).keys()
    assert set(offered) - labels == set()
    assert labels & set(withheld) == set()


@pytest.mark.parametrize("line", ['motto: "A ‸', "# a ‸", "size: 1‸", f"{ENTERS} let ‸"])
def test_completion_is_quiet_where_anything_goes(start, line):
    assert start(FOLDER).completions("cards.cards", CARDS + critter(line)) == {}


@pytest.mark.parametrize(
    ("line", "label", "result"),
    [
        ("Spiny Ba‸", "Spiny Back X", "Spiny Back ${1:X}"),
        ("home: rock P‸", "Pool", "home: rock Pool"),
        (f'{ENTERS} transform a "{ODD}" into "F‸', "Fry", f'{ENTERS} transform a "{ODD}" into "Fry"'),
        (f'{ENTERS} create 1 "F‸" in your hand', "Fry", f'{ENTERS} create 1 "Fry" in your hand'),
        (f"{ENTERS} destroy each non-cr‸", "critter", f"{ENTERS} destroy each non-critter"),
    ],
)
def test_a_completion_takes_the_place_of_what_is_typed(start, line, label, result):
    editor, before = start(FOLDER), CARDS + "\nmistaken line\n" + critter(name=ODD)
    item = editor.completions("cards.cards", (before + critter(line)).replace("\n", "\r\n"))[label]
    assert editor.edited("cards.cards", [item.text_edit]) == (before + critter(result)).replace("\n", "\r\n")


def test_completion_in_headers_rules_and_lists(start):
    editor = start(FOLDER)
    assert list(editor.completions("new.cards", 'set "New" for ‸')) == ["tiny", *files.shipped_games()]
    assert list(editor.completions("list.deck", "10 Crab\n3x ‸")) == ["Crab", "Fry", "Swell"]
    assert "mix PLACE" in editor.completions("game/rules.cards", RULES + "\ncheck:\n  ‸")
    assert "chase" in editor.completions("game/rules.cards", RULES + "\nphase Ebb:\n  keep offering play, ‸")


def test_hover_shows_rules_text_and_reminders_beside_other_mistakes(start):
    editor = start(FOLDER | {"more.cards": HEADER + critter("Shel"), "list.txt": "3 Swell\n"})
    assert editor.hover("plays.cards", 'play "c‸rab"').split("\n\n") == [
        "**Crab** — Critter",
        "cost 1 · size 2",
        "Spiny Back 2 (When this is chased, collect 2 pearls.)",
        "Shell (This cannot be chased.)",
        "When this Critter enters, create a Fry token, then put a grit counter on this Critter.",
        'motto: "Crab"',
    ]
    reminder = "**Spiny Back X** — keyword\n\nWhen this is chased, collect X pearls."
    assert editor.hover("cards.cards", "without Spiny B‸ack") == reminder
    assert "`collect AMOUNT pearls`" in editor.hover("cards.cards", "    collect X pe‸arls")
    assert editor.hover("list.txt", "Sw‸ell").startswith("**Swell** — Wave")
    assert editor.hover("more.cards", '"N‸ew"').endswith("Its text waits until the mistake on line 7 is mended.")
    assert editor.hover("cards.cards", 'motto: "Cr‸ab"') is None


def test_what_a_designer_wrote_stays_text_in_a_hover(start):
    texts = ["# *a* `b` [c](d) <i>e</i> &amp; ![f](g) $(zap)", "- one", "1. two", "---", "> three", "+ four", "~~~"]
    lines = ["rules text:", *(f'  "{text}"' for text in texts)]
    editor = start(FOLDER | {"more.cards": HEADER + critter(*lines, name="*_<b>")})
    tokens = MarkdownIt().parse(editor.hover("more.cards", 'critter "‸'))
    assert {token.type for token in tokens} == {"paragraph_open", "inline", "paragraph_close"}
    shown = ["".join(part.content for part in token.children if part.type == "text") for token in tokens[1::3]]
    assert shown == ["*_<b> — Critter", "cost 3 · size 3", *texts]


@pytest.mark.parametrize(
    ("name", "place", "file", "written"),
    [
        ("plays.cards", 'expect "‸Crab"', "cards.cards", '"Crab"'),
        ("plays.cards", "you pl‸ay", "game/rules.cards", "play {critter: critter in your hand}"),
        ("plays.cards", "your h‸and", "game/rules.cards", "hand"),
        ("plays.cards", '".si‸ze', "game/rules.cards", "size"),
        ("plays.cards", "for ti‸ny", "game/rules.cards", ""),
        ("cards.cards", "2, Shell‸", "game/rules.cards", "Shell"),
        ("cards.cards", "gets Spiny‸ Back", "cards.cards", "Spiny Back"),
        ("cards.cards", '1 "gr‸it"', "cards.cards", '"grit"'),
        ("cards.cards", "self is ch‸ased", "game/rules.cards", "{hunter: critter} chases {prey: critter}"),
        ("cards.cards", "target cri‸tter", "game/rules.cards", "Critter"),
        ("cards.cards", "  mo‸tto", "game/rules.cards", "motto"),
        ("cards.cards", "de‸stroy", files.prelude().path, "destroy {card}"),
    ],
)
def test_definitions(start, name, place, file, written):
    assert start(FOLDER).definition(name, place)[::2] == (file, written)


def test_shipped_rules_can_be_visited_but_not_renamed(start):
    editor = start({"a.cards": f'set "A" for nox_prospera\n\ncharacter "B":\n  {PLAIN_CHARACTER}\n  Ninja\n'})
    shipped, line, written = editor.definition("a.cards", "Nin‸ja")
    assert (shipped, written) == (str(files.SHIPPED / "nox_prospera" / "keywords.cards"), "Ninja")
    editor.open(shipped)
    assert ("a.cards", 9, "Ninja") in editor.references(shipped, "keyword Nin‸ja")
    with pytest.raises(JsonRpcException, match='"Ninja" comes with Nox Prospera, so it cannot be renamed'):
        editor.ask(lsp.TEXT_DOCUMENT_PREPARE_RENAME, lsp.PrepareRenameParams(**editor.at("a.cards", "Nin‸ja")))


def test_references_are_what_the_checker_takes_for_the_same(start):
    shadowing = 'set "Other" for tiny\n' + critter(f'{ENTERS} destroy each "Crab"', name="Crab")
    editor = start(FOLDER | {"other.cards": shadowing})
    assert editor.references("plays.cards", 'hand: "C‸rab"', with_declaration=False) == [
        ("cards.cards", 26, '"Crab"'),
        ("plays.cards", 4, '"Crab"'),
        ("plays.cards", 5, '"crab"'),
        ("plays.cards", 6, '"Crab"'),
    ]
    assert [line for _, line, _ in editor.references("other.cards", 'each "‸Crab"')] == [3, 6]


def test_a_card_is_renamed_everywhere_that_it_is_meant(start):
    user = 'set "Deep" for tiny\r\nuses "Shore"\r\n' + critter(f"{ENTERS} destroy each “Crab”", name="Eel")
    listed = '\ufeff# Crab deck\r\n4 Crab\r\n- "crab" x3 # Crab\r\nCrab (3)\r\n10 Swell\r\n'
    notes = "Crab is too strong.\nCrab\nAsk about it.\n"
    editor = start(FOLDER | {"deep.cards": user, "decks.cards": DECKS, "lists/a.txt": listed, "notes.txt": notes})
    editor.open("plays.cards", "# unsaved\n" + PLAYS)
    renamed = editor.renamed("decks.cards", '10 "Cr‸ab"', " Hermit  Crab ")
    assert renamed == {
        "cards.cards": CARDS.replace('r "Crab"', 'r "Hermit Crab"').replace('y "Crab"', 'y "Hermit Crab"'),
        "plays.cards": "# unsaved\n"
        + PLAYS.replace('"Crab"\n', '"Hermit Crab"\n')
        .replace('"crab', '"Hermit Crab')
        .replace('Crab".', 'Hermit Crab".'),
        "decks.cards": DECKS.replace('10 "Crab"', '10 "Hermit Crab"'),
        "deep.cards": user.replace("Crab", "Hermit Crab"),
        "lists/a.txt": '# Crab deck\r\n4 Hermit Crab\r\n- "Hermit Crab" x3 # Crab\r\nHermit Crab (3)\r\n10 Swell\r\n',
    }
    for name, text in renamed.items():
        (editor.folder / name).write_bytes(text.encode())
    assert "1 passed, 0 failed" in cardlang("test", editor.folder, editor.folder / "lists/a.txt").stdout


def test_a_keyword_is_renamed_but_no_word_that_looks_like_it(start):
    # The checker first tries "Idle" as the keyword that starts a line, and then finds that it is the status.
    text = CARDS + "\nkeyword Idle:\n  self has +1 haul\n" + critter("Idle", "idle critters with Idle have +1 size")
    editor = start(FOLDER | {"cards.cards": text})
    assert editor.renamed("cards.cards", "keyword I‸dle", "At Rest") == {"cards.cards": text.replace("Idle", "At Rest")}
    assert editor.renamed("cards.cards", "gets S‸piny", "Barbed") == {
        "cards.cards": text.replace("Spiny Back", "Barbed").replace('"Barbed"', '"Spiny Back"')
    }
    assert editor.renamed("cards.cards", '"g‸rit"', "sand") == {"cards.cards": text.replace("grit", "sand")}


def test_renaming_keeps_a_title_and_copes_with_any_name(start):
    twins = critter('title: "the Red"', name=ODD) + critter('title: "the Blue"', "Shell", name=ODD)
    line = f'{ENTERS} transform a "{ODD}, the Blue" into "{ODD}, the Red"'
    editor = start(FOLDER | {"cards.cards": CARDS + twins + critter(line)})
    changed = editor.renamed("cards.cards", ", the R‸ed", 'Ol\' "Salt" \\')["cards.cards"]
    new = 'Ol\' \\"Salt\\" \\\\'
    assert changed == CARDS + twins.replace(ODD, new, 1) + critter(line.replace(f"{ODD}, the Red", f"{new}, the Red"))
    labels = editor.completions("cards.cards", CARDS + twins + critter(f'{ENTERS} create 1 "‸'))
    assert [label.partition(", ")[2] for label in labels if "🐙" in label] == ["the Red", "the Blue"]


@pytest.mark.parametrize(
    ("place", "new", "more", "refusal"),
    [
        ('critter "‸Crab"', "SWELL", {}, 'There is already a card "Swell", in cards.cards, line 23.'),
        ('critter "‸Crab"', "Eel", {"deep.cards": DEEP}, 'There is already a card "Eel", in deep.cards, line 3.'),
        ('critter "‸Crab"', " ", {}, "A name has from 1 to 200 letters."),
        ('critter "‸Crab"', "A\0", {}, "A name cannot hold a control character."),
        ('critter "‸Crab"', "A", {"a.txt": "3 Crab\n# é".encode("cp1252")}, "a.txt names .* is in Windows-1252"),
        ('critter "‸Crab"', "Swell x2", {"a.txt": "Crab\n"}, "would change the meaning of a.txt, line 1."),
        (
            'critter "‸Crab"',
            "A",
            {"b.cards": HEADER + critter('when slef dies: create 1 "Crab"')},
            "Mend b.cards, line 7",
        ),
        ('critter "‸Crab"', "A", {"b.cards": 'set "Shore" tiny\ndeck "D":\n  3 "Crab"\n'}, "Mend b.cards, line 1"),
        ("keyword ‸Spiny", "shell", {}, 'There is already a keyword "Shell", in game/rules.cards'),
        ("keyword ‸Spiny", "Spiny 2", {}, "A keyword's name is one or more words"),
        ("keyword ‸Spiny", "Each", {}, '"Each" would make a mistake in cards.cards, line 3: a keyword cannot use'),
        ("‸create", "make", {}, "Only the name of a card, a keyword or a counter can be renamed."),
    ],
)
def test_a_rename_that_would_do_harm_is_refused(start, place, new, more, refusal):
    with pytest.raises(JsonRpcException, match=refusal):
        start(FOLDER | more).renamed("cards.cards", place, new)


def test_a_mistake_elsewhere_does_not_stop_a_rename(start):
    editor = start(FOLDER | {"b.cards": HEADER + critter("Shel", 'motto: "Fry"')})
    assert editor.renamed("cards.cards", '1 "F‸ry"', '"Elver"') == {"cards.cards": CARDS.replace("Fry", "Elver")}


PRINTED = critter(
    "When Old Eel enters, create two Fry.",
    "When Old Eel dies, destroy all Crabs. Create a 2-size Prawn.",
    name="Old Eel",
)


def test_hover_says_how_a_printed_line_was_understood(start):
    editor = start(FOLDER | {"more.cards": HEADER + PRINTED})
    assert editor.hover("more.cards", "Wh‸en Old Eel enters").split("\n\n") == [
        "**Understood as**",
        "When this Critter enters, create two Fry tokens.",
    ]
    assert editor.hover("more.cards", "all Cr‸abs").startswith("**Crab** — Critter")


def test_a_name_with_no_quotes_is_found_and_renamed(start):
    plays = PLAYS + '  expect there is no "Prawn"\n'
    editor = start(FOLDER | {"more.cards": HEADER + PRINTED, "plays.cards": plays})
    assert editor.definition("plays.cards", '"Pr‸awn"')[:2] == ("more.cards", 8)
    assert editor.renamed("more.cards", "When Old E‸el dies", "Ray") == {
        "more.cards": HEADER + PRINTED.replace("Old Eel", "Ray")
    }
    assert "destroy all Lampreys." in editor.renamed("more.cards", "all Cr‸abs", "Lamprey")["more.cards"]
    with pytest.raises(JsonRpcException, match='"Prawn" is described only by sentences'):
        editor.renamed("plays.cards", '"Pr‸awn"', "Shrimp")
