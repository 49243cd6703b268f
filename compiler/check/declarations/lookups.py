"""A stat that is looked up by a value of a list: "stat points by rank:", with a line for each value."""

from __future__ import annotations

from cardlang.dsl.diagnostics import Mistake, did_you_mean
from cardlang.dsl.nodes import Line
from cardlang.dsl.source import Span

from ... import english, ir
from ...ir.types import NUMBER, TRUTH
from ...phrases.index import meaning_of
from ..report import Report, body_of, value_of
from ..scope import Scope
from ..typed import literal, operation, read

MOST_LINES = 60


def formula(line: Line, key: str, where: Span, scope: Scope, report: Report) -> ir.Expr:
    """A thing with no value, such as a face-down card, has 0."""
    subject, stat = scope.names["self"], scope.words.properties.get(key)
    if stat is None or stat.type.kind != "value" or stat.type.many or not stat.holders & subject.type.names:
        raise Mistake("wrong-type", f'{subject.type} has no "{key}" that holds one value of a list', where)
    if len(rows := body_of(line)) > MOST_LINES:
        raise Mistake("too-large", f"a stat can be looked up in {MOST_LINES} lines at most", line.span)
    left = list(dict.fromkeys(value for name in sorted(stat.type.names) for value in scope.words.listed(name)))
    known, held, cases = {value.casefold(): value for value in left}, read(stat, subject), []
    for row in rows:
        if not left:
            raise Mistake("duplicate", f"every {stat.words} already has its amount", row.span)
        values = []
        if meaning_of(row, "the other values", in_full=True):
            values, left = left, []
        for names, span in [] if values else report.read(row, "names", scope, is_list=True)["name"]:
            for name in names:
                if (value := known.get(name.casefold())) is None:
                    hint = did_you_mean(name, known.values())
                    raise Mistake("wrong-value", f'there is no {stat.words} "{name}"', span, hint)
                if value not in left:
                    raise Mistake("duplicate", f'"{name}" already has its amount', span)
                left.remove(value)
                values.append(value)
        several = ir.Constant(stat.type.several, tuple(values), english.listed(values, "or"))
        cases.append((operation(TRUTH, "is any of", held, several), report.read(value_of(row), "amount", scope)))
    if left:
        message = f"there is no amount for {english.listed(left, 'or')}"
        raise Mistake("incomplete", message, line.span, 'add a line for each, or end with "otherwise: 0"')
    found: ir.Expr = literal(0)
    for test, amount in reversed(cases):
        found = operation(NUMBER, "if else", test, amount, found)
    return found
