"""A trigger or replacement whose event cannot happen to what it names."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import pairwise

from cardlang.dsl.source import Span

from ... import ir
from ...analysis.survey import printed_keyword
from ...ir.declarations import ATTACHES, Event, Form, Gap, Keyword
from ..card_likeness import abilities_within
from ..index import Spot
from ..outcomes.tracing import Happening, Thing
from ..reachability.contradictions import Logic
from ..rule import Finding, Review, Rule
from ..types_and_zones import NOWHERE, PLAY, is_bearer, is_only_in_play, where, zone_key


def check(review: Review) -> Iterator[Finding]:
    for effect, spot in review.index.linted(ir.Effect):
        if effect.pattern and (reason := _why_never(effect, effect.pattern, review)):
            yield Finding(spot, f"this never happens: {reason}")
        elif effect.pattern and not effect.pattern.event.cancellable:
            for node in ir.walk(*effect.body, into_bundles=False):
                if isinstance(node, ir.Assign) and isinstance(node.target, ir.EventValue):
                    message = f'this change never happens: "{_said(effect.pattern.form)}" is only announced'
                    yield Finding(spot, message, 'write "before" with the event of a verb', node.span)
    for card, bundle, spot in review.index.cards():
        for ability in bundle.abilities:
            keyword = printed_keyword(ability, bundle)
            if keyword and (reason := _why_idle(keyword, bundle.self.type.names, review)):
                yield Finding(
                    spot, f"{keyword.name} never happens on this {card.type.name}: {reason}", span=ability.span
                )
        if card.type.has(ATTACHES):
            yield from _never_the_source(bundle, spot, review)
    for grant, spot in review.index.linted(ir.Grant):
        for span, message in _too_late(grant, grant.use, review):
            yield Finding(spot, message, span=span)
    for gift, spot in review.index.linted(ir.Gets):
        for span, message in (found for use in gift.uses for found in _too_late(gift, use, review)):
            yield Finding(spot, message, span=span)


def _never_the_source(bundle: ir.Bundle, spot: Spot, review: Review) -> Iterator[Finding]:
    """What a bearer does is not done by the card that is attached to it."""
    possible = review.possible
    effects = [found for found, _ in abilities_within(bundle) if isinstance(found, ir.Effect)]
    for ability in bundle.abilities:
        keyword = printed_keyword(ability, bundle)
        holder = keyword.bundle if keyword else bundle
        for part in holder.abilities if keyword else [ability]:
            if not isinstance(part, ir.Effect) or not (pattern := part.pattern) or pattern.event.native:
                continue
            filled = zip(pattern.form.gaps, pattern.fillers, strict=True)
            caused = (one for effect in effects if effect is not part for one in possible.outcomes.get(effect, ()))
            if any(gap.index == 1 and filler is holder.self for gap, filler in filled) and not any(
                isinstance(one, Happening) and one.event is pattern.event for one in caused
            ):
                hint = f"write: bearer has {keyword.name}" if keyword else 'write "bearer" for "self"'
                said = _said(pattern.form, next(gap for gap in pattern.form.gaps if gap.index == 1))
                yield Finding(
                    spot, f'this never happens: "{said}" is about this card, not its bearer', hint, ability.span
                )


def _why_never(effect: ir.Effect, pattern: ir.Pattern, review: Review) -> str | None:
    if effect.nth == 0 or (effect.limit and effect.limit[0] == 0):
        return "it is limited to 0 times"
    for gap, filler in zip(pattern.form.gaps, pattern.fillers, strict=True):
        if isinstance(filler, ir.Description):
            if reason := Logic(review.possible).why_nothing(filler, is_search=False):
                return reason
        elif is_bearer(filler) and _is_over(pattern.event, gap, review, is_standing=False):
            return "the bearer is already in play"
    return _why_not_these(pattern, {}, review) if not effect.works_in else None


def _why_not_these(pattern: ir.Pattern, known: Mapping[ir.Node, frozenset[str]], review: Review) -> str | None:
    event, possible = pattern.event, review.possible
    for card, place in pairwise(pattern.fillers) if event.native and event.key == "arrives" else ():
        kinds = known.get(card) or (card.it if isinstance(card, ir.Description) else card).type.names
        zone = zone_key(place.zone) if isinstance(place, ir.Place) else None
        if zone and kinds and not review.kinds.widened(kinds) & possible.kinds_in(zone):
            return f"{review.kinds.words(kinds)} is never {where(zone)}"
    if possible.tracer.gave_up or (event.native and event.key not in ("enters", "leaves")):
        return None
    happenings = possible.happenings.get(event, set())
    if not happenings and not event.native:
        return f'the rules of {review.game.title} never get to "{_said(pattern.form)}"'
    for gap, filler in zip(pattern.form.gaps, pattern.fillers, strict=True):
        kinds = known.get(filler) or (filler.it if isinstance(filler, ir.Description) else filler).type.names
        if gap.type.kind != "thing" or gap.index <= 2 or not kinds:
            continue
        things = [value for happening in happenings if isinstance(value := happening.values[gap.index - 1], Thing)]
        able = possible.kinds_in(PLAY) if event.native else frozenset().union(*map(possible.kinds_of, things))
        if not review.kinds.widened(kinds) & able:
            return f'in {review.game.title}, "{_said(pattern.form, gap)}" is never said of {review.kinds.words(kinds)}'
    return None


def _said(form: Form, about: Gap | None = None) -> str:
    words = [part if isinstance(part, str) else "it" if part is about else _stand_in(part) for part in form.parts]
    return " ".join(words).replace(" 's", "'s")


def _stand_in(gap: Gap) -> str:
    return "a player" if gap.index == 2 else "something"


def _why_idle(keyword: Keyword, kinds: frozenset[str], review: Review) -> str | None:
    """Why no part of a keyword happens on a card of these kinds, if it would on some other."""
    reason = None
    for ability in keyword.bundle.abilities:
        if not isinstance(ability, ir.Effect) or not ability.pattern or ability.works_in:
            return None
        reason = _why_not_these(ability.pattern, {keyword.bundle.self: kinds}, review)
        if reason is None or _why_not_these(ability.pattern, {}, review):
            return None
    return reason


def _too_late(giver: ir.Grant | ir.Gets, use: ir.Use, review: Review) -> Iterator[tuple[Span, str]]:
    """Triggers that are given to cards in play, and wait for what happens only on the way there."""
    is_standing = isinstance(giver, ir.Grant) and not is_bearer(giver.subject)
    late = [
        ability
        for ability in (use.bundle.abilities if is_only_in_play(giver.subject) else ())
        if isinstance(ability, ir.Effect) and (pattern := ability.pattern)
        for gap, filler in zip(pattern.form.gaps, pattern.fillers, strict=True)
        if filler is use.bundle.self and _is_over(pattern.event, gap, review, is_standing=is_standing)
    ]
    reason = "the card that is given it is already in play"
    if not isinstance(use.given, Keyword):
        yield from ((ability.span, f"this never happens: {reason}") for ability in late)
    elif late and len(late) == len(use.bundle.abilities):
        yield giver.span, f"{use.given.name} never happens: {reason}"


def _is_over(event: Event, gap: Gap, review: Review, *, is_standing: bool) -> bool:
    """Whether an event is always behind a card in play. A standing gift is in time for the one that brings it in."""

    def is_earlier(happening: Happening) -> bool:
        thing = happening.values[gap.index - 1]
        arrives = any(change.what == PLAY and change.direction > 0 for change in happening.changes)
        may_arrive = arrives or any(change.what is None and change.direction > 0 for change in happening.changes)
        if not isinstance(thing, Thing) or thing.zone == PLAY or (is_standing and may_arrive):
            return False
        return arrives or thing.zone not in (None, NOWHERE)

    if event.native:
        return event.key == "enters" and not is_standing
    happenings = review.possible.happenings.get(event, set())
    return gap.index > 2 and bool(happenings) and all(map(is_earlier, happenings))


RULE = Rule("never-triggers", check)
