"""A term on as many lines as it needs, broken at its outermost brackets or operators first."""

from __future__ import annotations

import re

from ..lower import terms
from ..lower.terms import Term
from .expressions import ATOM, LAMBDA, binding, chain, flat, lead, listed, quoted

WIDTH = 120
INDENT = "    "
_DEEPEST = 90  # further in, breaking a line gains nothing
_CHAINS = (terms.Binary, terms.Logic, terms.Either)


def wrapped(
    indent: str, before: str, term: Term, after: str = "", needed: int = LAMBDA, *, free: bool = False
) -> list[str]:
    """`free` says that it stands alone between brackets, so that it may be broken with none of its own."""
    text = flat(term, needed)
    if len(indent) + len(before) + len(text) + len(after) <= WIDTH or len(indent) > _DEEPEST:
        return [f"{indent}{before}{text}{after}"]
    kind, inner, parts = type(term), indent + INDENT, term.parts
    is_chain, is_text = kind in _CHAINS, kind is terms.Literal and isinstance(term.detail, str)
    if kind is terms.Call and len(parts) > 1:
        is_short = len(arguments := inner + listed(parts[1:])) <= WIDTH
        opening, lines, closing = f"{flat(parts[0], ATOM)}(", [arguments] if is_short else _items(inner, parts[1:]), ")"
    elif kind is terms.Group and parts:
        opening, lines, closing = term.detail[0], _items(inner, parts), term.detail[1]
    elif binding(term) < needed or ((is_chain or is_text) and not free):
        opening, lines, closing = "(", wrapped(inner, "", term, needed=binding(term), free=True), ")"
    elif kind is terms.Comprehension:
        opening, closing = term.detail
        lines = [line for part in parts for line in wrapped(inner, "", part, free=True)]
    elif kind is terms.Item and len(flat(parts[0])) < len(flat(parts[1])):
        opening, lines, closing = f"{flat(parts[0], ATOM)}[", wrapped(inner, "", parts[1], free=True), "]"
    elif kind is terms.Item or kind is terms.Member:
        return wrapped(indent, before, parts[0], text.removeprefix(flat(parts[0], ATOM)) + after, ATOM)
    elif is_chain:
        return [line for words, part, tight in chain(term) for line in wrapped(indent, words, part, "", tight)]
    elif found := lead(term):
        return wrapped(indent, before + found[0], parts[-1], after, found[1])
    else:
        return text_lines(indent, term.detail) if is_text else [f"{indent}{before}{text}{after}"]
    return [f"{indent}{before}{opening}", *lines, f"{indent}{closing}{after}"]


def _items(indent: str, parts: tuple[Term, ...]) -> list[str]:
    return [line for part in parts for line in wrapped(indent, "", part, ",")]


def text_lines(indent: str, text: str) -> list[str]:
    """Literals that Python joins into one."""
    room = WIDTH - len(indent)
    if len(literal := quoted(text)) <= room or len(text) < 2:
        return [indent + literal]
    width = max(1, min(len(text) - 1, len(text) * (room - 2) // len(literal)))
    pieces = re.findall(f"(?s).{{1,{width}}}\\Z|.{{0,{width - 1}}} |.{{{width}}}", text)
    return [line for piece in pieces for line in text_lines(indent, piece)]
