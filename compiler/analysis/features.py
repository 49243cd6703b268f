"""The parts of the runtime that only some programs need, and what in a program calls for each."""

from __future__ import annotations

from collections.abc import Iterable

from cardlang.runtime.for_compiler import GUISES, IMMEDIATE, KEPT, SOURCED, SPENT

from .. import ir
from ..ir.declarations import Keyword, Verb


def _is_about_order(node: ir.Node) -> bool:
    return ir.is_operation(node, "next to") or (isinstance(node, ir.Pick) and node.end in ("leftmost", "rightmost"))


def _hears_of_itself(ability: ir.Ability, bundle: ir.Bundle) -> bool:
    pattern = ability.pattern if isinstance(ability, ir.Effect) else None
    return pattern is not None and any(filler is bundle.self for filler in pattern.fillers)


def _is_in_play(cards: ir.Expr) -> bool:
    return isinstance(cards, ir.Pick | ir.Each) and not (cards.description.place or cards.description.among)


def feature_of(node: ir.Node) -> str | None:
    if ir.is_operation(node, "being played"):
        return "considering"
    if ir.is_operation(node, "spent from") or (isinstance(node, ir.Pattern) and node.event.native == "PAYS_FOR"):
        return SOURCED
    if ir.is_operation(node, "in the guise of"):
        return GUISES
    if _is_about_order(node):
        return "rows"
    if isinstance(node, ir.Restriction) and node.modal == "must":
        return "obligations"
    if isinstance(node, ir.Effect) and node.is_immediate:
        return IMMEDIATE
    if (
        isinstance(node, ir.Constant)
        and isinstance(node.value, str)
        and node.type.kind == "text"
        and str(node.value).startswith(SPENT)
    ):
        return "spent"
    if (
        isinstance(node, ir.Gets)
        and not _is_in_play(node.subject)
        and any(_hears_of_itself(one, use.bundle) for use in node.uses for one in use.bundle.abilities)
    ):
        return "listening gifts"  # the gift may listen for its card being played
    is_kept = isinstance(node, ir.Constant) and node.type.kind == "duration" and node.value == KEPT
    return "origins" if is_kept or ir.is_operation(node, "played", "played from", "kept for a while") else None


def minds_order(roots: Iterable[ir.Node], seen: set[Verb | Keyword]) -> bool:
    """Whether these, or the keywords, counters and verbs that they use, speak of where in a row a card is."""
    for node in ir.walk(*roots):
        if _is_about_order(node):
            return True
        used = getattr(node, "verb", None) or getattr(node, "given", None) or getattr(node, "counter", None)
        if isinstance(used, Verb | Keyword) and used not in seen:
            seen.add(used)
            if minds_order(used.body if isinstance(used, Verb) else [used.bundle], seen):
                return True
    return False
