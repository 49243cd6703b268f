"""What the wishes say of knowledge and chance, which a scenario cannot state."""

import re

import pytest
from finished import views_after

YOU, OPPONENT = 0, 1
SEEDS = range(8)


def names(view, seat, zone):
    return [card.name for card in view.players[seat].zones[zone]]


def learned(view, *candidates):
    """Those of the cards that the view names anywhere, its log included."""
    # A log line that starts "A card" is not about the card "A".
    seen = "\n".join([repr(view), *view.log]).replace("A card", "a card")
    return {name for name in candidates if re.search(rf"\b{name}\b", seen)}


def test_9_the_opponent_learns_the_found_card_and_no_other():
    _, theirs = views_after(9, "(a)")
    assert "Player 1 reveals Cub" in theirs.log
    assert names(theirs, YOU, "hand") == ["Cub"]
    assert learned(theirs, "Cub", "Giant", "Spring") == {"Cub"}


def test_9_a_search_that_finds_nothing_tells_the_opponent_nothing():
    _, theirs = views_after(9, "(b)")
    assert learned(theirs, "Muster", "Giant", "Sip", "Spring") == {"Muster"}


@pytest.mark.parametrize(("scenario", "size"), [("(a)", 9), ("(b)", 10)])
def test_9_both_see_the_shuffle_and_neither_knows_the_order(scenario, size):
    for view in views_after(9, scenario):
        assert "Player 1 shuffles Player 1's deck" in view.log
        assert names(view, YOU, "deck") == [None] * size


@pytest.mark.parametrize("scenario", ["(c)", "(d)"])
def test_9_the_shuffle_changes_the_order(scenario):
    places = {names(views_after(9, scenario, seed=seed)[YOU], YOU, "deck").index("Giant") for seed in SEEDS}
    assert len(places) > 2


@pytest.mark.parametrize(
    ("scenario", "seen", "deck_from_the_bottom"), [("(a)", "ABC", ["A", "C", None, None]), ("(b)", "AB", ["A"])]
)
def test_10_only_you_learn_the_cards(scenario, seen, deck_from_the_bottom):
    yours, theirs = views_after(10, scenario)
    assert learned(yours, *"ABCDE") == set(seen)
    assert names(yours, YOU, "deck") == deck_from_the_bottom
    assert learned(theirs, *"ABCDE") == set()
    assert names(theirs, YOU, "hand") == [None]


def split(seed):
    yours, _ = views_after(23, "(c)", seed=seed)
    return tuple(giant.stats.get("damage_taken", 0) for giant in yours.players[OPPONENT].zones["field"])


def test_23_the_seed_decides_the_split():
    splits = [split(seed) for seed in SEEDS]
    assert [split(seed) for seed in SEEDS] == splits
    assert len(set(splits)) > 1
    assert {sum(damage) for damage in splits} == {4}


@pytest.mark.parametrize(("scenario", "dead"), [("(a)", ["Page", "Turtle"]), ("(b)", ["Cub"])])
def test_23_the_same_creatures_die_whatever_the_rolls(scenario, dead):
    for seed in SEEDS:
        yours, _ = views_after(23, scenario, seed=seed)
        assert sorted(names(yours, OPPONENT, "graveyard")) == dead
        assert names(yours, YOU, "field") == ["Page"]


def test_38_neither_player_learns_the_others_face_down_characters():
    yours, theirs = views_after(38, "(c)")
    assert learned(yours, "Mark", "Lurker") == {"Mark"}
    assert learned(theirs, "Sniper", "Ten", "Twelve") == {"Sniper"}
    [hidden] = yours.players[OPPONENT].zones["play"]
    assert (hidden.name, hidden.type, hidden.stats, hidden.statuses) == (None, None, {}, ("face-down",))
    assert names(theirs, OPPONENT, "play") == ["Lurker"]


def test_35_the_opponent_does_not_learn_the_card_that_was_made():
    yours, theirs = views_after(35, "The third")
    assert learned(yours, "One", "Three", "Five") == {"Five"}
    assert learned(theirs, "One", "Three", "Five") == set()
    assert names(theirs, YOU, "hand") == [None]


@pytest.mark.parametrize(
    ("wish", "scenario", "card"), [(42, "It waits", "Spike Pit"), (44, "Face down", "Veiled Drake")]
)
def test_a_face_down_card_is_seen_but_not_known(wish, scenario, card):
    yours, theirs = views_after(wish, scenario)
    [hidden] = [seen for seen in theirs.players[YOU].zones["field"] if "face-down" in seen.statuses]
    assert (hidden.name, hidden.text, hidden.keywords) == (None, (), ())
    assert learned(theirs, card) == set()
    assert card in names(yours, YOU, "field")


def test_42_the_sprung_trap_is_known():
    _, theirs = views_after(42, "It fires")
    assert names(theirs, YOU, "graveyard") == ["Spike Pit"]


def test_53_the_split_is_asked_of_the_opponent_and_both_see_the_piles():
    _, theirs = views_after(53, "The opponent splits")
    assert "Player 1 chooses B, C, D" in theirs.log


def test_56_only_you_know_the_banished_card():
    yours, theirs = views_after(56, "(b)")
    assert names(yours, OPPONENT, "exile") == ["Torrent"]
    assert names(theirs, OPPONENT, "exile") == [None]
    assert learned(theirs, "Torrent") == set()


def test_60_their_choices_are_put_to_you_and_you_see_their_hand():
    yours, theirs = views_after(60, "At the start of their turn")
    assert theirs.decision is None and yours.decision.player == YOU
    assert "play Blast" in map(str, yours.decision.options)
    assert names(yours, OPPONENT, "hand") == ["Blast", "Titan"]


def test_60_afterwards_they_decide_and_their_draws_are_hidden():
    yours, theirs = views_after(60, "At the start of the turn after")
    assert yours.decision is None and theirs.decision.player == OPPONENT
    assert learned(yours, "Secret") == set()
