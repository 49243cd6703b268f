"""Declared phrases: their words, and what their gaps hold."""

from __future__ import annotations

from functools import lru_cache

from cardlang.dsl.diagnostics import Mistake, did_you_mean
from cardlang.dsl.nodes import Sentence, Slot

from .. import english, ir
from ..ir import types
from ..ir.declarations import Form, Gap
from ..ir.types import Type
from . import descriptions
from .cursor import Cursor, Mismatch
from .report import Report
from .statements import RESERVED
from .vocabulary import Scope, Vocabulary

_PLAIN_TYPES = {
    "number": types.NUMBER,
    "yes or no": types.TRUTH,
    "zone": types.PLACE,
    "card name": types.CARD_NAME,
    "counter": types.COUNTER,
}


class Signature:
    """The gaps of one declaration, which all its forms share. `source` and `you` are always there."""

    def __init__(self, words: Vocabulary, report: Report, untyped: Type | None = None) -> None:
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

    def form(self, c: Cursor, *, declares: bool) -> Form:
        """Reads the rest of the sentence as a form. Only the first form of a declaration has new gaps."""
        parts: list[str | Gap] = []
        while not c.done and (c.peek(), c.peek(1)) != (",", "if"):
            if c.at in c.slots:
                gap = self._gap(c.slots[c.at], declares)
                if gap in parts:
                    raise Mistake("duplicate", "this gap is already in the phrase", c.slots[c.at].span)
                parts.append(gap)
                c.at += 1
            else:
                word = c.token("word", "a word, or a gap such as {amount: number}")
                parts.append(word.key if word.key == "'s" else word.value)
        return Form(tuple(parts))

    def phrase(self, c: Cursor, *, declares: bool) -> Form:
        form = self.form(c, declares=declares)
        if all(isinstance(part, Gap) for part in form.parts):
            raise c.missing("at least one word")
        return form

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
        described = None
        if slot.holds and slot.holds.span.text.casefold() == "cost" and self.words.game.resources:
            self.gaps.append(Gap(ir.Variable(types.NUMBER, name.value, "parameter"), len(self.gaps) + 3, is_cost=True))
            return self.gaps[-1]
        if slot.holds is None and self.untyped and not self.words.nouns.get(name.key):
            holds = self.untyped
        elif slot.holds is None and not (self.words.nouns.get(name.key) or self.words.lists.get(name.key)):
            raise Mistake(
                "incomplete", "say what this gap holds", slot.span, f"write {{{name.value}: number}}, for example"
            )
        else:
            holds, described = self.report.cursor(slot.holds or Sentence((name,), name.span)).whole(self._holds)
        self.gaps.append(Gap(ir.Variable(holds, name.value, "parameter"), len(self.gaps) + 3, described))
        return self.gaps[-1]

    def _holds(self, c: Cursor) -> tuple[Type, ir.Description | None]:
        scope = Scope(self.words, {"source": self.source.variable, "you": self.you.variable})
        if plain := c.one_of(*_PLAIN_TYPES):
            return _PLAIN_TYPES[plain], None
        if c.take("card as it last was"):
            return self.words.any_card, None
        if c.take("name of a"):
            return types.CARD_NAME, descriptions.description(c, scope)
        if listed := c.attempt(list_type, self.words):
            return listed, None
        c.take("a")
        described = descriptions.description(c, scope)
        return described.it.type, described


def list_type(c: Cursor, words: Vocabulary) -> Type:
    names = [c.lookup(words.lists)]
    while names[-1] and c.take("or"):
        names.append(c.lookup(words.lists))
    if None in names:
        raise Mismatch
    return Type("value", frozenset(name for name in names if name))


@lru_cache(maxsize=1024)
def shape(form: Form, *, loosely: bool) -> tuple[object, ...]:
    """Two forms of one shape match the same sentences. Loosely, gaps for any cards and players are alike."""
    return tuple(
        (p.type.kind if loosely else p.type) if isinstance(p, Gap) else english.drop_s(p.casefold()) for p in form.parts
    )
