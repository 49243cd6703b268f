"""Parses a source into its syntax tree. A bad line is reported, and the rest is still parsed."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from sys import intern
from typing import Any

import lark

from . import layout, lexer, limits
from .diagnostics import Diagnostic, Mistake, refusal
from .fixes import Fix
from .limits import MAX_DIGITS, MAX_NESTING
from .nodes import REMINDER, Atom, File, Group, Line, Sentence, Slot, Token
from .source import Source, Span
from .stray_characters import stray_character

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# Some editors show these as the end of a line, which would hide what follows a comment.
_HIDDEN_BREAK = re.compile(r"[\v\x85\u2028\u2029]\s*\S")
_INDENT, _DEDENT, _NEWLINE = (lark.Token(kind, "") for kind in ("_INDENT", "_DEDENT", "_NEWLINE"))


def parse(source: Source) -> tuple[File, list[Diagnostic]]:
    if refused := refusal(source):
        return File(source, (Line(Sentence((), refused.span), broken=True),)), [refused]
    parser = _FileParser(source)
    return File(source, parser.parse()), parser.diagnostics


def parse_span(span: Span) -> Line | None:
    """A part of a line, as a line by itself."""
    parser = _FileParser(span.source)
    lines = parser.read([layout.Placed(layout.Row(span.line, " " * (span.column - 1) + span.text, ""), 0)])
    return None if parser.diagnostics or not span.text.strip() else lines[0]


@lru_cache(maxsize=512)
def parse_text(text: str) -> Line | None:
    return parse_span(Span(Source("(built in)", "(built in)", text), 1, 1, len(text) + 1))


class _FileParser:
    """Feeds Lark the layout tokens itself, as Lark's own indenter stops at the first bad line."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.diagnostics: list[Diagnostic] = []
        self.broken_lines: set[int] = set()

    def parse(self) -> tuple[Line, ...]:
        lines: list[Line] = []
        # A declaration at a time, so that Lark's tree of a large file is never held whole.
        for declaration in layout.declarations(self.source):
            earlier = len(self.diagnostics)
            read = self.read(declaration)
            is_long = len(declaration) > limits.MAX_ELSE_IFS
            lines += limits.shorten_ladders(read, self.diagnostics) if is_long else read
            self.diagnostics[earlier:] = limits.refused_once(self.diagnostics[earlier:])
        self._find_hidden_breaks()
        return tuple(lines)

    def read(self, declaration: Sequence[layout.Placed]) -> list[Line]:
        parser: Any = lexer.grammar().parse_interactive("")
        for token in self._tokens(declaration):
            parser.parser_state.feed_token(token)
        return [self._line(tree) for tree in parser.feed_eof().children]

    def _find_hidden_breaks(self) -> None:
        for number, text in enumerate(self.source.lines, start=1):
            if "#" not in text or not _HIDDEN_BREAK.search(text):
                continue
            tokens, stray = lexer.lex(text, number)
            comment = text.find("#", (tokens[-1].end_column or 1) - 1 if tokens else 0)
            if not stray and comment >= 0 and (match := _HIDDEN_BREAK.search(text, comment)):
                span = Span(self.source, number, match.start() + 1, match.start() + 2)
                message = f"the invisible character U+{ord(span.text):04X} looks like a new line, but is not one"
                self.diagnostics.append(Diagnostic("syntax", message, span, "delete it, and press Enter instead"))

    def _tokens(self, declaration: Sequence[layout.Placed]) -> list[lark.Token]:
        tokens: list[lark.Token] = []
        open_blocks = 0
        for row, depth, mistake in declaration:
            if mistake:
                self.diagnostics.append(mistake)
                if depth:
                    self.broken_lines.add(row.number)
            tokens += [_INDENT if depth > open_blocks else _DEDENT] * abs(depth - open_blocks)
            tokens += self._line_tokens(row, depth)
            tokens.append(_NEWLINE)
            open_blocks = depth
        return tokens + [_DEDENT] * open_blocks

    def _line_tokens(self, row: layout.Row, depth: int) -> list[lark.Token]:
        """The tokens of a line. Of a bad line, only its opening words, so that its name is still known."""
        number = row.number
        tokens, stray = lexer.lex(row.text, number)
        try:
            if stray:
                raise stray_character(Span(self.source, number, stray, stray + 1))
            self._check_shape(tokens, depth)
        except Mistake as mistake:
            self.diagnostics.append(mistake.diagnostic)
            self.broken_lines.add(number)
            plain = ("WORD", "TEXT")
            kept = next((at for at, token in enumerate(tokens) if token.type not in plain), len(tokens))
            return tokens[:kept] or [lark.Token("SYMBOL", "?", line=number, column=1, end_column=2)]
        return tokens

    def _check_shape(self, tokens: list[lark.Token], depth: int) -> None:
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
            elif kind == "TEXT" and _CONTROL.search(token):
                raise self._mistake("this text holds a tab or another invisible control character", token)
            if len(opened) > MAX_NESTING or colons + depth > MAX_NESTING:
                raise self._mistake(f"this is nested more than {MAX_NESTING} deep", token, "too-deep")
        if opened:
            raise self._mistake(f'this "{opened[-1]}" is never closed', opened[-1])

    def _mistake(self, message: str, token: lark.Token, code: str = "syntax") -> Mistake:
        return Mistake(code, message, self._span(token))

    def _span(self, token: Any) -> Span:
        return Span(self.source, token.line, token.column, token.end_column)

    def _line(self, tree: Any) -> Line:
        clause, *block = tree.children
        indented = tuple(self._line(child) for child in block[0].children) if block else ()
        line = self._clause(clause, indented)
        return replace(line, broken=True) if line.head.span.line in self.broken_lines else line

    def _clause(self, tree: Any, indented: tuple[Line, ...]) -> Line:
        head = self._sentence(tree.children[0])
        if len(tree.children) < 3:
            return Line(head, colon=tree.data == "heading", indented=indented)
        rest = tree.children[2]
        if rest.data == "heading":
            return Line(head, colon=True, inline=self._clause(rest, indented))
        return Line(head, colon=True, inline=self._clause(rest, ()), indented=indented)

    def _sentence(self, tree: Any) -> Sentence:
        atoms = self._atoms(tree.children)
        last = atoms[-1]
        if len(atoms) == 1:
            return Sentence((last,), last.span)
        if isinstance(last, Token) and last.key in (".", ";"):
            atoms.pop()
        return Sentence(tuple(atoms), atoms[0].span.to(atoms[-1].span))

    def _atoms(self, nodes: Sequence[Any]) -> list[Atom]:
        atoms = [self._atom(node) for node in nodes]
        if any(type(atom) is Token and "'" in atom.key for atom in atoms):
            return [part for atom in atoms for part in _written_out(atom)]
        return atoms

    def _atom(self, node: Any) -> Atom:
        if isinstance(node, lark.Token):
            return self._token(node)
        opening, *inside, closing = node.children
        span = self._span(opening).to(self._span(closing))
        if node.data == "group":
            return Group(tuple(self._atoms(inside)), span)
        return Slot(self._token(inside[0]), self._sentence(inside[2]) if len(inside) > 1 else None, span)

    def _token(self, token: Any) -> Token:
        span = self.source, token.line, token.column, token.end_column
        if token.type == "TEXT":
            return Token("text", lexer.unquoted(token), "", *span)
        text = intern(str(token))  # a large project says few words many times
        if token.type == "NUMBER":
            return Token("number", text, text, *span)
        if token.type == "REMINDER":
            return Token("symbol", text, REMINDER, *span)
        return Token("word" if token.type == "WORD" else "symbol", text, intern(text.casefold()), *span)


def _written_out(atom: Atom) -> list[Atom]:
    """A contraction as the words that it stands for."""
    if not isinstance(atom, Token) or atom.kind != "word":
        return [atom]
    stem, mark, ending = atom.key.partition("'")
    keys = _CONTRACTIONS.get(atom.key) or (
        (stem[:-1], "not") if ending == "t" and stem.endswith("n") and stem[:-1] else (stem, *_ENDINGS.get(ending, ()))
    )
    if not mark or (len(keys) == 1 and atom.key not in _CONTRACTIONS):
        return [atom]
    return [replace(atom, key=key, value="" if at else atom.value) for at, key in enumerate(keys)]


_CONTRACTIONS = {"can't": ("cannot",), "won't": ("will", "not"), "'": ("'s",)}
_ENDINGS = {"ve": ("have",), "re": ("are",)}
_AFTER_SLOT_NAME = ("COLON", "CLOSE_SLOT")


def _kind_at(tokens: list[lark.Token], at: int) -> str:
    return tokens[at].type if at < len(tokens) else ""
