"""`play` with any number of seats: the board, the news, and several people at one keyboard."""

import os
import random
import re
import subprocess
import sys
from contextlib import suppress
from functools import cache

import pytest
from helpers import ROOT, TESTS, cardlang
from rich.console import Console

from cardlang.cli import news
from cardlang.cli.board import Board
from cardlang.cli.layout import menu
from cardlang.services import new_game
from cardlang.services.matches import Match

STARTERS = ROOT / "cardsets" / "starters"
KINDS = [starter.kind for starter in new_game.starters()]


def match_of(kind, players=("human", "random"), seed=3, **options):
    return Match(str(STARTERS / kind), players=players, seed=seed, **options)


def drawn(parts, width=80):
    console = Console(width=width)
    with console.capture() as captured:
        for part in parts:
            console.print(part)
    return captured.get()


def board_of(match, seat=0):
    return Board(match.game.view(seat), match.rules.catalog.book, match.board_hints)


@cache
def boards(kind):
    """With their views, through a game at random."""
    match, chance, seen = match_of(kind), random.Random(1), []
    while len(seen) < 25 and match.play_bots() is not None:
        board = board_of(match)
        seen.append((board.view, drawn(board.fitted(Console(width=100), 28), 100), drawn(board.every_zone(), 1000)))
        match.choose(chance.randrange(len(match.game.decision.options)))
    return seen


@pytest.mark.parametrize("kind", KINDS)
def test_a_board_fits_a_screen_and_names_every_zone_with_cards(kind):
    for view, board, zones in boards(kind):
        assert len(board.splitlines()) <= 28
        for name, pile in view.table.zones.items():
            assert name in board or not pile
            assert (f"The {name} (" in zones) == any(card.name for card in pile)


def test_a_trick_is_in_order_with_its_players():
    view, board, _ = next(seen for seen in boards("hearts") if len(seen[0].table.zones["trick"]) == 2)
    first, second = view.table.zones["trick"]
    assert re.search(
        rf"{first.name}.*\(Player {first.owner + 1}\) · {second.name}.*\(Player {second.owner + 1}\)", board
    )
    assert f"suit led {first.stats['suit']}" in board and f"Round {view.round}" in board
    assert f"points {view.scores[0]}" in board


def test_a_hand_of_plain_cards_is_run_together():
    assert "Your hand  Ace, 2, 3, 4, 5, 6, 7, 8, 9, 10, Jack, Queen, King of Clubs\n" in boards("goofspiel")[0][1]


def test_a_market_has_its_rules_and_a_deep_pile_its_top():
    view, board, _ = boards("deckbuilder")[0]
    assert all(card.text[-1] in " ".join(board.split()) for card in view.table.zones["market"])
    view, board, _ = next(seen for seen in boards("crazy_eights") if len(seen[0].table.zones["pile"]) > 4)
    assert f"on top:  {view.table.zones['pile'][-1].name}" in board


def test_zones_of_a_kind_each_have_a_line_and_a_score_is_shown_once():
    match = Match(str(TESTS / "table"), players=("human", "random"), seed=1, seats=2)
    match.play_bots()
    labels = [option.label for option in match.game.decision.options]
    match.choose(laid := next(at for at, label in enumerate(labels) if label.endswith("on the east")))
    board = drawn(board_of(match).table())
    assert f"north  empty\nsouth  empty\neast   {labels[laid].removeprefix('heap ').split(' on ')[0]}\n" in board
    assert "Row 3  empty" in board and board.count("points 0") == 2 and "score" not in board


def test_only_one_row_is_called_the_table(tmp_path):
    for name in ("rules.cards", "cards.cards"):
        written = (TESTS / "classics" / name).read_text("utf-8")
        dealt = "move top 4 cards of the deck to the table\n  draw 3 cards"
        (tmp_path / name).write_text(written.replace("deal out the deck", dealt), "utf-8")
    board = drawn(board_of(Match(str(tmp_path), players=("human", "random"), seed=1, seats=2)).table())
    assert board.count("The table") == 1 and "Other piles  deck 45" in board and "Swords pile  empty" in board


def test_options_are_sorted_as_the_hand_is():
    board = board_of(match_of("hearts"))
    options = list(board.view.decision.options)
    hand = drawn(board.table(), 1000).partition("Your hand")[2]
    shown = [
        f"{rank} of {suit}" for ranks, suit in re.findall(r"(\w[\w, ]*?) of (\w+)", hand) for rank in ranks.split(", ")
    ]
    listed = [next(name for name in shown if name in options[at].label) for at in board.in_order_of_the_hand(options)]
    assert listed == shown and len(shown) == 13


def test_a_deal_is_folded():
    deal = [line for card in "258" for line in (f"Player 1 draws {card}", "Player 2 draws a card")]
    lines = drawn(
        news.drawn([*deal, "Turn 1: Player 1", "Player 1 passes", "Player 2 passes"], set("1258"))
    ).splitlines()
    assert [line.strip() for line in lines[1:]] == [
        "Player 1 draws 2, 5, 8",
        "Player 2 draws a card ×3",
        "Turn 1: Player 1",
        "Player 1 passes",
        "Player 2 passes",
    ]


def test_lanes_stand_side_by_side():
    view, board, _ = boards("lanes")[0]
    assert re.search(".*│ ".join(view.table.zones[lane][0].name for lane in ("left", "middle", "right")), board)


def test_the_board_says_who_is_out():
    shown = [(view, board) for view, board, _ in boards("elimination")]
    out = [sum("out of the round" in player.statuses for player in view.players) for view, _ in shown]
    assert any(out) and [board.count("out of the round") for _, board in shown] == out


def test_a_menu_has_columns_around_a_long_option():
    lines = drawn(menu([*"abcdef", "g" * 60, "h"], 80)).splitlines()
    assert [re.findall(r"\d+", line) for line in lines] == [["1", "5"], ["2", "6"], ["3"], ["4"], ["7"], ["8"]]


@pytest.mark.parametrize("kind", KINDS)
def test_a_person_can_finish_a_game(kind):
    short = ["--mode", "one_hand"] if kind == "hearts" else []
    seated = ["--player", "human", "--player", "random", "--seed", 1, *short]
    played = cardlang("play", STARTERS / kind, *seated, typed="z\nb\nl\n" + "2\n1\n" * 600)
    assert played.exit_code == 0 and re.search("You win!|You lose|is a draw", played.stdout)


def test_seats_places_and_scores(tmp_path):
    call = ["play", STARTERS / "crazy_eights", "--seats", 5, "--seed", 2, "--record", tmp_path / "game.json"]
    played = cardlang(*call).stdout
    match = match_of("crazy_eights", (), 2, seats=5)
    match.play_bots()
    rows = sorted(zip(match.game.places, range(1, 6), match.game.scores, strict=True))
    assert [line.split() for line in played.splitlines()[-5:]] == [
        [str(a), "Player", str(b), str(c)] for a, b, c in rows
    ]
    assert cardlang("replay", tmp_path / "game.json").stdout == played


@pytest.mark.parametrize(
    ("kind", "options", "advice"),
    [
        ("draft", ["--seats", 9], "2 to 5 players, not 9"),
        ("draft", ["--player", "random"] * 5, "write --seats 5"),
        ("duel", ["--shared-deck", "Embers"], "has no shared deck"),
        ("lanes", ["--shared-deck", "Host"], "is for a player"),
    ],
)
@pytest.mark.parametrize("command", ["play", "sim"])
def test_a_wrong_table_is_refused(command, kind, options, advice):
    refused = cardlang(command, STARTERS / kind, *options)
    assert refused.exit_code == 2 and advice in refused.stderr


def test_the_tables_deck_from_a_list(tmp_path):
    (tmp_path / "sites.txt").write_text("3 Mouse Hole\n")
    assert cardlang("lint", STARTERS / "lanes", tmp_path / "sites.txt").exit_code == 0
    played = cardlang("play", STARTERS / "lanes", "--shared-deck", tmp_path / "sites.txt", "--seed", 1).stdout
    assert played.count("Mouse Hole goes to") == 3
    (tmp_path / "sites.txt").write_text("")
    refused = cardlang("play", STARTERS / "lanes", "--shared-deck", tmp_path / "sites.txt")
    assert refused.exit_code == 1 and "sites.txt:1:1" in refused.stderr and "has no cards" in refused.stderr


@pytest.mark.parametrize("seat", [0, 1])
def test_the_news_misses_nothing_that_was_secret(seat):
    match = match_of("lanes", ["human", "random"] if seat == 0 else ["random", "human"])
    told = []
    while match.play_bots() is not None:
        told += match.read_news(seat)
        assert match.read_news(seat) == []
        match.choose(0)
    told += match.news_for_all()
    log, others = match.game.view(seat).log, f"Player {2 - seat}: "
    assert [line for line in told if line.startswith((others, "Turn"))] == [
        line for line in log if line.startswith((others, "Turn"))
    ]
    assert told[-1] == log[-1] and sum(line.startswith(others) for line in told) > 3


def test_after_an_undo_the_news_is_told_again():
    match = match_of("goofspiel")
    match.play_bots(), match.read_news(0)
    told = []
    for _ in range(2):
        match.choose(0), match.play_bots()
        told.append(match.read_news(0))
        assert match.undo() and match.read_news(0) == []
    assert [len([line for line in lines if ": bid" in line]) for lines in told] == [2, 2]


def test_people_undo_only_what_is_fair():
    match = match_of("goofspiel", ["human", "human"])
    match.choose(0)
    assert "another player's" in match.why_no_undo(1) and not any("bid" in line for line in match.news_for_all())
    match.choose(1)
    assert "hidden" in match.why_no_undo(1)
    match = match_of("hearts", ["human", "human"])
    match.choose(0)
    assert match.why_no_undo(0) == ""


def at_a_terminal(typed, *, is_piped=False):
    """What two people are shown, with their keyboard on a pseudo-terminal."""
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    call = [sys.executable, "-m", "cardlang", "play", STARTERS / "crazy_eights", "--seats", "2", "--seed", "1"]
    call += ["--player", "human"] * 2
    output = subprocess.PIPE if is_piped else theirs
    with subprocess.Popen(call, stdin=theirs, stdout=output, stderr=theirs, env=os.environ | {"TERM": "xterm"}):
        os.close(theirs)
        os.write(ours, typed.encode())
        shown = b""
        with suppress(OSError):  # which is how Linux says that the other end has closed
            while more := os.read(ours, 4096):
                shown += more
    os.close(ours)
    return re.sub(r"\x1b\[[\d;]*m", "", shown.decode())


def test_the_screen_is_wiped_between_people_and_at_the_end():
    *screens, last = at_a_terminal("\n" + "1\n\n" * 3 + "q\n").split("\x1b[2J\x1b[3J")
    assert {tuple(sorted(set(re.findall(r"Player (\d) \(you\)", screen)))) for screen in screens} == {("1",), ("2",)}
    assert "unfinished" in last and "Your hand" not in last and not re.search(r"draws \w+ of", last)


def test_people_cannot_share_a_keyboard_through_a_pipe():
    assert "can be cleared between them" in at_a_terminal("q\n", is_piped=True)
