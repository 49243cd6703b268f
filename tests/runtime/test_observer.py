"""What an observer is told."""

from collections import defaultdict

from helpers import TESTS, build

from cardlang.runtime.for_tools import Observer, observed

RULES = (TESTS / "sim" / "climb" / "rules.cards").read_text("utf-8")
CARDS = """
set "S" for climb
step "Leap":
  effect:
    climb 1
step "Nap":
  effect:
    climb 0
guide "Eagle":
  when your turn begins:
    climb 1
deck "D":
  1 "Eagle"
  3 "Leap"
  9 "Nap"
"""


class Notes(Observer):
    def __init__(self):
        self.told = defaultdict(list)
        for fact in ("turn_began", "ability_fired", "drew_blind", "card_drawn", "card_played"):
            setattr(self, fact, lambda *what, fact=fact: self.told[fact].append(what))


def start_of(rules=RULES, **settings):
    return build(rules, CARDS).rules.catalog.start(1, "alone", settings, None)


def test_facts_are_told_as_they_happen_and_what_became_of_cards_at_the_end():
    notes = Notes()
    with observed(start_of(), notes) as game:
        [[first]] = notes.told["drew_blind"]
        assert first[:5] == (0, game.view(0).players[0].zones["hand"][0].name, {"Leap": 3, "Nap": 9}, 12, 12)
        assert notes.told["turn_began"] == [(0,)] and [card for card, _ in notes.told["ability_fired"]] == ["Eagle"]
        game.choose(0)
        [second] = notes.told["drew_blind"][1]
        assert (sum(second.unseen.values()), second.size, second.full_size) == (11, 11, 12)
    assert sorted(notes.told["card_played"]) == [(0, "Eagle"), (0, first.card)]
    assert sorted(notes.told["card_drawn"]) == sorted([(0, "Eagle"), (0, first.card), (0, second.card)])


def test_copies_and_samples_tell_nothing():
    notes = Notes()
    with observed(start_of(), notes) as game:
        for other in (game.copy(), game.view(0).sample()):
            other.choose(0)
            assert other.turn == 2
        assert len(notes.told["turn_began"]) == len(notes.told["drew_blind"]) == 1


def test_only_the_top_of_a_whole_shuffled_pile_is_a_blind_draw():
    search = RULES.replace("  draw 1 card", "  put top step in your deck into your hand")
    for start in (start_of(shuffled=False), start_of(search)):
        notes = Notes()
        with observed(start, notes) as game:
            assert game.view(0).players[0].zones["hand"]
        assert notes.told["drew_blind"] == []
