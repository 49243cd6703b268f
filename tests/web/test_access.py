"""What the studio's server refuses."""

import json
import re

import psutil
import pytest

from .studios import running

TWO_PEOPLE = {"players": ["person", "person"], "seed": 3}


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    top = tmp_path_factory.mktemp("access")
    (top / "private.cards").write_text("a secret")
    with running(top / "game", "--share") as studio:
        studio.call("begin", kind="goofspiel")
        yield studio


def test_by_default_it_listens_on_this_computer_only(studio):
    listening = [one.laddr.ip for one in psutil.Process(studio.process.pid).net_connections() if one.status == "LISTEN"]
    assert listening == ["127.0.0.1"]
    studio.call("begin", kind="duel")
    assert studio.ask(f"{studio.link}api/start_game", {"setup": TWO_PEOPLE, "with_links": True})[0] == 400


def test_a_request_needs_the_token_and_our_host_and_origin(shared):
    call = f"{shared.link}api/overview"
    assert shared.ask(call, {}, Origin=f"http://127.0.0.1:{shared.port}")[0] == 200
    refused = [
        shared.ask(re.sub("/studio/[^/]+", "/studio/guess", call), {}),
        shared.ask("/"),
        shared.ask(call, {}, Host=f"cards.example:{shared.port}"),
        shared.ask(call, {}, Origin="http://cards.example"),
        shared.ask(call, {}, Origin="null"),
    ]
    assert [status for status, _ in refused] == [403] * 5


@pytest.mark.parametrize("name", ["../private.cards", "{top}/private.cards", "out.cards", "up/private.cards"])
def test_no_file_outside_the_folder_is_read_or_written(shared, name):
    top = shared.folder.parent
    links = {shared.folder / "out.cards": top / "private.cards", shared.folder / "up": top}
    for link, target in links.items():
        link.symlink_to(target)
    name = name.format(top=top)
    answers = [
        shared.ask(f"{shared.link}api/read", {"name": name}),
        shared.ask(f"{shared.link}api/save", {"name": name, "text": "changed", "version": ""}),
        shared.ask(f"{shared.link}api/keep_copy", {"name": name, "text": "changed"}),
        shared.ask(f"{shared.link}api/replay_playtest", {"name": name}),
        shared.ask(f"{shared.link}{name}"),
    ]
    seen = shared.ask(f"{shared.link}api/overview", {})[1]
    for link in links:
        link.unlink()
    assert [status for status, _ in answers] == [400, 400, 400, 400, 404]
    assert "a secret" not in seen + str(answers)
    assert sorted(path.name for path in top.iterdir()) == ["game", "private.cards"]
    assert (top / "private.cards").read_text() == "a secret"


@pytest.mark.parametrize(
    ("call", "given"),
    [
        ("start_game", {"setup": {"players": ["person", "cardlang.bots:RandomBot"]}}),
        ("start_game", {"setup": {"players": ["person", "person"], "decks": ["../private.cards"]}}),
        ("begin", {"game": "../private.cards"}),
        ("export", {"wanted": {"to": "pdf", "style": "../private.cards"}}),
        ("save", {"name": "bot.py", "text": "", "version": ""}),
        ("close", {}),
    ],
)
def test_a_request_names_no_python_and_no_path(shared, call, given):
    assert shared.ask(f"{shared.link}api/{call}", given)[0] == 400


def test_a_seats_link_gives_that_seats_view_and_moves_and_nothing_else(shared):
    def game_after(choice):
        opened = shared.call("start_game", setup=TWO_PEOPLE, with_links=True)
        first, second = opened["links"].values()
        assert shared.ask(f"{second}api/table", {"call": "choose", "index": 0, "version": 0})[0] == 400
        assert shared.ask(f"{first}api/table", {"call": "choose", "index": choice, "version": 0})[0] == 200
        return opened, second

    (opened, link), (_, other) = game_after(0), game_after(5)
    seen = shared.ask(f"{link}api/table", {"call": "state", "seat": 0})[1]
    assert json.loads(seen)["result"]["seat"] == 1
    assert seen == shared.ask(f"{other}api/table", {"call": "state"})[1]  # whatever the first player bid in secret

    unseen = [name for name in opened["faces"] if json.dumps(name) not in seen]
    faces = [shared.ask(f"{link}face?name={name.replace(' ', '%20')}")[0] for name in opened["faces"]]
    assert faces.count(400) == len(unseen) > 0 and faces.count(200) == len(faces) - len(unseen)
    assert shared.ask(f"{link}api/read", {"name": "rules.cards"})[0] != 200
    assert shared.ask(link.replace("/seat/", "/studio/") + "api/overview", {})[0] == 403
    assert shared.ask(f"{shared.link}api/table", {"call": "state", "key": opened["key"], "seat": 0})[0] == 400
