"""A cost with symbols, such as 2 + Red, X + Red or Red/Blue."""

from __future__ import annotations

from collections.abc import Sequence

_MOST_SYMBOLS = 40


class Cost(int):
    """As a number it is the whole cost, with X as 0. Each of `symbols` is one unit, in any of the kinds it lists."""

    symbols: tuple[tuple[str, ...], ...]
    xs: int

    def __new__(cls, total: int, symbols: Sequence[tuple[str, ...]] = (), xs: int = 0) -> Cost:
        cost = super().__new__(cls, max(total, len(symbols)))
        cost.symbols = tuple(symbols)
        cost.xs = xs
        return cost

    def __str__(self) -> str:
        return int.__repr__(self)

    @property
    def words(self) -> str:
        plain = self - len(self.symbols)
        symbols = ["/".join(kinds) for kinds in self.symbols]
        return " + ".join(["X"] * self.xs + [str(plain)] * (plain > 0) + symbols) or "0"


def add_costs(*costs: int) -> Cost:
    return Cost(sum(costs), [symbol for cost in costs for symbol in getattr(cost, "symbols", ())])


def with_x(cost: int, x: int) -> Cost:
    return add_costs(cost, getattr(cost, "xs", 0) * x)


def in_words(value: object) -> str:
    return value.words if isinstance(value, Cost) else str(value)


class Surcharge(int):
    """A change to a cost that adds symbols, or takes them away. As a number it is the change in what any kind pays."""

    more: tuple[tuple[str, ...], ...]
    fewer: tuple[tuple[str, ...], ...]

    def __new__(cls, plain: int, more: Sequence[tuple[str, ...]], fewer: Sequence[tuple[str, ...]]) -> Surcharge:
        change = super().__new__(cls, plain)
        change.more, change.fewer = tuple(more), tuple(fewer)
        return change

    def __add__(self, other: int) -> Surcharge:
        more, fewer = getattr(other, "more", ()), getattr(other, "fewer", ())
        return Surcharge(int(self) + int(other), self.more + more, self.fewer + fewer)

    __radd__ = __add__

    def __bool__(self) -> bool:
        return True

    def applied_to(self, cost: int) -> Cost:
        symbols = [*getattr(cost, "symbols", ()), *self.more][:_MOST_SYMBOLS]
        plain = max(0, int(cost) - len(getattr(cost, "symbols", ())) + int(self))
        for kinds in self.fewer:
            if fitting := [symbol for symbol in symbols if not set(kinds).isdisjoint(symbol)]:
                symbols.remove(min(fitting, key=len))
        return Cost(plain + len(symbols), symbols, getattr(cost, "xs", 0))
