"""An ability's aims: the modes, targets and shares that are chosen before it goes on the stack."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cardlang.dsl.diagnostics import Mistake
from cardlang.runtime.for_compiler import PAID

from .. import ir
from ..ir.operators import in_the_open


class Aim(NamedTuple):
    """`mode` is the index of the aim that chooses modes, and the mode that this one belongs to."""

    node: ir.Pick | ir.Modes | ir.Split
    mode: tuple[int, int] | None


def aims_of(effect: ir.Effect) -> list[Aim]:
    found: list[Aim] = []

    for statement in effect.body:
        _gather(statement, None, found)
    return found


def _gather(node: ir.Node, mode: tuple[int, int] | None, found: list[Aim]) -> None:
    if type(node) is ir.Modes and node.on_casting:
        at = len(found)
        found.append(Aim(node, mode))
        for number, branch in enumerate(node.branches, start=1):
            for statement in branch:
                _gather(statement, (at, number), found)
    elif type(node) not in (ir.Bundle, ir.Variable, ir.Constant):
        for child in ir.children(node):
            _gather(child, mode, found)
        if type(node) is ir.Pick and node.how == "target":
            known = [aim.node.result for aim in found if isinstance(aim.node, ir.Pick)]
            found += [Aim(node, mode)] if node.result not in known else []
        elif type(node) is ir.Split and node.on_casting:
            found.append(Aim(node, mode))


def target_names(effect: ir.Effect) -> dict[ir.Variable, ir.Variable]:
    """The names that "let" gives to targets, each with the target that it stands for."""
    lets = (node for node in ir.walk(*effect.body, into_bundles=False) if isinstance(node, ir.Let))
    return {let.variable: let.value.result for let in lets if _is_target(let.value) and isinstance(let.value, ir.Pick)}


def target_shared(split: ir.Split, effect: ir.Effect) -> ir.Variable | None:
    """The targets that a split is among."""
    group = split.group.operands[0] if ir.is_operation(split.group, "as group") else split.group
    if isinstance(group, ir.Pick):
        return group.result if group.how == "target" else None
    return target_names(effect).get(group) if isinstance(group, ir.Variable) else None


def _is_target(node: ir.Node) -> bool:
    return isinstance(node, ir.Pick) and node.how == "target"


def _bound_while_running(effect: ir.Effect) -> Iterator[ir.Variable]:
    yield from effect.paid
    for node in in_the_open(*effect.body):
        if isinstance(node, ir.ForEach | ir.Naming) or (isinstance(node, ir.Let) and not _is_target(node.value)):
            yield node.variable
        elif isinstance(node, ir.Split):
            yield from (node.member, node.share)
        elif isinstance(node, ir.Pick) and not _is_target(node):
            yield node.result


def _is_x(paid: ir.Operation) -> bool:
    return isinstance(paid.operands[1], ir.Constant) and paid.operands[1].value == PAID + "x"


def check(effect: ir.Effect) -> None:
    """Decides which modes are chosen on casting, and checks that every target can be known by then."""
    if effect.kind == "before":
        return
    for node in ir.walk(*effect.body, into_bundles=False):
        if isinstance(node, ir.Modes):
            node.on_casting = node in effect.body or any(map(_is_target, ir.walk(node, into_bundles=False)))
    late = set(_bound_while_running(effect))

    def is_late(*parts: ir.Node | None) -> bool:
        nodes = ir.walk(*filter(None, parts))
        return any(node in late or (ir.is_operation(node, "paid") and not _is_x(node)) for node in nodes)

    for node in ir.walk(*effect.body, into_bundles=False):
        if isinstance(node, ir.Split):
            has_target = any(map(_is_target, ir.walk(node.total, node.least)))
            node.on_casting = bool(target_shared(node, effect)) and not (has_target or is_late(node.total, node.least))
    for aim in aims_of(effect):
        if isinstance(aim.node, ir.Pick) and is_late(aim.node.description, aim.node.least, aim.node.most):
            hint = 'write "a ..." in place of "target ...", so that it is chosen when its turn comes'
            message = "a target is chosen first, so it cannot depend on what is paid or on what the effect finds"
            raise Mistake("misplaced-choice", message, aim.node.span, hint)
