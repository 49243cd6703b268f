"""A cost with symbols, such as 2 + Red, X + Red or Red/Blue."""

from __future__ import annotations

from collections.abc import Sequence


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


def added(*costs: int) -> Cost:
    return Cost(sum(costs), [symbol for cost in costs for symbol in getattr(cost, "symbols", ())])


def with_x(cost: int, x: int) -> Cost:
    return added(cost, getattr(cost, "xs", 0) * x)


def in_words(value: object) -> str:
    return value.words if isinstance(value, Cost) else str(value)
