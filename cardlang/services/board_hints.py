"""What a game's rules say about how its board is best drawn."""

from __future__ import annotations

from typing import NamedTuple

from ..compiler import ir
from ..compiler.ir.declarations import Game
from ..project import Build
from ..table.picture import Data, zones_of

_DISCARD_PILES = ("discard", "graveyard")


class BoardHints(NamedTuple):
    on_offer: frozenset[str] = frozenset()  # the zones that moves take cards from
    discard_piles: frozenset[str] = frozenset()
    score: str = ""  # the player's stat that is the score, if one is


def hints_for(game: Game) -> BoardHints:
    places = [gap.description.place for move in game.moves for gap in move.form.gaps if gap.description]
    names = {zone.key: " ".join([zone.name, *zone.other_names]).casefold() for zone in game.zones}
    score = game.ranking.parts[0][0] if game.ranking else None
    is_a_stat = game.ranking and isinstance(score, ir.Read) and score.subject is game.ranking.you
    return BoardHints(
        frozenset(place.zone.key for place in places if isinstance(place, ir.Place) and place.zone),
        frozenset(key for key, called in names.items() if any(word in called for word in _DISCARD_PILES)),
        score.property.key if is_a_stat and isinstance(score, ir.Read) and score.property.shown else "",
    )


def zones_for(build: Build) -> list[Data]:
    """For a table on a screen."""
    hints = hints_for(build.program.game)
    return zones_of(build.rules.catalog.book, hints.on_offer, hints.discard_piles)
