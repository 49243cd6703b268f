"""Stopping the game to ask a player.

A function that asks returns True if the game must wait, and then its caller pauses too.
Either way the result is in `g.answer` when the caller goes on.
"""

from __future__ import annotations

from ..model.abilities import CONTROL
from ..model.marks import AUTOMATIC
from ..model.rulebook import Phrase, Said
from . import secrecy
from .state import State
from .table import NOTHING

MOVE, CHOICE, PAYMENT, ORDER = "move", "choice", "payment", "order"

CARD = Phrase("card", "{0}", ["thing"])
YES: Said = (Phrase("yes", "yes"),)
NO: Said = (Phrase("no", "no"),)
DONE: Said = (Phrase("done", "no more"),)
NONE: Said = (Phrase("done", "none"),)


def ask(g: State, kind: str, player: int, options: list[Said], prompt: str, source: int = NOTHING) -> bool:
    if (len(options) == 1 and not g.stepwise) or not player:
        g.answer = options[0]
        return False
    if g.secrecy and g.secrecy.replies and secrecy.has_replied(g, options, prompt):
        return False
    if player == g.table.itself:
        player = g.active
    if AUTOMATIC in g.marks[player]:
        g.answer = min([option for option in options if option[0] is CARD] or options[:1], key=lambda o: o[1:])
        return False
    g.question = (kind, player, options, prompt, source)
    g.decider = g.table.callouts.decider(g, player) if CONTROL in g.hooks else player
    return True
