"""`fmt` changes the look of a file, and nothing else."""

import os
import random
import re
from pathlib import Path

import pytest
from helpers import ROOT, TOURS, build, cardlang
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlang import files
from cardlang.dsl.formatter import format_source, meaning
from cardlang.dsl.parser import parse
from cardlang.dsl.printed_lines import looks_printed
from cardlang.dsl.source import Source
from cardlang.files import writer

SHIPPED = sorted((ROOT / "cardsets").rglob("*.cards"))
UNTIDY, TIDY = 'set "S" for duelborn\nrelic  “É” :\n\tcost:1 ', 'set "S" for duelborn\nrelic "É":\n  cost: 1\n'


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def formatted(text):
    text, mistakes = format_source(Source("a", "a", text))
    assert mistakes == []
    return text


def tree(text):
    return meaning(parse(Source("a", "a", text))[0].lines)


def test_the_shipped_files_and_the_tours_are_formatted():
    result = cardlang("fmt", "--check", ROOT / "cardsets", TOURS)
    assert (result.exit_code, result.stdout) == (0, "")
    assert f"{len(SHIPPED) + 3} already in order" in result.stderr


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("cost :2+Fire", "cost: 2 + Fire"),
        ("cost: Mind / Body+Soul", "cost: Mind/Body + Soul"),
        ("if( a . b>=–1 )and max( 1 ,2*x )==3 :", "if(a.b >= -1) and max(1, 2 * x) == 3:"),
        ("self  has\xa0+1 atk and −2 hth .", "self has +1 atk and -2 hth."),
        ("x-=y- 1", "x -= y - 1"),
        ("—draw 1 card", "- draw 1 card"),
        ("its owner ’s non‑token face–down dr\u200baw", "its owner's non-token face-down draw"),
        ("verb x { n :number }:", "verb x {n: number}:"),
        ('a “b "c"  ’d’”,„e“,«\xa0f »', 'a "b \\"c\\"  ’d’", "e", "f"'),
        ('a "b “c” # –"#  “as  it” was \t', 'a "b “c” # –"  #  “as  it” was'),
        ("\n\na:\n\n\n\n      b\nc\n\n", "a:\n\n  b\n\nc"),
        (
            "a:\n# b\n    b:\n\t\tc\n\t\t# end of b\n    # end of a\n# d\nd",
            "a:\n  # b\n  b:\n    c\n    # end of b\n  # end of a\n# d\nd",
        ),
    ],
)
def test_the_standard_way(written, expected):
    assert formatted(written) == expected + "\n" == formatted(expected)


def messed_up(text, rng):
    """The same file from an untidy typist, and its comments."""
    step, lines, comments = rng.choice([" ", "   ", "    ", "\t", "\xa0\xa0"]), [], []
    for line in text.split("\n"):
        pieces = re.findall(r'"[^"]*"|#.*|[=!<>+-]=|[\w\'-]+|\s+|.', line.lstrip())
        code = step * ((len(line) - len(line.lstrip())) // 2)
        for piece in pieces:
            if piece[0] == '"' and "\\" not in piece and piece[1:-1] == piece[1:-1].strip():
                opening, closing = rng.choice(['""', "“”", "„“", "«»"])
                piece = opening + piece[1:-1] + closing
            elif piece.isspace():
                piece = rng.choice([" ", "  ", "\t", "\xa0", " \u200b"])
            elif piece in ",:)" or piece.endswith("="):
                piece = rng.choice(["", " "]) + piece + rng.choice(["", " "])
            elif piece[0] != "#":
                piece = piece.replace("-", rng.choice("-–−—"))
            code += piece
        if pieces and pieces[-1][0] == "#":
            comments.append(pieces[-1])
        elif rng.random() < 0.2:
            comments.append(f"# “note”  {len(comments)}: it's (odd")
            code += rng.choice(["", " ", "\n", "\n\t\t\t"]) + comments[-1]
        lines.append(code + rng.choice(["", "", " ", "\t", "\n", "\n \n\n"]))
    return "\n".join(lines), comments


@settings(max_examples=20)
@given(st.sampled_from(SHIPPED), st.integers())
def test_formatting_keeps_the_tree_and_the_comments_and_settles(path, seed):
    rng = random.Random(seed)
    declarations = re.split(r"\n\n(?=\S)", path.read_text("utf-8"))
    clean = "\n\n".join(rng.sample(declarations, min(8, len(declarations))))
    messy, comments = messed_up(clean, rng)
    tidy = formatted(messy)
    assert tree(tidy) == tree(messy) == tree(clean)
    assert re.findall(r"#.*", re.sub(r'(?m)^([^#\n]*"[^"\n]*")+', "", tidy)) == comments
    assert formatted(tidy) == tidy

    def code(text):
        return [line for line in re.sub(r" *#.*", "", text).split("\n") if line]

    # A line of printed English is left as it was typed, because the card shows it.
    for ours, typed, standard in zip(code(tidy), filter(str.strip, code(messy)), code(clean), strict=True):
        assert ours.strip() == typed.strip() if looks_printed(ours.strip()) else ours == standard


@pytest.mark.parametrize("path", sorted(TOURS.iterdir()), ids=lambda path: path.stem)
def test_formatting_keeps_the_compiled_code(path):
    def compiled(text):
        modules = build(text).output.modules
        code = "".join(code.partition("SOURCE_LINES")[0] for name, code in modules.items() if name != "sources")
        return re.sub(r"line[\s=]+\d+|[\s,]", "", code)  # a longer line number may break a line

    messy = messed_up(path.read_text("utf-8"), random.Random(0))[0]
    assert compiled(formatted(messy)) == compiled(messy)


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*" \t\n:(){}#-+.,=</*1a–“”\xa0\u200b", '"x"', "'s", "non-", "\n  "]), max_size=14))
def test_whatever_parses_can_be_formatted(pieces):
    text = "".join(pieces)
    if not parse(Source("a", "a", text))[1]:
        assert tree(formatted(text)) == tree(text) and formatted(formatted(text)) == formatted(text)


def test_check_changes_nothing():
    Path("a.cards").write_text(UNTIDY, "utf-8")
    result = cardlang("fmt", ".", "--check")
    assert (result.exit_code, result.stdout, Path("a.cards").read_text("utf-8")) == (
        1,
        "Would format a.cards\n",
        UNTIDY,
    )


@pytest.mark.parametrize(("codec", "name"), [("utf-16", "UTF-16"), ("cp1252", "Windows-1252"), ("utf-8-sig", "mark")])
def test_a_file_becomes_utf_8_and_keeps_its_line_endings(codec, name):
    Path("a.cards").write_bytes(UNTIDY.replace("\n", "\r\n").encode(codec))
    assert f"{name}, and is now in UTF-8" in cardlang("fmt", "a.cards").stderr
    assert Path("a.cards").read_bytes() == TIDY.replace("\n", "\r\n").encode()
    assert cardlang("fmt", "a.cards", "--check").exit_code == 0


def test_links_and_permissions_are_kept():
    real, link = Path("real.cards"), Path("link.cards")
    real.write_text(UNTIDY, "utf-8")
    real.chmod(0o640)
    link.symlink_to(real)
    assert cardlang("fmt", link).exit_code == 0
    assert (link.is_symlink(), real.read_text("utf-8"), real.stat().st_mode & 0o777) == (True, TIDY, 0o640)
    real.write_text(UNTIDY, "utf-8")
    real.chmod(0o440)
    assert "read-only" in cardlang("fmt", link).stderr and real.read_text("utf-8") == UNTIDY


def test_a_file_with_a_syntax_error_is_left_alone():
    Path("a.cards").write_text(UNTIDY + "(", "utf-8")
    Path("b.cards").write_text(UNTIDY, "utf-8")
    result = cardlang("fmt", ".")
    assert result.exit_code == 1 and "a.cards:3:9" in result.stderr
    assert [Path(name).read_text("utf-8") for name in ("a.cards", "b.cards")] == [UNTIDY + "(", TIDY]


def test_a_full_disk_leaves_the_old_file_whole(monkeypatch):
    def fsync(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    Path("a.cards").write_text(UNTIDY, "utf-8")
    assert "No space left" in cardlang("fmt", "a.cards").stderr
    assert [path.read_text("utf-8") for path in Path().iterdir()] == [UNTIDY]


def test_an_edit_made_meanwhile_is_not_lost():
    Path("a.cards").write_text(UNTIDY, "utf-8")
    source = files.read(Path("a.cards"))
    Path("a.cards").write_text("edited")
    with pytest.raises(files.PathError, match="changed while"):
        writer.rewritten(source, TIDY)
    assert Path("a.cards").read_text() == "edited"
