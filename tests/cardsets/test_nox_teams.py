"""The team and boss rules of Nox Prospera that a scenario cannot show: card data, decks, the opening, secrets."""

import pytest

import cardlang

BODY = "  skill: Strength\n  tag: Warrior Arts\n  atk: 0\n  hth: 1\n"
PAWNS = {f"Pawn {index}": 2 for index in range(20)}
OGRES = {"Ogre": 10}
DECKS = {
    "2v2": [PAWNS] * 4,
    "classic_coop": [PAWNS] * 3,
    "boss_coop": [PAWNS, PAWNS, OGRES],
    "solo": [PAWNS, OGRES],
    "solo_story": [PAWNS, PAWNS | OGRES],
}
COOP = [mode for mode in DECKS if mode != "2v2"]
REGULAR_SEATS = [(mode, seat) for mode, decks in DECKS.items() for seat, deck in enumerate(decks) if deck != OGRES]


def load(folder, *cards):
    path = folder / "checks.cards"
    path.write_text("\n".join(['set "Team Checks" for nox_prospera\n', *cards]), encoding="utf-8")
    return cardlang.load("nox_prospera", path)


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return load(
        tmp_path_factory.mktemp("teams"),
        *(f'character "{name}":\n  cost: 1\n{BODY}' for name in PAWNS),
        f'character "King":\n  nickname: "the Old"\n  cost: 1\n{BODY}  FieldRuler "Decree"\n',
        'spell "Decree":\n  cost: 1\n  special: yes\n  effect: gain 1 life\n',
        f'character "Ogre":\n  boss: yes\n{BODY}',
        'spell "Roar":\n  boss: yes\n  effect: gain 1 life\n',
        'equip "Club":\n  boss: yes\n  target: Strength\n  bearer has +1 atk\n',
    )


def start(rules, mode, seat=None, extra=None, seed=1):
    """A game of legal decks, but for the extra cards in one seat's. A count of 0 takes a card out."""
    decks = list(DECKS[mode])
    if extra:
        decks[seat] = {name: count for name, count in (decks[seat] | extra).items() if count}
    return rules.new_game(seed, mode=mode, decks=decks)


def zone(game, owner, name, viewer=0):
    """The names in a zone as the viewer sees them. A hidden card's is None."""
    return [each.name for each in game.view(viewer).players[owner].zones[name]]


def pass_once(game):
    game.choose(len(game.decision.options) - 1)


# Card data


def test_only_boss_cards_go_without_a_cost(rules, tmp_path):
    """N78 NR7: a boss card of any type needs no cost, and any other card does."""
    start(rules, "solo", 1, {"Roar": 1, "Club": 1})
    with pytest.raises(cardlang.CardError, match="cost"):
        load(tmp_path, f'character "Ogre":\n{BODY}')


# Decks


@pytest.mark.parametrize(("mode", "seat"), REGULAR_SEATS)
def test_three_copies(rules, mode, seat):
    """N58 NR42: every regular deck, a boss's too, holds at most 3 copies of a card."""
    start(rules, mode, seat, {"Pawn 0": 3, "Pawn 1": 1})
    with pytest.raises(cardlang.GameError, match="at most 3 copies"):
        start(rules, mode, seat, {"Pawn 0": 4, "Pawn 1": 0})


@pytest.mark.parametrize(("mode", "seat"), REGULAR_SEATS)
def test_forty_cards(rules, mode, seat):
    """N68 NR42: every regular deck holds 40 cards, counting its Special Deck."""
    game = start(rules, mode, seat, {"Pawn 0": 0, "King, the Old": 1, "Decree": 1})
    assert len(zone(game, seat, "special deck")) == 1
    for count in (1, 3):
        with pytest.raises(cardlang.GameError, match="40 cards"):
            start(rules, mode, seat, {"Pawn 0": count})


@pytest.mark.parametrize(("mode", "seat"), [each for each in REGULAR_SEATS if each != ("solo_story", 1)])
def test_boss_cards_stay_out_of_regular_decks(rules, mode, seat):
    """N72 N77: no player may bring boss cards, nor may the boss of classic_coop."""
    with pytest.raises(cardlang.GameError, match="only for the boss deck"):
        start(rules, mode, seat, {"Ogre": 1})


@pytest.mark.parametrize("mode", ["boss_coop", "solo", "solo_story"])
def test_a_boss_deck_has_any_size(rules, mode):
    """NR42: a deck of boss cards has any size above 0, and no limit on copies."""
    for count in (1, 60):
        assert len(zone(start(rules, mode, -1, {"Ogre": count}), -1, "boss deck")) == count
    with pytest.raises(cardlang.GameError, match="needs a deck of boss cards"):
        start(rules, mode, -1, PAWNS | {"Ogre": 0})


@pytest.mark.parametrize("mode", ["boss_coop", "solo"])
def test_a_boss_deck_holds_nothing_else(rules, mode):
    """N73 N74: the boss's deck is boss cards alone."""
    with pytest.raises(cardlang.GameError, match="only boss cards"):
        start(rules, mode, -1, {"Pawn 0": 1})


# The opening


@pytest.mark.parametrize(
    ("mode", "teams"),
    [("2v2", [0, 1, 0, 1]), ("classic_coop", [0, 0, 1]), ("boss_coop", [0, 0, 1]), ("solo", [0, 1])],
)
def test_seats(rules, mode, teams):
    """N65 N71 N73 N74 NR42: who sits on which side, and every side starts with 20 Life."""
    players = start(rules, mode).view(0).players
    assert [each.team for each in players] == teams
    assert {each.stats["life"] for each in players} == {20}


@pytest.mark.parametrize("mode", COOP)
def test_the_players_start(rules, mode):
    """NR2: against a boss, the first player always starts."""
    assert {start(rules, mode, seed=seed).decision.player for seed in range(12)} == {0}


def test_anyone_starts_2v2(rules):
    """NR2 NR37: any of the four may start, and turns go round the table from there."""
    starters = set()
    for seed in range(30):
        game = start(rules, "2v2", seed=seed)
        first = game.decision.player
        starters.add(first)
        for step in range(5):
            assert game.decision.player == (first + step) % 4
            pass_once(game)
    assert starters == {0, 1, 2, 3}


@pytest.mark.parametrize("mode", ["2v2", "classic_coop", "boss_coop"])
def test_gems_start_empty(rules, mode):
    """NR36: nobody has gems to lend before their own first turn."""
    view = start(rules, mode).view(0)
    assert [each.stats["gems"] for each in view.players] == [2 * (each.seat == view.active) for each in view.players]


@pytest.mark.parametrize(("mode", "hand"), [("classic_coop", 5), ("boss_coop", 0), ("solo", 0), ("solo_story", 5)])
def test_the_hand_of_a_boss(rules, mode, hand):
    """N72 N80 NR44: only a boss that plays a regular deck is dealt a hand."""
    assert len(zone(start(rules, mode), -1, "hand")) == hand


def test_the_boss_deck_is_shuffled(rules):
    """NR2: the first boss card differs from game to game."""
    fields = set()
    for seed in range(12):
        game = start(rules, "solo", 1, {"Roar": 10}, seed)
        pass_once(game)
        fields.add(tuple(zone(game, 1, "field")))
    assert fields == {(), ("Ogre",)}


# Who decides, and who sees


@pytest.mark.parametrize(("mode", "asked"), [("classic_coop", {0, 1, 2}), ("boss_coop", {0, 1}), ("solo", {0})])
def test_who_is_asked(rules, mode, asked):
    """N72 N76 NR45: an ordinary boss makes choices and a boss deck makes none. Either beats players who only wait."""
    game = start(rules, mode)
    seen = set()
    while not game.over:
        seen.add(game.decision.player)
        pass_once(game)
    assert seen == asked
    assert list(game.winners) == [len(DECKS[mode]) - 1]


def test_secrets(rules):
    """NR37 N79: a teammate's hand is their own, and nobody sees a boss card until it is turned over."""
    game = start(rules, "boss_coop")
    assert set(zone(game, 1, "hand")) == {None}
    assert None not in zone(game, 1, "hand", viewer=1)
    for viewer in range(3):
        assert set(zone(game, 2, "boss deck", viewer)) == {None}
