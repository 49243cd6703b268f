"""The one-against-one rules of Nox Prospera that a scenario cannot show: card data, decks, the opening, secrets."""

import pytest

import cardlang
from cardlang.project import check_paths

HEADER = 'set "Duel Checks" for nox_prospera\n'
PLAIN = {"cost": 1, "skill": "Strength", "tag": "Warrior Arts", "atk": 1, "hth": 1}
SIZES = [("classic", 40), ("sprint", 20)]


def card(kind, name, *abilities, **fields):
    """A card's declaration. A field given as None is left out."""
    lines = [f"{field}: {value}" for field, value in fields.items() if value is not None] + list(abilities)
    return f'{kind} "{name}":\n' + "".join(f"  {line}\n" for line in lines)


def character(name="Subject", *abilities, **fields):
    return card("character", name, *abilities, **(PLAIN | fields))


def spell(name="Subject", **fields):
    return card("spell", name, "effect: gain 1 life", **({"cost": 1} | fields))


def equip(*abilities, **fields):
    return card("equip", "Gear", *(abilities or ["bearer has +1 atk"]), **({"cost": 1, "target": "Strength"} | fields))


def deck(size, extra=None, stem="Pawn"):
    """A deck of that size: the extra cards, then plain Characters, three of each."""
    cards = dict(extra or {})
    for index in range(size - sum(cards.values())):
        name = f"{stem} {index // 3}"
        cards[name] = cards.get(name, 0) + 1
    return cards


def zone(game, owner, name, viewer=None):
    """The names in a zone as the viewer, by default its owner, sees them. A hidden card's is None."""
    return [each.name for each in game.view(owner if viewer is None else viewer).players[owner].zones[name]]


def pick(game, start):
    game.choose(next(index for index, option in enumerate(game.decision.options) if str(option).startswith(start)))


@pytest.fixture
def load(tmp_path):
    def load_cards(*cards):
        path = tmp_path / "checks.cards"
        path.write_text("\n".join([HEADER, *cards]), encoding="utf-8")
        return cardlang.load("nox_prospera", path)

    return load_cards


@pytest.fixture
def refusal(load):
    def messages(*cards):
        with pytest.raises(cardlang.CardError) as caught:
            load(*cards)
        return "\n".join(each.message for each in caught.value.diagnostics).lower()

    return messages


@pytest.fixture
def rules(load):
    return load(
        *(character(f"Pawn {index}") for index in range(14)),
        *(character(f"Seer {index}", "Predict") for index in range(14)),
        *(spell(f"Order {index}", special="yes") for index in range(5)),
        *(character(f"King {index}", f'FieldRuler "Order {index}"', nickname='"the Old"') for index in range(5)),
        character("Queen", 'FieldRuler "Decree"', nickname='"the Red"'),
        character("Queen", 'FieldRuler "Decree"', nickname='"the White"'),
        spell("Decree", special="yes"),
    )


# Card data


def test_card_types(load, refusal):
    """N1 N2: a card is a Character, a Normal Spell or an Equip Spell, and nothing else."""
    load(character(), spell("Other"), equip())
    assert "trap" in refusal(card("trap", "Subject", cost=1))


def test_a_bare_card_is_no_type(refusal):
    """N1: a card cannot be declared as neither Character nor Spell."""
    assert refusal(card("card", "Subject", cost=1))


def test_only_a_character_is_a_field_ruler(refusal):
    """N3: FieldRuler is an ability of Characters."""
    assert "fieldruler" in refusal(spell("Decree", special="yes"), equip('FieldRuler "Decree"'))


def test_nicknames_tell_rulers_apart(load, refusal):
    """N4: a card has a name of its own, which for a Field Ruler includes the nickname."""
    load(character(nickname='"the Red"'), character(nickname='"the White"'))
    assert "subject" in refusal(character(), character())


def test_a_field_ruler_needs_a_nickname(tmp_path):
    """N4: a Field Ruler has a nickname."""
    path = tmp_path / "set.cards"
    cards = [spell("Decree", special="yes"), character("Queen", 'FieldRuler "Decree"')]
    path.write_text("\n".join(['set "Test" for nox_prospera', *cards]))
    [warning] = check_paths([str(path)]).diagnostics
    assert warning.message == "a card with FieldRuler should have a nickname"


@pytest.mark.parametrize("make", [character, spell, equip])
def test_cost(load, refusal, make):
    """N5: every card costs from 1 to 5."""
    for cost in (1, 5):
        load(make(cost=cost))
    for cost in (0, 6, None):
        assert "cost" in refusal(make(cost=cost))


def test_skills(load, refusal):
    """N6: there are five Skills, and a set cannot add one."""
    for skill in ("Arcane", "Dexterity", "Strength", "Intelligence", "Endurance"):
        load(character(skill=skill))
    assert "luck" in refusal(character(skill="Luck"))
    assert "skill" in refusal("list skill: Luck\n", character(skill="Luck"))


def test_tags(load, refusal):
    """N7: there are seven Tags, and a set can declare more."""
    for tag in ("Warrior", "Mystic", "Eldritch", "Demonic", "Divine", "Outlaw", "Bestial"):
        load(character(tag=f"{tag} Arts"))
    assert "clockwork" in refusal(character(tag="Clockwork Arts"))
    load("list tag: Clockwork Arts\n", character(tag="Clockwork Arts"))


def test_three_abilities(load, refusal):
    """N9 NR7: a card has at most 3 abilities, and FieldRuler is one of them."""
    three = ["Ninja, Poison", "when self dies: gain 1 life"]
    load(character("Subject", *three))
    assert "abilities" in refusal(character("Subject", *three, "Training"))
    ruler = character("Queen", *three, 'FieldRuler "Decree"', nickname='"the Red"')
    assert "abilities" in refusal(spell("Decree", special="yes"), ruler)


@pytest.mark.parametrize(
    "abilities",
    [
        ["bearer has Ninja", "bearer has Poison", "bearer has Training", "bearer has DoubleAttack"],
        ["bearer has Ninja, Poison, Training and DoubleAttack"],
        ["bearer has:", "  Ninja", "  Poison", "  Training", "  DoubleAttack"],
    ],
    ids=["four lines", "one line", "one block"],
)
def test_an_equip_grants_at_most_three_abilities(refusal, abilities):
    """N9 N10: an Equip cannot take its bearer past 6 abilities."""
    assert "abilities" in refusal(equip(*abilities))


def test_collection_id(load, refusal):
    """N14: an ID is two letters and a serial number, and is used once in its set."""
    load(character(id='"AB001"'), spell("Other", id='"AB002"'))
    for wrong in ("A001", "ABC001", "AB", "12001"):
        assert "id must look like" in refusal(character(id=f'"{wrong}"'))
    assert "already has this id" in refusal(character(id='"AB001"'), spell("Other", id='"AB001"'))


def test_rarity(load, refusal):
    """N15 NR7: there are four rarities, and Common is not one."""
    for rarity in ("Uncommon", "Rare", "Epic", "Legendary"):
        load(character(rarity=rarity))
    assert "common" in refusal(character(rarity="Common"))


def test_equip_requirement(load, refusal):
    """N16: an Equip requires one Skill or one Tag."""
    load(equip(target="Arcane"))
    load(equip(target="Divine Arts"))
    for wrong in (None, "Rare", "Arcane, Divine Arts"):
        assert refusal(equip(target=wrong))


def test_one_skill_and_one_tag(load, refusal):
    """NR7: a Character has one Skill and one Tag, and a Spell may have them."""
    assert "skill" in refusal(character(skill=None))
    assert "tag" in refusal(character(tag=None))
    assert refusal(character(skill="Arcane, Strength"))
    assert refusal(character(tag="Divine Arts, Outlaw Arts"))
    load(spell(), spell("Other", skill="Arcane", tag="Mystic Arts"))


def test_an_equip_cannot_grant_an_on_summon_keyword(load, refusal):
    """NR17: an on-summon ability is written on the Equip, since its bearer is not summoned again."""
    load(equip("Predict"))
    assert "already in play" in refusal(equip("bearer has Predict"))


def test_a_rulers_spell_is_special(refusal):
    """N32 NR31: FieldRuler names a Spell of the Special Deck."""
    assert "decree" in refusal(spell("Decree"), character("Queen", 'FieldRuler "Decree"', nickname='"the Red"'))


# Decks


@pytest.mark.parametrize(("mode", "size"), SIZES)
def test_deck_size(rules, mode, size):
    """N60 N62 NR6: the two decks together hold exactly 40 cards, or 20 in Sprint."""
    ruler = {"Queen, the Red": 1, "Decree": 2}
    rules.new_game(1, mode=mode, decks=[deck(size), deck(size, ruler)])
    for wrong in (deck(size - 1), deck(size + 1), deck(size + 2, ruler)):
        with pytest.raises(cardlang.GameError, match=f"hold {size} cards"):
            rules.new_game(1, mode=mode, decks=[deck(size), wrong])


@pytest.mark.parametrize(("mode", "size"), SIZES)
def test_three_copies(rules, mode, size):
    """N58 NR6: at most 3 copies, counted by name and nickname, in the Special Deck too."""
    rules.new_game(1, mode=mode, decks=[deck(size, {"Queen, the Red": 3, "Queen, the White": 3, "Decree": 3})] * 2)
    for extra in ({"Queen, the Red": 4}, {"Queen, the Red": 1, "Decree": 4}):
        with pytest.raises(cardlang.GameError, match="at most 3 copies"):
            rules.new_game(1, mode=mode, decks=[deck(size, extra)] * 2)


def test_main_deck_outlasts_the_opening_hand(rules):
    """NR6: the split is free, but the main deck is larger than the opening hand."""
    cards = {f"King {index}, the Old": 1 for index in range(5)} | {f"Order {index}": 3 for index in range(5)}
    with pytest.raises(cardlang.GameError, match="more than 5 cards"):
        rules.new_game(1, mode="sprint", decks=[cards] * 2)
    rules.new_game(1, mode="sprint", decks=[cards | {"Order 0": 2, "Pawn 0": 1}] * 2)


def test_special_deck(rules):
    """NR31: ruler Spells, and only they, start in the Special Deck, which may be empty."""
    game = rules.new_game(1, mode="classic", decks=[deck(40, {"Queen, the Red": 3, "Decree": 3}), deck(40)])
    assert zone(game, 0, "special deck") == ["Decree"] * 3
    assert len(zone(game, 0, "deck") + zone(game, 0, "hand")) == 37
    assert zone(game, 1, "special deck") == []


def test_special_deck_holds_only_ruler_spells(load):
    """NR31: a special Spell that no Field Ruler names cannot pad a deck."""
    with pytest.raises((cardlang.CardError, cardlang.GameError), match="Stray"):
        rules = load(*(character(f"Pawn {index}") for index in range(14)), spell("Stray", special="yes"))
        rules.new_game(1, mode="classic", decks=[deck(40, {"Stray": 3})] * 2)


# The opening


@pytest.mark.parametrize(("mode", "size", "life"), [("classic", 40, 20), ("sprint", 20, 10)])
def test_players_and_life(rules, mode, size, life):
    """N59 N61: two players, with 20 Life each in Classic and 10 in Sprint."""
    game = rules.new_game(1, mode=mode, decks=[deck(size)] * 2)
    assert [player.stats["life"] for player in game.view(0).players] == [life, life]
    with pytest.raises(cardlang.GameError):
        rules.new_game(1, mode=mode, decks=[deck(size)] * 3)


@pytest.mark.parametrize(("mode", "size"), SIZES)
@pytest.mark.parametrize(("settings", "hand"), [({}, 5), ({"opening_hand": 3}, 3)])
def test_opening_hand(rules, mode, size, settings, hand):
    """N18 NR1 NR3: each player is dealt 5 cards, or opening_hand, and the first player then draws."""
    game = rules.new_game(1, mode=mode, settings=settings, decks=[deck(size)] * 2)
    first = game.decision.player
    assert len(zone(game, first, "hand")) == hand + 1
    assert len(zone(game, 1 - first, "hand")) == hand


def test_life_and_deck_size_are_settings(rules):
    """N59 N60: starting_life and deck_size replace a mode's numbers."""
    game = rules.new_game(1, mode="classic", settings={"starting_life": 7, "deck_size": 12}, decks=[deck(12)] * 2)
    assert [player.stats["life"] for player in game.view(0).players] == [7, 7]


def test_random_start(rules):
    """NR2: the decks are shuffled, either player may start, and no mulligan is offered."""
    games = [rules.new_game(seed, mode="classic", decks=[deck(40)] * 2) for seed in range(20)]
    assert {game.decision.player for game in games} == {0, 1}
    for seat in (0, 1):
        assert len({tuple(zone(game, seat, "hand")[:5]) for game in games}) > 10
    for game in games:
        assert all(str(option).startswith(("play ", "go on ")) for option in game.decision.options)


def test_no_overpaying(load):
    """N25 NR9: once one tribute has paid for a 1-cost card, no second is offered."""
    rules = load(*(character(f"Pawn {index}") for index in range(14)))
    game = rules.new_game(1, mode="classic", decks=[deck(40)] * 2)
    first = game.decision.player
    pick(game, "play ")
    pick(game, "play ")
    while game.view(first).turn < 3:
        game.choose(len(game.decision.options) - 1)
    pick(game, "play ")
    pick(game, "Pawn ")
    assert game.decision.prompt == "Your move"
    assert len(zone(game, first, "graveyard")) == 1


def test_first_turn_attack(rules):
    """N17 NR4: the game's first turn goes from Setup to Attack, and its new Character may attack."""
    game = rules.new_game(1, mode="classic", decks=[deck(40)] * 2)
    first = game.decision.player
    assert game.view(first).phase == "Setup"
    pick(game, "play ")
    pick(game, "go on ")
    assert (game.view(first).turn, game.view(first).phase) == (1, "Attack")
    pick(game, "attack ")
    assert game.view(first).players[1 - first].stats["life"] == 19


# What is hidden


def test_hidden_zones(rules):
    """NR2 NR31: nobody sees a deck, and only its owner sees a hand or a Special Deck."""
    game = rules.new_game(1, mode="classic", decks=[deck(40, {"Queen, the Red": 1, "Decree": 1})] * 2)
    for seat in (0, 1):
        assert set(zone(game, seat, "deck")) == set(zone(game, seat, "deck", 1 - seat)) == {None}
        for name in ("hand", "special deck"):
            assert None not in zone(game, seat, name)
            assert set(zone(game, seat, name, 1 - seat)) == {None}


def test_discard_pile_is_public(load):
    """NR13: both players see a discard pile."""
    rules = load(*(spell(f"Pawn {index}") for index in range(14)))
    game = rules.new_game(1, mode="classic", decks=[deck(40)] * 2)
    first = game.decision.player
    played = str(game.decision.options[0]).removeprefix("play ")
    game.choose(0)
    assert zone(game, first, "graveyard") == zone(game, first, "graveyard", 1 - first) == [played]


def test_predict_is_private(rules):
    """NR26: Predict shows the top card, and no other, to its player alone."""
    game = rules.new_game(1, mode="classic", decks=[deck(40, stem="Seer")] * 2)
    first = game.decision.player
    pick(game, "play ")
    assert len([name for name in zone(game, first, "deck") if name]) == 1
    assert set(zone(game, first, "deck", 1 - first)) == {None}
    assert game.view(1 - first).decision is None
