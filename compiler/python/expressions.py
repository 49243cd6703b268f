"""A term on one line, with only the brackets that it needs."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from operator import attrgetter

from ..lower import terms
from ..lower.terms import Term

# How tightly each kind of term binds.
NAMING, LAMBDA, EITHER, OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGN, ATOM = range(11)
_SIGNS = {":=": NAMING, "or": OR, "and": AND, "not ": NOT, "+": SUM, "-": SUM, "*": PRODUCT, "//": PRODUCT}


def quoted(text: str) -> str:
    literal = repr(str(text))
    if not literal.isascii():  # what repr escapes varies with Python's Unicode, and every Python has the table of 3.2
        literal = "".join(ascii(c)[1:-1] if unicodedata.ucd_3_2_0.category(c) == "Cn" else c for c in literal)
    return f'"{literal[1:-1]}"' if literal[0] == "'" and '"' not in text else literal


def binding(term: Term) -> int:
    kind = type(term)
    if kind is terms.Binary or kind is terms.Logic:
        return _SIGNS.get(term.detail, COMPARISON)
    if kind is terms.Unary:
        return NOT if term.detail == "not " else SIGN
    return EITHER if kind is terms.Either else LAMBDA if kind is terms.Lambda else ATOM


def chain(term: Term) -> list[tuple[str, Term, int]]:
    """The operands of a `Logic`, `Binary` or `Either`: the words before each, and how tightly it must bind."""
    if type(term) is terms.Either:
        test, then, otherwise = term.parts
        return [("", then, OR), ("if ", test, OR), ("else ", otherwise, EITHER)]
    own, (first, *others) = binding(term), term.parts
    # An "and" in an "or" needs no brackets, but reads better with them.
    needed = NOT if type(term) is terms.Logic else own + 1
    return [("", first, own if own > COMPARISON else needed), *((f"{term.detail} ", one, needed) for one in others)]


def lead(term: Term) -> tuple[str, int] | None:
    """For a term that is some words and then its last part: those, and how tightly that part must bind."""
    kind = type(term)
    if kind is terms.Named:
        return f"{term.detail}=", LAMBDA
    if kind is terms.Pair:
        return f"{flat(term.parts[0], OR)}: ", LAMBDA
    if kind is terms.Unary:
        return term.detail, SUM if term.detail == "not " else ATOM
    if kind is terms.For:
        return f"for {flat(term.parts[0])} in ", OR
    if kind is terms.Where:
        return "if ", OR
    if kind is terms.Lambda:
        return f"lambda {listed(term.parts[:-1])}".rstrip() + ": ", LAMBDA
    return None


def flat(term: Term, needed: int = LAMBDA) -> str:
    if not (text := term.as_printed):
        text = term.as_printed = _PRINTERS[type(term)](term)
    return f"({text})" if type(term) in _LOOSE and binding(term) < needed else text


def listed(parts: tuple[Term, ...]) -> str:
    return ", ".join(map(flat, parts))


def _chained(term: Term) -> str:
    return " ".join([words + flat(part, needed) for words, part, needed in chain(term)])


def _led(term: Term) -> str:
    found = lead(term)
    assert found is not None
    return found[0] + flat(term.parts[-1], found[1])


def _group(term: Term) -> str:
    return f"{term.detail[0]}{listed(term.parts)}{',' * (term.detail == '()' and len(term.parts) == 1)}{term.detail[1]}"


_LOOSE = {terms.Binary, terms.Logic, terms.Unary, terms.Either, terms.Lambda}
_PRINTERS: dict[type[Term], Callable[[Term], str]] = {
    **dict.fromkeys((terms.Name, terms.Global), attrgetter("detail")),
    terms.Named: lambda term: f"{term.detail}={flat(term.parts[0])}",
    terms.Literal: lambda term: quoted(term.detail) if isinstance(term.detail, str) else repr(term.detail),
    terms.Member: lambda term: f"{flat(term.parts[0], ATOM)}.{term.detail}",
    terms.Item: lambda term: f"{flat(term.parts[0], ATOM)}[{flat(term.parts[1])}]",
    terms.Slice: lambda term: f"{flat(term.parts[0], OR)}:{flat(term.parts[1], OR)}",
    terms.Call: lambda term: f"{flat(term.parts[0], ATOM)}({listed(term.parts[1:])})",
    terms.Group: _group,
    terms.Comprehension: lambda term: f"{term.detail[0]}{' '.join(map(flat, term.parts))}{term.detail[1]}",
    **dict.fromkeys((terms.Binary, terms.Logic, terms.Either), _chained),
    **dict.fromkeys((terms.Pair, terms.Unary, terms.For, terms.Where, terms.Lambda), _led),
}
