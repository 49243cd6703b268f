"""Conditions with gaps, declared once and used by their words: "define {wearer: unit} can bear {gear: card}: ..."."""

from __future__ import annotations

from functools import reduce
from itertools import islice

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Line

from ... import ir
from ...ir.declarations import Definition, Form, Gap
from ...ir.types import A_PLAYER, TEXT, TRUTH
from ...phrases.nodes import Node
from ...phrases.tokens import Mismatch
from ...phrases.vocabulary import Vocabulary
from ..chains import MAX_BUILT_ON
from ..meanings import meaning
from ..report import Report, alone, body_of
from ..scope import Scope
from ..typed import expect, made, negated, operation, words
from .signatures import Signature, shape

_DENIALS = {"can": ("cannot",), "is": ("is", "not")}


def declare(line: Line, vocabulary: Vocabulary, report: Report) -> None:
    """It can use only those above it, so none is defined by itself."""
    signature = Signature(vocabulary, report)
    form = signature.form(report.read(line, "declaration")["form"], declares=True)
    if not isinstance(form.parts[0], Gap) or not isinstance(form.parts[1], str) or form.gaps != signature.gaps:
        hint = "write, for example: define {one: card} outranks {rival: card}: one.cost > rival.cost"
        raise Mistake("incomplete", "a definition starts with a gap of its own, and then a word", line.span, hint)
    if any(shape(other, loosely=True) == shape(form, loosely=True) for other, _ in vocabulary.definition_forms.all):
        raise Mistake("duplicate", f'the phrase "{form}" is already declared', line.span)
    scope = signature.scope(in_rules=False).reading()
    del scope.names["source"]
    tests = []
    for row in body_of(line):
        tests.append(report.read(row, "condition", scope))
        alone(row)
    test = _all_of(tests)
    if any(islice((node for node in ir.walk(test) if ir.is_operation(node, "defined")), MAX_BUILT_ON, None)):
        raise Mistake(
            "too-deep", f"written out in full, this uses other definitions over {MAX_BUILT_ON} times", line.span
        )
    definition = Definition(signature.gaps, signature.you.variable, test)
    if denial := _DENIALS.get(form.parts[1].casefold()):
        definition.denied_in.append(Form((form.parts[0], *denial, *form.parts[2:])))
    for each in (form, *definition.denied_in):
        vocabulary.definition_forms.add(each, definition)


def _all_of(tests: list[ir.Expr]) -> ir.Expr:
    middle = len(tests) // 2  # by halves, so that many lines do not nest deeply
    return operation(TRUTH, "and", _all_of(tests[:middle]), _all_of(tests[middle:])) if middle else tests[0]


@meaning
def defined(node: Node, scope: Scope, subject: ir.Expr) -> ir.Expr:
    """Its operands are its words, its test, and then each name in the test with what it stands for."""
    form, definition = node.declared
    if subject.type.many or subject.type.kind != form.gaps[0].type.kind:
        raise Mismatch
    given = [subject, *node.read("arguments", scope.reading(), form, 1)]
    values = {gap: expect(node, value, gap.type) for gap, value in zip(form.gaps, given, strict=True)}
    # A card that does not fit its gap is passed over, as it is by a verb.
    fits: list[ir.Expr] = [
        ir.Matches(TRUTH, gap.variable, gap.description)
        for gap in values
        if gap.description and gap.type.kind == "thing"
    ]
    test = _all_of([*fits, definition.test])
    spoken = [values[part] if isinstance(part, Gap) else words(part) for part in form.parts]
    names = [definition.you, scope.you or operation(A_PLAYER, "active player")]
    names += (part for gap, value in values.items() for part in (gap.variable, value))
    sentence = reduce(lambda start, word: operation(TEXT, "followed by", start, word), spoken)
    return made(node, TRUTH, sentence, negated(test, form in definition.denied_in), *names)
