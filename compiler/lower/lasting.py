"""The statements that start a lasting effect."""

from __future__ import annotations

from cardlang.runtime.for_compiler import CONTROL

from .. import ir
from ..analysis.survey import hook_of
from ..ir.declarations import Keyword
from ..text.prose import Prose
from . import reports, scans
from .builder import Body
from .picks import make_picks
from .terms import g, rt
from .values import kept, settled


def establish(f: Body, statement: ir.Establish) -> None:
    make_picks(f, *statement.picks)
    whose, use = (f.value(statement.source), f.value(statement.you)), statement.use
    f.run(rt.establish(g, *whose, f.module.name_bundle(use), kept(f, use), f.value(statement.until)))
    _settle_control(f, use)


def gets(f: Body, statement: ir.Gets) -> None:
    you = f.value(statement.you)
    make_picks(f, statement.subject)
    until = settled(f, statement.until, "until")
    is_kept = [True] if ir.is_operation(statement.until, "kept for a while") else []
    gifts = [(f.module.name_bundle(use), kept(f, use)) for use in statement.uses]
    # One bonus must not change the amount of the next, nor the amount that is logged.
    for at, (use, (bundle, arguments)) in enumerate(zip(statement.uses, gifts, strict=True)):
        if not use.bundle.changed and not all(isinstance(argument, ir.Constant) for argument in use.arguments):
            gifts[at] = bundle, f.let("arguments", arguments)
    with scans.each_of(f, statement.subject) as receiver:
        for bundle, arguments in gifts:
            f.run(rt.give(g, you, receiver, bundle, arguments, until, *is_kept))
        reports.report_gifts(f, statement, receiver, [arguments for _, arguments in gifts])
    _settle_control(f, *statement.uses)


def _settle_control(f: Body, *uses: ir.Use) -> None:
    """Control changes at once, and does not wait for the checks."""
    if any(hook_of(ability) == CONTROL for use in uses for ability in use.bundle.abilities):
        f.run(rt.settle_control(g, 0))


def copy(f: Body, statement: ir.Copy) -> None:
    make_picks(f, statement.subject, statement.original)
    original, by_name = f.value(statement.original), statement.original.type.kind == "card name"
    face = f.let("original", g.book.cards.get(original, g.table.blank) if by_name else g.face[original])
    until = settled(f, statement.until, "until")
    additions = [
        (keyword.property.key, Prose().keyword(keyword, use.arguments), f.module.name_bundle(use), kept(f, use))
        for use in statement.uses
        if isinstance(keyword := use.given, Keyword)
    ]
    with scans.each_of(f, statement.subject) as card:
        f.run(rt.become_copy(g, f.value(statement.you), card, face, additions, until))
