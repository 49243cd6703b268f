"""Reading a card's or player's fields, stats and marks."""

from __future__ import annotations

from cardlang.runtime.for_compiler import REMOVALS

from .. import ir
from ..ir.declarations import Property
from ..ir.types import TRUTH
from .builder import Body
from .terms import Name, Term, all_of, among, any_of, binary, either, g, rt


def face(f: Body, card: Term) -> Term:
    return (f.faces and f.faces.get(card)) or g.face[card]


def mark_holder(stat: Property, subject: Term) -> Term:
    return g.table.captain.get(subject, 0) if stat.shared else subject


def read(f: Body, stat: Property, subject: Term) -> Term:
    if stat.storage == "mark":
        if stat.type.kind == "thing" and not stat.remembers:
            return rt.linked(g, subject, stat.key)
        marks = g.marks[mark_holder(stat, subject)]
        nothing = {"value": "", "card name": "", "place": rt.NOWHERE}.get(stat.type.kind, 0)
        return among(stat.key, marks) if stat.type == TRUTH else marks.get(stat.key, nothing)
    is_changed = stat.hook in f.survey.heard
    if not is_changed and isinstance(subject, Name) and _has_short_formula(stat):
        return formula(f, stat, subject)
    if not f.module.has(("read", stat)):
        return printed_value(f, stat, subject)
    call = f.module.use(("read", stat))(g, subject)
    if is_changed and stat.storage != "pool" and not stat.elsewhere and subject in f.scanned:
        # Lists of moves read many cards, of which few are under any effect.
        if stat.formula is None:
            return either(may_be_changed(f, stat, subject), call, printed_value(f, stat, subject))
        if _has_short_formula(stat):
            return either(may_be_changed(f, stat, subject), call, formula(f, stat, subject))
    return call


def may_be_changed(f: Body, stat: Property, card: Term) -> Term:
    own = [among(stat.hook, face(f, card).own)] if stat.hook in f.survey.own_hooks else []
    return any_of(among(stat.hook, g.hooks), *own)


def formula(f: Body, stat: Property, subject: Term) -> Term:
    assert stat.subject and stat.formula
    f.names[stat.subject] = subject
    known = f.scanned.get(subject)
    if known and known.names <= stat.subject.type.names:
        f.present.add(stat.subject)
    term = f.value(stat.formula)
    f.present.discard(stat.subject)
    return term


def _has_short_formula(stat: Property) -> bool:
    return bool(stat.formula and stat.subject and not stat.elsewhere and sum(1 for _ in ir.walk(stat.formula)) <= 12)


def printed_value(f: Body, stat: Property, subject: Term) -> Term:
    if stat.storage != "keyword":
        return face(f, subject).fields[stat.key]
    printed = among(stat.key, face(f, subject).keywords)
    if REMOVALS not in f.survey.heard:
        return printed
    # Where abilities are being removed, the keyword's own modifier says whether it is still there.
    return all_of(printed, any_of(binary(REMOVALS, "not in", g.hooks), among(subject, g.became)))
