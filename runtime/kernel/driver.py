"""Runs a game from one decision to the next."""

from __future__ import annotations

import traceback
from collections import Counter

from ..errors import GameOver, HandlerError, Runaway
from ..model.limits import STEP_BUDGET
from ..model.rulebook import Phrase, Said
from . import secrecy
from .log import APPLIES
from .state import State

ENDLESS = Phrase("endless", "The game is a draw, because it would not stop{0}", ["plain"])
_ENTRIES_SEARCHED = 400


def run(g: State, answer: Said | None = None, budget: int = 0) -> None:
    """Answers the open question, if an answer is given. A real decision renews the budget of steps."""
    if answer:
        if g.question and len(g.question[2]) > 1:
            g.steps, g.sets_tried = budget or STEP_BUDGET, 0
            # Reading a view fills the cache, and must not change how many steps the game takes.
            if g.cache:
                g.cache = {}
        g.take(answer)
    try:
        g.run_agenda()
        if g.careful:
            g.table.callouts.narrow_payment(g)
        if g.secrecy and secrecy.must_end_part(g):
            _end_part(g)
    except GameOver:
        if g.secrecy and g.secrecy.player:
            _end_part(g)
        else:
            stop(g)
    except (Runaway, RecursionError) as error:
        names = _looping(g, error)
        g.log = ((ENDLESS, f": {', '.join(names)}" if names else ""), g.log)
        g.winners = ()
        g.endless = True
        stop(g)
    except Exception as error:
        places = _source_places(error)
        if not places:
            raise
        what, file, line, _ = next((place for place in reversed(places) if place[3]), places[-1])
        raise HandlerError(what, file, line, error) from error


def _end_part(g: State) -> None:
    g.question, g.winners, g.agenda[:] = None, None, [(secrecy.end_part, ())]
    run(g)


def stop(g: State) -> None:
    g.secrecy = None
    g.agenda = []
    g.question = None
    g.deriving = ()
    g.cache = {}


def _source_places(error: BaseException) -> list[tuple[str, str, int, bool]]:
    """The declarations that were running, outermost first: name, file, line, and whether it is a card's."""
    places = []
    for frame, generated_line in traceback.walk_tb(error.__traceback__):
        table = frame.f_globals.get("SOURCE_LINES", ())
        earlier = [entry for entry in table if entry[0] <= generated_line]
        if earlier:
            places.append(earlier[-1][1:])
    return places


def _looping(g: State, error: BaseException) -> list[str]:
    """The cards to blame, or else the rules that were running, outermost first. Any of those may hold the loop."""
    seen: Counter[str] = Counter()
    log = g.log
    for _ in range(_ENTRIES_SEARCHED):
        if log is None:
            break
        entry, log = log
        if entry[0] is APPLIES:
            seen[g.face[entry[1]].name] += 1
    repeated = [name for name, count in seen.items() if count > 4]
    places = _source_places(error)
    running = {what for what, _, _, is_card in places if is_card}
    return sorted(repeated or running) or list(dict.fromkeys(what for what, _, _, _ in places if what))
