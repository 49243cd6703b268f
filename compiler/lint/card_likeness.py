"""A card as it plays, without its name and its other texts, for comparing it with others."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

from .. import ir
from ..ir.declarations import Card
from ..ir.shapes import Shapes


def fields_of(card: Card, bundle: ir.Bundle) -> dict[str, Hashable]:
    found: dict[str, Hashable] = {}
    shapes = _shapes(bundle)
    for key, spec in card.type.all_fields.items():
        kind = spec.property.type
        value = card.fields.get(key, spec.default)
        if kind.kind != "text" and not spec.unique:
            plain = frozenset(value or ()) if kind.many else bool(value) if kind.kind == "truth" else value
            found[key] = shapes.of(plain)
    return found


def abilities_of(abilities: Iterable[ir.Ability], bundle: ir.Bundle) -> Hashable:
    """Effects run in the order written. The order of other abilities is taken not to matter."""
    shapes = [(ability, _shapes(bundle).of(ability)) for ability in abilities]
    effects = tuple(shape for ability, shape in shapes if isinstance(ability, ir.Effect) and ability.kind == "effect")
    return effects, frozenset(Counter(shape for _, shape in shapes).items())


def abilities_within(bundle: ir.Bundle) -> Iterator[tuple[ir.Ability, ir.Bundle]]:
    """A bundle's abilities and those of all that it gives, each with the bundle that it is written in."""
    pending, seen = [bundle], {bundle}
    while pending:
        inner = pending.pop()
        for ability in inner.abilities:
            yield ability, inner
            if isinstance(ability, ir.Grant) and ability.use.bundle not in seen:
                seen.add(ability.use.bundle)
                pending.append(ability.use.bundle)


def _shapes(bundle: ir.Bundle) -> Shapes:
    return Shapes({bundle.self: "self", bundle.you: "you"})
