"""Finds why a description can fit nothing, or a condition never hold. With no reason found, it may be possible."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from operator import eq, ge, gt, le, lt, ne

from ... import ir
from ...ir.declarations import Property
from ...ir.shapes import Shapes
from ...ir.types import PLAYER, UNTYPED
from ...text.terms import Terms
from ..types_and_zones import PLAY, is_plain, where, zone_of
from .possible import Possible

Range = tuple[float, float]
_ANY: Range = (-math.inf, math.inf)
_DENIED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_COMPARE = {"<": lt, "<=": le, ">": gt, ">=": ge, "==": eq, "!=": ne}
_MOST_CASES = 32  # of "or" inside "or"
Claim = tuple[ir.Expr, bool]


class _Impossible(Exception):
    pass


@dataclass
class _Known:
    """What has been assumed so far, by the shape of what it is about."""

    truths: dict[Hashable, bool] = field(default_factory=dict)
    ranges: dict[Hashable, Range] = field(default_factory=dict)
    values: dict[Hashable, object] = field(default_factory=dict)
    kinds: dict[Hashable, frozenset[str]] = field(default_factory=dict)
    zones: dict[Hashable, str] = field(default_factory=dict)
    sides: dict[Hashable, str] = field(default_factory=dict)

    def copy(self) -> _Known:
        return _Known(**{name: dict(part) for name, part in vars(self).items()})


class Logic:
    """One question. `bound` gives a verb's gaps their values, and with `within`, only that set's bonuses count."""

    def __init__(
        self, possible: Possible, bound: Mapping[ir.Variable, ir.Expr] | None = None, within: object = ...
    ) -> None:
        self.possible = possible
        self.kinds = possible.kinds
        self.bound = bound or {}
        self.within = within
        self.shapes = Shapes()
        self.cases = 0
        self.searched: Hashable = None

    def why_never(self, *tests: ir.Expr) -> str | None:
        return self._refute([(test, True) for test in tests], _Known())

    def why_nothing(self, described: ir.Description, *also: ir.Description, is_search: bool) -> str | None:
        """A search looks in play unless it says otherwise. What it finds must pass the filters of `also` too."""
        known, it = _Known(), described.it
        if is_search and (zone := zone_of(described)):
            self.searched = self.shapes.of(it)
            known.zones[self.searched] = zone
        for other in also:
            self._alias(other.it, it)
        claims: list[Claim] = [(each.test, True) for other in also for each in other.filters]
        return self._refute([(ir.Matches(it.type, it, described), True), *claims], known)

    def _alias(self, name: ir.Variable, subject: ir.Expr) -> None:
        if name is not subject:
            self.bound = {**self.bound, name: subject}
            key = self.shapes.of(subject)
            self.shapes.variables[name] = key[1] if isinstance(subject, ir.Variable) else key

    def _plain(self, expr: ir.Expr) -> ir.Expr:
        expr = ir.bare(expr)
        return self._plain(self.bound[expr]) if isinstance(expr, ir.Variable) and expr in self.bound else expr

    def _key(self, expr: ir.Expr) -> Hashable:
        expr = self._plain(expr)
        return (expr.property, self._key(expr.subject)) if isinstance(expr, ir.Read) else self.shapes.of(expr)

    def _refute(self, claims: list[Claim], known: _Known) -> str | None:
        comparisons: list[Claim] = []
        forks: list[list[Claim]] = []
        try:
            while claims:
                test, holds = claims.pop(0)
                if ir.is_operation(test, "not"):
                    claims.append((test.operands[0], not holds))
                elif ir.is_operation(test, "and", "or") and (test.operator == "and") != holds:
                    forks.append([(operand, holds) for operand in test.operands])
                elif ir.is_operation(test, "and", "or"):
                    claims += [(operand, holds) for operand in test.operands]
                elif isinstance(test, ir.Matches):
                    claims += self._matches(test, holds, known)
                elif ir.is_operation(test, *_DENIED) or isinstance(test, ir.Read):
                    comparisons.append((test, holds))  # these depend on the types and zones found meanwhile
                else:
                    self._assume(self._key(test), test, holds, known)
            for test, holds in comparisons:
                if isinstance(test, ir.Operation):
                    self._compare(test, test.operator if holds else _DENIED[test.operator], known)
                elif isinstance(test, ir.Read):
                    self._status(test, holds, known)
        except _Impossible as reason:
            return str(reason)
        for fork in forks:
            self.cases += 1
            if self.cases > _MOST_CASES:
                break
            reasons = [self._refute([claim], known.copy()) for claim in fork]
            if all(reasons):
                return ", and ".join(dict.fromkeys(filter(None, reasons)))
        return None

    def _assume(self, key: Hashable, test: ir.Expr, holds: bool, known: _Known) -> None:
        if known.truths.setdefault(key, holds) != holds:
            if isinstance(test, ir.Read) and test.property.storage != "keyword":
                stat = test.property
                raise _Impossible(f"nothing is both {stat.words} and {stat.opposite or f'not {stat.words}'}")
            raise _Impossible(f'"{Terms().say(test)}" cannot be both true and false')

    def _kinds_of(self, subject: ir.Expr, known: _Known) -> frozenset[str]:
        declared = self._plain(subject).type.names or self.kinds.cards | {PLAYER}
        return known.kinds.get(self._key(subject), self.kinds.widened(declared))

    def _matches(self, test: ir.Matches, holds: bool, known: _Known) -> list[Claim]:
        described, key = test.description, self._key(test.subject)
        had, wanted = self._kinds_of(test.subject, known), described.it.type.names
        if ir.whose(described.place) is None and any(isinstance(node, ir.Pick) for node in ir.walk(test.subject)):
            return []
        self._alias(described.it, self._plain(test.subject))
        if not holds:
            # Any other name may stand for nothing, or for a card that has since become a copy.
            if is_plain(described) and getattr(self._plain(test.subject), "role", "") in ("it", "you"):
                known.kinds[key] = had - wanted
                if not had - wanted:
                    raise _Impossible(f"it is always {self.kinds.words(had)}")
            elif len(described.filters) == 1 and not described.nouns and not (described.side or described.place):
                return [(described.filters[0].test, False)] if had <= wanted else []
            return []
        kinds = known.kinds[key] = had & self.kinds.widened(wanted)
        if not kinds:
            raise _Impossible(f"{self.kinds.words(had)} is never {self.kinds.words(wanted)}")
        is_face_down = any(ir.is_operation(each.test, "face-down") for each in described.filters)
        if is_face_down and not self.kinds.widened(wanted) & self.possible.face_down_kinds:
            raise _Impossible('a face-down card has no type, so write "face-down card"')
        if described.place and key != self.searched:
            key = "now", key  # a card that has moved is where it is now, but otherwise reads as it last was
        self._side(described, key, known)
        zone = zone_of(described) if described.place and not described.place_is_implied else None
        if zone and known.zones.setdefault(key, zone) != zone:
            raise _Impossible(f"nothing is both {where(known.zones[key])} and {where(zone)}")
        if key in known.zones and not kinds & self.possible.kinds_in(known.zones[key]):
            raise _Impossible(f"{self.kinds.words(kinds)} is never {where(known.zones[key])}")
        filters = list(described.filters)
        definition = described.nouns[0].definition if len(described.nouns) == 1 else None
        # A noun's definition is shared by all its uses, so it can stand for one subject only.
        if definition and definition.it not in self.bound:
            self._alias(definition.it, self._plain(test.subject))
            filters += definition.filters
        return [(each.test, True) for each in filters]

    def _side(self, described: ir.Description, key: Hashable, known: _Known) -> None:
        sides: list[str | None] = [described.side]
        place = described.place
        if isinstance(place, ir.Place) and place.player and place.player is described.you:
            sides.append("enemy" if place.whose == "enemy" else "friendly")
        if described.nouns and all(noun.is_opponent for noun in described.nouns):
            sides.append("enemy")
        for side in filter(None, sides):
            if (known.sides.setdefault(key, side) == "enemy") != (side == "enemy"):
                raise _Impossible("nothing is both on your side and on the enemy's")

    def _status(self, test: ir.Read, holds: bool, known: _Known) -> None:
        stat = test.property
        self._assume(self._key(test), test, holds, known)
        holders = self.possible.holders.get(stat)
        # A status that the rules do not give is left to the cards, which may give it to anything.
        if not holds or not holders or stat not in self.possible.given_by_rules or self.possible.tracer.gave_up:
            return
        kinds, zone = self._kinds_of(test.subject, known), known.zones.get(self._key(test.subject))
        fitting = [thing for thing in holders if self.kinds.widened(thing.kinds) & kinds]
        if not fitting:
            raise _Impossible(f"nothing makes {self.kinds.words(kinds)} {stat.words}")
        if zone and zone != PLAY and not any(thing.zone in (None, zone) for thing in fitting):
            raise _Impossible(f"nothing {where(zone)} is {stat.words}")

    def _compare(self, test: ir.Operation, symbol: str, known: _Known) -> None:
        left, right = map(self._plain, test.operands)
        if isinstance(left, ir.Constant):
            left, right, symbol = right, left, _MIRRORED[symbol]
        key, other = self._key(left), self._key(right)
        if isinstance(left, ir.Constant) and isinstance(right, ir.Constant) and left.type.kind == "number":
            if not _COMPARE[symbol](left.value, right.value):
                raise _Impossible(f"{left.value} {symbol} {right.value} is never so")
            return
        if key == other and symbol in ("<", ">", "!="):
            raise _Impossible("it compares something with itself")
        if symbol in ("==", "!="):
            self._assume(frozenset([key, other]), test, (symbol == "=="), known)
        if not isinstance(right, ir.Constant):
            return
        if left.type.kind == "number":
            self._narrow(left, symbol, int(right.value), known)
        elif symbol == "==" and known.values.setdefault(key, right.value) != right.value:
            what = left.property.words if isinstance(left, ir.Read) else Terms().say(left)
            raise _Impossible(f"{what} cannot be both {known.values[key]} and {right.value}")

    def _narrow(self, amount: ir.Expr, symbol: str, number: int, known: _Known) -> None:
        key, (least, most) = self._key(amount), self._range(amount, known)
        low = number + (symbol == ">") if symbol in (">", ">=", "==") else -math.inf
        high = number - (symbol == "<") if symbol in ("<", "<=", "==") else math.inf
        what = amount.property.words if isinstance(amount, ir.Read) else Terms().say(amount)
        if low > most or high < least:
            limit = f"more than {most:.0f}" if low > most else f"less than {least:.0f}"
            raise _Impossible(f"{what} can never be {limit}")
        before = known.ranges.get(key, _ANY)
        low, high = known.ranges[key] = max(low, before[0]), min(high, before[1])
        if low > high:
            raise _Impossible(f"{what} cannot be both at least {low:.0f} and at most {high:.0f}")

    def _range(self, amount: ir.Expr, known: _Known) -> Range:
        match amount:
            case ir.Constant():
                return amount.value, amount.value
            case ir.Operation(operator="count", operands=[ir.Each(description=described)]):
                is_yours = described.side == "friendly" and zone_of(described) == PLAY
                room = self.kinds.room(described.it.type.names) if is_yours else None
                return 0, math.inf if room is None else room
            case ir.Operation(operator="count") | ir.Times():
                return 0, math.inf
            case ir.Read():
                return self._range_of_stat(amount.property, amount.subject, known)
        return _ANY

    def _range_of_stat(self, stat: Property, subject: ir.Expr, known: _Known) -> Range:
        if stat.maximum:
            return -math.inf, self._range_of_stat(stat.maximum, subject, known)[1]
        if stat.counts:
            return 0, math.inf
        if stat.elsewhere:
            return _ANY
        if stat.storage == "field":
            least, most = self._printed(stat, subject, known)
        elif stat.storage == "stat" and isinstance(stat.formula, ir.Constant) and stat.is_maximum:
            least = most = stat.formula.value
        else:
            return _ANY
        possible = self.possible
        return (
            -math.inf if self._is_changed(possible.lowered.get(stat, ())) else least,
            math.inf if self._is_changed(possible.raised.get(stat, ())) else most,
        )

    def _is_changed(self, by: Iterable[object]) -> bool:
        return any(self.within in (..., card_set) or card_set is None for card_set in by)

    def _printed(self, stat: Property, subject: ir.Expr, known: _Known) -> Range:
        """A card that leaves a number out, as a token may, has 0."""
        zone = known.zones.get(self._key(subject))
        is_token = ir.Operation(subject.type, "token", (self._plain(subject),))
        may_be_token = known.truths.get(self._key(is_token), zone is None or zone in self.possible.token_zones)
        ends: list[float] = [0] if may_be_token else []
        for kind in self._kinds_of(subject, known):
            spec = self.possible.game.types[kind].all_fields.get(stat.key) if kind != UNTYPED else None
            if spec is None:
                ends += [0] if kind != UNTYPED or zone in (None, PLAY) else []
                continue
            is_excused = any(known.truths.get((flag, self._key(subject))) for flag in spec.optional_for)
            ends += [spec.default or 0] if spec.optional or is_excused else []
            ends.append(0 if stat.is_cost else -math.inf if spec.least is None else spec.least)
            ends.append(math.inf if spec.most is None else spec.most)
        return (min(ends), max(ends)) if ends else _ANY
