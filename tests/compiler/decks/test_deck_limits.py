"""Limits that hold in every game's decks, and what a ruler needs of its set."""

from helpers import PLAIN_CHARACTER, check

TOKEN_TYPES = {"duelborn": "creature", "narspel_jacks": "character", "nox_prospera": "character"}


def test_no_deck_holds_a_token():
    text = 'set "S" for {}\ntoken {} "Wisp"\ndeck "D":\n  1 "Wisp"'
    found = check(*(text.format(*pair) for pair in TOKEN_TYPES.items())).diagnostics
    refusals = [(d.file, d.line, d.code) for d in found if "is a token, so it cannot be in a deck" in d.message]
    assert refusals == [(f"file{at}.cards", 4, "illegal-deck") for at in range(3)]


def test_a_field_ruler_needs_its_spell():
    """N32: the Spell is named, and exists."""
    ruler = f'character "Queen":\n  nickname: "{{}}"\n  {PLAIN_CHARACTER}\n  FieldRuler {{}}\n'
    found = check('set "S" for nox_prospera\n' + ruler.format("Red", "") + ruler.format("Grey", '"Decree"')).diagnostics
    assert [(d.line, d.code) for d in found] == [(9, "incomplete"), (17, "unknown-card")]
