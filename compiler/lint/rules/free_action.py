"""An action with no limit, that costs nothing or gives back what it costs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ... import ir
from ..outcomes.dependencies import ANYTHING, ZONES, watched
from ..outcomes.tracing import RESOURCES, Change, Outcome
from ..rule import Finding, Review, Rule

_HINT = 'give it a cost that is used up, or add ", once per turn"'


def check(review: Review) -> Iterator[Finding]:
    if review.possible.tracer.gave_up:
        return
    for action, spot in review.index.linted(ir.Effect):
        if action.kind != "action" or action.limit or action.x or not spot.bundle:
            continue
        # One by one, so that two like costs both count.
        costs = [review.possible.tracer.of_ability((cost,), spot.bundle) for cost in action.costs]
        paid = [change for cost in costs for change in _changes(cost) if change.amount != 0]
        done = _changes(review.possible.outcomes[action])
        verbs = [node.verb for node in ir.walk(*action.costs) if isinstance(node, ir.Do)]
        if not any(map(_changes, costs)) and watched(*(require for verb in verbs for require in verb.requires)):
            continue  # what it requires may be a limit
        if not all(_is_given_back(cost, paid, done, action) for cost in paid) or _may_end(action, paid + done):
            continue
        how = "gives back what it costs" if paid else "costs nothing"
        yield Finding(spot, f"this action {how} and has no limit, so it can be used without end", _HINT)


def _changes(outcomes: Iterable[Outcome]) -> list[Change]:
    return [outcome for outcome in outcomes if isinstance(outcome, Change)]


def _is_given_back(cost: Change, paid: list[Change], done: list[Change], action: ir.Effect) -> bool:
    if cost.is_move or not cost.direction or cost.thing.who not in ("self", "you"):
        return False
    balance = 0
    for change in (*paid, *done):
        thing = change.thing
        is_among = thing.who == "all" and thing.side != "enemy" and cost.thing.kinds <= thing.kinds
        if change.what != cost.what or not (thing.who == cost.thing.who or is_among):
            continue
        if change.direction != -cost.direction:
            if change.amount is None:
                return False
            balance -= change.amount
        elif change.is_sure:
            balance += change.amount or 0
    if cost.what != RESOURCES:
        return balance >= 0
    # To turn one kind of resource into another is a common design, and gains nothing.
    return (balance > 0 or (balance == 0 and len(action.body) > 1)) and _makes_its_kinds(action)


def _makes_its_kinds(action: ir.Effect) -> bool:
    made = {node.value for node in ir.walk(*action.body) if isinstance(node, ir.Constant) and node.type.kind == "value"}
    prices = [node.value for node in ir.walk(*action.costs) if isinstance(node, ir.Constant)]
    return all(made.intersection(symbol) for price in prices for symbol in getattr(price, "symbols", ()))


def _may_end(action: ir.Effect, changes: list[Change]) -> bool:
    """Whether using the action may take it away, or make its conditions fail."""
    if any(change.is_move and change.thing.who in ("self", "all") and change.direction < 0 for change in changes):
        return True
    if any(isinstance(node, ir.Restriction | ir.Removal | ir.Copy) for node in ir.walk(*action.body)):
        return True
    tests = [*action.conditions, *filter(None, [action.provided])]
    if all(isinstance(line, ir.If | ir.May | ir.Let | ir.Choose) for line in action.body):
        tests += [line.condition for line in action.body if isinstance(line, ir.If)]
    tests += [line.condition for line in action.body if isinstance(line, ir.Stop) and line.condition]
    changed = {ANYTHING, *(ZONES if change.is_move else change.what for change in changes)}
    return not changed.isdisjoint(watched(*tests))


RULE = Rule("free-action", check)
