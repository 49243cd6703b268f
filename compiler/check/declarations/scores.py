"""The `score` of a game's rules, which tells bots how well a player is doing, and its `result`, which ranks them."""

from __future__ import annotations

from dataclasses import replace

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Line

from ... import ir
from ...ir.rules import Ranking, Score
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


def begin_result(line: Line, words: Vocabulary) -> None:
    if words.game.ranking:
        raise Mistake("duplicate", 'this game already has its "result"', line.span)
    words.game.ranking = Ranking(line.span, ir.Variable(A_PLAYER, "you", "you"))


def read_result(line: Line, words: Vocabulary, report: Report) -> None:
    ranking = words.game.ranking
    assert ranking is not None
    for row in [value_of(line)] if line.inline else body_of(line):
        with report.catching():
            found = report.read(row, "line of a result", Scope(words, {"you": ranking.you}))
            alone(row)
            has_rivals = any(len(set(mode.fullest)) > 1 for mode in words.game.modes)
            if has_rivals and ranking.you not in ir.variables_in(found["amount"]):
                hint = 'say what it has to do with a player, "you", as in: highest you.points'
                raise Mistake("contradiction", "this is the same for all players", row.span, hint)
            ranking.parts.append((found["amount"], row.span))
            ranking.signs.append(found.phrase.value)


def _amount(row: Line, scope: Scope, report: Report) -> ir.Expr:
    try:
        amount: ir.Expr = report.read(row, "amount", scope)
    except Mistake as mistake:
        mistake.diagnostic = replace(mistake.diagnostic, help=mistake.diagnostic.help or _WHAT_A_LINE_IS)
        raise
    return amount
