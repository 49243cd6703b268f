"""Ability words and symbols, which stand for words that many cards would otherwise repeat."""

from __future__ import annotations

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Line, Token

from ...ir.card_texts import Shorthand
from ...phrases import printed_words
from ...phrases.matcher import Matcher
from ...phrases.tokens import Mismatch
from ..effects import closures
from ..meanings import MEANINGS
from ..report import alone, value_of
from ..scope import of_a_bundle
from .reader import Reader

_OPENS_NO_COST = ("when", "after", "each", "at", "as", "while", "if", "before", "during", "once", "the", "on")


class Shorthands(Reader):
    def declare(self, line: Line) -> None:
        heading = self.heading(line)
        name = heading["name"] or f"{{{heading['symbol'].name.value}}}"
        if line.colon or heading["symbol"]:
            sentence = printed_words.printed_sentence(value_of(line), self.words)
            tokens = tuple(atom for atom in sentence.atoms if isinstance(atom, Token))
        else:
            alone(line)
            tokens = ()
        is_a_cost = bool(heading["symbol"] or (tokens and tokens[0].key not in _OPENS_NO_COST))
        self.words.shorthands.declare(name, Shorthand(tokens, is_a_cost), line.span)
        if tokens:
            self._defer(lambda: self._check(line, is_a_cost))

    def _check(self, line: Line, is_a_cost: bool) -> None:
        """It must work on some card, though it need not on each."""
        sentence = printed_words.printed_sentence(value_of(line), self.words)
        scope = of_a_bundle(closures.new_bundle(self.words.any_card), self.words)
        scope = scope.inner(is_printed=True, may_choose=is_a_cost)
        kind = "costs of a shorthand" if is_a_cost else "opening of a shorthand"
        try:
            Matcher(sentence, self.report.title, is_hasty=True, is_printed=True).whole(MEANINGS, kind, scope)
        except Mismatch:
            self.report.read_once(sentence, kind, scope, is_printed=True)
        if not is_a_cost and sentence.atoms[-1].span.text in ",:":
            raise Mistake("syntax", "leave out the sign at the end", sentence.atoms[-1].span)
