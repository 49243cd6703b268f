"""Joins tests that are written as Python, leaving out those whose result is known."""

from __future__ import annotations

from collections.abc import Sequence

from .modules import unwrapped

TRUE, FALSE = "True", "False"


def all_of(tests: Sequence[str]) -> str:
    return FALSE if FALSE in tests else " and ".join(test for test in tests if test != TRUE) or TRUE


def any_of(tests: Sequence[str]) -> str:
    """In brackets, so that it can be one of `all_of`."""
    return TRUE if TRUE in tests else grouped(" or ".join(test for test in tests if test != FALSE) or FALSE)


def negated(test: str) -> str:
    return {TRUE: FALSE, FALSE: TRUE}.get(test) or f"(not {test})"


def grouped(test: str) -> str:
    return test if test.isidentifier() or unwrapped(test) != test else f"({test})"
