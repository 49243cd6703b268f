"""What a player is asked when they choose."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from .. import english, ir
from ..ir.declarations import ANY_NUMBER
from ..ir.types import NUMBER
from ..text.prose import Prose
from .builder import Body
from .names import kind_shown
from .terms import Term, either, equal, g, of, rt

_GAP = "\0{}\0"  # no card file can hold it


def own_words(f: Body, question: ir.Question, chooser: ir.Expr | None) -> Term:
    return _filled(f, question.text, question.shown, chooser) if question.shown else of(question.text)


def _filled(f: Body, text: str, shown: Sequence[ir.Expr], chooser: ir.Expr | None) -> Term:
    viewer = f.value(chooser) if chooser else g.active
    return rt.prompt_for(g, viewer, text, [kind_shown(value) for value in shown], [f.value(value) for value in shown])


def term(f: Body, pick: ir.Pick, do: ir.Do | None = None, unsettled: Collection[ir.Variable] = ()) -> Term:
    """A count that is worked out in play is given as its number, and so is what fills a gap of a move or verb.

    `do` is the statement that the pick is for, if the question should say what will happen.
    """
    if pick.prompt and do is None:
        return own_words(f, pick.prompt, pick.chooser)
    gaps: list[ir.Expr] = [
        name
        for name in ir.variables_in(pick.description)
        if name.role == "parameter" and name.type.kind in ("number", "value") and name in f.names
    ]
    count = pick.total.amount if pick.total else pick.most
    if count is None or isinstance(count, ir.Constant) or any(name in unsettled for name in ir.variables_in(count)):
        return _worded(f, pick, do, gaps)
    for_one = _with_count(pick, do, ir.Constant(NUMBER, 1))
    for_more = _with_count(pick, do, ir.Constant(NUMBER, ANY_NUMBER, _GAP.format(len(gaps))))
    return either(equal(f.value(count), 1), _worded(f, *for_one, gaps), _worded(f, *for_more, [*gaps, count]))


def _worded(f: Body, pick: ir.Pick, do: ir.Do | None, shown: Sequence[ir.Expr]) -> Term:
    prose = Prose()
    prose.spoken.update({name: _GAP.format(at) for at, name in enumerate(shown) if isinstance(name, ir.Variable)})
    with prose.acting(pick.chooser):  # so that it does not tell the one who is asked that they choose
        text = prose.statement(do) if do else f"Choose {prose.say(pick)}"
    is_for_another = do and pick.how == "chosen" and pick.chooser is not do.actor
    text = f"Choose for another player: {text}" if is_for_another else english.capitalised(text)
    if not shown:
        return of(text)
    text = re.sub(_GAP.format(r"(\d+)"), r"{\1}", text.replace("{", "{{").replace("}", "}}"))
    return _filled(f, text, shown, pick.chooser)


def _with_count(pick: ir.Pick, do: ir.Do | None, count: ir.Constant) -> tuple[ir.Pick, ir.Do | None]:
    if pick.total:
        known = replace(pick, total=replace(pick.total, amount=count))
    else:
        least = count if pick.least is pick.most else pick.least
        known = replace(pick, least=least, most=count, type=pick.type.one if count.value == 1 else pick.type)
    if do is None:
        return known, None
    source, actor, *arguments = (known if part is pick else part for part in (do.source, do.actor, *do.arguments))
    return known, replace(do, source=source, actor=actor, arguments=tuple(arguments))
