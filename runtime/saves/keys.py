"""Names options by what they do, so that a saved game survives a change in their order or wording.

These names are part of the stored format.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from ..kernel.state import State
from ..model.abilities import Effect
from ..model.rulebook import Said


def keys_of(g: State, options: Sequence[Said]) -> list[str]:
    """Options that nothing else tells apart, such as one ability given twice, are numbered."""
    keys = []
    seen: Counter[str] = Counter()
    for option in options:
        key = " | ".join([option[0].key, *_parts(g, option)])
        seen[key] += 1
        keys.append(f"{key} ({seen[key]})" if seen[key] > 1 else key)
    return keys


def _parts(g: State, option: Said) -> Iterator[str]:
    for at, kind in enumerate(option[0].kinds, start=1):
        value = option[at]
        if kind == "thing":
            yield _thing(g, value)
        elif kind == "things":
            yield ", ".join(sorted(_thing(g, card) for card in value))
        elif kind == "place":
            yield f"{value[0]} {value[1]}" if value[1] > 0 else value[0]
        elif kind == "ability":
            yield f"line {value.line}"
            if isinstance(value, Effect):  # its arguments follow it, and a keyword's numbers come first
                yield from map(str, option[at + 1][: value.gaps])
        elif kind in ("value", "card name") or (type(value) is int and kind != "unseen"):
            yield str(value)


def _thing(g: State, thing: int) -> str:
    """Like cards in one place are counted from the oldest."""
    name, zone, player = g.printed(thing).key, g.zone[thing], g.controller[thing]
    if not zone:
        return name
    earlier = sum(g.printed(card).key == name for card in g.piles[zone][player] if card < thing)
    return f"{name}{f' {earlier + 1}' if earlier else ''} in {zone} {player}"
