"""The rules of Duelborn that a scenario cannot show: card data, decks, the opening, secrets, and what is asked."""

import pytest

import cardlang

HEADER = 'set "Duelborn Checks" for duelborn\n'
CARDS = """
fount "Flame":
  element: Fire

fount "Ember":
  element: Fire

fount "Spring":
  element: Water

fount "Quarry":
  element: Earth

fount "Geyser":
  element: Fire, Water

fount "Magma":
  element: Fire, Earth

fount "Shrine":
  element: Fire
  action tap self:
    gain 1 nexus

creature "Mouse":
  cost: 1
  ap: 1
  db: 1

creature "Tortoise":
  cost: 1
  ap: 1
  db: 9
  Fortify 1

creature "Bastion":
  cost: 1
  ap: 1
  db: 9
  Fortify 1
  self has Fortify 1

blessing "Fury":
  cost: 1
  before a creature takes damage:
    event.amount = event.amount * 2

arcana "Bolt":
  cost: 0
  effect:
    deal 3 damage to each creature
"""
COSTS = ["1", "2", "3", "Fire", "1 + Fire", "Fire + Water"]

# The Founts in play, a cost, and the Founts that pay it with no question asked.
FORCED = [
    (["Flame", "Flame", "Flame"], "2", ["Flame", "Flame"]),
    (["Flame", "Spring", "Quarry"], "3", ["Flame", "Spring", "Quarry"]),
    (["Flame", "Spring", "Quarry"], "Fire", ["Flame"]),
    (["Flame", "Spring", "Spring"], "1 + Fire", ["Flame", "Spring"]),
    (["Flame", "Geyser", "Quarry"], "Fire + Water", ["Flame", "Geyser"]),
    (["Flame", "Geyser"], "Fire", ["Flame"]),
    (["Flame", "Geyser"], "1", ["Flame"]),
]
# The Founts in play, a cost, and each set of Founts that the player can end up tapping.
OPEN = [
    (["Flame", "Flame", "Spring"], "1", [["Flame"], ["Spring"]]),
    (["Flame", "Flame", "Spring"], "2", [["Flame", "Flame"], ["Flame", "Spring"]]),
    (["Flame", "Spring", "Quarry"], "1 + Fire", [["Flame", "Quarry"], ["Flame", "Spring"]]),
    (["Geyser", "Magma"], "Fire", [["Geyser"], ["Magma"]]),
    (["Shrine", "Geyser"], "Fire", [["Geyser"], ["Shrine"]]),
]
TWINS = ["Flame", "Ember"]
REPLACEMENTS = [(["Bastion"], False), (["Mouse", "Fury", "Fury"], False), (["Tortoise", "Fury"], True)]
POSITIONS = [
    *((field, f"Costs {cost}") for field, cost, _ in FORCED + OPEN),
    (TWINS, "Costs 1"),
    *((field, "Bolt") for field, _ in REPLACEMENTS),
]
PLAIN = {"Flame": 60}
MIXED = {"Flame": 15, "Spring": 15, "Quarry": 15, "Geyser": 15}


def kit(index, field, spell):
    """A Fount that turns into a position. A deck may hold nothing else, so it is sure to be drawn."""
    lines = ["banish self", *(f'create 1 "{name}"' for name in field), f'create 1 "{spell}" in your hand']
    return f'fount "Kit {index}":\n  element: Air\n  when self enters:\n' + "".join(f"    {line}\n" for line in lines)


def load(folder, *cards):
    path = folder / "checks.cards"
    path.write_text("\n".join([HEADER, *cards]), encoding="utf-8")
    return cardlang.load("duelborn", path)


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    spells = [f'arcana "Costs {cost}":\n  cost: {cost}\n  effect: gain 1 nexus\n' for cost in COSTS]
    kits = [kit(index, *position) for index, position in enumerate(POSITIONS)]
    return load(tmp_path_factory.mktemp("duelborn"), CARDS, *spells, *kits)


def cards(game, owner, name, viewer=None):
    return game.view(owner if viewer is None else viewer).players[owner].zones[name]


def zone(game, owner, name, viewer=None):
    """The names in a zone as the viewer, by default its owner, sees them. A hidden card's is None."""
    return [each.name for each in cards(game, owner, name, viewer)]


def tapped(game, seat):
    return sorted(each.name for each in cards(game, seat, "field") if "tapped" in each.statuses)


def pick(game, start):
    game.choose(next(index for index, option in enumerate(game.decision.options) if str(option).startswith(start)))


def started(rules, deck, seed=1, **settings):
    """A game in which both players have kept their hands, and the seat that goes first."""
    game = rules.new_game(seed, settings=settings, decks=[deck] * 2)
    first = game.decision.player
    pick(game, "no")
    pick(game, "no")
    return game, first


def skip_to(game, turn):
    while game.view(0).turn < turn:
        game.choose(len(game.decision.options) - 1)


def casting(rules, field, spell):
    """A game past the mana cap, in which the first player has that field and has just played that spell."""
    game, first = started(rules, {f"Kit {POSITIONS.index((field, spell))}": 60})
    skip_to(game, 7)
    pick(game, "play Kit")
    while spell not in zone(game, first, "hand"):
        pick(game, "pass")
    pick(game, f"play {spell}")
    return game, first


# Card data


def test_required_fields(tmp_path):
    """D5 D10 D18 D22: a spell needs a cost, a Fount an element, a creature AP and DB, and an Aura a bearer."""
    broken = {
        "cost": 'arcana "Free":\n  effect: gain 1 nexus\n',
        "element": 'fount "Dry":\n  rarity: Common\n',
        "ap": 'creature "Meek":\n  cost: 1\n  db: 1\n',
        "db": 'creature "Frail":\n  cost: 1\n  ap: 1\n',
        "bearer": 'aura "Loose":\n  cost: 1\n  bearer has +1 ap\n',
    }
    with pytest.raises(cardlang.CardError) as caught:
        load(tmp_path, *broken.values())
    messages = [each.message.lower() for each in caught.value.diagnostics]
    assert len(messages) == len(broken)
    for field, message in zip(broken, messages, strict=True):
        assert field in message


# Decks


def test_deck_size(rules):
    """D27 D28 DR4: a deck holds 60 cards or more."""
    rules.new_game(1, decks=[{"Flame": 60}, {"Flame": 500}])
    with pytest.raises(cardlang.GameError, match="at least 60 cards, not 59"):
        rules.new_game(1, decks=[PLAIN, {"Flame": 59}])


def test_copies(rules):
    """D29 D30 DR4: at most 4 cards of one name, but any number of a Fount, basic or not."""
    rules.new_game(1, decks=[{"Mouse": 4, "Tortoise": 4, "Flame": 52}, {"Geyser": 30, "Shrine": 30}])
    for name in ("Mouse", "Bolt", "Fury"):
        with pytest.raises(cardlang.GameError, match=f"at most 4 copies.*5 of {name}"):
            rules.new_game(1, decks=[PLAIN, PLAIN | {name: 5}])


def test_no_trinket_in_a_deck(rules):
    """D25: a deck cannot hold a Trinket."""
    with pytest.raises(cardlang.GameError, match="Trinket"):
        rules.new_game(1, decks=[PLAIN, PLAIN | {"Trinket": 1}])


# The opening


def test_two_players(rules):
    """D4 DR1: there are two players, with 21 Nexus Points each."""
    game = rules.new_game(1, decks=[PLAIN] * 2)
    assert [player.stats["nexus"] for player in game.view(0).players] == [21, 21]
    with pytest.raises(cardlang.GameError):
        rules.new_game(1, decks=[PLAIN] * 3)


def test_random_start(rules):
    """D31 D32 DR3: each player draws 7 from a shuffled deck. Either may start, and that one decides first."""
    games = [rules.new_game(seed, decks=[MIXED] * 2) for seed in range(20)]
    assert {game.decision.player for game in games} == {0, 1}
    for seat in (0, 1):
        hands = {tuple(zone(game, seat, "hand")) for game in games}
        assert len(hands) > 15
        assert {len(hand) for hand in hands} == {7}
    for game in games:
        first = game.decision.player
        pick(game, "no")
        pick(game, "no")
        assert (game.view(first).turn, game.view(first).active) == (1, first)


def test_mulligan_shuffles_the_hand_back(rules):
    """D33: the hand goes back into the deck, and a new one has one card fewer."""
    changed = 0
    for seed in range(30):
        game = rules.new_game(seed, decks=[PLAIN | {"Mouse": 4}] * 2)
        seat = game.decision.player
        before = zone(game, seat, "hand").count("Mouse")
        pick(game, "yes")
        assert (len(zone(game, seat, "hand")), len(zone(game, seat, "deck"))) == (6, 58)
        changed += zone(game, seat, "hand").count("Mouse") != before
    assert changed


def test_mulligans_down_to_nothing(rules):
    """DR3: mulligans repeat down to an empty hand, which is kept and is no loss. Keeping is final."""
    game = rules.new_game(1, decks=[PLAIN] * 2)
    first = game.decision.player
    pick(game, "no")
    for size in range(6, -1, -1):
        assert (game.decision.player, game.decision.prompt) == (1 - first, "Mulligan?")
        pick(game, "yes")
        assert len(zone(game, 1 - first, "hand")) == size
    assert not game.over
    assert (game.decision.player, game.decision.prompt) == (first, "Your move")


@pytest.mark.parametrize(("settings", "hand"), [({}, 8), ({"first_player_draws": False}, 7)])
def test_first_draw(rules, settings, hand):
    """D36 DR2: the first player draws, unless first_player_draws is off. The second always does."""
    game, first = started(rules, PLAIN, **settings)
    assert len(zone(game, first, "hand")) == hand
    skip_to(game, 2)
    assert len(zone(game, 1 - first, "hand")) == 8


def test_first_trinket(rules):
    """D39 DR11: the first Trinket is there, untapped, when its owner first acts in Channeling."""
    game, first = started(rules, PLAIN)
    assert game.view(first).phase == "Channeling"
    assert (zone(game, first, "field"), zone(game, 1 - first, "field")) == (["Trinket"], [])
    assert tapped(game, first) == []


# What is hidden


def test_zones(rules):
    """DR1: nobody sees a deck, only its owner sees a hand, and both see a battlefield and a discard pile."""
    game, first = started(rules, PLAIN)
    skip_to(game, 2)
    other = 1 - first
    assert set(zone(game, first, "deck")) == set(zone(game, first, "deck", other)) == {None}
    assert zone(game, first, "hand") == ["Flame"] * 7
    assert zone(game, first, "hand", other) == [None] * 7
    assert zone(game, first, "field", other) == ["Trinket"]
    assert zone(game, first, "graveyard", other) == ["Flame"]


# What is asked


@pytest.mark.parametrize(("field", "cost", "paid"), FORCED)
def test_one_way_to_pay(rules, field, cost, paid):
    """DR6 DR7: nothing is asked when every way to pay is the same, or one leaves all that the others would."""
    game, seat = casting(rules, field, f"Costs {cost}")
    assert game.decision.prompt == "Your move"
    assert tapped(game, seat) == sorted(paid)


def test_founts_that_differ_only_in_name(rules):
    """DR6: two basic Founts of one element are one way to pay."""
    game, seat = casting(rules, TWINS, "Costs 1")
    assert game.decision.prompt == "Your move"
    assert len(tapped(game, seat)) == 1


@pytest.mark.parametrize(("field", "cost", "ways"), OPEN)
def test_several_ways_to_pay(rules, field, cost, ways):
    """DR6 DR7: the player is asked when the ways to pay leave different sources, and each is offered once."""
    game, seat = casting(rules, field, f"Costs {cost}")
    assert game.decision.player == seat
    assert game.decision.prompt != "Your move"
    found = []
    for index in range(len(game.decision.options)):
        game, seat = casting(rules, field, f"Costs {cost}")
        game.choose(index)
        assert game.decision.prompt == "Your move"
        found.append(tapped(game, seat))
    assert sorted(found) == ways


@pytest.mark.parametrize(("field", "asked"), REPLACEMENTS)
def test_replacements_are_ordered_only_when_they_differ(rules, field, asked):
    """DR42: two replacements that do the same need no order."""
    game, _ = casting(rules, field, "Bolt")
    assert (game.decision.prompt != "Your move") == asked
