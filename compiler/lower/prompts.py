"""What a player is asked when they pick cards."""

from __future__ import annotations

from dataclasses import replace

from .. import english, ir
from ..ir.declarations import ANY_NUMBER
from ..ir.types import NUMBER
from ..text.prose import Prose
from .builder import Body
from .terms import Term, of, rt

_GAP = "\0"  # no card file can hold it


def fixed(pick: ir.Pick, do: ir.Do | None = None) -> str:
    """`do` is the statement that the pick is for, if the question should say what will happen."""
    prose = Prose()
    with prose.acting(pick.chooser):  # so that it does not tell the one who is asked that they choose
        if do is None:
            return pick.prompt or f"Choose {prose.say(pick)}"
        deed = prose.statement(do)
    is_for_another = pick.how == "chosen" and pick.chooser is not do.actor
    return f"Choose for another player: {deed}" if is_for_another else english.capitalised(deed)


def term(f: Body, pick: ir.Pick, do: ir.Do | None = None) -> Term:
    """A count that is worked out in play is given as its number, since the player must know how many to pick."""
    count = pick.total.amount if pick.total else pick.most
    if count is None or isinstance(count, ir.Constant) or (pick.prompt and do is None):
        return of(fixed(pick, do))
    for_one = _with_count(pick, do, ir.Constant(NUMBER, 1))
    before, _, after = _with_count(pick, do, ir.Constant(NUMBER, ANY_NUMBER, _GAP)).partition(_GAP)
    return rt.counted_prompt(f.value(count), for_one, before, after)


def _with_count(pick: ir.Pick, do: ir.Do | None, count: ir.Constant) -> str:
    if pick.total:
        known = replace(pick, total=replace(pick.total, amount=count))
    else:
        least = count if pick.least is pick.most else pick.least
        known = replace(pick, least=least, most=count, type=pick.type.one if count.value == 1 else pick.type)
    if do is None:
        return fixed(known)
    source, actor, *arguments = (known if part is pick else part for part in (do.source, do.actor, *do.arguments))
    return fixed(known, replace(do, source=source, actor=actor, arguments=tuple(arguments)))
