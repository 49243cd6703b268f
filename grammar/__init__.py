"""The Lark grammar of a .cards file."""

from importlib.resources import files


def grammar_text() -> str:
    return files(__name__).joinpath("cardlang.lark").read_text(encoding="utf-8")
