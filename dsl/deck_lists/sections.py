"""The parts of a deck list, by the names that people and deck builders give them."""

from __future__ import annotations

import re
from typing import NamedTuple


class Section(NamedTuple):
    name: str
    is_sure: bool = True  # if not, its heading may be only the name of one of the deck's own groups


DECK = Section("deck")
SIDEBOARD = Section("sideboard")
MAYBEBOARD = Section("maybeboard")
TOKENS = Section("tokens")
COMMANDER = Section("commander", is_sure=False)
COMPANION = Section("companion", is_sure=False)
_NAMED = {
    **dict.fromkeys(["deck", "main", "maindeck", "mainboard"], DECK),
    **dict.fromkeys(["sideboard", "sideboards", "sidedeck", "side", "sb"], SIDEBOARD),
    **dict.fromkeys(["maybeboard", "maybe", "considering"], MAYBEBOARD),
    **dict.fromkeys(["token", "tokens"], TOKENS),
    **dict.fromkeys(["commander", "commanders", "cmdr", "commandzone"], COMMANDER),
    **dict.fromkeys(["companion", "companions"], COMPANION),
}
_EVERYDAY = ("side", "maybe", "considering")
_IDLE_WORDS = ("card", "cards", "total", "b")  # the last is a forum's mark for bold
_PROSE = re.compile(r"board\s+(?!vs\b|versus\b|against\b|for\b)[^\W\d]", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")


def section_named(heading: str, *, is_comment: bool = False) -> Section | None:
    """Whatever number and decoration it has, as in "// 15 Sideboard" and "== Side board (15 cards) =="."""
    words = [word for word in _WORD.findall(heading.casefold()) if word not in _IDLE_WORDS]
    if section := _NAMED.get("".join(words)):
        return section._replace(is_sure=False) if is_comment and words[0] in _EVERYDAY and not words[1:] else section
    # "Sideboard against aggro" is a heading, but a comment may only speak of a sideboard.
    if words and words[0] in (SIDEBOARD.name, MAYBEBOARD.name) and not (is_comment and _PROSE.search(heading)):
        return Section(words[0], is_sure=not is_comment)
    return None
