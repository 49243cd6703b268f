"""Reads a phrase that a game declares, in each of the ways that English can say it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import english, ir
from ..ir.declarations import Form, Gap
from . import patterns
from .nodes import FAILED
from .printed_words import STOP
from .table.gaps import HERE, LEAD_TO_A_PLACE
from .terminals import ABSENT
from .tokens import Surroundings

if TYPE_CHECKING:
    from .matcher import Matcher

_POINT_BACK = frozenset(("its", "their", "itself"))
_ENDS = (patterns.END, STOP, ",", ";")
_LEFT_UNSAID = (("cards", None, "and"), ("damage", "to", "to"))  # "draw 2 and ...", "deal 2 to ..."
_LATER = object()  # an amount that follows, after "equal to"


class Divided(NamedTuple):
    """Those among whom a verb's amount is shared out."""

    things: ir.Expr
    at_random: bool


class Filling:
    def __init__(self, matcher: Matcher, kinds: Mapping[str, str], scope: Surroundings, form: Form) -> None:
        self.m = matcher
        self.kinds = kinds
        self.scope = scope.inner(is_in_a_pair=True) if "and" in form.parts else scope
        self.form = form
        self.values: list[Any] = []
        self.divided: bool | None = None

    def read(self, first: int = 0, name: str = "") -> Any:
        """The values in its gaps, from its part `first`. A keyword's form follows its `name`."""
        m, parts = self.m, self.form.parts
        start, complaint = m.at, m.complaint
        for at in range(first, len(parts)):
            part = parts[at]
            if isinstance(part, Gap) and name:
                m.within = f"{name} {self.form}"
            if not (self._gap(at, part) if isinstance(part, Gap) else self._word(at, part)):
                break
            if _LATER in self.values and (amount := self._maybe("late amount")) is not None:
                self.values[self.values.index(_LATER)] = amount
        else:
            if _LATER not in self.values:
                return self.values
        # A phrase that starts with a gap is tried on every sentence, so without its words it has nothing to say.
        word = next((part for part in parts[first:] if isinstance(part, str) and part != "'s"), None)
        if word and isinstance(parts[first], Gap) and english.inflections(word.casefold()).isdisjoint(m.keys[start:]):
            m.complaint = complaint
        m.at = start
        return ABSENT

    def _maybe(self, kind: str, *given: Any) -> Any:
        value = self.m.match(kind, self.scope, given, wanted="")
        return None if value is ABSENT or value is FAILED else value

    def _gap(self, at: int, gap: Gap) -> bool:
        m = self.m
        kind = "possessor" if self.form.parts[at + 1 : at + 2] == ("'s",) else gap.type.kind
        may_follow = kind == "number" and "equal" in m.keys[m.at :]
        value: Any
        if may_follow and self._maybe("some amount"):
            value = _LATER
        else:
            start, name = m.at, self.kinds.get(kind) or self.kinds[""]
            value = m.match(name, self.scope, (gap,))
            if name == "thing in a step" and self.form.parts[at + 1 : at + 2] == ("in",) and m.keys[m.at] != "in":
                m.at = start  # the card may have taken the move's "in" for its own
                value = m.match(name, self.scope.inner(is_before_in=True), (gap,))
        if value is ABSENT or value is FAILED:
            if not may_follow:
                return False
            value = _LATER
        if kind == "thing" and isinstance(value, ir.Expr) and (m.is_printed or not _POINT_BACK.isdisjoint(m.keys)):
            self.scope = self.scope.having_met(value, is_the_subject=not at)
        self.values.append(value if self.divided is None else Divided(value, self.divided))
        return True

    def _word(self, at: int, word: str) -> bool:
        m, parts = self.m, self.form.parts
        before, after = parts[at - 1] if at else None, parts[at + 1] if at + 1 < len(parts) else None
        if word == "'s" and not isinstance(before, str):
            return True
        if m.keys[m.at] == HERE and word.casefold() in LEAD_TO_A_PLACE and isinstance(after, Gap):
            return after.type.kind == "place"  # nobody writes "in here"
        is_the_verb = at == 1 and isinstance(before, Gap)
        ends_a_moment = after is None and ("'s" in parts or not self.form.gaps)  # as in "your turn begins"
        if m.is_past and (ends_a_moment or (is_the_verb and word != "'s")):
            return m.take_part(self.form, at, patterns.past_of(word.casefold()))
        if m.take_part(self.form, at, patterns.word(word.casefold())):
            if is_the_verb and m.infix:
                m.notes[m.infix] = self._maybe(m.infix)
            return True
        return self._said_otherwise(at, word.casefold(), before, after)

    def _said_otherwise(self, at: int, word: str, before: str | Gap | None, after: str | Gap | None) -> bool:
        if word == "is" and at == 1:
            return bool(self._maybe("comes to be"))
        if word == "to" and isinstance(after, Gap) and "among" in self.m.keys:
            self.divided = self._maybe("divided among")
            return self.divided is not None
        if not (isinstance(before, Gap) and before.type.kind == "number" and self.values):
            return False
        if self._maybe("in addition"):
            return self.m.take_part(self.form, at, patterns.word(word)) or self._goes_without_saying(word, after)
        if word == "cards" and after is None and self.m.is_printed and self.m.keys[self.m.at] in _ENDS:
            return True  # "draw 1"
        if self.m.is_printed and (word, after, self.m.keys[self.m.at]) in _LEFT_UNSAID:
            return True
        if self.m.keys[self.m.at - 2 : self.m.at] == ["that", "many"]:
            return self._goes_without_saying(word, after)
        # "lose half your health" has named what is lost.
        amount = self.values[-1]
        stats = (node.property for node in ir.walk(amount) if isinstance(node, ir.Read)) if amount is not _LATER else ()
        return any(stat.name.casefold() == word for stat in stats)

    def _goes_without_saying(self, word: str, after: str | Gap | None) -> bool:
        """A last noun that the line has used before, as in "get 1 more"."""
        is_known = not english.inflections(word).isdisjoint(self.m.keys[: self.m.at])
        return is_known and after is None and self.m.keys[self.m.at] in _ENDS
