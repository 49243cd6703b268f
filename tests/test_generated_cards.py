"""Random cards that the checker accepts compile, have rules text and can be played. generated/soak.py tries more."""

import random
from collections import Counter

import pytest
from generated.cards import batch, batches
from generated.constructs import FAMILIES
from generated.trials import check, try_cards
from generated.vocabulary import words_of
from hypothesis import Phase, given, note, settings
from hypothesis import strategies as st

from cardlang.files import shipped_games

LEAST_SHARE_ACCEPTED = 0.9
LEAST_SHARE_USED = 0.7


@pytest.mark.parametrize("game", shipped_games())
def test_accepted_cards_compile_have_rules_text_and_play(game):
    words, totals = words_of(game), Counter()

    @settings(max_examples=6, phases=[Phase.generate])
    @given(cards=batches(words, 8), seed=st.integers(0, 2**32))
    def try_a_batch(cards, seed):
        note("\n".join(card.source for card in cards))
        checked, used = try_cards(words, cards, range(seed, seed + 6))
        totals.update(cards=len(cards), accepted=len(checked.accepted), used=len(used))

    try_a_batch()
    assert totals["accepted"] >= LEAST_SHARE_ACCEPTED * totals["cards"]
    assert totals["used"] >= LEAST_SHARE_USED * totals["accepted"]


def test_every_construct_is_accepted_in_some_card():
    """A construct that the checker always refused would go untried, and hardly lower the share accepted."""
    unseen = {(family.name, write.__name__) for family in FAMILIES for write, _, _ in family.entries}
    for words in map(words_of, shipped_games()):
        chosen, wanted = [], dict.fromkeys(unseen, 3)
        for card in batch(random.Random(0), words, 600):
            held = [key for key in {(part.family.name, part.name) for part in card.parts} if wanted.get(key)]
            wanted.update({key: wanted[key] - 1 for key in held})
            chosen += [card] if held else []
        unseen -= {(part.family.name, part.name) for card in check(words, chosen).accepted for part in card.parts}
    assert not unseen
