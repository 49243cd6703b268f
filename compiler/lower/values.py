"""Expressions as terms."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import cast

from cardlang.dsl.source import Span
from cardlang.runtime.for_compiler import SOURCED, SPENT_SOURCES, TERMS, Cost

from .. import english, ir
from ..ir.types import PLACE
from . import descriptions, events, stats, totals
from .builder import Body, Module
from .names import slug
from .operators import AT_A_TABLE, NEEDED, OPERATORS
from .terms import (
    EMPTY,
    TRUE,
    Name,
    Term,
    all_of,
    as_test,
    binary,
    builtin,
    each,
    either,
    g,
    imported,
    is_call,
    negated,
    of,
    rt,
)


class Function(Body):
    def __init__(
        self, module: Module, name: Term | None, span: Span | None = None, takes: Sequence[str | ir.Variable] = ()
    ) -> None:
        super().__init__(module, name, span)
        self.takes(*takes)

    def value(self, expr: ir.Expr) -> Term:
        if self.worked_out and expr in self.worked_out:
            return self.worked_out[expr]
        match node := cast("ir.AnyExpr", expr):
            case ir.Variable():
                return self.names[node]
            case ir.Constant():
                value = node.value
                return self.module.constant(value) if self.name and isinstance(value, Cost) else of(value)
            case ir.Reference():
                return self.value(node.target)
            case ir.Operation():
                return self._operation(node)
            case ir.EventValue():
                return self.names[node.event][node.gap.index]
            case ir.Read():
                if not node.subject.type.many:
                    return stats.read(self, node.property, self.value(node.subject))
                member = self.local("each")
                return each(stats.read(self, node.property, member), (member, self.value(node.subject)))
            case ir.SettingValue():
                return g.settings[node.setting.name]
            case ir.CardName():
                return of(node.card.key)
            case ir.CounterName():
                return of(node.counter.property.key)
            case ir.Deadline():
                watcher = self.module.name_bundle(node.use), kept(self, node.use), node.at_latest
                return rt.deadline(g, self.value(node.source), self.value(node.you), *watcher)
            case ir.Place():
                assert node.zone is not None
                player = self.value(node.player) if node.player else rt.ANY_SIDE if node.whose == "shared" else rt.OWNER
                return of((node.zone.key, g.seating.opponent[player] if node.whose == "enemy" else player))
            case ir.Matches():
                return descriptions.matching(self, node)
            case ir.Each():
                return descriptions.members(self, node.description)
            case ir.Pick():
                return self.names.get(node.result) or descriptions.unasked_pick(self, node)
            case ir.ValuePick():
                raise AssertionError("only a Let holds one")
            case ir.Times():
                return events.times(self, node.pattern)
            case ir.Allowed():
                is_asked = events.may_be_forbidden(self, node.event)
                return events.is_allowed(self, node.event, events.asked(self, node)) if is_asked else TRUE
            case _:
                raise ir.unhandled(node)

    def _operation(self, operation: ir.Operation) -> Term:
        operator, operands = operation.operator, operation.operands
        match operator, operands:
            case "can go ahead" | "can go ahead for free", _ if TERMS not in self.survey.heard:
                operator = "has targets"
            case "can afford", [player, price, *card] if SOURCED in self.survey.features:
                paid_for = self.value(card[0]) if card else 0
                return rt.can_afford_for(g, self.value(player), self.value(price), paid_for)
            case "spent from", [card, ir.Each(description=described), _]:
                maker, makers = self.local("maker"), g.marks[self.value(card)].get(SPENT_SOURCES, EMPTY)
                fits = all_of(*descriptions.tests(self, described, maker))
                return builtin.len(each(maker, (maker, makers), where=fits))
            case "sum", [ir.Read(subject=ir.Variable() as group) as numbers]:
                return either(self.value(group), builtin.sum(self.value(numbers)), 0)  # often empty, and then quick
            case "and" | "or", _:
                return OPERATORS[operator](*map(self.value, ir.joined_by(operator, operation)))
            case "not", [test]:
                return negated(self.test(test))
            case "max", [ir.Constant(value=0), amount]:
                return at_least_zero(self, amount)
            case "==" | "!=", [one, other] if one.type == PLACE and self.survey.has_sides:
                same = rt.is_same_place(self.value(one), self.value(other))
                return same if operator == "==" else negated(same)
            case "amount of", [value, ir.Constant(value=name)]:
                amounts, member = self._amounts(name), self.local("each") if value.type.many else None
                found = self.value(value)
                return each(amounts.get(member, 0), (member, found)) if member else amounts.get(found, 0)
            case "defined", [_, test, *names]:
                given = zip(cast("list[ir.Variable]", names[::2]), names[1::2], strict=True)
                with self.binding({name: self.value(value) for name, value in given}):
                    return self.value(test)
            case "zones where", [zones, ir.Variable() as it, test]:
                return self._zones_where(self.value(zones), it, lambda: self.test(test))
            case "zones with", [zones, ir.Variable() as it, amount, ir.Constant(value=end)]:
                rival = self.local("rival")
                with self.binding({it: rival}):
                    best = OPERATORS[end](each(self.value(amount), (rival, self.value(zones))))
                return self._zones_where(self.value(zones), it, lambda: binary(self.value(amount), "==", best))
            case "has total" | "count totals", [cards, ir.Variable() as it, weight, ir.Constant(value=sign), total, *_]:
                low, high = totals.ends(sign, self.value(total))
                find = rt.has_total if operator == "has total" else rt.count_totals
                return find(g, totals.weights(self, weight, it, self.value(cards)), low=low, high=high)
            case "could make", [player, _, ir.Constant(value=places), *filled]:
                moves = [self.module.use(self.survey.game.moves[at]) for at in places]
                now = [g.current(self.value(one)) if one.type.kind == "thing" else self.value(one) for one in filled]
                return rt.could_make(g, self.value(player), moves, now)
            case "amount for each", [several, ir.Variable() as it, amount]:
                member, members = self.local("each"), self.value(several)
                with self.binding({it: member}):
                    return each(self.value(amount), (member, members))
            case "value after" | "value before", [value, ir.Constant(value=name), _]:
                row = self.survey.lists[name][:: 1 if operator == "value after" else -1]
                return self._table(operator, zip(row, [*row[1:], row[0]], strict=True)).get(self.value(value), "")
            case "zone for a value", [value, ir.Constant(value=zones), holder, _]:
                return rt.zone_for(self._table("zones", zones).get(self.value(value)), self.value(holder))
            case "value of a zone", [place, ir.Constant(value=values), _]:
                return self._table("values", values).get(self.value(place)[0], "")
            case "values of", [ir.Constant(value=names), _]:
                return of(list(dict.fromkeys(value for name in names for value in self.survey.lists.get(name, ()))))
        if self.survey.has_table and operator in AT_A_TABLE:
            return AT_A_TABLE[operator](self.value(operands[0]))
        return OPERATORS[operator](*map(self.value, operands[: NEEDED[operator]]))

    def _zones_where(self, zones: Term, it: ir.Variable, test: Callable[[], Term]) -> Term:
        zone = self.local("zone")
        with self.binding({it: zone}):
            return each(zone, (zone, zones), where=test())

    def _table(self, name: str, entries: Iterable[tuple[str, str]]) -> Term:
        if not self.module.has(table := of(dict(entries))):
            self.module.define(self.module.declare(table, f"TABLE_OF_{slug(name, '').upper()}"), table)
        return self.module.use(table)

    def _amounts(self, name: str) -> Term:
        """The values of a list count up from 1, or on from the first of them that is a number."""
        if not self.module.has(("amounts", name)):
            values = self.survey.lists[name]
            numbers = ((english.number_in(value), at) for at, value in enumerate(values))
            first = next((number - at for number, at in numbers if number is not None), 1)
            table = self.module.declare(("amounts", name), f"AMOUNTS_OF_{slug(name, 'list').upper()}")
            self.module.define(table, of({value: first + at for at, value in enumerate(values)}))
        return self.module.use(("amounts", name))

    def test(self, expr: ir.Expr) -> Term:
        if ir.is_operation(expr, "and", "or") and expr not in self.worked_out:
            return OPERATORS[expr.operator](*map(self.test, ir.joined_by(expr.operator, expr)))
        return as_test(self.value(expr))


def kept(f: Body, use: ir.Use) -> Term:
    """The arguments of a lasting effect. It keeps the cards as they are now, wherever this effect has moved them."""
    terms = []
    for argument in use.arguments:
        term = f.value(argument)
        if argument in use.bundle.changed:
            term = rt.new_cell(g, term)
        elif argument.type.kind == "thing":
            term = builtin.tuple(builtin.map(g.latest, term)) if argument.type.many else g.latest(term)
        elif argument.type.many and not isinstance(argument, ir.Constant):
            term = builtin.tuple(term)
        terms.append(term)
    return of(terms)


def at_least_zero(f: Body, amount: ir.Expr) -> Term:
    term = f.value(amount)
    if _is_never_negative(ir.bare(amount)) or is_call(term, imported.at_least_zero):
        return term
    return either(binary(term, ">", 0), term, 0) if isinstance(term, Name) else imported.at_least_zero(term)


def _is_never_negative(amount: ir.Expr) -> bool:
    if isinstance(amount, ir.Constant):
        return bool(amount.value >= 0)
    if ir.is_operation(amount, "max"):
        return any(map(_is_never_negative, amount.operands))
    return ir.is_operation(amount, "count") or (isinstance(amount, ir.Read) and amount.property.storage == "pool")


def settled(f: Body, expr: ir.Expr, name: str = "value") -> Term:
    """An expression's value now, under a name, for use after things have changed."""
    term = f.value(expr)
    return term if isinstance(term, Name) or isinstance(expr, ir.Constant | ir.CardName) else f.let(name, term)
