"""Tells a line that is typed as it stands on a card from one in the language's own short style."""

from __future__ import annotations

import re

_SHORT_STYLE = re.compile(r"\bself\b|\w\.[a-z_]|[=<>]")
_OPENING = re.compile(r"(?:[•–—-]\s*)?(\S)")
_ENDING = re.compile(r"""(?:[.!]["”»)]*|[–—])$""")
_A_FIELD = re.compile(r"""\w+(?: \w+)?: *["“„«]""")
_QUOTED = re.compile(r"""["“][^"“”]*["”]|\([A-Z].*\.\)""")


def is_in_words(text: str) -> bool:
    """Whether it starts as a sentence does, and holds nothing that a card would not show."""
    opening = _OPENING.match(text)
    if opening is None or _A_FIELD.match(text) or _SHORT_STYLE.search(_QUOTED.sub("", text)):
        return False
    if text.isupper() and not _ENDING.search(text):
        return False
    return opening[1].isupper() or opening[1] in "{~+•" or opening[1].isdigit()


def looks_printed(text: str) -> bool:
    return is_in_words(text) and _ENDING.search(text) is not None
