"""The meanings of printed English. They build the same IR as the short style does."""

from . import (
    abilities,
    amounts,
    clauses,
    conditions,
    costs,
    deeds,
    descriptions,
    passages,
    pronouns,
    replacements,
    rewording,
    stats,
    tokens,
    triggers,
)

MODULES = (
    *(abilities, amounts, clauses, conditions, costs, deeds, descriptions),
    *(passages, pronouns, replacements, rewording, stats, tokens, triggers),
)
