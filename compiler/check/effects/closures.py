"""Abilities written in place, which take along the names that they use from around them."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ... import ir
from ...ir import types
from ..scope import Scope

Read = Callable[[Scope], Sequence[ir.Ability]]


def new_bundle(holder: types.Type, parameters: Sequence[ir.Variable] = ()) -> ir.Bundle:
    this, you = ir.Variable(holder.one, "self", "self"), ir.Variable(types.A_PLAYER, "you", "you")
    return ir.Bundle(this, you, tuple(parameters))


def closure(bundle: ir.Bundle, scope: Scope, read: Read, *, lasts: bool = False) -> ir.Use:
    return closed(bundle, scope, read(inside_of(bundle, scope, lasts=lasts)))


def inside_of(bundle: ir.Bundle, scope: Scope, *, lasts: bool) -> Scope:
    """One that `lasts` keeps its own copy of each name, and may change those that are numbers."""
    inside = Scope(scope.words, {**scope.names, "self": bundle.self, "you": bundle.you}, scope.mentions)
    inside.is_printed, inside.recent, inside.done_to = scope.is_printed, scope.recent, scope.done_to
    inside.own_names = scope.own_names if bundle.self.type == scope.source.type else ()
    name_self(bundle, scope)
    if lasts:
        inside.changeable = frozenset(name for name in scope.changeable if name.type in (types.NUMBER, types.TRUTH))
    return inside


def closed(
    bundle: ir.Bundle, scope: Scope, abilities: Sequence[ir.Ability], more: Sequence[ir.Variable] = ()
) -> ir.Use:
    bundle.abilities = tuple(abilities)
    assigned = [node.target for node in ir.walk(*bundle.abilities, into_bundles=False) if isinstance(node, ir.Assign)]
    use = _capture(bundle, scope, more)
    bundle.changed = tuple(parameter for parameter in bundle.parameters if parameter in assigned)
    return use


def in_place(
    scope: Scope, abilities: Sequence[ir.Ability], more: Sequence[ir.Variable] = (), *, is_yours: bool = True
) -> ir.Use:
    """For abilities that were read in the scope of the statement that sets them up."""
    bundle = outliving(scope)
    bundle.self = scope.source if isinstance(scope.source, ir.Variable) else bundle.self
    bundle.you = scope.doer if is_yours and isinstance(scope.doer, ir.Variable) else bundle.you
    return closed(bundle, scope, abilities, more)


def name_self(bundle: ir.Bundle, scope: Scope) -> None:
    kinds = [kind for key, kind in scope.words.game.types.items() if key in bundle.self.type.names]
    roots = [kind for kind in kinds if kind.parent not in kinds]
    if len(roots) == 1 and types.UNTYPED not in bundle.self.type.names:
        bundle.self.noun = roots[0].name


def variables_around(scope: Scope, more: Sequence[ir.Variable] = ()) -> list[ir.Variable]:
    event = [scope.event.variable] if isinstance(scope.event, ir.Pattern) else []
    return list(dict.fromkeys([*ir.variables_in(*scope.spoken_of), *more, *event]))


def _capture(bundle: ir.Bundle, scope: Scope, more: Sequence[ir.Variable] = ()) -> ir.Use:
    outer = variables_around(scope, more)
    used = ir.variables_in(*bundle.abilities)
    bundle.parameters = tuple(v for v in outer if v in used and v not in (bundle.self, bundle.you))
    return ir.Use(bundle, bundle.parameters)


def outliving(scope: Scope) -> ir.Bundle:
    """For abilities whose self is the card that started them."""
    kind = scope.source.type
    return new_bundle(kind if kind.names else scope.words.any_card)
