"""What the compiler can know of a whole program: which hooks are used, and what can ask, move or change."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from cardlang.runtime.for_compiler import (
    ACTIONS,
    CONTROL,
    GUISES,
    POOL,
    REMOVALS,
    SOURCED,
    TABLE,
    TERMS,
    VALUE,
    policies,
)
from cardlang.runtime.for_compiler import ANY_CHANGE as EVERYTHING

from .. import ir
from ..ir.declarations import Card, Declarations, Event, Game, Keyword, Move, Program, Property, Verb
from ..ir.operators import READS
from ..ir.rules import Resources, Routine
from ..ir.types import KEYWORD, PLAYER
from .features import feature_of, minds_order
from .outcomes import Outcomes, Part
from .playing import card_played_by


def roots_of(declared: Declarations, game: Game) -> Iterator[ir.Node]:
    """Everything checked that some declarations hold."""
    for stat in declared.properties:
        yield from (one.formula for one in (stat, *stat.elsewhere) if one.formula)
    for verb in declared.verbs:
        yield from (*verb.requires, *verb.body, *(gap.description for gap in verb.gaps if gap.description))
        yield from filter(
            None, [verb.in_full_if, *(case.condition for case in (verb.event.cases if verb.event else ()))]
        )
    yield from (keyword.bundle for keyword in (*declared.keywords, *declared.counters))
    for card in declared.cards:
        yield from (value for value in (card.bundle, *card.fields.values()) if isinstance(value, ir.Node))
    if declared is game.declared:
        for move in game.moves:
            yield from (
                *move.steps,
                *move.body,
                *filter(None, (gap.description or gap.options for gap in move.form.gaps)),
            )
        for routine in game.all_routines:
            yield from routine.body
        yield from (bundle for _, bundle in game.all_innate)
        if resources := game.resources:
            yield from filter(None, (resources.sources, resources.most, *(resources.use.body if resources.use else ())))
        yield from (part for score in (game.score, game.ranking) if score for part, _ in score.parts)
        for zone in game.zones:
            yield from filter(None, (zone.starts_with, *(zone.room or ())))


def is_own(ability: ir.Ability, bundle: ir.Bundle) -> bool:
    """Whether an ability concerns only the card that has it."""
    if isinstance(ability, ir.Effect | ir.Restriction):
        return ability.pattern is not None and any(filler is bundle.self for filler in ability.pattern.fillers)
    if isinstance(ability, ir.Modifier | ir.Grant):
        return ability.subject in (None, bundle.self) and hook_of(ability) != CONTROL
    return isinstance(ability, ir.Term)


def printed_keyword(ability: ir.Ability, bundle: ir.Bundle) -> Keyword | None:
    """The keyword, if this is one that a card simply has."""
    if isinstance(ability, ir.Grant) and ability.subject is bundle.self and not ability.conditions:
        plain = all(isinstance(argument, ir.Constant | ir.CardName) for argument in ability.use.arguments)
        if plain and isinstance(ability.use.given, Keyword):
            return ability.use.given
    return None


def hook_of(ability: ir.Ability) -> str:
    if isinstance(ability, ir.Modifier):
        return ability.property.hook
    if isinstance(ability, ir.Restriction):
        return f"{ability.modal} {ability.pattern.event.key}"
    if isinstance(ability, ir.Again):
        return f"again {ability.pattern.event.key}"
    if isinstance(ability, ir.Permission):
        return f"may {ability.move}"
    if isinstance(ability, ir.Effect) and ability.pattern:
        return f"{ability.kind} {ability.pattern.event.key}"
    if isinstance(ability, ir.Effect):
        return ACTIONS if ability.kind == "action" else ""
    return {ir.Term: TERMS, ir.Removal: REMOVALS, ir.Borrowing: ACTIONS}.get(type(ability), "")


def _depends_on(node: ir.Node, you: ir.Variable) -> bool:
    """Every description knows who speaks, but few are about them."""
    if isinstance(node, ir.Description):
        return bool(node.side or node.definitions or any(noun.is_opponent for noun in node.nouns))
    return any(child is you for child in ir.children(node))


class Survey:
    def __init__(self, program: Program, extra: Iterable[ir.Node] = ()) -> None:
        self.game = game = program.game
        self.heard: set[str] = set()
        self.own_hooks: set[str] = set()
        self.own_gaps: dict[str, set[int]] = {}  # for a hook, where in its event a card's own abilities put the card
        self.remembered: set[str] = set()
        self.read: set[Property] = set()
        self.features: set[str] = set()
        self._cells: set[ir.Variable] = set()
        self.given_keywords: set[Keyword] = set()
        self.watched_keywords: set[str] = set()  # the names of those that an event is about
        self.linked: set[str] = set()  # the cards that abilities name
        self.lists: dict[str, list[str]] = {}  # with what the sets add
        for name, listing in (entry for declared in program.declarations for entry in declared.lists.items()):
            self.lists[name] = list(dict.fromkeys([*self.lists.get(name, ()), *listing.values]))
        holders = (stat.holders for declared in program.declarations for stat in declared.properties)
        self.has_table = any(zone.is_shared for zone in game.zones) or any(TABLE in some for some in holders)
        self.has_table |= bool(game.itself.innate)
        self.has_sides = any(zone.is_shared and zone.in_play for zone in game.zones)
        self._abilities: dict[str, list[ir.Ability]] = {}
        self._grants: list[ir.Grant] = []
        self._askers: list[Part] = []
        self.advanced_to: set[str] = set()
        self._advances = False
        cards = [card for declared in program.declarations for card in declared.cards]
        self._described = [
            value for card in cards for value in card.fields.values() if isinstance(value, ir.Description)
        ]
        self._printed = {a for c in cards if c.bundle for a in c.bundle.abilities if printed_keyword(a, c.bundle)}
        for node in ir.walk(*(root for declared in program.declarations for root in roots_of(declared, game)), *extra):
            if type(node) is not ir.Variable:
                self._note(node)
        if any(card.has_x for card in cards):
            self.heard.add(TERMS)
        if TERMS in self.heard:
            self.features.add(TERMS)
        if self.features & {TERMS, "spent", SOURCED, GUISES}:
            self.features.add("origins")
        if self.features & {"origins", "listening gifts"}:
            self.features.add("advancing")
        if REMOVALS in self.heard:  # whether a card has a keyword is then never just a matter of what is printed
            self.given_keywords.update(keyword for declared in program.declarations for keyword in declared.keywords)
        for keyword in self.given_keywords:
            self.heard.add(keyword.property.hook)
            self.own_hooks.add(keyword.property.hook)

        self._verbs = [verb for declared in program.declarations for verb in declared.verbs]
        self._asking: set[Verb | str] = set()  # verbs, and the keys of events whose replacement may ask
        self._moving: set[Verb] = set()
        self._lengthy: set[Verb] = set()
        self._find_fixed_point([event for declared in program.declarations for event in declared.events])
        self.outcomes = Outcomes(self, self._verbs, self._askers)

    def card_that_advances(self, doing: Move | Verb) -> ir.Variable | None:
        """Rules that never say "advance" have it done for them, wherever a card is played."""
        is_needed = "advancing" in self.features and not self._advances
        return card_played_by(doing) if is_needed and policies.FORGETS_CARDS not in self.game.policies else None

    def minds_order(self, card: Card) -> bool:
        if "rows" not in self.features:
            return False
        game = self.game
        rules = [step for routine in game.all_routines for step in routine.body]
        rules += [step for move in game.moves for step in (*move.steps, *move.body)]
        of_players = [innate.bundle for innate in game.types[PLAYER].innate]
        return minds_order([*filter(None, [card.bundle]), *card.innate, *of_players, *rules], set())

    def _note(self, node: ir.Node) -> None:
        if feature := feature_of(node):
            self.features.add(feature)
        if isinstance(node, ir.Read):
            self.read.update(filter(None, [node.property, node.property.maximum]))
        if isinstance(node, ir.Bundle):
            self._cells.update(node.changed)
            for ability in node.abilities:
                if hook := hook_of(ability):
                    self.heard.add(hook)
                    self._abilities.setdefault(hook, []).append(ability)
                    if is_own(ability, node):
                        self.own_hooks.add(hook)
                    if isinstance(ability, ir.Effect | ir.Restriction) and (pattern := ability.pattern):
                        filled = zip(pattern.form.gaps, pattern.fillers, strict=True)
                        self.own_gaps.setdefault(hook, set()).update(g.index for g, f in filled if f is node.self)
        elif (isinstance(node, ir.Times) or (isinstance(node, ir.Effect) and node.nth)) and node.pattern is not None:
            self.remembered.add(node.pattern.event.key)
        elif isinstance(node, ir.Grant) and node not in self._printed:
            self._grants.append(node)
            self._note_given([node.use])
        elif isinstance(node, ir.Constant) and node.type == KEYWORD:
            self.watched_keywords.add(node.value)
        elif isinstance(node, ir.CardName):
            self.linked.add(node.card.key)
        elif isinstance(node, ir.Gets):
            self._note_given(node.uses)
        elif isinstance(node, ir.Together) and node.is_whole:
            self._askers.append(node)
        elif isinstance(node, ir.Do):
            self._askers += [node] if node.done else []
            place = node.arguments[-1] if node.verb.native and node.verb.native.feature == "advancing" else None
            self._advances |= place is not None
            self.advanced_to.update([place.zone.key] if isinstance(place, ir.Place) and place.zone else [])

    def _note_given(self, uses: Iterable[ir.Use]) -> None:
        self.given_keywords.update(use.given for use in uses if isinstance(use.given, Keyword))

    def _find_fixed_point(self, events: list[Event]) -> None:
        ordered_by_choice = policies.PLAYERS_ORDER_REPLACEMENTS in self.game.policies
        size = -1
        while size != (size := len(self._asking) + len(self._moving) + len(self._lengthy)):
            for event in events:
                replacements = [a for a in self._abilities.get(f"before {event.key}", ()) if isinstance(a, ir.Effect)]
                if replacements and (ordered_by_choice or any(self.may_ask(*r.body) for r in replacements)):
                    self._asking.add(event.key)
            for verb in self._verbs:
                keys = verb.native.events if verb.native else [verb.event.key] if verb.event else []
                if (verb.native and verb.native.asks) or self._asking.intersection(keys) or self.may_ask(*verb.body):
                    self._asking.add(verb)
                replaced = verb.event and self.may_move(*self._abilities.get(f"before {verb.event.key}", []))
                if (verb.native and verb.native.moves) or replaced or self.may_move(*verb.body):
                    self._moving.add(verb)
                nodes = ir.walk(*verb.body, into_bundles=False)
                waits = any(
                    isinstance(n, ir.Offer) or (isinstance(n, ir.Do) and n.verb in self._lengthy) for n in nodes
                )
                if waits or (verb.native and verb.native.takes_time):
                    self._lengthy.add(verb)

    def may_ask(self, *roots: ir.Node) -> bool:
        for node in ir.walk(*roots, into_bundles=False):
            if isinstance(node, ir.May | ir.Offer | ir.Split | ir.Secretly) or (
                isinstance(node, ir.Modes) and not node.on_casting
            ):
                return True
            if isinstance(node, ir.Pick) and node.how == "chosen":
                return True
            if isinstance(node, ir.ValuePick) and node.chooser:
                return True
            if isinstance(node, ir.Do) and (node.verb in self._asking or node.order == "any"):
                return True
            if isinstance(node, ir.Announce) and node.event.key in self._asking:
                return True
        return False

    def may_move(self, *roots: ir.Node) -> bool:
        nodes = ir.walk(*roots, into_bundles=False)
        return any(isinstance(n, ir.Offer) or (isinstance(n, ir.Do) and n.verb in self._moving) for n in nodes)

    def asks(self, what: Verb | Event) -> bool:
        return (what if isinstance(what, Verb) else what.key) in self._asking

    def moves(self, verb: Verb) -> bool:
        return verb in self._moving

    def runs_the_stack(self, verb: Verb) -> bool:
        """Such a verb takes time, so it cannot be part of one moment."""
        return verb in self._lengthy

    def calls_itself(self, verb: Verb) -> bool:
        nodes = ir.walk(*self._all_of(verb, set()), into_bundles=False)
        return any(isinstance(node, ir.Do) and node.verb is verb for node in nodes)

    def is_listened_to(self, event: Event) -> bool:
        return f"when {event.key}" in self.heard or event.key in self.remembered

    def is_plain(self, modifier: ir.Modifier) -> bool:
        """Whether a modifier reads no stat that effects can change."""
        if modifier.swaps_with or modifier.property.type.many:
            return False
        return not any(name.startswith("stat ") or name == EVERYTHING for name in self.reads(modifier))

    @cached_property
    def check_reads(self) -> list[set[str]]:
        return [self._reads_of_check(check) for check in self.game.checks]

    @cached_property
    def control_reads(self) -> set[str]:
        """What could change who controls a card."""
        abilities = self._abilities.get(CONTROL, [])
        return {CONTROL, REMOVALS, *self.reads(*abilities, *self._grant_terms())} if abilities else set()

    def is_open(self, amount: ir.Expr) -> bool:
        """Whether it depends on no hidden zone, and on no number that is kept off the board."""
        hidden = {zone.key for zone in self.game.zones if zone.seen_by != "all"}
        hidden |= {stat.key for stat in self.read if stat.storage == "mark" and stat.span and not stat.shown}
        hidden |= {stat.key for stat in self.read if stat.is_private}
        return hidden.isdisjoint(self.reads(amount))

    @cached_property
    def pools(self) -> dict[str, str]:
        """The marks of unspent resources, each with its kind."""
        kinds = self.lists[self.game.resources.kinds] if self.game.resources else []
        return {POOL + kind: kind for kind in sorted(kinds)}

    def means_reads(self, resources: Resources, kinds: Iterable[Property]) -> set[str]:
        """What could change what a player can pay. `kinds` is the field that says what a source makes."""
        found = {*self.pools, *self.reads(*filter(None, [resources.sources, resources.most]))}
        modifiers = [node for stat in kinds for node in self._note_stat(stat, found, [])]
        return found | self.reads(*modifiers)

    def _reads_of_check(self, check: Routine) -> set[str]:
        """What a check looks at, and what its verbs do: one that did nothing last time may do something now."""
        nodes = list(ir.walk(*check.body, into_bundles=False))
        called = [part for node in nodes if isinstance(node, ir.Do) for part in self._all_of(node.verb, set())]
        found = self.reads(*check.body, *called)
        return found | {"turn"} if any(_depends_on(node, check.you) for node in nodes) else found

    def _all_of(self, verb: Verb, seen: set[Verb]) -> Iterator[ir.Node]:
        seen.add(verb)
        yield from verb.body
        for node in ir.walk(*verb.body, into_bundles=False):
            if isinstance(node, ir.Do) and node.verb not in seen:
                yield from self._all_of(node.verb, seen)

    def reads(self, *roots: ir.Node) -> set[str]:
        """The names, as `State.touch` is told them, of all that could make these nodes come out differently."""
        found: set[str] = set()
        seen: set[object] = set()
        pending = list(roots)
        while pending:
            for node in ir.walk(pending.pop(), into_bundles=False):
                if node not in seen:
                    seen.add(node)
                    pending += self._note_reads(node, found)
        return found

    def _note_reads(self, node: ir.Node, found: set[str]) -> list[ir.Node]:
        in_play = [zone.key for zone in self.game.zones if zone.in_play]
        if isinstance(node, ir.Read):
            return self._note_stat(node.property, found, in_play)
        if isinstance(node, ir.Modifier) and node.swaps_with:
            return self._note_stat(node.swaps_with, found, in_play)
        if isinstance(node, ir.Removal):
            found.add(REMOVALS)
        if ir.is_operation(node, "still fits"):
            return list(self._described)
        if isinstance(node, ir.Description):
            if node.place and not isinstance(node.place, ir.Place):
                found.update(zone.key for zone in self.game.zones)
            found.update(in_play if node.place is None and node.it.type.names - {"player"} else ())
            gained = [kind.gained for key, kind in self.game.types.items() if kind.gained and key in node.it.type.names]
            return [more for stat in gained for more in self._note_stat(stat, found, in_play)]
        if node in self._cells:
            found.add(VALUE)
        elif isinstance(node, ir.Operation):
            found.update([READS[node.operator]] if node.operator in READS else [])
        elif isinstance(node, ir.Place) and (node.whose != "owner" or (node.zone and node.zone.room)):
            zones = [zone for zone in self.game.zones if zone.in_play or node.whose == "anywhere"]
            found.update(zone.key for zone in ([node.zone] if node.zone else zones))
        elif isinstance(node, ir.Times):
            found.add(node.pattern.event.key)
        elif isinstance(node, ir.Allowed):
            found.add(EVERYTHING)
        elif isinstance(node, ir.Do):
            return self._note_obstacles(node.verb, found)
        return []

    def _note_obstacles(self, verb: Verb, found: set[str]) -> list[ir.Node]:
        """A verb that was forbidden or replaced may not be so next time."""
        more: list[ir.Node] = [*verb.requires]
        verbs = [
            verb,
            *(n.verb for n in ir.walk(*self._all_of(verb, set()), into_bundles=False) if isinstance(n, ir.Do)),
        ]
        keys = {key for v in verbs for key in (v.native.events if v.native else [v.event.key] if v.event else [])}
        for hook in self.heard.intersection(f"{kind} {key}" for key in keys for kind in ("cannot", "can", "before")):
            found.add(hook)
            for ability in self._abilities[hook]:
                assert isinstance(ability, ir.Effect | ir.Restriction)
                more += filter(None, [ability.pattern, *ability.conditions])
                if isinstance(ability, ir.Effect):
                    more += filter(None, [ability.provided])
                    found.update(["turn"] if ability.limit or ability.nth else [])
            more += self._grant_terms()
        return more

    def _grant_terms(self) -> list[ir.Node]:
        """What decides which abilities a card has."""
        parts = [part for grant in self._grants for part in (grant.subject, *grant.conditions, *grant.use.arguments)]
        return [*parts, *self._abilities.get(REMOVALS, [])]

    def _note_stat(self, stat: Property, found: set[str], in_play: list[str]) -> list[ir.Node]:
        found.add(stat.key)
        if stat.type.kind == "thing":
            found.update(in_play)
        if stat.maximum:
            return self._note_stat(stat.maximum, found, in_play)
        more: list[ir.Node] = [*stat.formulas]
        if stat.hook in self.heard:
            found.add(stat.hook)
            more += self._abilities.get(stat.hook, [])
            more += self._grant_terms()
        return more
