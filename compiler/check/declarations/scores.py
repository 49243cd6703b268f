"""The `score` of a game's rules, which tells bots how well a player is doing."""

from __future__ import annotations

from dataclasses import replace

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Line

from ... import ir
from ...ir.declarations import Score
from ...ir.types import A_PLAYER
from ...phrases.vocabulary import Vocabulary
from ..report import Report, alone, body_of, value_of
from ..scope import Scope

_WHAT_A_LINE_IS = "each line of a score is a number, such as: 3 * count(each friendly card)"


def declare(line: Line, words: Vocabulary, report: Report) -> None:
    """A second declaration adds to the first, so that more rules for a game can say what their own things are worth."""
    report.read(line, "declaration of rules")
    words.game.score = score = words.game.score or Score(line.span, ir.Variable(A_PLAYER, "you", "you"))
    for row in [value_of(line)] if line.inline else body_of(line):
        with report.catching():
            score.parts.append((_amount(row, Scope(words, {"you": score.you}), report), row.span))
            alone(row)


def _amount(row: Line, scope: Scope, report: Report) -> ir.Expr:
    try:
        amount: ir.Expr = report.read(row, "amount", scope)
    except Mistake as mistake:
        mistake.diagnostic = replace(mistake.diagnostic, help=mistake.diagnostic.help or _WHAT_A_LINE_IS)
        raise
    return amount
