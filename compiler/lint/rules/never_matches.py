"""A selector that nothing can match, or that looks only where what it gives means nothing."""

from __future__ import annotations

from collections.abc import Iterator

from ... import ir
from ...ir.declarations import Keyword, Property
from ..card_places import passed_over, whereabouts
from ..index import Spot
from ..outcomes.tracing import ADVANCE
from ..reachability.contradictions import Logic
from ..rule import Finding, Review, Rule
from ..types_and_zones import PLAY, is_only_in_play, zone_key, zone_of

_SAY_WHERE = 'say where to look, as in "in your hand"'


def check(review: Review) -> Iterator[Finding]:
    index = review.index
    searches = [(node.description, spot) for node, spot in index.linted(ir.Each)]
    searches += [(node.description, spot) for node, spot in index.linted(ir.Pick)]
    reported: set[ir.Description] = set()
    for described, spot in searches:
        if described not in reported and (finding := _of_search(described, spot, review)):
            reported.add(described)
            yield finding
    for pick, spot in index.linted(ir.ValuePick):
        if pick.description and (reason := Logic(review.possible).why_nothing(pick.description, is_search=False)):
            yield Finding(spot, f"nothing can match this: {reason}")
    for do, spot in index.linted(ir.Do):
        for gap, argument in zip(do.verb.gaps, do.arguments, strict=True):
            # A target is chosen earlier, and may have changed by the time that the verb is done to it.
            if not isinstance(argument, ir.Each | ir.Pick) or getattr(argument, "how", "") == "target":
                continue
            if gap.description and gap.description.filters and argument.description not in reported:
                reason = Logic(review.possible).why_nothing(argument.description, gap.description, is_search=True)
                if reason:
                    yield Finding(spot, f'"{do.form}" cannot be done to any of these: {reason}')
    yield from passed_over.check(review)
    yield from whereabouts.acts_on_the_gone(review)
    yield from _too_late_to_matter(review)


def _of_search(described: ir.Description, spot: Spot, review: Review) -> Finding | None:
    kinds = described.it.type.names
    if zone_of(described) == PLAY and not described.place and not kinds & review.kinds.staying:
        return Finding(spot, f"this looks in play, where {review.kinds.words(kinds)} never stays", _SAY_WHERE)
    reason = Logic(review.possible).why_nothing(described, is_search=True)
    return Finding(spot, f"nothing can match this: {reason}") if reason else None


def _too_late_to_matter(review: Review) -> Iterator[Finding]:
    index, stats = review.index, _read_only_before_play(review)

    def changed_in_vain(use: ir.Use) -> Property | None:
        bundle = use.bundle
        own = [a for a in bundle.abilities if isinstance(a, ir.Modifier) and a.subject in (None, bundle.self)]
        if isinstance(use.given, Keyword) and use.given.property in read:
            return None
        is_all = own and len(own) == len(bundle.abilities) and all(a.property in stats for a in own)
        return own[0].property if is_all else None

    read = {node.property for node, _ in index.everywhere(ir.Read)}
    changes = [(a.subject, a.property, spot) for a, spot in index.linted(ir.Modifier) if a.property in stats]
    gifts = [(a.subject, a.use, spot) for a, spot in index.linted(ir.Grant)]
    gifts += [(s.subject, use, spot) for s, spot in index.linted(ir.Gets) for use in s.uses]
    changes += [(subject, stat, spot) for subject, use, spot in gifts if (stat := changed_in_vain(use))]
    being_played = _zones_on_the_way(review) if changes else set()
    for subject, stat, spot in changes:
        if subject and is_only_in_play(subject) and subject.type.names & review.kinds.staying:
            yield Finding(spot, f'this looks only in play, where "{stat.words}" no longer matters', _SAY_WHERE)
        elif subject and _zone_of(subject) in being_played:
            hint = 'give it to cards that are yet to be played, as in "each card in your hand"'
            yield Finding(spot, f'such a card is already being played, so "{stat.words}" no longer matters', hint)


def _zone_of(cards: ir.Expr) -> str | None:
    cards = ir.bare(cards)
    if isinstance(cards, ir.EventValue):
        return zone_of(cards.gap.description) if cards.gap.description else None
    return zone_of(cards.description) if isinstance(cards, ir.Each | ir.Pick) else None


def _zones_on_the_way(review: Review) -> set[str]:
    """Where the rules hold a card between the hand and its arrival."""
    advances = [do for do, _ in review.index.everywhere(ir.Do) if do.verb.native and do.verb.native.function == ADVANCE]
    return {zone_key(place.zone) for do in advances if isinstance(place := do.arguments[-1], ir.Place)} - {PLAY}


def _read_only_before_play(review: Review) -> set[Property]:
    """The worked-out stats that nothing reads but the moves that take a card from a pile."""
    takers = {move.form.gaps[0].variable for move in review.game.moves if move.is_from_a_pile}
    return {stat for stat in review.index.read_only_of(takers) if stat.storage == "stat"}


RULE = Rule("never-matches", check)
