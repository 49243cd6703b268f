"""Parses a source into its syntax tree. A bad line is reported, and the rest is still parsed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import lark

from cardlang.grammar import grammar_text

from .diagnostics import Diagnostic, Mistake, refusal
from .fixes import Fix
from .nodes import Atom, File, Group, Line, Sentence, Slot, Token
from .slips import stray_character
from .source import Source, Span

MAX_NESTING = 12
MAX_DIGITS = 9
TAB_WIDTH = 4
_PLAIN_SPELLINGS = {"–": "-", "−": "-", "’s": "'s"}
_ESCAPE = re.compile(r'\\(["\\])')


@cache
def _lark() -> lark.Lark:
    return lark.Lark(grammar_text(), parser="lalr", lexer="basic", maybe_placeholders=False)


@cache
def _lexer() -> lark.Lark:
    """With a parser, Lark would build its lexer anew for every line."""
    return lark.Lark(grammar_text(), parser=None, lexer="basic")


def parse(source: Source) -> tuple[File, list[Diagnostic]]:
    if refused := refusal(source):
        return File(source, (Line(Sentence((), refused.span), broken=True),)), [refused]
    parser = _FileParser(source)
    return File(source, parser.parse()), parser.diagnostics


class _FileParser:
    """Feeds Lark the layout tokens itself, as Lark's own indenter stops at the first bad line."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.diagnostics: list[Diagnostic] = []
        self.broken_lines: set[int] = set()
        self.indents = [0]

    def parse(self) -> tuple[Line, ...]:
        parser: Any = _lark().parse_interactive("")
        for token in self._tokens():
            parser.feed_token(token)
        return tuple(self._line(tree) for tree in parser.feed_eof().children)

    def _tokens(self) -> Iterator[lark.Token]:
        started = False
        for number, text in enumerate(self.source.lines, start=1):
            content = text.lstrip()
            if not content or content.startswith("#"):
                continue
            margin = text[: len(text) - len(content)]
            yield from self._layout(Span(self.source, number, 1, len(margin) + 1), started)
            yield from self._line_tokens(number, text)
            yield lark.Token("_NEWLINE", "")
            started = True
        for _ in self.indents[1:]:
            yield lark.Token("_DEDENT", "")

    def _layout(self, margin: Span, started: bool) -> Iterator[lark.Token]:
        indents = self.indents
        width = len(margin.text.expandtabs(TAB_WIDTH))
        if width > indents[-1]:
            if not started:
                self._report("indentation", "the first line of a file starts at the margin", margin)
            elif len(indents) > MAX_NESTING:
                self._report("too-deep", f"lines can be nested {MAX_NESTING} deep at most", margin)
                self.broken_lines.add(margin.line)
            else:
                indents.append(width)
                yield lark.Token("_INDENT", "")
            return
        while width < indents[-1]:
            if width > indents[-2]:
                hint = f"indent it by {indents[-2]} or {indents[-1]} spaces"
                self._report("indentation", "this line does not line up with any line above it", margin, hint)
                self.broken_lines.add(margin.line)
                return
            indents.pop()
            yield lark.Token("_DEDENT", "")

    def _line_tokens(self, number: int, text: str) -> list[lark.Token]:
        """The tokens of a line. Of a bad line, only its opening words, so that its name is still known."""
        tokens: list[lark.Token] = []
        try:
            try:
                for token in _lexer().lex(text):
                    token.line = number
                    tokens.append(token)
            except lark.UnexpectedCharacters as error:
                raise stray_character(Span(self.source, number, error.column, error.column + 1)) from None
            self._check_shape(tokens)
        except Mistake as mistake:
            self.diagnostics.append(mistake.diagnostic)
            self.broken_lines.add(number)
            plain = ("WORD", "TEXT")
            kept = next((at for at, token in enumerate(tokens) if token.type not in plain), len(tokens))
            return tokens[:kept] or [lark.Token("SYMBOL", "?", line=number, column=1, end_column=2)]
        return tokens

    def _check_shape(self, tokens: list[lark.Token]) -> None:
        """Finds what the grammar would reject, so as to say why in a designer's words."""
        opened: list[lark.Token] = []
        colons = 0
        for at, token in enumerate(tokens):
            kind, before = token.type, tokens[at - 1].type if at else "COLON"
            if before == "OPEN_SLOT" and (kind != "WORD" or _kind_at(tokens, at + 1) not in _AFTER_SLOT_NAME):
                raise self._mistake("curly brackets hold one name, as in {X} or {amount: number}", token)
            if kind in ("OPEN", "OPEN_SLOT"):
                opened.append(token)
            elif kind in ("CLOSE", "CLOSE_SLOT"):
                if not opened or opened.pop().type != kind.replace("CLOSE", "OPEN"):
                    raise self._mistake(f'this "{token}" closes nothing', token)
                if before == "COLON":
                    raise self._mistake("something is missing after the colon", token)
            elif kind == "COLON":
                if before == "COLON":
                    fix = Fix.of_span(self._span(token), "", safe=True) if at else None
                    raise Mistake("syntax", "a colon needs some words before it", self._span(token), fix=fix)
                if opened and tokens[at - 2].type != "OPEN_SLOT":
                    raise self._mistake(f'this "{opened[-1]}" is not closed before the colon', opened[-1])
                colons += not opened
            elif kind == "NUMBER" and len(token) > MAX_DIGITS:
                raise self._mistake(f"a number can have {MAX_DIGITS} digits at most", token, "too-large")
            elif kind == "TEXT" and any(unicodedata.category(letter) in ("Cc", "Cs") for letter in token):
                raise self._mistake("this text holds a tab or another invisible control character", token)
            if max(len(opened), colons + len(self.indents) - 1) > MAX_NESTING:
                raise self._mistake(f"this is nested more than {MAX_NESTING} deep", token, "too-deep")
        if opened:
            raise self._mistake(f'this "{opened[-1]}" is never closed', opened[-1])

    def _mistake(self, message: str, token: lark.Token, code: str = "syntax") -> Mistake:
        return Mistake(code, message, self._span(token))

    def _report(self, code: str, message: str, span: Span, hint: str | None = None) -> None:
        self.diagnostics.append(Diagnostic(code, message, span, hint))

    def _span(self, token: Any) -> Span:
        return Span(self.source, token.line, token.column, token.end_column)

    def _line(self, tree: Any) -> Line:
        clause, *block = tree.children
        indented = tuple(self._line(child) for child in block[0].children) if block else ()
        line = self._clause(clause, indented)
        return replace(line, broken=True) if line.span.line in self.broken_lines else line

    def _clause(self, tree: Any, indented: tuple[Line, ...]) -> Line:
        head = self._sentence(tree.children[0])
        if len(tree.children) < 3:
            return Line(head, colon=tree.data == "heading", indented=indented)
        rest = tree.children[2]
        if rest.data == "heading":
            return Line(head, colon=True, inline=self._clause(rest, indented))
        return Line(head, colon=True, inline=self._clause(rest, ()), indented=indented)

    def _sentence(self, tree: Any) -> Sentence:
        atoms = [self._atom(child) for child in tree.children]
        last = atoms[-1]
        if len(atoms) > 1 and isinstance(last, Token) and last.key == ".":
            atoms.pop()
        return Sentence(tuple(atoms), atoms[0].span.to(atoms[-1].span))

    def _atom(self, node: Any) -> Atom:
        if isinstance(node, lark.Token):
            return self._token(node)
        opening, *inside, closing = node.children
        span = self._span(opening).to(self._span(closing))
        if node.data == "group":
            return Group(tuple(self._atom(child) for child in inside), span)
        return Slot(self._token(inside[0]), self._sentence(inside[2]) if len(inside) > 1 else None, span)

    def _token(self, token: lark.Token) -> Token:
        text, span = str(token), self._span(token)
        if token.type == "TEXT":
            return Token("text", _ESCAPE.sub(r"\1", text[1:-1]), "", span)
        if token.type == "NUMBER":
            return Token("number", text, text, span)
        key = text.casefold()
        return Token("word" if token.type == "WORD" else "symbol", text, _PLAIN_SPELLINGS.get(key, key), span)


_AFTER_SLOT_NAME = ("COLON", "CLOSE_SLOT")


def _kind_at(tokens: list[lark.Token], at: int) -> str:
    return tokens[at].type if at < len(tokens) else ""
