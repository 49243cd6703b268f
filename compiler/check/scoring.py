"""The `score` of a game's rules, which tells bots how well a player is doing."""

from __future__ import annotations

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Line

from .. import ir
from ..model import Score
from ..types import A_PLAYER
from . import expressions
from .report import Report, alone, body_of, value_of
from .vocabulary import Scope, Vocabulary


def declare(line: Line, words: Vocabulary, report: Report) -> None:
    report.cursor(line).whole(lambda c: c.need("score"))
    if words.game.score:
        raise Mistake("duplicate", 'this game already has its "score"', line.span)
    words.game.score = score = Score(line.span, ir.Variable(A_PLAYER, "you", "you"))
    for row in [value_of(line)] if line.inline else body_of(line):
        with report.catching():
            amount = report.cursor(row).whole(expressions.amount, Scope(words, {"you": score.you}))
            score.parts.append((amount, row.span))
            alone(row)
