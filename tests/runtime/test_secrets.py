"""Options and logs tell a player nothing of the cards that they cannot see."""

import pytest
from lanes import choose, lanes

PEEK = "phase Scouting:\n  look at enemy hand\n"
BURY = "phase Burial:\n  if turn == 2:\n    put a card in your hand on the bottom of your deck\n"
DISTINCT = [{"Ant": 1, "Bear": 1, "Cat": 1}] * 2


def offered(game, move):
    return [option for option in game.decision.options if option.move == move]


@pytest.mark.parametrize("move", ["snatch", "dig"])
def test_a_move_offers_unseen_cards_alike_whatever_they_are(move):
    rules = lanes().rules
    for seed in range(12):
        options = offered(rules.new_game(seed), move)
        assert [(o.label, o.cards) for o in options] == [(f"{move} a card ({n})", ()) for n in (1, 2, 3)]


def test_each_face_down_card_can_be_picked():
    raid = """
        move raid {card: enemy face-down card}:
          effect:
            destroy card
        phase Raid:
          offer raid to you:
            settle
        """
    game = lanes(raid).rules.new_game(1, decks=DISTINCT)
    for label in ("hide Ant", "hide Bear", "end the turn", "end the turn"):
        choose(game, label)
    in_play = [card.id for card in game.view(1).players[0].zones["north"]]
    assert [option.cards for option in offered(game, "raid")] == [(card,) for card in in_play]


def after_a_look(rules=""):
    """Player 1 has seen Player 2's hand, and it is Player 2's turn."""
    game = lanes(PEEK + rules).rules.new_game(1, decks=DISTINCT)
    choose(game, "end the turn")
    return game


def test_the_log_keeps_what_was_seen_but_not_which_card_went_face_down():
    game = after_a_look()
    choose(game, "hide Cat")
    assert "Player 1 looks at Cat" in game.view(0).log
    assert (game.view(0).log[-1], game.view(1).log[-1]) == ("Player 2: hide a card", "Player 2: hide Cat")


def test_the_log_names_a_seen_card_that_is_played_face_up():
    game = after_a_look()
    choose(game, "send Cat")
    assert game.view(0).log[-1] == "Player 2: send Cat"


def test_the_log_does_not_say_which_seen_card_went_into_a_deck():
    game = after_a_look(BURY)
    choose(game, "end the turn")
    choose(game, "Bear")
    assert "A card goes to the bottom of Player 2's deck" in game.view(0).log
    assert "Bear goes to the bottom of Player 2's deck" in game.view(1).log


def test_options_name_seen_cards_only_while_they_are_surely_there():
    game = after_a_look()
    sure = game.copy()
    choose(sure, "end the turn")
    assert sorted(o.label.split()[1] for o in offered(sure, "snatch")) == ["Ant", "Bear", "Cat"]
    choose(game, "hide Cat")
    choose(game, "end the turn")
    assert [o.label for o in offered(game, "snatch")] == ["snatch a card (1)", "snatch a card (2)"]


def test_only_the_two_players_know_which_card_went_from_hand_to_hand():
    game = lanes("phase Scouting:\n  look at any hand\n").rules.new_game(1, mode="trio", decks=[DISTINCT[0]] * 3)
    choose(game, "end the turn")
    name = game.view(2).players[2].zones["hand"][0].name
    choose(game, offered(game, "snatch")[0].label)
    assert [game.view(seat).log[-1] for seat in range(3)] == [f"Player 2: snatch {n}" for n in ("a card", name, name)]
    onlooker = game.view(0).players
    assert [card.name for card in onlooker[2].zones["hand"]] == [None, None]
    assert [card.name is None for card in onlooker[1].zones["hand"]] == [False, False, False, True]


def test_a_card_that_acts_from_a_hand_is_named():
    spy = """
        scout "Spy":
          power: 1
          while self is in your hand:
            when a scout enters:
              destroy that scout
        """
    game = lanes("verb destroy {card}:\n  heard as {source} destroys {card}\n  move card to your camp\n", spy)
    game = game.rules.new_game(1, decks=[{"Ant": 3}, {"Spy": 1}])
    choose(game, "send Ant")
    assert game.view(0).log[-2].startswith("Spy: ") and game.view(0).log[-1] == "Spy destroys Ant"


def names(game, viewer, seat, zone):
    return [card.name for card in game.view(viewer).players[seat].zones[zone]]


SIX = [{"Ant": 2, "Bear": 2, "Cat": 2}] * 2


def reordering(cards, line):
    """Player 1 shows some cards and puts them away as the game starts."""
    rules = f"phase Sorting:\n  if turn == 1:\n    let seen = {cards}\n    reveal seen\n    {line}\n"
    game = lanes(rules).rules.new_game(3, decks=SIX)
    choose(game, "end the turn")
    while game.decision.prompt != "Your move":
        game.choose(0)
    return game


@pytest.mark.parametrize("heading", ["", "together:\n      "])
@pytest.mark.parametrize(
    ("cards", "order", "knowing"),
    [
        ("top 3 cards of your deck", "", {0, 1}),
        ("top 3 cards of your deck", "in any order", {0}),
        ("top 3 cards of your deck", "in a random order", set()),
        ("each card in your hand", "in any order", {0}),
        ("each card in your hand", "in a random order", set()),
    ],
)
def test_only_its_chooser_knows_the_order_of_cards_put_away(cards, heading, order, knowing):
    game = reordering(cards, f"{heading}put seen on the bottom of your deck {order}")
    moves = [line for line in game.log if "bottom" in line]
    really = [line.split()[0] for line in reversed(moves)]
    for seat in (0, 1):
        log = game.view(seat).log
        assert [line for line in log if "reveals" in line] == [line for line in game.log if "reveals" in line]
        assert names(game, seat, 0, "deck")[:3] == (really if seat in knowing else [None] * 3)
        told = moves if seat in knowing else ["A card goes to the bottom of Player 1's deck"] * 3
        assert [line for line in log if "bottom" in line] == told
        assert game.view(seat).sample(1).view(seat) == game.view(seat)


def test_cards_laid_face_down_in_a_random_order_are_known_only_to_their_controller():
    game = reordering("each card in your deck", "put seen face down into your north in a random order")
    assert (names(game, 0, 0, "north").count(None), names(game, 1, 0, "north")) == (0, [None] * 3)


def test_an_order_is_no_secret_in_a_public_zone():
    game = reordering("each card in your deck", "put seen into your camp in a random order")
    assert game.view(1).log[-4:] == game.log[-4:] and None not in names(game, 1, 0, "camp")


def test_playing_a_card_does_not_tell_an_onlooker_that_it_was_the_stolen_one():
    game = lanes().rules.new_game(1, mode="trio", decks=[{"Ant": 3}, {"Bear": 3}, {"Cat": 3}])
    choose(game, offered(game, "snatch")[0].label)
    choose(game, "send Bear")
    assert game.view(2).log[-2:] == ["Player 1: snatch a card", "Player 1: send Bear"]
    assert game.view(1).log[-2:] == ["Player 1: snatch Bear", "Player 1: send Bear"]


def test_showing_a_card_does_not_rewrite_earlier_lines_about_it():
    rules = "move favour {card: card in your hand}:\n  effect:\n    you.gold += 1\n"
    rules += "phase Court:\n  keep offering favour, send to you:\n    settle\n  reveal your hand\n"
    game = lanes(rules).rules.new_game(1, decks=DISTINCT)
    for label in ("end the turn", "favour Ant", "favour Bear", "send Ant", "pass"):
        choose(game, label)
    moves = [line for line in game.view(1).log if line.startswith("Player 1: ")]
    assert moves[:3] == ["Player 1: favour a card", "Player 1: favour a card", "Player 1: send Ant"]


@pytest.mark.parametrize("order", ["in any order", "in a random order"])
def test_an_order_hides_nothing_unless_the_cards_move(order):
    game = reordering("top 3 cards of your deck", f"reveal seen {order}")
    assert game.view(1).log[-7:] == game.log[-7:] and None not in names(game, 1, 0, "deck")


def test_players_can_be_taken_in_an_order():
    rules = "verb tax {payer: player}:\n  payer mills 1 card\nphase Tax:\n  tax each player in a random order\n"
    game = lanes(rules).rules.new_game(1)
    choose(game, "end the turn")
    assert [len(names(game, 0, seat, "camp")) for seat in (0, 1)] == [1, 1]
