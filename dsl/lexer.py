"""Splits a line into tokens. Whatever quotes, dashes and spaces were typed, the tokens hold the plain ones."""

from __future__ import annotations

import re
import unicodedata
from functools import cache
from typing import Any, NamedTuple

import lark

from cardlang.grammar import grammar_text

from .source import INVISIBLE

QUOTES = '"“”„‟«»「」＂'
_PLAIN = {
    **{chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F) if chr(wide) not in "＂＃"},
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys(INVISIBLE, ""),
    "’": "'",
    "、": ",",
    "。": ".",
}
_STRAIGHT = r'"(?:[^"\\]|\\.)*"'
# Each kind of quote with its own partner, which lets a text hold the other kinds.
_PAIRED = re.compile(
    rf"{_STRAIGHT}|“(?:[^“”]|“[^“”]*”)*”|„[^„“”]*[“”]|”[^“”]*”|«[^«»]*»|»[^«»]*«|「[^「」]*」|＂[^＂]*＂"
)
_MIXED = re.compile(rf"[{QUOTES}](?:[^{QUOTES}\\]|\\.)*[{QUOTES}]")
_ESCAPE = re.compile(r'\\(["\\])')
_NEEDS_ESCAPE = re.compile(r'"|\\(?=["\\]|$)')
_JOINERS = "\u200c\u200d"


class Lexed(NamedTuple):
    """`stray` is the column of a character that starts no token; `tokens` are then those before it."""

    tokens: list[lark.Token]
    stray: int | None


class _NoLexer(lark.lexer.Lexer):
    """Lark's parser is fed its tokens, so it need not spend time on building a lexer."""

    def __init__(self, settings: object) -> None:
        pass

    def lex(self, *_: Any) -> Any:
        raise NotImplementedError


@cache
def grammar() -> lark.Lark:
    return lark.Lark(grammar_text(), parser="lalr", lexer=_NoLexer, maybe_placeholders=False)


@cache
def _next_token() -> re.Pattern[str]:
    """The grammar's terminals as one pattern. Lark's own lexer takes longer to start than a short line takes to lex."""
    terminals = sorted(grammar().terminals, key=lambda terminal: -terminal.priority)
    written = {terminal.name: terminal.pattern.to_regexp() for terminal in terminals}
    ignored = "|".join(written.pop(name) for name in grammar().ignore_tokens)
    kinds = "|".join(f"(?P<{name}>{pattern})" for name, pattern in written.items())
    return re.compile(rf"(?:{ignored})*(?:{kinds}|(?P<stray>.)|\Z)")


def lex(text: str, number: int) -> Lexed:
    if text.isascii():
        return _lex_plain(text, number)
    paired = _lex_typed(text, number, _PAIRED)
    mixed = _lex_typed(text, number, _MIXED) if paired.stray else paired
    return paired if mixed.stray else mixed


def unquoted(text: str) -> str:
    return _ESCAPE.sub(r"\1", text[1:-1]) if "\\" in text else text[1:-1]


def _lex_plain(text: str, number: int) -> Lexed:
    tokens: list[lark.Token] = []
    for match in _next_token().finditer(text):
        if (kind := match.lastgroup) is None:
            break
        start, end = match.span(kind)
        if kind == "stray":
            return Lexed(tokens, start + 1)
        tokens.append(lark.Token(kind, match[kind], start, number, start + 1, number, end + 1, end))
    return Lexed(tokens, None)


def _lex_typed(text: str, number: int, texts: re.Pattern[str]) -> Lexed:
    plain, columns = _plain(text, texts)
    tokens, stray = _lex_plain(plain, number)
    for token in tokens:
        assert token.column and token.end_column
        token.column, token.end_column = columns[token.column - 1], columns[token.end_column - 2] + 1
    # Without an invisible character between them, a letter and its accent become one.
    tokens = [t.update(value=unicodedata.normalize("NFC", t)) if t.type == "WORD" else t for t in tokens]
    return Lexed(tokens, stray and columns[stray - 1])


def _plain(text: str, texts: re.Pattern[str]) -> tuple[str, list[int]]:
    """The line up to its comment in plain characters, and the column that each comes from."""
    pieces: list[str] = []
    columns: list[int] = []
    at = 0
    while at < len(text) and text[at] != "#":
        character = text[at]
        if character in QUOTES:
            match = texts.match(text, at)
            # A quote with no partner is stray, and nothing after it is read.
            piece = _straightened(match[0]) if match else '"'
            pieces.append(piece)
            columns += [at + 1] * (len(piece) - 1) + [match.end() if match else at + 1]
            if not match:
                break
            at = match.end()
            continue
        # Persian and the scripts of India spell with joiners.
        is_spelling = character in _JOINERS and bool(pieces) and _is_foreign_letter(pieces[-1])
        piece = character if is_spelling else " " if character.isspace() else _PLAIN.get(character, character)
        if character in "—―" and text[at + 1 : at + 2].isupper() and text[:at][-3:].casefold() != "non":
            piece += " "  # before a sentence, a long dash joins no words
        if piece:
            pieces.append(piece)
            columns += [at + 1] * len(piece)
        at += 1
    return "".join(pieces), columns


def _is_foreign_letter(piece: str) -> bool:
    return piece >= "\u0600" and unicodedata.category(piece[0])[0] in "LM"


def _straightened(text: str) -> str:
    if text[0] == text[-1] == '"':
        return text
    # French sets its quotes off with spaces.
    value = unquoted(text).strip() if text[0] == "«" else unquoted(text)
    return '"' + _NEEDS_ESCAPE.sub(r"\\\g<0>", value) + '"'
