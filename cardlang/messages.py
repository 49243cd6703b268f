"""Pieces of the messages that the tools and front ends give."""

from __future__ import annotations

import re

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """What designers wrote is shown as text, never obeyed as control codes."""
    return _CONTROL.sub("\ufffd", text)


def one_line(text: str) -> str:
    return text.replace("\n", "\ufffd")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
