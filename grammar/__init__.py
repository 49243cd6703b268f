"""The Lark grammar of a .cards file."""

from pathlib import Path


def grammar_text() -> str:
    return Path(__file__).with_name("cardlang.lark").read_text(encoding="utf-8")
