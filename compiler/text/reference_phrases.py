"""The parts of the reference about phrases: verbs, events, keywords and moves."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from .. import english, ir
from ..analysis.survey import roots_of
from ..ir.declarations import Declarations, Event, Form, Game, Gap, Keyword, Move, Program, Verb
from .markdown import code, codes, item, text
from .prose import Prose
from .terms import Terms

_PLAYER_INDEX = 2  # of `you` among an event's values, after the source
_OBVIOUS = ("CARD is a card", "PLAYER is a player")


def _name(gap: Gap) -> str:
    return "PLAYER" if gap.index == _PLAYER_INDEX else gap.variable.name.upper()


def _written(form: Form) -> str:
    return " ".join(part if isinstance(part, str) else _name(part) for part in form.parts).replace(" 's", "'s")


def _terms(gaps: Iterable[Gap]) -> Terms:
    terms = Terms()
    terms.spoken.update({gap.variable: _name(gap) for gap in gaps if gap.index != _PLAYER_INDEX})
    return terms


def _takes(gap: Gap) -> str:
    if gap.is_cost:
        return "a cost in resources"
    if gap.type.kind == "value":
        return "one of the list " + english.listed([code(name) for name in sorted(gap.type.names)], "or")
    if gap.options:
        return text(Terms.one(Terms().say(gap.options).removeprefix("each ")))
    if gap.type.kind == "counter":
        return "a counter's name in quotes"
    if gap.description is None and gap.type.kind == "thing" and gap.index > _PLAYER_INDEX:
        return "a card anywhere, as it last was"
    if gap.description is None:
        return "a card's name in quotes" if gap.type.kind == "card name" else text(str(gap.type))
    words = text(Terms.one(Terms().described(gap.description)))
    if gap.type.kind == "card name":
        return f"the name of {words}, in quotes"
    return words


def _legend(gaps: Sequence[Gap]) -> str:
    notes = [f"{text(_name(gap))} is {_takes(gap)}" for gap in gaps]
    notes = [note for note in notes if note not in _OBVIOUS]
    return "; ".join(notes) + "." if notes else ""


def _values(event: Event) -> str:
    names = [f"event.{gap.variable.name.lower()}" for gap in event.gaps if gap.index > _PLAYER_INDEX]
    return (
        f"Its value{'s are' if names[1:] else ' is'} {english.listed([code(name) for name in names])}." if names else ""
    )


def verbs(game: Game, declared: Declarations) -> str:
    for_cards = sorted((verb for verb in declared.verbs if not verb.for_rules_only), key=_alphabetically)
    return "\n".join(_verb(verb, game) for verb in for_cards)


def _alphabetically(verb: Verb) -> list[str]:
    return [part.casefold() for part in verb.forms[0].parts if isinstance(part, str)]


def _verb(verb: Verb, game: Game) -> str:
    terms = _terms([verb.source, *verb.gaps])
    needs = "; and ".join(terms.say(require.condition) for require in verb.requires)
    own = verb.event if verb.event and verb.event.forms else None
    others = [event for event in _set_off_by(verb, game) if event is not own and event.forms]
    return item(
        codes(map(_written, verb.forms)),
        _legend(verb.gaps),
        f"Only if {text(needs)}." if needs else "",
        f"Heard as {codes(map(_written, own.forms))}. {_values(own)}" if own else "",
        f"Can {'also ' if own else ''}set off {codes(_written(event.forms[0]) for event in others)}." if others else "",
        "An action that does only this, with no targets, skips the stack." if verb.needs_no_stack else "",
        f"As a cost or after `may`, only if {text(terms.say(verb.in_full_if))}." if verb.in_full_if else "",
        "In an extra, optional or alternative cost, it is part of the price." if verb.is_a_price else "",
    )


def _set_off_by(first: Verb, game: Game) -> list[Event]:
    """The events of all that a verb does. Entering and leaving are left out, as any move may be either."""
    reached = [first]
    found: list[Event] = []
    for verb in reached:
        found += [verb.event] if verb.event else []
        if verb.native and not verb.native.moves:
            found += [event for event in game.declared.events if event.key in verb.native.events]
        for node in ir.walk(*verb.body, into_bundles=False):
            if isinstance(node, ir.Announce):
                found.append(node.event)
            elif isinstance(node, ir.Do) and node.verb not in reached:
                reached.append(node.verb)
    return list(dict.fromkeys(found))


def events(program: Program, declared: Declarations) -> str:
    nodes = (node for each in program.declarations for node in ir.walk(*roots_of(each, program.game)))
    announced = {node.event for node in nodes if isinstance(node, ir.Announce)}
    heard = [e for e in declared.events if e.forms and (e.cancellable or e.native or e in announced)]
    return "\n".join(_event(event, program.game) for event in heard)


def _event(event: Event, game: Game) -> str:
    shown = [gap for gap in event.gaps if gap.index > _PLAYER_INDEX and any(gap in form.gaps for form in event.forms)]
    return item(codes(map(_written, event.forms)), _legend(shown), f"For {_uses(event, game)}. {_values(event)}")


def _uses(event: Event, game: Game) -> str:
    """The checker has the last word on these, and a test holds the two together."""
    has_subject = any(isinstance(form.parts[0], Gap) and form.parts[1:2] != ("'s",) for form in event.forms)
    has_a_before = event.key not in ("targets", "uses") and not event.is_heard_afterwards
    allowed = {
        "`when`": event.key != "loses" or game.may_outlast_a_loss,
        "`before`" if event.cancellable else "`before` (with no `instead`)": has_a_before,
        "`cannot`": has_subject and not event.is_heard_afterwards and (event.cancellable or event.native is not None),
    }
    return english.listed([word for word, is_allowed in allowed.items() if is_allowed])


def keywords(declared: Declarations) -> str:
    return "\n".join(map(_keyword, sorted(declared.keywords, key=lambda keyword: keyword.name.casefold())))


def counters(declared: Declarations) -> str:
    meanings = {
        counter.name: Prose().reminder(counter, ()) or "It does nothing by itself." for counter in declared.counters
    }
    return "\n".join(item(code(f'"{name}"') + f": {text(meaning)}") for name, meaning in meanings.items())


def _keyword(keyword: Keyword) -> str:
    prose, gaps = Prose(), keyword.form.gaps
    prose.spoken.update({gap.variable: _name(gap) for gap in gaps})
    reminder = prose.reminder(keyword, keyword.bundle.parameters)
    return item(
        code(f"{keyword.name} {_written(keyword.form)}") + (f": {text(reminder)}" if reminder else ""),
        _legend(gaps),
        f"Only on {text(english.with_article(keyword.only_on.name))}." if keyword.only_on else "",
        f"Goes with the field {code(keyword.goes_with.name.lower())}." if keyword.goes_with else "",
    )


def moves(game: Game) -> str:
    return "\n".join(map(_move, sorted(game.moves, key=lambda move: move.native is not None)))


def _move(move: Move) -> str:
    note = "CARD has an `action`. If it has several, add `, action 2`." if move.native else _legend(move.form.gaps)
    return item(code(f"you {_written(move.form)}") + (f": {note}" if note else ""))
