"""Random cards that the checker accepts compile, have rules text and can be played. soak.py tries more."""

import random
from collections import Counter

import pytest
from hypothesis import Phase, given, note, settings
from hypothesis import strategies as st

from cardlang.files import shipped_games
from cardlang.runtime.effects import creation
from cardlang.runtime.payment import terms
from cardlang.runtime.turns import actions
from generated import witnesses
from generated.cards import batch
from generated.constructs import FAMILIES
from generated.trials import MOST_CARDS, MOST_X, check, try_cards
from generated.vocabulary import words_of

BATCHES, BATCH_SIZE, GAMES_PER_BATCH = 3, 12, 3
LEAST_SHARE_ACCEPTED = 0.85
LEAST_SHARE_USED = 0.4  # only to notice trials that have stopped playing the cards


@pytest.fixture
def low_limits(monkeypatch):
    """At the runtime's own limits, which the soak keeps, one decision can take many seconds."""
    monkeypatch.setattr(creation, "CARD_LIMIT", MOST_CARDS)
    monkeypatch.setattr(terms, "MOST_X", MOST_X)
    monkeypatch.setattr(actions, "MOST_X", MOST_X)


@pytest.mark.usefixtures("low_limits")
@pytest.mark.parametrize("game", shipped_games())
def test_accepted_cards_compile_have_rules_text_and_play(game):
    words, totals = words_of(game), Counter()

    @settings(max_examples=BATCHES, phases=[Phase.generate])  # the soak has a shrinker that knows cards
    @given(st.randoms(use_true_random=True))
    def try_a_batch(rng):
        cards, seeds = batch(rng, words, BATCH_SIZE), [rng.getrandbits(32) for _ in range(GAMES_PER_BATCH)]
        note("\n".join([*(card.source for card in cards), f"# seeds {seeds}"]))
        checked, used = try_cards(words, cards, seeds)
        totals.update(cards=len(cards), accepted=len(checked.accepted), used=len(used))

    try_a_batch()
    assert totals["accepted"] >= LEAST_SHARE_ACCEPTED * totals["cards"]
    assert totals["used"] >= LEAST_SHARE_USED * totals["accepted"]


def test_every_construct_is_accepted_in_some_card():
    """A construct that the checker always refused would go untried, and hardly lower the share accepted."""
    unseen = {(family.name, write.__name__) for family in FAMILIES for write, _, _ in family.entries}
    for words in map(words_of, shipped_games()):
        chosen, wanted = [], dict.fromkeys(unseen, 2)
        for card in batch(random.Random(0), words, 1000):
            held = [key for key in {(part.family.name, part.name) for part in card.parts} if wanted.get(key)]
            wanted.update({key: wanted[key] - 1 for key in held})
            chosen += [card] if held else []
        unseen -= {(part.family.name, part.name) for card in check(words, chosen).accepted for part in card.parts}
    assert not unseen


def test_every_construct_has_a_witness():
    assert witnesses.constructs() == set(witnesses.stored()), "run: python tests/generated/witnesses.py"


@pytest.mark.usefixtures("low_limits")
@pytest.mark.parametrize("game", shipped_games())
def test_each_construct_changes_the_game_of_its_witness(game):
    cases = {name: case for name, case in witnesses.stored().items() if case.game == game}
    some = next(iter(cases.values()))
    assert witnesses.failing(game, cases | {"unchanged": some._replace(idle=some.card)}) == ["unchanged"]
