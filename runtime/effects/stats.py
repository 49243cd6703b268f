"""Stats, as they follow from what is printed and the modifiers in force. Nothing is applied and later undone."""

from __future__ import annotations

from typing import Any

from ..kernel import hooks
from ..kernel.state import State
from ..kernel.table import NOTHING
from ..model.abilities import REMOVALS, Modifier
from ..model.costs import Cost, Surcharge
from ..model.limits import bounded


def derive(g: State, hook: str, card: int, base: Any) -> Any:
    """A stat's value: the newest base, plus every bonus, and then any swap."""
    if card in g.became and (card in g.last_known or card not in g.departed):
        return g.last_known.get(card, {}).get(hook, base)
    if REMOVALS in g.hooks:
        return _derive_in_full(g, hook, card, base)
    instances = g.hooks.get(hook, ())
    if hook in g.face[card].own:
        instances = hooks.own_instances(g, hook, card) + instances
    # Most modifiers read no other derived stat, and so need neither the cache nor a guard against circles.
    value, bonus = base, 0
    modifier: Modifier
    for modifier, _, arguments, source, player, _ in instances:  # type: ignore[assignment]
        if modifier.own:
            if source != card and type(modifier) is Modifier:
                continue
        elif modifier.link and g.marks[source].get(modifier.link) != card and type(modifier) is Modifier:
            continue
        if not modifier.is_plain:
            return _derive_in_full(g, hook, card, base)
        you, applies = player or g.controller[source], modifier.applies
        if arguments:
            if applies and not (card and applies(g, source, you, *arguments, card)):
                continue
            amount = modifier.amount(g, source, you, *arguments, card)
        elif applies and not (card and applies(g, source, you, card)):
            continue
        else:
            amount = modifier.amount(g, source, you, card)
        if modifier.sets_base:
            value = amount
        else:
            bonus += amount
    return _with_bonus(value, bonus) if bonus else value


def _derive_in_full(g: State, hook: str, card: int, base: Any, may_swap: bool = True) -> Any:
    """A stat that depends on itself reads its value so far."""
    key = (hook if may_swap else f"unswapped {hook}", card)
    if key in g.cache:
        if key in g.deriving:
            g.circular = True
        return g.cache[key]
    if card == NOTHING:
        return base
    g.cache[key] = base
    outer = g.deriving
    g.deriving = (*outer, key)
    bonus, swapped = 0, None
    for ability, _, arguments, source, player, _ in hooks.in_force(g, hook, (card,)):
        you = player or g.controller[source]
        if ability.applies is None or ability.applies(g, source, you, *arguments, card):
            modifier: Modifier = ability  # type: ignore[assignment]
            amount = modifier.amount(g, source, you, *arguments, card)
            if modifier.swaps_with:
                swapped = None if swapped and swapped[0] == modifier.swaps_with else (modifier.swaps_with, amount)
            elif modifier.sets_base:
                base, bonus = amount, 0 if modifier.overrides else bonus
            elif type(base) is tuple:
                base = tuple(dict.fromkeys(base + amount))
            else:
                bonus += amount
            g.cache[key] = _with_bonus(base, bonus) if bonus else base
    if swapped and may_swap:
        g.cache[key] = _derive_in_full(g, swapped[0], card, swapped[1], may_swap=False)
    g.deriving = outer
    value = g.cache[key]
    if g.circular and not outer:
        # Values in a circle depend on which was read first, so they must not outlive this read.
        g.circular = False
        g.cache = {key: known for key, known in g.cache.items() if key[0] == REMOVALS}
    return value


def _with_bonus(base: int, bonus: int) -> int:
    """A plain discount never removes a cost's symbols."""
    if type(bonus) is Surcharge:
        return bonus.applied_to(base)
    total = bounded(base + bonus)
    return Cost(total, base.symbols, base.xs) if isinstance(base, Cost) else total
