"""A term on as many lines as it needs, broken at its outermost brackets or operators first."""

from __future__ import annotations

import textwrap

from ..lower import terms
from ..lower.terms import Term
from .expressions import ATOM, LAMBDA, binding, chain, flat, lead, listed, quoted

WIDTH = 120
INDENT = "    "
_DEEPEST = 90  # further in, breaking a line gains nothing


def wrapped(
    indent: str, before: str, term: Term, after: str = "", needed: int = LAMBDA, *, free: bool = False
) -> list[str]:
    """`free` says that it stands alone between brackets, so that it may be broken with none of its own."""
    line = f"{indent}{before}{flat(term, needed)}{after}"
    if len(line) <= WIDTH or len(indent) > _DEEPEST:
        return [line]
    kind, inner = type(term), indent + INDENT

    def within(opening: str, lines: list[str], closing: str) -> list[str]:
        return [f"{indent}{before}{opening}", *lines, f"{indent}{closing}{after}"]

    is_chain, is_text = kind in (terms.Binary, terms.Logic, terms.Either), isinstance(term.detail, str)
    if binding(term) < needed or ((is_chain or (kind is terms.Literal and is_text)) and not free):
        return within("(", wrapped(inner, "", term, needed=binding(term), free=True), ")")
    if is_chain:
        *first, last = chain(term)
        lines = [line for words, part, tight in first for line in wrapped(indent, words, part, "", tight)]
        return lines + wrapped(indent, last[0], last[1], after, last[2])
    if kind is terms.Literal and is_text:
        return text_lines(indent, term.detail)
    if found := lead(term):
        return wrapped(indent, before + found[0], term.parts[-1], after, found[1])
    if kind is terms.Call and len(term.parts) > 1:
        return within(f"{flat(term.parts[0], ATOM)}(", items(inner, term.parts[1:]), ")")
    if kind is terms.Group and term.parts:
        return within(term.detail[0], items(inner, term.parts, one_a_line=True), term.detail[1])
    if kind is terms.Comprehension:
        return within(
            term.detail[0],
            [line for part in term.parts for line in wrapped(inner, "", part, free=True)],
            term.detail[1],
        )
    if kind is terms.Member:
        return wrapped(indent, before, term.parts[0], f".{term.detail}{after}", ATOM)
    if kind is terms.Item:
        whole, at = flat(term.parts[0], ATOM), flat(term.parts[1])
        if len(whole) < len(at):
            return within(f"{whole}[", wrapped(inner, "", term.parts[1], free=True), "]")
        return wrapped(indent, before, term.parts[0], f"[{at}]{after}", ATOM)
    return [line]


def items(indent: str, parts: tuple[Term, ...], *, one_a_line: bool = False) -> list[str]:
    if not one_a_line and len(line := indent + listed(parts)) <= WIDTH:
        return [line]
    return [line for part in parts for line in wrapped(indent, "", part, ",")]


def text_lines(indent: str, text: str) -> list[str]:
    """Literals that Python joins into one."""
    room = WIDTH - len(indent)
    if len(literal := quoted(text)) <= room or len(text) < 2:
        return [indent + literal]
    width = max(1, min(len(text) - 1, len(text) * (room - 2) // len(literal)))
    exactly = {"drop_whitespace": False, "replace_whitespace": False, "expand_tabs": False}
    return [line for piece in textwrap.wrap(text, width, **exactly) for line in text_lines(indent, piece)]  # type: ignore[arg-type]
