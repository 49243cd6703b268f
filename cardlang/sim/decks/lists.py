"""Deck lists that are given among the paths of sets."""

from __future__ import annotations

import os
import shlex
from collections.abc import Sequence

from ... import files
from ...errors import PathError
from .builder import Deck


def among(paths: Sequence[str]) -> list[str]:
    return [path for path in paths if files.is_deck_list(path) and os.path.isfile(path)]  # noqa: PTH113


def refuse_unplayed(paths: Sequence[str], decks: Sequence[str]) -> None:
    for path in among(paths):
        if os.path.realpath(path) not in map(os.path.realpath, decks):
            raise PathError(path, f"this is a deck list, not a set: to play it, write --deck {shlex.quote(path)}")


def paired(earlier: Sequence[str], given: Sequence[Deck]) -> dict[Deck, str]:
    """Each earlier list stands for a list given with --deck, in order, or else there is one for every --deck."""
    if not earlier:
        return {}
    for decks in ([deck for deck in given if not deck.is_declared], given):
        if len(decks) == len(earlier):
            return dict(zip(decks, earlier, strict=True))
    raise PathError(
        earlier[0],
        "it is not clear which deck this list is an earlier version of: give one for each list that plays, "
        f"in the same order, as in --deck NEW.txt --compare {shlex.quote(earlier[0])}",
    )
