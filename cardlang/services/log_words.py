"""English for lines of the log that a front end runs together."""

from __future__ import annotations

import re

from ..compiler import english

_PLURAL = {"is": "are", "was": "were", "has": "have", "goes": "go", "does": "do"}


def said_of_several(rest: str) -> str:
    """The rest of a sentence whose subject is now plural: " goes to" becomes " go to"."""
    verb = re.match(r" ([a-z]+)\b", rest)
    return f" {_PLURAL.get(verb[1]) or english.drop_s(verb[1])}{rest[verb.end() :]}" if verb else rest
