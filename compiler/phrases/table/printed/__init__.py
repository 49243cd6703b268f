"""The wordings of printed English. They join the kinds of the short style, so that the two can be mixed."""

from __future__ import annotations

from . import abilities, conditions, deeds, passages, things, values

_PARTS = (values, things, conditions, deeds, passages, abilities)
KINDS = [kind for part in _PARTS for kind in part.KINDS]
MORE = [more for part in _PARTS for more in part.MORE]

for _phrases in (*(kind.phrases for kind in KINDS), *((*more.first, *more.last) for more in MORE)):
    for _phrase in _phrases:
        _phrase.is_printed = True
