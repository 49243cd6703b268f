"""Choices of something other than cards in the game: a number, a list's value, a card's name, one of two piles."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .. import rng
from ..kernel import decisions
from ..kernel.decisions import CHOICE
from ..kernel.state import State
from ..model.rulebook import Phrase, Said
from . import picks

NUMBERS_LISTED = 100

# An option holds its value, then its place in the list.
_KINDS = ("number", "value", "card name", "thing", "things", "place")
OPTIONS = {kind: Phrase(kind, "{0}", [kind, "unseen"]) for kind in _KINDS}
CHOOSES = Phrase("chooses", "{0} chooses {1}", ["thing", "said"])
BY_CHANCE = Phrase("by chance", "{0} gets {1}, at random", ["thing", "said"])


def choose_value(
    g: State, source: int, player: int, kind: str, values: Sequence[Any], prompt: str, is_public: bool
) -> bool:
    """The answer is one of the values, or None if there are none."""
    if not values:
        g.answer = None
        return False
    if isinstance(values, range):
        waits = picks.number(g, source, player, values, NUMBERS_LISTED, (OPTIONS[kind], 0, 0), prompt)
    else:
        distinct = dict.fromkeys([tuple(value) if type(value) is list else value for value in values])
        options: list[Said] = [(OPTIONS[kind], value, at) for at, value in enumerate(distinct, start=1)]
        waits = decisions.ask(g, CHOICE, player, options, prompt, source)
    return g.pause(_chosen, player, is_public) if waits else _chosen(g, player, is_public)


def _chosen(g: State, player: int, is_public: bool) -> bool:
    if is_public:
        g.log = ((CHOOSES, player, g.answer), g.log)
    g.answer = g.answer[1]
    return False


def choose_at_random(g: State, player: int, kind: str, values: Sequence[Any], is_public: bool) -> Any:
    if not values:
        return None
    g.random, number = rng.draw(g.random)
    value = values[number % len(values)]
    if is_public:
        g.log = ((BY_CHANCE, player, (OPTIONS[kind], value, 0)), g.log)
    return value


def numbers(g: State, least: int, most: int) -> range:
    """To go through one by one, so each counts as a step."""
    g.steps -= max(0, most - least)
    g.tick()
    return range(least, most + 1)
