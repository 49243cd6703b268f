"""What deck builders write around a card's name to say which printing it is: set codes, numbers and foil marks."""

from __future__ import annotations

import re

from .sections import DECK, MAYBEBOARD, TOKENS, Section, section_named

# Of one letter case, so that "(Red)" stays part of a name, and not a count such as "(3)" or "(x3)".
_SET = r"(?!x?\d+x?[)\]])(?:[A-Z0-9_]{2,8}|[a-z0-9_]{2,6})"
_NUMBER = r"(?![x×]\d+(?!\S))[\w★†-]{0,12}\d[\w★†-]{0,12}"
_MARK = r"\*[A-Za-z-]{1,8}\*|\[[^\[\]]*\]|\^[^^]*\^|<[^<>]*>|\((?i:f|foil|etched|sb|sideboard|commander|companion)\)|★"
_AFTER = re.compile(
    rf"(?:\s*\|\s*\w{{2,8}}(?:\|[^|]*)*"  # Forge: |SUN|1
    rf"|\s+\(\w{{0,8}}\)\s+{_NUMBER}|\s+\[{_SET}\]\s+{_NUMBER}"  # Arena and Moxfield: (SUN) 12
    rf"|\s+\((?:{_SET})?\)|(?=\s+(?:{_MARK})))"
    rf"(?P<marks>(?:\s+(?:{_MARK}))*)(?:\s+(?:#|//).*)?$"
)
_BEFORE = re.compile(rf"\[(?:{_SET}(?:[:#][^\]]*)?)?\]\s*")  # [SUN:12] Name
_COUNT_IN_BRACKETS = re.compile(r"\[x?\d+x?\]")


def name_within(text: str) -> tuple[int, int, Section | None]:
    """Where the name starts and ends, and the section that a mark such as "[Sideboard]" puts the card in."""
    start = before.end() if (before := _BEFORE.match(text)) else 0
    after = _AFTER.search(text, start)
    if not after or _COUNT_IN_BRACKETS.search(after["marks"]):
        return start, len(text), None
    return start, after.start(), _section_marked(after["marks"])


def _section_marked(marks: str) -> Section | None:
    """A card's categories, as in "[Maybeboard{noDeck},Ramp]". "[Tokens]" is one of cards that make them."""
    named = (section_named(part, is_comment=True) for part in re.split(r"[\[\]{},*()]", marks))
    section = next((section for section in named if section not in (None, DECK, TOKENS)), None)
    return section or (MAYBEBOARD if "{noDeck}" in marks else None)
