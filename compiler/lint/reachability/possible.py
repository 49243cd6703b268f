"""What can happen in a game: where each type of card can be, who can take part in each event, and what can change.

It follows every phase, move and verb of the rules. A loaded card can only add to what is possible.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from ... import ir
from ...ir.declarations import CardSet, Declarations, Event, Gap, Program, Property
from ...ir.types import PLAYER, UNTYPED
from ..index import Index
from ..outcomes.tracing import MASK, Change, Happening, Names, Outcome, Thing, Tracer, Value
from ..types_and_zones import NOWHERE, PLAY, Kinds, zone_key


class Possible:
    def __init__(self, program: Program, index: Index) -> None:
        self.game = program.game
        self.kinds = Kinds(self.game)
        self.tracer = Tracer(self.kinds)
        self.outcomes: dict[ir.Effect, list[Outcome]] = {}  # of each ability's own lines
        self.happenings: dict[Event, set[Happening]] = defaultdict(set)
        self.holders: dict[object, set[Thing]] = defaultdict(set)  # what each status is given to
        self.token_zones: set[object] = {PLAY}
        self._arrivals: set[tuple[str, Thing]] = set()
        self._by_rules = set(self._of_rules(program))
        self.of_rules: dict[CardSet | None, set[Outcome]] = {None: _generalised(self._by_rules)}
        self.of_rules |= {card_set: _generalised(self._of_words(card_set)) for card_set in program.sets}
        self.of_cards = {card_set: _generalised(outcomes) for card_set, outcomes in self._of_cards(index).items()}
        of_rules = set[Outcome]().union(*self.of_rules.values())
        given = {outcome.what for outcome in of_rules if isinstance(outcome, Change) and outcome.direction > 0}
        self.given_by_rules = {stat for stat in self.game.declared.properties if stat in given}
        for outcome in of_rules.union(*self.of_cards.values()):
            self._note(outcome)
        self._in_zone = self._fill_zones()
        self._note_modifiers(index)

    def _fitting(self, gap: Gap) -> Value:
        if gap.description and gap.type.kind == "thing":
            return self.tracer.described(gap.description)
        if gap.index <= 2:
            return Thing(gap.type.names)
        # That any card can be made or copied is not to say that every type is meant to be in play.
        return Thing(self.kinds.cards & self.kinds.staying) if gap.type.kind in ("thing", "card name") else None

    def _of_rules(self, program: Program) -> Iterator[Outcome]:
        game, tracer = self.game, self.tracer
        using_a_source = game.resources.use if game.resources else None
        for routine in filter(None, (*game.all_routines, using_a_source)):
            yield from tracer.block(routine.body, {})
        for move in game.moves:
            names: Names = {gap.variable: self._fitting(gap) for gap in move.form.gaps}
            yield from tracer.block((*move.steps, *move.body), names)
        yield from self._of_verbs(game.declared)

    def _of_verbs(self, declared: Declarations) -> Iterator[Outcome]:
        for verb in (verb for verb in declared.verbs if not verb.for_rules_only):
            yield from self.tracer.call(verb, [self._fitting(gap) for gap in (verb.source, verb.you, *verb.gaps)])

    def _of_words(self, card_set: CardSet) -> Iterator[Outcome]:
        yield from self._of_verbs(card_set.declared)
        for scenario in card_set.scenarios:
            yield from self.tracer.block(scenario.given, {})

    def _of_cards(self, index: Index) -> dict[CardSet | None, set[Outcome]]:
        found: dict[CardSet | None, set[Outcome]] = defaultdict(set)
        for effect, spot in index.everywhere(ir.Effect):
            # What the rules put on the stack has been followed with them.
            if spot.bundle and (spot.owner.declared or effect.kind != "effect" or self._is_innate(spot.bundle)):
                self.outcomes[effect] = self.tracer.of_ability(effect.body, spot.bundle, effect.pattern)
                paying = self.tracer.of_ability(effect.costs, spot.bundle)
                found[spot.owner.card_set].update(self.outcomes[effect], paying)
        for term, spot in index.everywhere(ir.Term):
            found[spot.owner.card_set].update(self.tracer.of_ability(term.costs, spot.bundle) if spot.bundle else ())
            if term.mask and isinstance(mask := self.tracer.value(term.mask, {}), Thing):
                found[spot.owner.card_set].add(Change(MASK, 0, mask))
        return found

    def _is_innate(self, bundle: ir.Bundle) -> bool:
        return any(innate is bundle for _, innate in self.game.all_innate)

    def _note(self, outcome: Outcome) -> None:
        if isinstance(outcome, Happening):
            self.happenings[outcome.event].add(outcome)
        elif not outcome.is_move:
            self.holders[outcome.what].update([outcome.thing] if outcome.direction >= 0 else [])
        elif outcome.direction > 0 and isinstance(outcome.what, str):
            self._arrivals.add((outcome.what, outcome.thing))
            self.token_zones.update([outcome.what] if outcome.thing.is_token else [])

    def _fill_zones(self) -> dict[str, frozenset[str]]:
        found: dict[str, frozenset[str]] = defaultdict(frozenset, {PLAY: self.kinds.staying})
        for zone in self.game.zones:
            starting = zone.starts_with.it.type.names if zone.starts_with else frozenset()
            found[zone_key(zone)] |= self.kinds.cards if zone.holds_deck else starting
        filled = {zone for zone, _ in self._arrivals}
        for key in [key for key, kinds in found.items() if not kinds and key not in filled]:
            found[key] = self.kinds.cards  # the rules leave this zone to the cards
        size = -1
        while size != (size := sum(map(len, found.values()))):
            for to, thing in self._arrivals:
                found[to] |= thing.kinds if thing.zone in (None, NOWHERE) else thing.kinds & found[thing.zone or ""]
        return found

    def _note_modifiers(self, index: Index) -> None:
        self.raised: dict[Property, set[CardSet | None]] = defaultdict(set)  # by the cards of which sets
        self.lowered: dict[Property, set[CardSet | None]] = defaultdict(set)
        arguments = {use.given: use.arguments for use, _ in index.everywhere(ir.Use)}
        for modifier, spot in index.everywhere(ir.Modifier):
            amount = modifier.amount
            if spot.bundle and amount in spot.bundle.parameters and spot.bundle in arguments:
                amount = arguments[spot.bundle][spot.bundle.parameters.index(amount)]
            is_bonus = amount.type.kind == "number" and not (modifier.sets_base or modifier.swaps_with)
            bonus = amount.value if is_bonus and isinstance(amount, ir.Constant) else 0
            for stats in [self.raised] * (bonus >= 0) + [self.lowered] * (bonus <= 0):
                stats[modifier.property].add(spot.owner.card_set)

    @cached_property
    def face_down_kinds(self) -> frozenset[str]:
        """No type, or that of a card which a face-down one is made to count as."""
        if self.tracer.gave_up:
            return self.kinds.cards
        changes = [one for outcomes in self.of_cards.values() for one in outcomes if isinstance(one, Change)]
        # A verb takes any card for a mask, but the rules themselves name theirs.
        changes += [one for one in self._by_rules if isinstance(one, Change) and one.thing.card]
        return frozenset([UNTYPED]).union(*(change.thing.kinds for change in changes if change.what == MASK))

    def kinds_in(self, zone: str | None) -> frozenset[str]:
        if zone is None or zone == NOWHERE or self.tracer.gave_up:
            return self.kinds.cards | {PLAYER}
        return self._in_zone[zone] | {UNTYPED, PLAYER}

    def kinds_of(self, thing: Thing) -> frozenset[str]:
        return thing.kinds & self.kinds_in(thing.zone)


def _generalised(outcomes: Iterable[Outcome]) -> set[Outcome]:
    return set(map(_general, set(outcomes)))


def _general(outcome: Outcome) -> Outcome:
    """Without what tells one card's outcome from another's, so that they stay few however many cards there are."""

    def plain(thing: Thing) -> Thing:
        is_token = thing.is_token or (thing.card and thing.card.is_token)
        return Thing(thing.kinds, thing.zone, is_token=bool(is_token))

    if isinstance(outcome, Change):
        return Change(outcome.what, outcome.direction, plain(outcome.thing), is_move=outcome.is_move)
    moves = [Change(c.what, c.direction, plain(c.thing), is_move=True) for c in outcome.changes if c.is_move]
    values = (plain(value) if isinstance(value, Thing) else None for value in outcome.values)
    return Happening(outcome.event, tuple(values), tuple(moves))
