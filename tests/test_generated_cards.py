"""Random cards that the checker accepts compile, have rules text and can be played. generated/soak.py tries more."""

import random
from collections import Counter

import pytest
from generated.cards import batch
from generated.constructs import FAMILIES
from generated.trials import MOST_CARDS, check, try_cards
from generated.vocabulary import check_set, words_of

from cardlang.files import shipped_games
from cardlang.runtime import actions, making, pricing

BATCHES, BATCH_SIZE, GAMES_PER_BATCH = 2, 12, 3
MOST_X = 3
LEAST_SHARE_ACCEPTED = 0.85
LEAST_SHARE_USED = 0.4  # only to notice trials that have stopped playing the cards
DO_NOT_COMPILE = {"until_an_event", "whichever_is_first"}


@pytest.fixture
def low_limits(monkeypatch):
    """At the runtime's own limits, which the soak keeps, one decision can take many seconds."""
    monkeypatch.setattr(making, "CARD_LIMIT", MOST_CARDS)
    monkeypatch.setattr(pricing, "MOST_X", MOST_X)
    monkeypatch.setattr(actions, "MOST_X", MOST_X)


@pytest.mark.usefixtures("low_limits")
@pytest.mark.parametrize("game", shipped_games())
def test_accepted_cards_compile_have_rules_text_and_play(game):
    words, totals = words_of(game), Counter()
    for number in range(BATCHES):
        rng = random.Random(f"{game} {number}")
        cards, seeds = batch(rng, words, BATCH_SIZE), [rng.getrandbits(32) for _ in range(GAMES_PER_BATCH)]
        cards = [card for card in cards if DO_NOT_COMPILE.isdisjoint(part.name for part in card.parts)]
        print(*(card.source for card in cards), f"# seeds {seeds}", sep="\n")  # pytest shows it on a failure
        checked, used = try_cards(words, cards, seeds)
        totals.update(cards=len(cards), accepted=len(checked.accepted), used=len(used))
    assert totals["accepted"] >= LEAST_SHARE_ACCEPTED * totals["cards"]
    assert totals["used"] >= LEAST_SHARE_USED * totals["accepted"]


@pytest.mark.xfail(raises=ValueError, strict=True, reason="once this passes, remove it and DO_NOT_COMPILE")
def test_a_duration_that_ends_at_an_event_compiles():
    text = 'set "A" for narspel_jacks\nplan "B":\n  cost: 0\n  effect: you cannot draw a card until you discard a card'
    assert check_set("narspel_jacks", text).sound().builds[0].rules._card("B").text


def test_every_construct_is_accepted_in_some_card():
    """A construct that the checker always refused would go untried, and hardly lower the share accepted."""
    unseen = {(family.name, write.__name__) for family in FAMILIES for write, _, _ in family.entries}
    for words in map(words_of, shipped_games()):
        chosen, wanted = [], dict.fromkeys(unseen, 2)
        for card in batch(random.Random(0), words, 500):
            held = [key for key in {(part.family.name, part.name) for part in card.parts} if wanted.get(key)]
            wanted.update({key: wanted[key] - 1 for key in held})
            chosen += [card] if held else []
        unseen -= {(part.family.name, part.name) for card in check(words, chosen).accepted for part in card.parts}
    assert not unseen
