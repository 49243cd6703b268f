"""The rules of Narspel Jacks that a scenario cannot show: card data, decks, the opening, secrets."""

import pytest

import cardlang

CARDS = """
character "Ace":
  points: 5
character "Knave":
  points: 10
character "King":
  points: 15
character "Giant":
  points: 30
character "Mite":
  points: 1
hardware "Gadget":
  rarity: Common
plan "Note":
  rarity: Uncommon
  effect: add 1 Mind
plan "Bolt":
  cost: Mind/Body + Soul
  damage: 3
  rarity: Rare
  release: "First printing"
  number: 7
  flavor: "Mind your head."
  effect: draw 1 card
"""
TEAM = {"Ace": 1, "Knave": 1, "King": 1}
DECK = TEAM | {"Gadget": 8, "Note": 8}


def load(folder, cards):
    path = folder / "checks.cards"
    path.write_text(f'set "Narspel Checks" for narspel_jacks\n{cards}', encoding="utf-8")
    return cardlang.load("narspel_jacks", path)


def pick(game, start):
    game.choose(next(index for index, option in enumerate(game.decision.options) if str(option).startswith(start)))


def cards_in(game, owner, zone, viewer=None):
    """A zone as the viewer, by default its owner, sees it."""
    return game.view(owner if viewer is None else viewer).players[owner].zones[zone]


def names(game, owner, zone, viewer=None):
    """The names in a zone. A hidden card's is None."""
    return [card.name for card in cards_in(game, owner, zone, viewer)]


def begin(rules, deck=DECK, seed=1):
    """A game in Player 1's first Action step, with the Ace revealed."""
    game = rules.new_game(seed, decks=[deck] * 2)
    pick(game, "Player 1")
    pick(game, "Ace")
    return game


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return load(tmp_path_factory.mktemp("narspel"), CARDS)


# Card data


def test_parts_of_a_card(rules):
    """J4: a card has a name, cost, type, rarity, abilities, flavor, release and number."""
    bolt = cards_in(begin(rules, TEAM | {"Bolt": 16}), 0, "hand")[0]
    assert (bolt.name, bolt.type) == ("Bolt", "plan")
    assert (bolt.stats["rarity"], rules.catalog.card("Bolt").fields["number"], bolt.stats["damage"]) == ("Rare", 7, 3)
    assert "cost" in bolt.stats
    assert "Draw a card." in bolt.text


@pytest.mark.parametrize(
    ("card", "word"),
    [
        pytest.param('character "X":\n  points: 5\n  damage: 1', "damage", id="J5 a Character with Damage"),
        pytest.param('hardware "X":\n  points: 5', "points", id="J5 Hardware with points"),
        pytest.param('plan "X":\n  damage: 1\n  cost: Spirit', "spirit", id="J6 a fourth resource"),
        pytest.param('plan "X":\n  damage: 1\n  rarity: Epic', "epic", id="J9 a fourth rarity"),
        pytest.param('trap "X":\n  rarity: Rare', "trap", id="J10 a fourth type"),
        pytest.param('character "X":\n  points: 0', "points", id="JR1 no points"),
        pytest.param('character "X":\n  points: 5\n  cost: Mind', "cost", id="JR6 a Character with a cost"),
    ],
)
def test_impossible_cards(tmp_path, card, word):
    """J5 J6 J9 J10 JR1 JR6: a card keeps to the game's types, resources and rarities, and to its type's fields."""
    with pytest.raises(cardlang.CardError) as caught:
        load(tmp_path, card + "\n")
    assert word in "\n".join(each.message for each in caught.value.diagnostics).lower()


# Decks


def test_stack_size(rules):
    """J11 J12 JR2: a stack is exactly 16 cards, and Characters are not among them."""
    game = rules.new_game(1, decks=[DECK] * 2)
    assert len(names(game, 0, "stack") + names(game, 0, "hand")) == 16
    assert sorted(names(game, 0, "play")) == sorted(TEAM)
    for size in (13, 15, 17):
        with pytest.raises(cardlang.GameError, match=f"16 cards besides the Characters, not {size}"):
            rules.new_game(1, decks=[DECK, TEAM | {"Note": size}])


def test_team_points(rules):
    """J13 JR1 JR2: any number of Characters total exactly 30 points, and no card has a copy limit."""
    rules.new_game(1, decks=[{"Giant": 1, "Note": 16}, {"Mite": 30, "Note": 16}])
    for total in (29, 31):
        with pytest.raises(cardlang.GameError, match=f"add up to 30, not {total}"):
            rules.new_game(1, decks=[DECK, {"Mite": total, "Note": 16}])


def test_smaller_teams(rules):
    """JR1: with team_points at_most_30, a team totals from 1 to 30."""
    settings = {"team_points": "at_most_30"}
    rules.new_game(1, settings=settings, decks=[DECK, {"Mite": 1, "Note": 16}])
    for team in ({}, {"Mite": 31}):
        with pytest.raises(cardlang.GameError, match="between 1 and 30"):
            rules.new_game(1, settings=settings, decks=[DECK, team | {"Note": 16}])


# The opening


def test_two_players(rules):
    """J1: a game is for two."""
    assert len(begin(rules).view(0).players) == 2
    with pytest.raises(cardlang.GameError):
        rules.new_game(1, decks=[DECK] * 3)


def test_the_deal(rules):
    """J14 J15 JR8: each player starts with face-down Characters, 4 cards and an empty pool."""
    game = rules.new_game(1, decks=[DECK] * 2)
    for seat in (0, 1):
        assert [card.statuses for card in cards_in(game, seat, "play")] == [("face-down",)] * 3
        assert len(names(game, seat, "hand")) == 4
        assert not any(game.view(seat).players[seat].stats.values())


def test_the_toss(rules):
    """J16 JR4: the seed decides who wins the toss, and the winner picks either player to start."""
    assert {rules.new_game(seed, decks=[DECK] * 2).decision.player for seed in range(20)} == {0, 1}
    for starter in (0, 1):
        game = rules.new_game(1, decks=[DECK] * 2)
        pick(game, f"Player {starter + 1}")
        assert game.view(0).active == starter


def test_the_first_turn(rules):
    """J23 JR19: the starting player reveals but does not draw, and the other does both."""
    game = begin(rules)
    assert len(names(game, 0, "hand")) == 4
    assert "Ace" in names(game, 0, "play", viewer=1)
    pick(game, "end the turn")
    pick(game, "King")
    assert len(names(game, 1, "hand")) == 5
    assert "King" in names(game, 1, "play", viewer=0)


def test_revealing_is_compulsory(rules):
    """JR21: the only answers to the turn's reveal are the face-down Characters."""
    game = rules.new_game(1, decks=[DECK] * 2)
    pick(game, "Player 1")
    assert sorted(str(option) for option in game.decision.options) == sorted(TEAM)


def test_shuffling_and_the_hand(rules):
    """JR3: the stack is shuffled, no mulligan is offered, and a hand has no limit."""
    assert len({tuple(names(begin(rules, seed=seed), 0, "hand")) for seed in range(10)}) > 1
    game = begin(rules)
    assert game.view(0).phase == "Action"
    while names(game, 0, "stack"):
        game.choose(len(game.decision.options) - 1)
    assert len(names(game, 0, "hand")) == 16


# What each player sees


def test_hands_and_stacks_are_secret(rules):
    """J17 JR3: only its owner sees a hand, and nobody sees a stack."""
    game = begin(rules)
    assert None not in names(game, 0, "hand")
    assert names(game, 0, "hand", viewer=1) == [None] * 4
    for viewer in (0, 1):
        assert names(game, 0, "stack", viewer) == [None] * 12


@pytest.mark.parametrize(("card", "zone"), [("Gadget", "play"), ("Note", "trash")])
def test_play_and_trash_are_public(rules, card, zone):
    """J18 J19: the opponent sees the cards in Play and in the Trash."""
    game = begin(rules, TEAM | {card: 16})
    pick(game, f"play {card}")
    assert card in names(game, 0, zone, viewer=1)


def test_face_down_characters(rules):
    """JR5: the owner sees face-down Characters, and the opponent sees how many there are and nothing else."""
    game = begin(rules)
    assert sorted(names(game, 1, "play")) == sorted(TEAM)
    assert [(card.name, card.stats, card.text) for card in cards_in(game, 1, "play", viewer=0)] == [(None, {}, ())] * 3


def test_position_gives_nothing_away(rules):
    """JR5: a Character's place on the table does not follow the deck list."""
    assert len({names(begin(rules, seed=seed), 0, "play", viewer=1).index("Ace") for seed in range(20)}) == 3
