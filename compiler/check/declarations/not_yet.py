"""Text that a card prints, and that cannot be played yet. Such a card is in no game."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from cardlang.dsl.diagnostics import Diagnostic, Mistake
from cardlang.dsl.formatter import INDENT
from cardlang.dsl.lexer import lex
from cardlang.dsl.nodes import Line
from cardlang.dsl.parser import parse
from cardlang.dsl.source import Source

from ...ir.card_texts import NotYet
from ...ir.declarations import Card
from ...phrases.index import opening_of
from ..report import Report, alone, body_of

Trial = Callable[[Sequence[Line], Report], None]  # checks lines as if they were the card's


def is_one(line: Line) -> bool:
    return opening_of(line, "not yet", in_full=True) is not None


def read(card: Card, line: Line, report: Report) -> None:
    if card.not_yet:
        raise Mistake("duplicate", 'this card already has its "not yet"', line.span)
    card.not_yet = NotYet((), (), None, line.span)  # even if the rest is wrong
    reason = report.read(line, "not yet")["reason"]
    rows = body_of(line) if line.colon or line.indented or not reason else ()
    texts = tuple(report.read(row, "text") for row in rows)
    for row in rows:
        alone(row)
    card.not_yet = NotYet(texts, tuple(row.span for row in rows), reason, line.span)


def is_cut_by_a_comment(text: str) -> bool:
    """As a line of a card, it would lose all from its # on."""
    tokens, stray = lex(text, 1)
    return not stray and "#" in text[(tokens[-1].end_column or 1) - 1 if tokens else 0 :]


def explain(left: NotYet, trial: Trial, report: Report) -> None:
    """Warns of what stands in the way: the designer's reason, or else the first mistake in each line."""
    start = "this card is left out of play"
    if left.reason:
        report.warn("not-yet", f"{start}: {left.reason}", left.span)
        return
    in_the_way = _mistakes(left.lines, trial, report.title)
    for at, mistake in sorted(in_the_way.items()):
        report.warn("not-yet", f"{start}: {mistake.message}", left.spans[at], mistake.help and str(mistake.help))
    if left.lines and not in_the_way:
        hint = 'take away "not yet:" and the quotation marks'
        report.warn("not-yet", f"{start}, though its text now compiles", left.span, hint)


def _mistakes(texts: Sequence[str], trial: Trial, title: str) -> dict[int, Diagnostic]:
    file, found = parse(Source("", "", "".join(["card:\n", *(f"{INDENT}{text}\n" for text in texts)])))
    apart = Report(title)
    trial(file.lines[0].body, apart)
    mistakes: dict[int, Diagnostic] = {}
    for mistake in (*found, *apart.diagnostics) if texts else ():
        if mistake.severity == "error":
            mistakes.setdefault(min(max(mistake.line - 2, 0), len(texts) - 1), mistake)
    for at in (at for at, text in enumerate(texts) if is_cut_by_a_comment(text)):
        mistakes[at] = Diagnostic("syntax", 'a "#" starts a comment', file.lines[0].span)
    return mistakes
