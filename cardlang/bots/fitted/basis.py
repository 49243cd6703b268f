"""Spells out the runtime's terms and sketches as named features. Playing and fitting both go through this."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from functools import lru_cache
from math import copysign, log1p

from ...runtime.for_tools import PASSING, Face, Named, Sketch, Term

Features = Iterator[tuple[str, float]]
BENT = ", bent"
_LARGEST = 10_000
_MOST_COMPARED = 4  # numbers of each of two cards


def _bent(amount: float) -> float:
    """The tenth of something matters less than the first."""
    return copysign(log1p(abs(amount)), amount)


@lru_cache(maxsize=4096)
def _amounts(face: Face) -> dict[str, float]:
    printed = {name: int(value) for name, value in face.fields.items() if isinstance(value, int) and value}
    return {name: max(-_LARGEST, min(_LARGEST, amount)) for name, amount in (printed | dict(face.features)).items()}


@lru_cache(maxsize=4096)
def stamp_of(face: Face) -> str:
    """It changes with any of the card's numbers."""
    return f"{zlib.crc32(repr((face.type, sorted(_amounts(face).items()))).encode()):08x}"


def _of_face(face: Face) -> Features:
    yield face.type, 1
    yield f"named {face.key}", 1
    yield from _amounts(face).items()


def of_term(term: Term) -> Features:
    name, value = term
    if isinstance(value, Face):
        yield from ((f"{name} card: {feature}", amount) for feature, amount in _of_face(value))
    elif value:
        yield name, max(-_LARGEST, min(_LARGEST, value))
        if value is not True:
            yield name + BENT, _bent(value)


def routine_of(sketch: Sketch) -> str:
    kind, when, _, _, named, others = sketch
    return " | ".join([kind, when, *(face.key if face else where for where, face, _ in named[:1]), *map(str, others)])


def of_sketch(sketch: Sketch) -> Features:
    kind, when, asker, shown, named, others = sketch
    yield kind, 1
    yield f"{kind} | {when}", 1
    if kind == PASSING:
        return
    for at, value in enumerate(others):
        yield f"{kind} | {value}", 1
        if isinstance(value, int):
            yield f"{kind} | {when} | value {at}", _bent(value)
    deeds = list(asker.features) if asker else []
    for at, one in enumerate(named):
        where, face, numbers = one
        # What a card is chosen for is told by the move, or else by the question.
        slot = f"{kind if '{' in kind else when} | {at} {where}"
        yield slot, 1
        yield f"{kind} | {when} | {at} {where}", 1
        yield from ((f"{deed} | {where.partition(' ')[0]}", 1) for deed in deeds)
        if face:
            yield from ((f"{slot} | {name}", _bent(amount)) for name, amount in _of_face(face))
            yield f"{slot} | {when} | {face.type}", 1
        yield from ((f"{slot} | now {name}", _bent(amount)) for name, amount in numbers if amount)
        if asker and numbers:
            most = max((amount for name, amount in _amounts(asker).items() if ":" in name), default=0)
            yield from ((f"{slot} | reaches {name}", 1) for name, amount in numbers if 0 < amount <= most)
    if not named:
        yield from ((f"{deed} | {kind}", 1) for deed in deeds)
    elif len(named) > 1:
        yield from _compared(kind, named[0], named[1])
    elif shown and (face := named[0][1]) and not named[0][0].startswith("shared"):
        yield from _beside(f"{kind} | {when}", face, shown)


def _compared(kind: str, one: Named, other: Named) -> Features:
    for name, amount in one[2][: 2 * _MOST_COMPARED]:
        for its_name, its_amount in other[2][: 2 * _MOST_COMPARED]:
            if amount and its_amount and (name == its_name or amount > its_amount):
                yield f"{kind} | {name} over {its_name}", amount > its_amount
            elif amount and amount == its_amount:
                yield f"{kind} | {name} meets {its_name}", 1


def _beside(slot: str, face: Face, shown: Face) -> Features:
    """How a card compares with the one that lies on the table."""
    ours, theirs = _amounts(face), _amounts(shown)
    alike = [name for name, value in face.fields.items() if value and value == shown.fields.get(name)]
    yield from ((f"{slot} | same {name}", 1) for name in alike)
    for name in [name for name in face.fields if name in ours and name in theirs][:_MOST_COMPARED]:
        side = f"{slot} | {', '.join(alike)} | {name} {'over' if ours[name] > theirs[name] else 'under'}"
        yield side, 1
        yield f"{side} by", _bent(abs(ours[name] - theirs[name]))
