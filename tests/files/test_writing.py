"""Every command writes all or nothing, and keeps what it was not asked to change."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from helpers import cardlang
from sheets.helpers import TINY
from sim.running import CLIMB

from cardlang.errors import PathError
from cardlang.files import portable_names, writer

only_posix = pytest.mark.skipif(os.name != "posix", reason="it needs owners, devices and limits on files")
UNTIDY = 'set "Reef" for tiny\ncritter   "Crab":\n    cost 1\n'
COMMANDS = {
    "fmt": ("a.cards", ["fmt", "a.cards"]),
    "fix": ("a.cards", ["lint", TINY, "a.cards", "--fix"]),
    "import": ("a.cards", ["import", "a.csv", "--game", TINY, "-o", "a.cards", "--force"]),
    "play": ("empty", ["play", CLIMB, "--record", "empty"]),
    "sim": ("empty", ["sim", CLIMB, "--games", 2, "--jobs", 1, "--player", "random", "--report", "empty"]),
}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.cards").write_text(UNTIDY)
    Path("a.csv").write_text("name,type,cost\nCrab,critter,2\n")
    Path("empty").touch()


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def write_set(name, cost=1):
    Path("a.cards").write_text(f'set "{name}" for tiny\n\ncritter "Crab":\n  cost: {cost}\n')


@pytest.mark.parametrize(("name", "call"), COMMANDS.values(), ids=COMMANDS)
def test_a_read_only_file_is_left(name, call):
    Path(name).chmod(0o444)
    before, result = everything(), cardlang(*call)
    assert (result.exit_code, everything()) == (2, before)
    assert f"{name}: this file is read-only" in result.stderr


@only_posix
@pytest.mark.parametrize(("name", "call"), COMMANDS.values(), ids=COMMANDS)
def test_a_file_stays_the_same_file(name, call):
    path = Path(name)
    os.link(path, "link")
    path.chmod(0o664)
    if os.geteuid() == 0:
        os.chown(path, 1234, 1234)
    before, names = path.stat(), everything()
    assert cardlang(*call).exit_code == 0
    assert path.stat()[:6] == before[:6]  # its mode, inode, device, links, owner and group
    assert Path("link").read_bytes() != names[path] and everything().keys() == names.keys()


def test_force_does_not_replace_what_an_export_reads():
    Path("d.txt").write_text('2 "Crab"\n')
    Path("face").write_text("{{ card.name }}")
    os.link("a.cards", "alias")
    write_set("Reef")
    before = everything()
    for output, *options in (["d.txt", "--deck", "d.txt"], ["face", "--template", "face"], ["alias"]):
        result = cardlang("export", TINY, "a.cards", "--to", "html", *options, "-o", output, "--force")
        assert (result.exit_code, everything()) == (2, before)
        assert "this command reads this file" in result.stderr


def stopped_at_each_step(monkeypatch, call, stop):
    """Yields after the call was stopped at its first sync, then its second and so on, until it gets through."""
    for number in range(100):
        syncs = iter(range(number))
        with monkeypatch.context() as patched:
            patched.setattr(os, "fsync", lambda _, syncs=syncs, patched=patched: stop(syncs, patched))
            if cardlang(*call).exit_code == 0:
                assert number > 2
                return
        yield


def ctrl_c(syncs, patched):
    if next(syncs, None) is None:
        patched.setattr(os, "fsync", lambda _: None)
        raise KeyboardInterrupt


def kill(syncs, patched):
    """Nothing is undone."""
    if next(syncs, None) is None:
        patched.setattr(writer, "holds", lambda *_: True)
        for step in ("unlink", "replace", "rmdir"):
            patched.setattr(Path, step, lambda *_: None)
        raise KeyboardInterrupt


OUTPUTS = [["compile", TINY, "a.cards", "-o", "out"], ["export", TINY, "a.cards", "--to", "json", "-o", "out.json"]]


@pytest.mark.parametrize("call", OUTPUTS, ids=["compile", "export"])
def test_ctrl_c_leaves_the_earlier_output(monkeypatch, call):
    write_set("Reef")
    cardlang(*call)
    write_set("Shoal", cost=2)
    before = everything()
    for _ in stopped_at_each_step(monkeypatch, call, ctrl_c):
        assert everything() == before


@pytest.mark.parametrize("call", OUTPUTS, ids=["compile", "export"])
def test_a_killed_command_still_knows_its_files(monkeypatch, call):
    write_set("Reef")
    cardlang(*call)
    write_set("Shoal", cost=2)
    for _ in stopped_at_each_step(monkeypatch, call, kill):
        write_set("Reef", cost=3)
        assert cardlang(*call).exit_code == 0
        write_set("Shoal", cost=2)


def test_a_failure_takes_back_new_files_and_folders():
    before = everything()
    with pytest.raises(PathError, match="cannot be written"):
        writer.write([(Path("a.csv"), b"x"), (Path("empty"), None), (Path("new/a"), b"x"), (Path("new/a/b"), b"x")])
    assert everything() == before


def run(*call, **options):
    return subprocess.run([sys.executable, "-m", "cardlang", *map(str, call)], stderr=subprocess.PIPE, **options)


@only_posix
def test_an_xlsx_export_on_a_full_disk():
    import resource

    write_set("Reef")
    before = everything()
    call = ["export", TINY, "a.cards", "--to", "xlsx", "-o", "a.xlsx"]
    ran = run(*call, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (600, 600)))
    assert (ran.returncode, ran.stderr) == (2, b"error: a.xlsx: this cannot be written: File too large\n")
    assert everything() == before


def test_a_pdf_export_with_no_room_to_typeset(monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    write_set("Reef")
    monkeypatch.setattr(tempfile, "mkdtemp", full)
    assert "No space left" in cardlang("export", TINY, "a.cards", "--to", "pdf", "-o", "a.pdf").stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_results_that_are_redirected_to_a_full_disk():
    with Path("/dev/full").open("wb") as full:
        ran = run("explain", stdout=full)
    assert (ran.returncode, ran.stderr) == (2, b"error: the command cannot go on: No space left on device\n")


def test_redirected_output_keeps_its_letters_on_a_code_page():
    Path("a.cards").write_text('set "Reef" for tiny\n\ncritter "Żółw 亀":\n  cost: 1\n', "utf-8")
    ran = run("show", TINY, "a.cards", stdout=subprocess.PIPE, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Żółw 亀" in ran.stdout.decode()


@pytest.mark.parametrize("title", ["Con", "AUX", "nul.", "Com1", "lpt9", "COM¹", "PRN"])
def test_no_name_that_is_made_is_a_devices(title):
    write_set(title)
    assert cardlang("import", "a.csv", "--game", TINY, "--set", title, "-o", "out").exit_code == 0
    assert cardlang("compile", TINY, "a.cards", "-o", "out").exit_code == 0
    assert [path for path in Path("out").iterdir() if portable_names.is_a_device(path.name)] == []
    assert [path.stem[-4:] for path in Path("out").glob("*.cards")] == ["_set"]


@pytest.mark.parametrize(
    "call", [["new", "con", "--game", TINY], ["import", "a.csv", "--game", TINY, "-o", "sets/Aux.cards"]]
)
def test_a_devices_name_is_refused(call):
    before, result = everything(), cardlang(*call)
    assert (result.exit_code, everything()) == (2, before)
    assert "Windows keeps this name" in result.stderr
