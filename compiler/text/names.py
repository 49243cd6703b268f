"""The names that a designer gives with "let" and "as", in English."""

from __future__ import annotations

import re

from .. import english
from ..ir.types import NUMBER, PLAYER, Type

_LETTER = re.compile(r"[^\W\d_]\d*")
_PRONOUNS = ("mine", "yours", "ours", "theirs")


def is_letter(name: str) -> bool:
    """Such as "t" or "c2"."""
    return bool(_LETTER.fullmatch(name))


def noun_for(kind: Type, many: bool = False) -> str:
    if kind.kind == "value":
        noun = min(kind.names)
    elif kind.kind == "thing" and PLAYER in kind.names:
        noun = PLAYER if len(kind.names) == 1 else "choice"
    else:
        noun = "amount" if kind == NUMBER else "card" if kind.kind == "thing" else kind.kind.removesuffix(" name")
    return english.plural(noun) if many else noun


def called(name: str, kind: Type, many: bool = False) -> str:
    """A designer's name for something, as a noun: "the victim", "the seen cards", "card T"."""
    name = name.replace("_", " ")
    if is_letter(name):
        return f"{noun_for(kind, many)} {name.upper()}"
    # "seen" and "kept" are no nouns.
    is_heap = many and kind.kind != "value" and english.drop_s(name) == name and name != "rest"
    if not (english.is_no_noun(name) or is_heap):
        return f"the {name}"
    name = f'"{name}"' if name.casefold() in _PRONOUNS else name
    return f"the {name} {noun_for(kind, many)}"
