"""Inputs that once broke the front end, each with the message that it gets now."""

import front_end
import pytest

from cardlang.dsl.encoding import decode
from cardlang.dsl.parser import parse

FOUND = [
    ("size: \u0301 2", '"\u0301" has no meaning here'),
    ("cafe\ufeff\u0301", None),
]


@pytest.mark.parametrize(("text", "message"), FOUND, ids=ascii)
def test_a_finding(text, message):
    front_end.text(text.encode())
    front_end.check(text.encode())
    assert [found.message for found in parse(decode(text.encode(), "a", "a"))[1]] == ([message] if message else [])


def test_the_seeds_are_sound_cards_and_a_deck_list():
    *cards, deck_list = front_end.SEEDS.split("\n\n")
    front_end.text(deck_list.encode())
    assert front_end.check("\n".join(cards).encode()).builds
