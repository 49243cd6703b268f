"""Which moves and verbs are the playing of a card."""

from __future__ import annotations

from .. import ir
from ..ir.declarations import Event, Form, Move, Verb
from ..ir.types import PLAYER


def card_played_by(doing: Move | Verb) -> ir.Variable | None:
    """The card of a move called "play", or of a verb that is heard as its playing."""
    if isinstance(doing, Move):
        return first_card(doing.form) if doing.name == "play" else None
    return card_played_in(doing.event) if doing.event else None


def card_played_in(event: Event) -> ir.Variable | None:
    words = {"plays", "played"}
    forms = [form for form in event.forms if words & {part for part in form.parts if isinstance(part, str)}]
    return next(filter(None, map(first_card, forms)), None)


def first_card(form: Form) -> ir.Variable | None:
    cards = (gap for gap in form.gaps if gap.index > 2 and gap.type.kind == "thing" and PLAYER not in gap.type.names)
    return next((gap.variable for gap in cards), None)
