"""Terms: the values that operations work on, as trees.

They are built as they will read: `g.marks[card].get("asleep", 0)` is a term. A plain value in one is a literal, so a
designer's words can never become code. `==` compares two trees; `equal` builds a test.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from cardlang.runtime.for_compiler import Cost, Surcharge


class Term:
    __slots__ = ("as_printed", "detail", "parts")
    __iter__ = None  # or Python would index it without end

    def __init__(self, detail: Any, parts: tuple[Term, ...] = ()) -> None:
        self.detail = detail
        self.parts = parts
        self.as_printed = ""  # for the printer, which asks for it again and again to break a long line

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and other.detail == self.detail and other.parts == self.parts

    def __hash__(self) -> int:
        return hash((self.detail, self.parts))

    def __getattr__(self, member: str) -> Term:
        return Member(member, (self,))

    def __getitem__(self, at: object) -> Term:
        if isinstance(at, slice):
            at = Slice(None, tuple(NOTHING if end is None else of(end) for end in (at.start, at.stop)))
        return Item(None, (self, of(at)))

    def __call__(self, /, *given: object, **named: object) -> Term:
        """A named argument that is None or False is left out."""
        parts = [self, *map(of, given)]
        if named:
            parts += [Named(name, (of(one),)) for name, one in named.items() if one is not None and one is not False]
        return Call(None, tuple(parts))

    def __add__(self, other: object) -> Term:
        return binary(self, "+", other)

    def __sub__(self, other: object) -> Term:
        return binary(self, "-", other)


class Name(Term):
    """A variable of a function, or one of Python's own functions."""

    __slots__ = ()


class Global(Name):
    """Something that a module defines, or else that the runtime offers."""

    __slots__ = ()


class Literal(Term):
    """A number, a text, a truth or None."""

    __slots__ = ()


class Member(Term):
    __slots__ = ()


class Item(Term):
    __slots__ = ()


class Slice(Term):
    __slots__ = ()


class Call(Term):
    """What is called, and then its arguments."""

    __slots__ = ()


class Named(Term):
    """An argument with its name, or a parameter with its default."""

    __slots__ = ()


class Group(Term):
    """A tuple, a list, or a set or table. The detail is its brackets."""

    __slots__ = ()


class Pair(Term):
    """An entry of a table."""

    __slots__ = ()


class Unary(Term):
    __slots__ = ()


class Binary(Term):
    __slots__ = ()


class Logic(Term):
    """Two or more tests, joined by "and" or by "or"."""

    __slots__ = ()


class Either(Term):
    """A test, the value if it holds, and the value if not."""

    __slots__ = ()


class Comprehension(Term):
    """An element, and then its `For` and `Where` clauses. The detail is its brackets."""

    __slots__ = ()


class For(Term):
    __slots__ = ()


class Where(Term):
    __slots__ = ()


class Lambda(Term):
    """Its parameters, and then its result."""

    __slots__ = ()


class _Namespace:
    def __init__(self, kind: type[Name]) -> None:
        self._kind = kind

    def __getattr__(self, name: str) -> Term:
        setattr(self, name, term := self._kind(name))
        return term


g, rt = Name("g"), Name("rt")  # the state, and `runtime/for_compiler.py`
builtin, imported = _Namespace(Name), _Namespace(Global)  # Python's names, and the runtime's that need no "rt."
SELF, YOU, CARD, EVENT, AIMS = map(Name, ("self", "you", "card", "event", "aims"))
TRUE: Term = Literal(True)
FALSE: Term = Literal(False)
NONE: Term = Literal(None)
ZERO: Term = Literal(0)
EMPTY: Term = Group("()")
NOTHING = Name("")  # an open end of a slice


def of(value: object) -> Term:
    if isinstance(value, Term):
        return value
    if type(value) is str or type(value) is int:
        return Literal(value)
    if isinstance(value, bool):
        return TRUE if value else FALSE
    if isinstance(value, (tuple, list)):
        return Group("()", tuple(map(of, value)))
    if isinstance(value, Surcharge):
        return rt.Surcharge(int(value), value.more, value.fewer)
    if isinstance(value, Cost):
        return imported.Cost(int(value), value.symbols, xs=value.xs or None)
    if isinstance(value, dict):
        return Group("{}", tuple(pair(key, item) for key, item in value.items()))
    assert value is None or isinstance(value, str | int), value
    return Literal(value)


def pair(key: object, value: object) -> Term:
    return Pair(None, (of(key), of(value)))


def list_of(*items: object) -> Term:
    return Group("[]", tuple(map(of, items)))


def set_of(*items: object) -> Term:
    return Group("{}", tuple(map(of, items)))


def spread(several: Term, sign: str = "*") -> Term:
    return Unary(sign, (several,))


def runtime(name: str) -> Term:
    return Member(name, (rt,))


def binary(left: object, sign: str, right: object) -> Term:
    return Binary(sign, (of(left), of(right)))


def equal(left: object, right: object) -> Term:
    return binary(left, "==", right)


def among(one: object, several: object) -> Term:
    return binary(one, "in", several)


def either(test: Term, then: object, otherwise: object) -> Term:
    return Either(None, (test, of(then), of(otherwise)))


def function(*parameters: Term, gives: object) -> Term:
    return Lambda(None, (*parameters, of(gives)))


def each(element: object, *loops: tuple[Term, Term], where: Term = TRUE, brackets: str = "[]") -> Term:
    tests = () if where is TRUE else (Where(None, (where,)),)
    return Comprehension(brackets, (of(element), *(For(None, loop) for loop in loops), *tests))


def _joined(joiner: str, tests: Iterable[Term], neutral: Term, deciding: Term) -> Term:
    parts: list[Term] = []
    for test in tests:
        if test is deciding:
            return deciding
        if test is not neutral:
            parts += test.parts if type(test) is Logic and test.detail == joiner else (test,)
    return Logic(joiner, tuple(parts)) if len(parts) > 1 else parts[0] if parts else neutral


def all_of(*tests: Term) -> Term:
    return _joined("and", tests, TRUE, FALSE)


def any_of(*tests: Term) -> Term:
    return _joined("or", tests, FALSE, TRUE)


_OPPOSITES = {"==": "!=", "!=": "==", "in": "not in", "not in": "in", "is": "is not", "is not": "is"}


def negated(test: Term) -> Term:
    if test is TRUE or test is FALSE:
        return FALSE if test is TRUE else TRUE
    if type(test) is Binary and test.detail in _OPPOSITES:
        return Binary(_OPPOSITES[test.detail], test.parts)
    return Unary("not ", (as_test(test),))


def as_test(term: Term) -> Term:
    """For where any value that is true or false will do."""
    if is_call(term, builtin.bool):
        return FALSE if term.parts[1] == EMPTY else term.parts[1]
    if (
        type(term) is Unary
        and term.detail == "not "
        and type(inner := term.parts[0]) is Unary
        and inner.detail == "not "
    ):
        return inner.parts[0]
    return term


def is_call(term: Term, callee: Term) -> bool:
    return type(term) is Call and term.parts[0] is callee


def flattened(*terms: Term) -> list[Term]:
    found = list(terms)
    for term in found:
        found += term.parts
    return found
