"""Text on its way into a cell, and out of one."""

from __future__ import annotations

import re

from ..dsl.source import INVISIBLE, SPACES

ERROR_VALUE = re.compile(r"#(?:NULL!|DIV/0!|VALUE!|REF!|NAME\?|NUM!|N/A|SPILL!|CALC!|ERROR!)|Err:5\d\d")
_NEEDS_A_GUARD = re.compile(rf"'*(?:[-=+@＝＋－＠]|(?:{ERROR_VALUE.pattern})\Z)")
_LINE_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]")


def guarded(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the text as a formula."""
    return f"'{text}" if _NEEDS_A_GUARD.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _NEEDS_A_GUARD.match(text) else text


def plain(text: str) -> str:
    """With one kind of line break, and with control characters spelt out, as a card file cannot hold them."""
    return CONTROL.sub(lambda match: f"<U+{ord(match[0]):04X}>", _LINE_BREAK.sub("\n", text))


def tagged(text: str, *, is_bold: bool, is_italic: bool) -> str:
    """As a designer would type it in a file that has no fonts."""
    text = f"<i>{text}</i>" if is_italic and text.strip() else text
    return f"<b>{text}</b>" if is_bold and text.strip() else text


def is_a_dash(text: str) -> bool:
    """What people type to show that a cell is empty on purpose."""
    return not text.strip("-‐‑‒–—―−") or text.casefold() == "n/a"


def one_line(text: str) -> str:
    return " ".join(plain(text).split())


def looks_empty(text: str) -> bool:
    return not text.strip(SPACES + INVISIBLE)
