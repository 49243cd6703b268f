"""Reads a sentence into nodes, by the table and the phrases that a game declares."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from cardlang.dsl.diagnostics import Mistake

from . import mismatches, patterns
from .filling import Filling
from .index import INDEXED, WORD_BITS, Indexed, Spelling
from .nodes import FAILED, Given, Node, Origin
from .patterns import END, Look, Words
from .table import GAP_KINDS
from .terminals import ABSENT, KIND_BITS, NAMED_BIT, NAMED_NUMBER_BIT, TERMINALS
from .tokens import Mismatch, Tokens
from .vocabulary import LEXICONS


@dataclass
class Meanings:
    """The checker's side. A meaning takes a node, a scope, and as many as it needs of the values given to its gap."""

    functions: dict[str, tuple[Callable[..., Any], int]] = field(default_factory=dict)
    contexts: Mapping[str, Callable[..., object]] = field(default_factory=dict)


class Matcher(Tokens):
    meanings: Meanings
    bits: list[int]  # for each token, what it could start
    notes: dict[Any, Any]  # what the checker keeps about this sentence
    knows_printed = True  # it reads the wordings of printed English too
    is_past = False  # an event is being read in the past tense
    infix = ""  # a kind of phrase that may follow the verb of the event being read. Its value is kept in the notes.

    def whole(self, meanings: Meanings, kind: str, scope: Any, *given: Any) -> Any:
        """Reads every word of the sentence, or raises a Mistake; in haste, a Mismatch."""
        self.meanings, self.notes = meanings, {}
        self.bits = bits = []
        layers = scope.words.layers if scope else ()
        for key, token_kind in zip(self.keys, self.kinds, strict=True):
            found = WORD_BITS.get(key, 0) | KIND_BITS[token_kind]
            for layer in layers:
                if key in layer.first_words:
                    found |= layer.first_words[key]
            bits.append(found | _SPOKEN if self.is_printed and token_kind == "word" else found)
        value = self.match(kind, scope, given)
        if value is not ABSENT and value is not FAILED:
            if self.keys[self.at] == END:
                return value
            self.want(mismatches.THE_END, self.at)
        raise Mismatch if self.is_hasty else self.explained()

    def explained(self) -> Mistake:
        return mismatches.explained(self)

    def match(self, name: str, scope: Any, given: Given, origin: Origin = None, wanted: str | None = None) -> Any:
        start, ready = self.at, INDEXED.get(name)
        if ready is None:
            return self._terminal(name, scope, given, wanted)
        kind, spellings = ready.kind, self._candidates(ready, scope)
        origin = origin if kind.continues else None
        if not spellings:
            value = ABSENT
        elif kind.is_remembered:
            value = self._remembered(ready, spellings, scope)
        elif kind.longest_wins:
            value = self._longest(spellings, scope, given, origin)
        elif len(spellings) == 1:
            value = self._read(spellings[0], scope, given, origin)
        else:
            value = self._first(ready, spellings, scope, given, origin)
        while value is not ABSENT and value is not FAILED:
            if not kind.then or not (spellings := self._candidates(ready := INDEXED[kind.then], scope)):
                return value
            if (longer := self._first(ready, spellings, scope, (value,), (start, self.at))) is ABSENT:
                return value
            if longer is FAILED and self.is_printed:  # its "and" may start another clause
                return value
            value = longer
        if self.at != start:
            self.at = start
        if not self.is_hasty and (wanted := kind.wanted if wanted is None else wanted):
            self.want(wanted, start)
        return value

    def _terminal(self, name: str, scope: Any, given: Given, wanted: str | None) -> Any:
        if name in GAP_KINDS:
            return Filling(self, GAP_KINDS[name], scope, given[0]).read(*given[1:])
        if name == "given word":
            return next((one for one in given[0] if self.take((patterns.word(one.casefold()),))), ABSENT)
        terminal = TERMINALS[name]
        value = terminal.read(self, scope, wanted is None and not self.is_hasty)
        if value is ABSENT and not self.is_hasty and (wanted := terminal.wanted if wanted is None else wanted):
            self.want(wanted, self.at)
        return value

    def _candidates(self, ready: Indexed, scope: Any) -> list[Spelling]:
        if not self.is_hasty:
            return ready.spellings
        bits = self.bits[at := self.at]
        if scope and (key := self.keys[at]) in scope.names:
            bits |= NAMED_BIT | NAMED_NUMBER_BIT if scope.names[key].type.kind == "number" else NAMED_BIT
        return ready[bits]

    def _first(self, ready: Indexed, spellings: list[Spelling], scope: Any, given: Given, origin: Origin) -> Any:
        outcome = ABSENT
        for spelling in spellings:
            value = self._read(spelling, scope, given, origin)
            if value is FAILED:
                outcome = FAILED
                if ready.kind.opening_decides:
                    break
            elif value is not ABSENT:
                return value
        return outcome

    def _remembered(self, ready: Indexed, spellings: list[Spelling], scope: Any) -> Any:
        start = self.at
        key = ready.kind.name, start, id(scope)
        if known := self.memo.get(key):
            self.resume(known[1])
            return known[0]
        value = self._first(ready, spellings, scope, (), None)
        self.memo[key] = value, self.bookmark(start), scope  # holding the scope keeps its id from being used again
        return value

    def _longest(self, spellings: list[Spelling], scope: Any, given: Given, origin: Origin) -> Any:
        """Of readings that are equally long, the nearest declared wins."""
        start, within = self.at, self.within
        found: list[tuple[int, int, object, Any, Any]] = []
        for spelling in spellings:
            phrase = spelling.phrase
            keys = self.keys if self.is_hasty and not self.is_past else None
            for rank, form, owner in scope.words.forms(phrase.declared, keys) if phrase.declared else [_UNDECLARED]:
                value = self._read(spelling, scope, given, origin, form and (form, owner))
                if value is not ABSENT and value is not FAILED:
                    found.append((-self.at, rank + phrase.rank, form or phrase.called, value, self.bookmark(start)))
                self.at, self.within = start, within
        if not found:
            return ABSENT
        found.sort(key=lambda reading: reading[:2])
        self.resume(found[0][4])
        if len(found) == 1 or found[0][:2] != found[1][:2]:
            return found[0][3]
        message = f'this can be read both as "{found[0][2]}" and as "{found[1][2]}"'
        self.refuse(Mistake("ambiguous", message, self.span(start, self.at), "reword one of the two"))
        return FAILED

    def _read(self, spelling: Spelling, scope: Any, given: Given, origin: Origin, declared: Any = None) -> Any:
        phrase = spelling.phrase
        if phrase.is_printed and not self.knows_printed:
            return ABSENT
        if phrase.only and not self.meanings.contexts[phrase.only](scope, *given):
            return ABSENT
        if spelling.needs and self.is_hasty and spelling.needs.isdisjoint(self.keys):
            return ABSENT
        if gap := spelling.passes_to:
            return self.match(gap.kind, scope, given, origin, gap.wanted)
        start, within, was_hasty, pattern = self.at, self.within, self.is_hasty, spelling.pattern
        node, outcome = Node(self, spelling, scope, origin, declared), ABSENT
        self.is_hasty = was_hasty or phrase.is_a_mistake or (phrase.is_printed and not self.is_printed)
        try:
            if not pattern.opening or node.takes(pattern.opening):
                outcome = FAILED
                if phrase.role == "meaning":
                    function, arity = self.meanings.functions[phrase.meaning]
                    value = function(node, scope, *given[:arity]) if arity else function(node, scope)
                else:
                    value = node.by_itself(given)
                if node.next < len(pattern.gaps):
                    node.skip_to(len(pattern.gaps))
                self.is_hasty = was_hasty
                return value
        except Mismatch:
            pass
        self.at, self.within, self.is_hasty = start, within, was_hasty
        return outcome

    def passes(self, step: Words | Look, scope: Any) -> bool:
        if isinstance(step, Words):
            return self.take(step.runs[0]) if len(step.runs) == 1 else any(map(self.take, step.runs))
        if step.anywhere:
            return step.anywhere in self.keys
        start, was_hasty, self.is_hasty = self.at, self.is_hasty, True
        if step.kind:
            is_there = (value := self.match(step.kind, scope, ())) is not ABSENT and value is not FAILED
        else:
            is_there = any(map(self.take, step.runs))
        self.at, self.is_hasty = start, was_hasty
        return is_there == step.is_wanted


_SPOKEN = LEXICONS["properties"] | LEXICONS["adjectives"]  # a card may print these in other words
_UNDECLARED = 0, None, None
