"""Which decks play, and that those built are legal and can use their cards."""

import shutil
from collections import Counter

import pytest
from helpers import TOURS

import cardlang
from cardlang import files

from .running import CLIMB, by_name, results, sim, step, study, write_set

GAMES = ["nox_prospera", "duelborn", "narspel_jacks"]
BOSS = 'character "Ogre":\n  boss: yes\n  skill: Strength\n  tag: Bestial Arts\n  atk: 3\n  hth: 3\n'


def seated(made):
    return [tuple(made.plan.names[deck] for deck in lineup) for lineup in made.plan.schedule]


def built(made):
    return [deck for deck in made.plan.decks if deck.around]


@pytest.mark.parametrize("game", GAMES)
def test_every_card_of_a_set_gets_a_legal_deck(game):
    made = study(game, [TOURS / f"{game}.cards"])
    assert {card.key for deck in built(made) for card in deck.around} == set(made.given) != set()
    for deck in made.plan.decks:
        assert all(card.key in deck.cards for card in deck.around)
        assert not deck.twin or deck.around[0].key not in deck.twin.cards
        made.seating.rules.new_game(1, decks=[deck.cards])


def test_a_deck_is_given_the_resources_for_its_card(tmp_path):
    cards = (
        'list element: Void\n\nfount "Rift":\n  element: Void\n\ncreature "Shade":\n  cost: Void\n  ap: 1\n  db: 1\n\n'
    )
    cards += 'creature "Magma":\n  cost: Fire + Earth\n  ap: 2\n  db: 2\n'
    made = study("duelborn", [write_set(tmp_path / "s.cards", cards, "duelborn")])
    faces = made.seating.rules.catalog.book.cards
    for name, elements in (("Shade", ["Void"]), ("Magma", ["Fire", "Earth"])):
        decks = [deck.cards for deck in built(made) if name in deck.cards]
        assert decks
        for deck in decks:
            founts = [faces[key].fields["element"] for key in Counter(deck).elements() if faces[key].type == "fount"]
            assert all(sum(element in made for made in founts) >= 6 for element in elements)


def test_resources_may_come_from_cards_that_start_in_play(tmp_path):
    path = write_set(tmp_path / "s.cards", 'plan "Both":\n  cost: Body + Soul\n  damage: 4\n', "narspel_jacks")
    assert (
        by_name(results(path, game="narspel_jacks", games=16, player="random")["cards"])["Both"]["played"]["value"]
        > 0.1
    )


def test_a_card_goes_only_into_decks_that_can_play_it(tmp_path):
    path = write_set(
        tmp_path / "s.cards", 'equip "Halo":\n  cost: 1\n  target: Demonic Arts\n  bearer has +1 atk\n', "nox_prospera"
    )
    assert [deck.base.name for deck in built(study("nox_prospera", [path]))] == ["The Undercroft"]


@pytest.mark.parametrize(("game", "mode"), [*((game, None) for game in GAMES), ("nox_prospera", "solo_story")])
def test_a_game_with_no_decks_gets_one(game, mode, tmp_path):
    for source in files.shipped_sources(game):
        text = source.text.split('\ndeck "')[0] + "\n# A copy.\n"
        (tmp_path / source.name).write_text(text, encoding="utf-8")
    found = results(*(["--mode", mode] if mode else []), game=tmp_path, games=12, player="random")
    assert found["decks"][0]["name"].startswith("Sample deck") and found["problems"] == []
    assert sum(card["played"]["value"] > 0 for card in found["cards"]) > 10
    assert {card["reason"] for card in found["untested"]} == {"none of the decks holds it"}


def test_starter_decks_are_refitted_to_a_setting():
    made = study("nox_prospera", settings={"deck_size": "45"})
    assert [sum(deck.cards.values()) for deck in made.plan.decks] == [45] * 3


@pytest.mark.parametrize("mode", cardlang.load("nox_prospera").modes)
def test_every_mode(mode):
    found = results("--mode", mode, game="nox_prospera", games=2, player="random")
    ours, theirs = found["seats"]
    assert ours["games"] == 2 and (ours["wins"], ours["draws"]) == (theirs["losses"], theirs["draws"])
    assert ours["name"] == {"2v2": "Seats 1 and 3", "classic_coop": "Seats 1 and 2", "boss_coop": "Seats 1 and 2"}.get(
        mode, "Seat 1"
    )
    assert sum(deck["games"] for deck in found["decks"]) == 4 and found["problems"] == []


def test_one_seat_and_three():
    assert [seat["wins"] for seat in results("--mode", "alone", games=10)["seats"]] == [10]
    crowd = results("--mode", "crowd", games=60)
    assert sum(seat["wins"] for seat in crowd["seats"]) == 60
    assert crowd["even_share"] == pytest.approx(1 / 3, abs=1e-4)
    for deck in (deck for deck in crowd["decks"] if deck["flag"]):
        assert deck["win_rate"]["low"] > 1 / 3 if deck["flag"] == "strong" else deck["win_rate"]["high"] < 1 / 3


def test_a_card_goes_to_the_side_that_may_hold_it(tmp_path):
    path = write_set(tmp_path / "s.cards", BOSS, "nox_prospera")
    made = study("nox_prospera", [path], mode="solo")
    assert {("Ogre" in first, "Ogre" in boss) for first, boss in seated(made)} == {(False, True)}
    refused = sim(path, game="nox_prospera")
    assert refused.exit_code == 1 and 'For "Ogre": boss cards are only for the boss deck' in refused.output
    path.write_text(path.read_text() + "\n" + BOSS.replace("Ogre", "Man").replace("boss: yes", "cost: 1"))
    [left_out] = results(path, game="nox_prospera", games=12, player="random")["untested"]
    assert left_out["card"] == "Ogre" and "only for the boss deck" in left_out["reason"]


def test_given_decks_change_seats_and_many_play_a_round_robin(tmp_path):
    listed = tmp_path / "mine.txt"
    listed.write_text("1 Novice\n12 Elm\n")
    assert seated(study(decks=["Quick", "Slow"])) == [("Quick", "Slow"), ("Slow", "Quick")]
    assert seated(study(decks=[str(listed)])) == [
        ("mine", "Slow"),
        ("Slow", "mine"),
        ("mine", "Quick"),
        ("Quick", "mine"),
    ]
    pairs = seated(study(decks=["Quick", "Slow", str(listed)]))
    assert len(set(pairs)) == len(pairs) == 6 and all(one != other for one, other in pairs)
    teams = seated(study("nox_prospera", mode="2v2", decks=["The Wall", "The Undercroft"], round_robin=True))
    assert teams == [("The Wall", "The Undercroft") * 2, ("The Undercroft", "The Wall") * 2]


def test_a_comparison_reports_what_a_change_did(tmp_path):
    old = write_set(tmp_path / "old.cards", step("Rope", "climb 2") + step("Same", "climb 2") + step("Gone", "climb 1"))
    new = write_set(tmp_path / "new.cards", step("Rope", "climb 9") + step("Same", "climb 2"))
    change = results(new, "--compare", old, games=200)["comparison"]
    assert (change["edited"], change["added"], change["removed"]) == (["Rope"], [], ["Gone"])
    deck = by_name(change["decks"])["Slow with Rope"]
    assert deck["flag"] == "up" and deck["change"]["value"] == pytest.approx(
        deck["now"]["value"] - deck["before"]["value"], abs=2e-4
    )
    assert change["length"]["change"]["high"] < 0 and change["cards"][0]["flag"] == "up"
    assert "Edited: Rope. Removed: Gone." in sim(new, "--compare", old, games=10).stdout


def test_a_version_plays_the_same_games_as_itself(tmp_path):
    path = write_set(tmp_path / "s.cards", step("Rope", "climb 5"))
    change = results(path, "--compare", path, games=40, player="random")["comparison"]
    assert change["games"] == 40 and change["other_result"]["value"] == 0 == change["length"]["change"]["high"]
    assert {(row["change"]["value"], row["flag"]) for row in change["decks"]} == {(0, None)}


def test_a_card_that_the_earlier_version_lacks_gives_way_to_its_base(tmp_path):
    old = write_set(tmp_path / "old.cards", step("Same", "climb 2"))
    made = study(
        paths=[write_set(tmp_path / "new.cards", step("Same", "climb 2") + step("Rope", "climb 9"))], compare=[str(old)]
    )
    lists = dict(zip(made.plan.names, made.job.versions[1].decks, strict=True))
    assert lists["Slow with Rope"] == lists["Slow"]


@pytest.mark.parametrize(
    ("file", "was", "earlier"),
    [("steps.cards", '1 "Sherpa"', '1 "Novice"'), ("rules.cards", "+= amount", "+= 2 * amount")],
)
def test_rules_and_deck_lists_can_be_compared(file, was, earlier, tmp_path):
    shutil.copytree(CLIMB, tmp_path / "old")
    (tmp_path / "old" / file).write_text((CLIMB / file).read_text().replace(was, earlier))
    old = tmp_path / "old" / (file if file == "steps.cards" else "")
    change = results("--compare", old, games=60)["comparison"]
    assert change["edited"] == [] and change["length"]["change"]["value"] != 0


@pytest.fixture
def two_lists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder, guide in (("v1", "Novice"), ("v2", "Sherpa")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "mine.txt").write_text(f"1 {guide}\n12 Elm\n")
    return "v1/mine.txt", "v2/mine.txt"


@pytest.mark.parametrize("sets", [[], ["--compare", CLIMB]])
def test_a_deck_list_is_compared_with_its_earlier_version(sets, two_lists):
    old, new = two_lists
    change = results("--deck", "Slow", "--deck", new, *sets, "--compare", old)["comparison"]
    assert change["earlier_lists"] == {"mine": old} and by_name(change["decks"])["mine"]["flag"] == "up"


def test_a_deck_list_with_no_clear_meaning_is_refused(two_lists):
    old, new = two_lists
    for arguments, advice in [
        ([old], f"write --deck {old}"),
        (["--compare", old], f"--deck NEW.txt --compare {old}"),
        (["--deck", new, "--deck", old, "--compare", old], "one for each list"),
    ]:
        ran = sim(*arguments)
        assert ran.exit_code == 2 and advice in ran.stderr


def test_a_deck_list_in_a_folder_is_not_passed_over_in_silence(tmp_path):
    write_set(tmp_path / "s.cards", step("Rope", "climb 2"))
    (tmp_path / "mine.deck").write_text("1 Novice\n12 Elm\n")
    assert "mine.deck is not played" in sim(tmp_path, games=1).stderr
    assert "is not played" not in sim(tmp_path, "--deck", tmp_path / "mine.deck", games=1).stderr


def test_lists_with_the_same_name_go_by_their_paths(two_lists):
    assert seated(study(decks=two_lists))[0] == two_lists


def test_a_short_run_meets_the_starters_evenly_and_ranks_no_deck_on_a_few_games(tmp_path):
    path = write_set(tmp_path / "s.cards", "".join(step(f"Rope {n}", f"climb {n}") for n in range(12)))
    made = study(paths=[path])
    met = Counter(Slow=0, Quick=0)
    for lineup in seated(made):
        met.update(name for name in lineup if name in met)
        assert abs(met["Slow"] - met["Quick"]) <= 1
    assert met["Slow"] == 2 * len(built(made)) == 12
    assert [deck["name"] for deck in results(path, games=36)["decks"]] == made.plan.names
    assert "Decks with under 20 games are in no order" in sim(path, games=36).stdout


@pytest.mark.parametrize(
    ("game", "card", "base"),
    [
        ("narspel_jacks", 'character "Hand":\n  points: 8\n  action activate self:\n    add 1 Mind\n', "The Surveyors"),
        ("duelborn", 'fount "Spring":\n  element: Earth\n', "The Breakwater"),
    ],
)
def test_a_card_that_makes_a_resource_goes_only_into_decks_that_spend_it(game, card, base, tmp_path):
    decks = study(game, [write_set(tmp_path / "s.cards", card, game)]).plan.decks
    assert [deck.base.name for deck in decks if deck.around] == [base]
