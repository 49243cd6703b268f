"""Cards that an effect reveals and then moves by name. Everyone sees where those go."""

from __future__ import annotations

from .. import ir
from ..analysis.reach import asks_a_player
from ..analysis.survey import Survey
from ..ir.declarations import Verb
from .builder import Body
from .terms import g, rt

Revealed = frozenset[ir.Variable]


def _names_in(do: ir.Do) -> list[ir.Variable]:
    named = (one.result if isinstance(one, ir.Pick) else one for one in map(ir.bare, do.arguments))
    return [name for name in named if isinstance(name, ir.Variable) and name.type.kind == "thing"]


def _reveals(verb: Verb) -> bool:
    """Whether it shows a card to several players."""
    return any(
        isinstance(do, ir.Do) and do.verb.native and do.verb.native.function == "show" and do.arguments[1].type.many
        for do in verb.body
    )


def after(statement: ir.Statement, revealed: Revealed, survey: Survey) -> Revealed:
    """The names whose cards have been revealed, with nothing moved since."""
    if revealed and (
        survey.may_move(statement)
        or any(isinstance(node, ir.Assign) and node.target in revealed for node in ir.walk(statement))
    ):
        return frozenset()
    return (
        revealed | set(_names_in(statement)) if isinstance(statement, ir.Do) and _reveals(statement.verb) else revealed
    )


def follow(f: Body, do: ir.Do, revealed: Revealed) -> None:
    """After a verb. One with a choice of its own may have shared the cards out unseen."""
    if f.survey.moves(do.verb) and not asks_a_player(do.verb.body):
        for name in (name for name in _names_in(do) if name in revealed):
            f.run(rt.keep_in_view(g, f.names[name] if name.type.many else [f.names[name]]))
