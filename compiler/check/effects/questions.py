"""A designer's own words for a player, in which "{name}" shows a value."""

from __future__ import annotations

import re

from ... import ir
from ...phrases.nodes import Node
from .. import typed
from ..meanings import meaning
from ..scope import Scope

_GAP = re.compile(r"\{([^{}]*)\}|[{}]")


def _value_called(name: str, scope: Scope) -> ir.Expr | None:
    if name in scope.names:
        return scope.names[name]
    if setting := scope.words.settings.get(name):
        return ir.SettingValue(setting.type, setting)
    stat = scope.words.properties.get(name)
    return typed.read(stat, typed.THE_GAME) if stat and stat.holders == typed.THE_GAME.type.names else None


@meaning
def message_of_a_rule(node: Node, scope: Scope) -> tuple[str, tuple[ir.Expr, ...]]:
    shown: list[ir.Expr] = []

    def show(match: re.Match[str]) -> str:
        found = _value_called((match[1] or "").strip().casefold(), scope)
        if not found or found.type.many:
            raise node.refuse("unknown-word", f'"{match[0]}" is not the name of a value here', "text")
        shown.append(found)
        return "{}"

    return _GAP.sub(show, node["text"]), tuple(shown)


@meaning
def question(node: Node, scope: Scope) -> ir.Question:
    return ir.Question(*message_of_a_rule(node, scope))


def ask_for(node: Node, value: ir.Expr) -> None:
    """Gives a choice the question that follows it, if there is one."""
    if not (asked := node["question"]):
        return
    is_target = isinstance(value, ir.Pick) and value.how == "target"
    is_chosen = (
        value.how == "chosen" if isinstance(value, ir.Pick) else isinstance(value, ir.ValuePick) and value.chooser
    )
    if not isinstance(value, ir.Pick | ir.ValuePick) or not (is_chosen or is_target):
        raise node.refuse("misplaced", "nobody chooses this, so nobody is asked", "question")
    if is_target and asked.shown:
        message = "a target is chosen before the lines run, so its question can show no value"
        raise node.refuse("misplaced", message, "question")
    value.prompt = asked
