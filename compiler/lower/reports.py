"""Logs the changes that no verb logs: to numbers, to statuses, and what a card gets."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from .. import english, ir
from ..ir.declarations import Property
from ..ir.types import NUMBER, PLAYER, THE_TABLE, TRUTH
from ..text.gifts import as_gift
from ..text.prose import Prose
from ..text.sentences import IT
from . import stats
from .builder import Body
from .picks import source_of
from .terms import FALSE, TRUE, ZERO, Term, all_of, binary, equal, g, negated, rt

_GAP = "\0"  # no card file can hold it


def _is_a_cards_doing(f: Body) -> Term | None:
    """A test, or None where it never is."""
    source = source_of(f)
    return None if f.is_logged or source is ZERO else TRUE if source.detail == "self" else source


def _is_a_total(change: ir.Assign, stat: Property) -> bool:
    """The rules' own bookkeeping is left out, but not what they do to a score or to a number of the game."""
    is_kept = stat.storage == "mark" and not stat.for_one_turn and stat.holders <= {PLAYER, *THE_TABLE.names}
    return is_kept and (change.operator != "=" or (stat.type == NUMBER and stat.holders == THE_TABLE.names))


@contextmanager
def reporting(f: Body, change: ir.Assign, stat: Property, subject: Term) -> Iterator[None]:
    """Around the operations that store a new value."""
    test = TRUE if _is_a_total(change, stat) and not f.is_logged else _is_a_cards_doing(f)
    is_a_status = stat.type == TRUTH and isinstance(change.value, ir.Constant) and stat.holders != THE_TABLE.names
    if test is None or not stat.shown or stat.is_private or not (stat.type == NUMBER or is_a_status):
        yield
        return
    old = f.let("was", stats.read(f, stat, subject))
    yield
    new = stats.read(f, stat, subject)
    if isinstance(change.value, ir.Constant) and is_a_status:
        status = stat.words if change.value.value else stat.opposite
        is_a_cost = FALSE if test is TRUE else equal(subject, test)  # as a verb taps the card that uses it
        with f.branch(all_of(test, binary(old, "!=", new), negated(is_a_cost))):
            f.run(rt.report_change(g, subject, f"becomes {status}" if status else f"is no longer {stat.words}"))
    else:
        with f.branch(test):
            f.run(rt.report_number(g, subject, stat.words, old, new, *_singular(stat.words)))


def _singular(words: str) -> list[str]:
    """If they have one. Few words in -os or -as are plurals."""
    one = english.drop_s(words)
    return [] if one == words or words.casefold().endswith(("os", "as")) else [one]


def report_gifts(f: Body, gets: ir.Gets, receiver: Term, arguments: list[Term]) -> None:
    """`arguments` has those of each gift."""
    if (test := _is_a_cards_doing(f)) is None:
        return
    gifts, amounts = [], []
    for use, given in zip(gets.uses, arguments, strict=True):
        gift = as_gift(use)
        if isinstance(gift, ir.Modifier) and gift.property.type == NUMBER:
            if not (gift.property.shown or gift.property.is_shown_when_changed):
                continue
            if not isinstance(gift.amount, ir.Constant):
                gift = replace(gift, amount=ir.Constant(NUMBER, 0, _GAP + "+" * (not gift.sets_base)))
                amounts.append(given[0])
        gifts.append(gift)
    if gifts:
        prose = Prose()
        until = prose.say(gets.until) if isinstance(gets.until, ir.Constant) else "for a time"
        words = prose.gains(IT, gifts).followed_by(until).predicate
        if amounts:
            words = words.replace("{", "{{").replace("}", "}}").replace(_GAP + "+", "{:+}").replace(_GAP, "{}")
        with f.branch(test):
            f.run(rt.report_change(g, receiver, words, *amounts))
