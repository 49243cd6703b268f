"""Every built-in wording, beside its rules text. `patterns.py` says how one is written, and `entries.py` the rest."""

from __future__ import annotations

from ..entries import Phrase
from . import abilities, conditions, declarations, gaps, printed, scenarios, selectors, statements, values

_PARTS = (values, conditions, selectors, gaps, statements, abilities, declarations, scenarios)
GAP_KINDS = gaps.GAP_KINDS
KINDS = {kind.name: kind for part in (*_PARTS, printed) for kind in part.KINDS}
for _more in printed.MORE:
    KINDS[_more.kind].phrases[:] = [*_more.first, *KINDS[_more.kind].phrases, *_more.last]
ENGLISH: dict[str, Phrase] = {
    phrase.operator: phrase for kind in KINDS.values() for phrase in kind.phrases if phrase.english
}

# A sentence would read these as the language's own words, so no designer's name may be one.
_RESERVED = """
    self you it them that those a an another each every all any target top bottom up to and or not is in if else
    opponent bearer event nothing yes no your their enemy friendly other with without where except let the either
"""
RESERVED = frozenset(_RESERVED.split())
BUILT_IN_STATS = ("controller", "owner", "opponent", "name", "seat", "team", "token", "active", "effect", "action")
BUILT_IN_ADJECTIVES = ("new", "allied", "face-down", "among", "card", "cards", "player", "players", "token", "active")


def spoken(operator: str, *operands: str) -> str:
    """An entry's rules text, where nothing in it has to agree with an operand."""
    return ENGLISH[operator].english.format(*operands)
