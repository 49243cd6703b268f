"""Random games keep the invariants when resources know their source and cards are played as others."""

import random

import pytest
from helpers import TESTS, build, check
from invariants import check_cards, check_decision, play

DECK = """set "Mixed" for duelborn
uses "Wish 61", "Wish 62"
deck "Mixed":
  14 "Old Grove"
  10 "Meadow"
  8 "Hill"
""" + "".join(
    f'  4 "{name}"\n' for name in ("Brood Stone", "Tinkerer", "Cub", "Bloom", "Surge", "Hill Giant", "Last Word")
)


@pytest.fixture(scope="module")
def rules():
    return build(*(path.read_text("utf-8") for path in TESTS.glob("wishes/6[12]_*")), DECK).rules


@pytest.mark.parametrize("seed", range(8))
def test_a_random_game(rules, seed):
    game, rng = rules.new_game(seed, decks=["Mixed", "Mixed"]), random.Random(seed)
    play(game, rng, 150, check_decision)
    check_cards(game)
    twins = [game.copy(), rules.restore(game.save())]
    choices = play(game, rng, 500, check_decision)
    check_cards(game)
    for twin in twins:
        for choice in choices:
            twin.choose(choice)
        assert twin.log == game.log


def test_can_only_needs_a_description():
    found = check('set "S" for duelborn\ncreature "C":\n  cost: 1\n  ap: 1\n  db: 1\n  self can only attack\n')
    assert [one.message for one in found.diagnostics] == ['"can only" ends with a description of what is allowed']
