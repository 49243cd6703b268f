"""A designer's own rules text, and the stamp that ties it to the behaviour that it was written for."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence

from cardlang.dsl.diagnostics import Facts, Hint, Mistake
from cardlang.dsl.nodes import Atom, Group, Line, Slot

from ... import english, ir
from ...ir.card_texts import Override
from ...ir.declarations import Card, Game, Keyword, Verb
from ...phrases.index import opening_of
from ...phrases.line_shapes import field_name
from ...text.prose import Prose
from ..report import Report, alone, body_of


def is_override(line: Line) -> bool:
    return opening_of(line, "rules text", in_full=True) is not None


def read(card: Card, line: Line, report: Report) -> None:
    if card.override:
        raise Mistake("duplicate", "this card already has its rules text", line.span)
    stamp = report.read(line, "rules text")["stamp"]
    rows = body_of(line)
    texts = tuple(report.read(row, "text") for row in rows)
    for row in rows:
        alone(row)
    card.override = Override(texts, stamp, line.span)


def check(card: Card, game: Game, report: Report) -> None:
    if card.override is None:
        return
    stamp = stamp_of(card, game)
    if card.override.stamp != stamp:
        does = " ".join(Prose().generated(card)) or "nothing"
        message = (
            "this card's behaviour has changed since its rules text was written"
            if card.override.stamp
            else "this rules text has no stamp, so nothing will notice if the card's behaviour changes"
        )
        hint = f'the card does this: {does} If your text says the same, write: rules text "{stamp}":'
        report.warn("stale-text", message, card.override.span, Hint(hint).knowing(Facts(stamp=stamp)))


def stamp_of(card: Card, game: Game) -> str:
    """Taken from the source, so that a change in our English or our code leaves it as it is."""
    assert card.bundle is not None
    fields = {key for key, value in card.fields.items() if isinstance(value, ir.Description)}
    fields |= {node.property.key for node in ir.walk(*card.innate) if isinstance(node, ir.Read)}
    lines = [line for line in card.lines if field_name(line) not in card.type.all_fields.keys() - fields]
    words = list(_words(lines))
    for used in _relied_on(card, game):
        words += _words(used.lines)
    return hashlib.sha256("\n".join(words).encode()).hexdigest()[:6]


def _relied_on(card: Card, game: Game) -> list[Card | Keyword | Verb]:
    """The keywords, counters and tokens that a card uses, and the verbs that are not the game's own."""
    found: dict[Card | Keyword | Verb, None] = {}
    pending: list[ir.Node] = list(filter(None, [card.bundle]))
    while pending:
        for node in ir.walk(pending.pop(0)):
            used: Card | Keyword | Verb
            if isinstance(node, ir.Use) and isinstance(node.given, Keyword):
                used = node.given
            elif isinstance(node, ir.CounterName):
                used = node.counter
            elif isinstance(node, ir.CardName) and node.card.is_token:
                used = node.card
            elif isinstance(node, ir.Do) and node.verb not in game.declared.verbs:
                used = node.verb
            else:
                continue
            if used not in found:
                found[used] = None
                pending += used.body if isinstance(used, Verb) else filter(None, [used.bundle])
    return list(found)


def _words(lines: Sequence[Line]) -> Iterator[str]:
    """Less what does not change behaviour: layout, case, plurals, and texts that are only for reading."""
    for line in lines:
        is_for_reading = line.inline and [getattr(atom, "kind", "") for atom in line.inline.head.atoms] == ["text"]
        if not (is_override(line) or is_for_reading or line.first_key in ("logged", "is")):
            yield from (*_atoms(line.head.atoms), "(", *_words(line.body), ")")


def _atoms(atoms: Sequence[Atom]) -> Iterator[str]:
    for atom in atoms:
        if isinstance(atom, Group):
            yield from ("(", *_atoms(atom.atoms), ")")
        elif isinstance(atom, Slot):
            yield from (atom.name.key, *_atoms(atom.holds.atoms if atom.holds else ()))
        else:
            yield english.drop_s(atom.key) if atom.kind == "word" else atom.value.casefold()
