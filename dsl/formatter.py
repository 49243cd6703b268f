"""Lays out a source in the standard way. Only spacing and the style of signs change: never a word or a comment."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import lark

from . import layout
from .diagnostics import Diagnostic
from .lexer import lex
from .nodes import Atom, Group, Line, Sentence, Slot, Token
from .parser import parse
from .printed_lines import looks_printed
from .source import INVISIBLE, SPACES, Source, start_of

INDENT = "  "
_ALWAYS_SPACED = ("==", "!=", "<=", ">=", "+=", "-=", "<", ">", "=", "*")
_OPERANDS = ("WORD", "NUMBER", "TEXT", "CLOSE", "CLOSE_SLOT")


def format_source(source: Source) -> tuple[str, list[Diagnostic]]:
    """The formatted text, or the text as it is with the mistakes that are in the way."""
    file, mistakes = parse(source)
    if mistakes:
        return source.text, mistakes
    text = "".join(f"{line}\n" for line in _lines(source))
    if text != source.text:
        after, mistakes = parse(replace(source, text=text))
        if mistakes or meaning(after.lines) != meaning(file.lines):
            why = f": {mistakes[0].message}" if mistakes else ""
            message = f"this file would not read the same once formatted{why}"
            return source.text, [Diagnostic("syntax", message, start_of(source))]
    return text, []


def meaning(node: Sequence[Line | Atom] | Line | Sentence | Atom | None) -> object:
    """A syntax tree without its places."""
    if isinstance(node, Line):
        return meaning(node.head), node.colon, meaning(node.inline), meaning(node.indented)
    if isinstance(node, Sentence | Group):
        return meaning(node.atoms)
    if isinstance(node, Slot):
        return meaning(node.name), meaning(node.holds)
    if isinstance(node, Token):
        return node.kind, node.value
    return None if node is None else [meaning(part) for part in node]


def _lines(source: Source) -> Iterator[str]:
    code = [placed for declaration in layout.declarations(source) for placed in declaration]
    upcoming = 0
    widths: list[int] = []  # the margins, as written, of the last line of code and those that it is under
    started = wants_blank = in_block = False
    for number, text in enumerate(source.lines, start=1):
        margin = layout.margin_of(text)
        if margin == text:
            wants_blank = started
            continue
        width = layout.width_of(margin)
        depth = code[upcoming].depth if upcoming < len(code) else 0
        is_code = upcoming < len(code) and code[upcoming].row.number == number
        if is_code:
            upcoming += 1
            widths[depth:] = [width]
            content = _code(text, number)
        else:
            # A comment goes with the next line, unless it is indented to end the block before it.
            depth = max([depth, *(level for level, opened in enumerate(widths) if opened <= width)])
            content = _comment(text[len(margin) :])
        if wants_blank or (in_block and not depth):
            yield ""
        yield INDENT * depth + content
        started, wants_blank, in_block = True, False, is_code and depth > 0


def _comment(text: str) -> str:
    return text.rstrip(SPACES)


def _code(text: str, number: int) -> str:
    tokens = lex(text, number).tokens
    ends = [(token.end_column or 1) - 1 for token in tokens]
    gaps = [text[end : (token.column or 1) - 1] for end, token in zip(ends, tokens[1:], strict=False)]
    written = [False, *(bool(gap.strip(INVISIBLE)) for gap in gaps), False]
    code = "".join(" " * (at > 0 and _has_space(tokens, at, written)) + token for at, token in enumerate(tokens))
    if looks_printed(typed := text[: ends[-1]].strip(SPACES + INVISIBLE)):
        code = typed  # the card shows it as it is
    _, mark, comment = text[ends[-1] :].partition("#")
    return f"{code}  {_comment(mark + comment)}" if mark else code


def _has_space(tokens: Sequence[lark.Token], at: int, written: Sequence[bool]) -> bool:
    """Whether a space goes before a token. `written` says where the designer has one."""
    before, token = tokens[at - 1], tokens[at]
    if before.type in ("OPEN", "OPEN_SLOT") or token in (")", "}", ",", ":", ".", ";", "!", "'"):
        return False
    if before in (",", ":", *_ALWAYS_SPACED) or token in _ALWAYS_SPACED:
        return True
    if at == 1 and before == "-":
        return written[at] or token.type != "NUMBER"  # a dash before a choice, or the sign of an amount
    if before == ".":
        return written[at] and not written[at - 1]
    for sign in (at - 1, at):
        if tokens[sign] in ("+", "-", "/"):
            return _sign_has_space(tokens, sign, at, written)
    if token.lower() == "'s" or before.lower() == "non-":
        return False
    # Only the game knows a call, as in count(...), from a bracket after a word.
    return written[at] if token == "(" and before.type == "WORD" else True


def _sign_has_space(tokens: Sequence[lark.Token], sign: int, at: int, written: Sequence[bool]) -> bool:
    if not 0 < sign < len(tokens) - 1 or tokens[sign - 1].type not in _OPERANDS or tokens[sign + 1].type == "SYMBOL":
        return written[at]
    if tokens[sign] == "/":  # it divides, or stands between two kinds of resource
        return not {".", "(", ")"}.isdisjoint(tokens[max(0, sign - 2) : sign + 3])
    # After a word it may be the sign of a bonus, as in "has +1", so there the designer's choice stands.
    is_sign = tokens[sign - 1].type == "WORD" and not written[sign + 1]
    return written[at] if is_sign and (written[sign] or tokens[sign + 1].type == "NUMBER") else True
