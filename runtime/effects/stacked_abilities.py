"""Countering and copying the actions and triggers that are on the stack."""

from __future__ import annotations

from dataclasses import replace

from ..kernel import decisions
from ..kernel.state import Item, State
from ..model.abilities import ACTIONS
from ..model.rulebook import Phrase, Said

Which = tuple[str, str]  # "friendly", "enemy" or neither; and "action", "trigger" or "ability"

STACKED = Phrase("stacked", "{0}: {1}", ["thing", "plain", "unseen"])  # with its place on the stack
COUNTERED = Phrase("countered", "An ability of {0} is countered", ["thing"])
COPIED = Phrase("copied", "{0} copies an ability of {1}", ["thing", "thing"])


def stacked_abilities(g: State, you: int, which: Which) -> list[int]:
    """Their places on the stack, from the top."""
    return [at for at in reversed(range(len(g.stack))) if _is_meant(g, g.stack[at], you, which)]


def _is_meant(g: State, item: Item, you: int, which: Which) -> bool:
    side, kind = which
    is_on_that_side = item.player == you if side == "friendly" else not side or item.player in g.seating.enemies[you]
    is_an_action = item.ability.hook == ACTIONS
    return not item.is_spell and is_on_that_side and kind in ("ability", "action" if is_an_action else "trigger")


def _choose(g: State, source: int, you: int, which: Which, prompt: str) -> bool:
    items = [(at, g.stack[at]) for at in stacked_abilities(g, you, which)]
    options: list[Said] = [(STACKED, item.card, item.ability.label(item.arguments), at) for at, item in items]
    g.answer = None
    return bool(options) and decisions.ask(g, decisions.CHOICE, you, options, prompt, source)


def counter_ability(g: State, source: int, you: int, which: Which) -> bool:
    return g.pause(_counter) if _choose(g, source, you, which, "Counter which ability?") else _counter(g)


def _counter(g: State) -> bool:
    if g.answer:
        _, card, _, at = g.answer
        g.set_stack(g.stack[:at] + g.stack[at + 1 :])
        g.log = ((COUNTERED, card), g.log)
    return False


def copy_ability(g: State, source: int, you: int, which: Which) -> bool:
    """The copy is this player's, with the same targets."""
    return g.pause(_copy, you) if _choose(g, source, you, which, "Copy which ability?") else _copy(g, you)


def _copy(g: State, you: int) -> bool:
    if g.answer:
        _, card, _, at = g.answer
        g.set_stack((*g.stack, replace(g.stack[at], player=you)))
        g.log = ((COPIED, you, card), g.log)
    return False
