"""A card whose type is misspelt or left out, and the type to read it as so that its other mistakes are found."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from cardlang.dsl.diagnostics import closest
from cardlang.dsl.nodes import Line, Token

from ...ir.declarations import HAS_AN_EFFECT, CardType, Game
from ...ir.types import PLAYER
from ...phrases.line_shapes import field_name


class Guess(NamedTuple):
    """It is sure if it comes from the spelling, and not only from the card's fields."""

    type: CardType
    is_token: bool
    is_sure: bool


def guess_type(line: Line, game: Game, other_openings: Collection[str]) -> Guess | None:
    """None if the heading is sound, or may not be a card's at all."""
    shape = [getattr(atom, "kind", "") for atom in line.head.atoms]
    if line.broken or not line.indented or shape != ["word"] * (len(shape) - 1) + ["text"]:
        return None
    kinds = {key: kind for key, kind in game.types.items() if key not in ("card", PLAYER)}
    written = [atom.key for atom in line.head.atoms[:-1] if isinstance(atom, Token)]
    if line.first_key in other_openings or " ".join(written).removeprefix("token ") in kinds:
        return None
    is_token = bool(written) and closest(written[0], ["token", *kinds]) == "token"
    words = " ".join(written[is_token:])
    if (meant := closest(words, [*kinds, *other_openings])) in kinds:
        return Guess(kinds[meant], is_token, True)
    fields = {"effect" if row.first_key == "effect" else field_name(row) or "" for row in line.body}
    best = max(kinds.values(), key=lambda kind: _fit(kind, fields), default=None)
    return Guess(best, is_token, False) if best and (is_token or _fit(best, fields)[0]) else None


def _fit(kind: CardType, fields: set[str]) -> tuple[int, int]:
    """How many of the card's lines the type explains, and then how few fields it would miss."""
    specs = kind.all_fields
    explained = len(fields & specs.keys()) + ("effect" in fields and kind.has(HAS_AN_EFFECT))
    return explained, -sum(not spec.optional and key not in fields for key, spec in specs.items())
