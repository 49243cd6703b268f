"""Which cards are to blame for the games that would not end."""

from __future__ import annotations

from collections import Counter
from math import sqrt
from typing import Literal

from ..tally import Tally

_LEAST_GAMES = 3
_LEAST_SHARE = 0.1  # of the games in which it was played, for a card to be kept out of the rest
_CLEAR = 4.0  # standard errors


def blamed(tally: Tally) -> dict[str, Literal["swamps", "loops", "stalls"]]:
    """A card that was busy as a game was given up, or else the one that stalled games most clearly have in common."""
    found: dict[str, Literal["swamps", "loops", "stalls"]] = {
        trouble.card: "swamps" if trouble.kind == "swamped" else "loops"
        for trouble in sorted(tally.troubles)
        if trouble.card
    }
    games, stalled = tally.outcomes.total(), tally.given_up
    if not found and _LEAST_GAMES <= stalled < games:
        clearness = {key: _clearness(sums, games, stalled) for key, sums in sorted(tally.cards.items())}
        if clearness and clearness[card := max(clearness, key=clearness.__getitem__)] > _CLEAR:
            found[card] = "stalls"
    return found


def _clearness(sums: Counter[str], games: int, stalled: int) -> float:
    """A long game has more of every card played in it, so nearly every stalled game must have had this one."""
    played, with_it, usual = sums["played in"], sums["stalled with"], stalled / games
    if not 0 < played < games or with_it < 0.9 * stalled or 2 * with_it < played:
        return 0.0
    gap = with_it / played - (stalled - with_it) / (games - played)
    return gap / sqrt(usual * (1 - usual) * (1 / played + 1 / (games - played)))


def to_bar(tally: Tally) -> set[str]:
    """The cards that would cost the rest of the run its time."""
    return {
        card
        for card in blamed(tally)
        if (sums := tally.cards.get(card, Counter()))["stalled with"]
        >= max(_LEAST_GAMES, _LEAST_SHARE * sums["played in"])
    }
