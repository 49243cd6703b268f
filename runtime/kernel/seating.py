"""Who sits where, and who is still in."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

NOTHING = 0
LEFT, RIGHT = 1, -1  # the ways in which play can go round. The next seat is on a player's left.


@dataclass(frozen=True, slots=True)
class Seating:
    """The players who are in, in the order in which they act during one player's turn."""

    players: tuple[int, ...]
    seated: tuple[int, ...]  # with those who are out
    holders: tuple[int, ...]  # and with the table, if it has cards
    # These are indexed by player.
    allies: tuple[tuple[int, ...], ...]
    enemies: tuple[tuple[int, ...], ...]
    opponent: tuple[int, ...]  # the next enemy who is in, or with none in, the next who is out
    opposing: tuple[tuple[int, ...], ...]  # whose cards and zones are "enemy": the enemies, or else the opponent
    distance: tuple[int, ...]  # from the active player. The table comes before them all.


class Standing(NamedTuple):
    """Who is out. Those who finish, or lose, at one moment are listed together."""

    out: frozenset[int] = frozenset()  # of the round, or of the game
    safe: tuple[int, ...] = ()  # they share the first place
    finished: tuple[tuple[int, ...], ...] = ()
    fallen: tuple[tuple[int, ...], ...] = ()
    left_with: tuple[tuple[int, tuple[int, ...]], ...] = ()  # each fallen player's result, as it then was
    is_ranked: bool = False  # the game was ended for its result to decide between the others

    @property
    def gone(self) -> frozenset[int]:
        return frozenset(player for some in (self.safe, *self.finished, *self.fallen) for player in some)


def seat(team: tuple[int, ...], table: int, active: int, way: int, out: frozenset[int], by_seat: bool) -> Seating:
    """`team` is indexed by player. With `by_seat`, lists of players begin with the first seat."""
    count = len(team) - 1 - bool(table)

    def round_from(first: int) -> tuple[int, ...]:
        return tuple((first - 1 + way * step) % count + 1 for step in range(count))

    def still_in(first: int) -> list[int]:
        return [player for player in round_from(first) if player not in out]

    holders, order = range(1, len(team)), round_from(active)
    seated, players = round_from(1 if by_seat else active), still_in(1 if by_seat else active)
    following = [[other for other in still_in(one) if team[other] != team[one]] for one in holders]
    enemies = following if by_seat else [[other for other in players if other in some] for some in following]
    seated_enemies = [[other for other in round_from(one) if team[other] != team[one]] for one in holders]
    nearest = [(some or everyone)[:1] for some, everyone in zip(following, seated_enemies, strict=True)]
    return Seating(
        tuple(players),
        seated,
        (*seated, table) if table else seated,
        ((), *(tuple(other for other in players if team[other] == team[one]) for one in holders)),
        ((), *map(tuple, enemies)),
        (NOTHING, *(some[0] if some and one != table else NOTHING for one, some in enumerate(nearest, start=1))),
        ((), *(tuple(some or one) for some, one in zip(enemies, nearest, strict=True))),
        (-1, *(-1 if one == table else order.index(one) for one in holders)),
    )
