"""A cost with symbols, such as 2 + Red or Red/Blue."""

from __future__ import annotations

from collections.abc import Sequence


class Cost(int):
    """As a number it is the whole cost. Each of `symbols` is one unit, payable in any of the kinds it lists."""

    symbols: tuple[tuple[str, ...], ...]

    def __new__(cls, total: int, symbols: Sequence[tuple[str, ...]] = ()) -> Cost:
        cost = super().__new__(cls, max(total, len(symbols)))
        cost.symbols = tuple(symbols)
        return cost

    def __str__(self) -> str:
        return int.__repr__(self)

    @property
    def words(self) -> str:
        plain = self - len(self.symbols)
        symbols = ["/".join(kinds) for kinds in self.symbols]
        return " + ".join([str(plain)] * (plain > 0 or not symbols) + symbols)


def in_words(value: object) -> str:
    return value.words if isinstance(value, Cost) else str(value)
