"""Declared phrases: their words, and what their gaps hold."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from cardlang.dsl.diagnostics import Mistake, did_you_mean
from cardlang.dsl.nodes import Line, Sentence, Slot

from ... import english, ir
from ...ir import types
from ...ir.declarations import Form, Gap
from ...ir.types import Type
from ...phrases.index import opening_of
from ...phrases.nodes import Node
from ...phrases.table import RESERVED
from ...phrases.vocabulary import Vocabulary
from ..meanings import meaning
from ..report import Report
from ..scope import Scope
from ..typed import operation
from ..values import domains, zone_choices


class Signature:
    """The gaps of one declaration, which all its forms share. `source` and `you` are always there."""

    def __init__(
        self, words: Vocabulary, report: Report, untyped: Type | None = None, *, of_a_move: bool = False
    ) -> None:
        self.of_a_move = of_a_move
        self.words = words
        self.report = report
        self.untyped = untyped
        anything = Type("thing", words.any_card.names | {types.PLAYER})
        self.source = Gap(ir.Variable(anything, "source", "self"), 1)
        self.you = Gap(ir.Variable(types.A_PLAYER, "you", "you"), 2)
        self.gaps: list[Gap] = []

    @property
    def all_gaps(self) -> list[Gap]:
        return [self.source, self.you, *self.gaps]

    def scope(self, *, in_rules: bool) -> Scope:
        names: dict[str, ir.Expr] = {gap.variable.name.casefold(): gap.variable for gap in self.all_gaps}
        changeable = frozenset(gap.variable for gap in self.gaps)
        return Scope(self.words, names, changeable=changeable, may_choose=True, in_rules=in_rules)

    def form(self, written: Sequence[str | Slot], *, declares: bool) -> Form:
        """Only the first form of a declaration `declares` new gaps."""
        parts: list[str | Gap] = []
        for part in written:
            if isinstance(part, str):
                parts.append("'s" if part.casefold() == "'s" else part)
            elif (gap := self._gap(part, declares)) in parts:
                raise Mistake("duplicate", "this gap is already in the phrase", part.span)
            else:
                parts.append(gap)
        return Form(tuple(parts))

    def _gap(self, slot: Slot, declares: bool) -> Gap:
        known = {gap.variable.name.casefold(): gap for gap in self.all_gaps}
        name = slot.name
        if name.key in known and (not declares or known[name.key].index <= 2):
            if slot.holds:
                raise Mistake("misplaced", f"what {{{name.value}}} holds is already known", slot.span)
            return known[name.key]
        if not declares:
            hint = did_you_mean(name.key, known)
            raise Mistake("unknown-word", f"the first line has no gap called {{{name.value}}}", slot.span, hint)
        if name.key in known or (name.key in RESERVED and name.key != "target"):
            raise Mistake("reserved", f'"{name.value}" cannot be the name of this gap', name.span)
        described = options = None
        if slot.holds and opening_of(Line(slot.holds), "cost in a gap", in_full=True) and self.words.game.resources:
            self.gaps.append(Gap(ir.Variable(types.NUMBER, name.value, "parameter"), len(self.gaps) + 3, is_cost=True))
            return self.gaps[-1]
        lexicons = self.words.nouns, self.words.lists, self.words.zone_kinds
        if slot.holds is None and self.untyped and not self.words.nouns.get(name.key):
            holds = self.untyped
        elif slot.holds is None and not any(lexicon.get(name.key) for lexicon in lexicons):
            raise Mistake(
                "incomplete", "say what this gap holds", slot.span, f"write {{{name.value}: number}}, for example"
            )
        else:
            holds, described, options = self._holds(slot.holds or Sentence((name,), name.span))
        self.gaps.append(
            Gap(ir.Variable(holds, name.value, "parameter"), len(self.gaps) + 3, described, options=options)
        )
        return self.gaps[-1]

    def _holds(self, content: Sentence) -> tuple[Type, ir.Description | None, ir.Expr | None]:
        scope = Scope(self.words, {"source": self.source.variable, "you": self.you.variable})
        if self.of_a_move:
            del scope.names["source"]
        node = self.report.read(content, "content of a gap", scope)
        if node.meaning == "range" and not self.of_a_move:
            raise Mistake("misplaced", "only a move's gap has a range", content.span, 'write "number", and a "require"')
        if described := node["description"]:
            return types.CARD_NAME if node.meaning == "name" else described.it.type, described, None
        if node.meaning == "named":
            return node.phrase.value, None, None
        if node.meaning in ("any card", "plain"):
            return self.words.any_card if node.meaning == "any card" else Type(node.phrase.value), None, None
        if node.meaning == "range":
            options = operation(types.NUMBER.several, "numbers", node["least"], node["most"])
            return types.NUMBER, None, options
        values = zone_choices.zones_of(node["kind"], scope) if node["kind"] else domains.values_of(node["lists"])
        return values.type.one, None, values


@meaning
def phrase(node: Node, scope: Scope) -> Sequence[str | Slot]:
    parts: Sequence[str | Slot] = node["form"]
    if all(isinstance(part, Slot) for part in parts):
        raise node.missing("at least one word")
    return parts


@meaning
def lists(node: Node, scope: Scope) -> Type:
    return Type("value", frozenset(node.each("list")))


@lru_cache(maxsize=1024)
def shape(form: Form, *, loosely: bool) -> tuple[object, ...]:
    """Two forms of one shape match the same sentences. Loosely, gaps for any cards and players are alike."""
    return tuple(
        (p.type.kind if loosely else p.type) if isinstance(p, Gap) else english.drop_s(p.casefold()) for p in form.parts
    )
