"""Makes a function resumable, if it can wait for a decision.

It numbers its waiting points and takes a `step`. To wait, it leaves itself on the agenda with its variables and the
point's number. When it is called again, guards skip what is done.
"""

from __future__ import annotations

from collections.abc import Sequence

from .operations import Assign, Branch, Break, Loop, Operation, Return, Wait, flat, mentioned
from .terms import NONE, TRUE, ZERO, Name, Named, Term, all_of, any_of, binary, either, g, negated, of

STEP = Name("step")


def resumable(
    name: Term, parameters: Sequence[Term], variables: Sequence[Term], body: list[Operation]
) -> tuple[Sequence[Term], list[Operation]]:
    """The function's parameters and body, with no `Wait` left."""
    _hand_over_the_last(body)
    if not _points(*body):
        return parameters, body
    body = _unrolled(body)
    for point, wait in enumerate((one for one in flat(body) if isinstance(one, Wait)), start=1):
        wait.point = point
    waiting = [at for at, operation in enumerate(body) if _points(operation)]
    before = mentioned(flat(body[: waiting[-1] + 1]))
    before.update(
        loop.variable.detail for loop in flat(body[: waiting[-1] + 1]) if isinstance(loop, Loop) and loop.variable
    )
    after = mentioned(flat(body[waiting[0] + isinstance(body[waiting[0]], Wait) :]))
    kept = [variable for variable in variables if variable.detail in before and variable.detail in after]
    resuming = [Named(STEP.detail, (ZERO,)), *(Named(variable.detail, (NONE,)) for variable in kept)]
    return [*parameters, *resuming], _Guards([name, *parameters[1:]], kept).block(body)


def _points(*operations: Operation) -> list[int]:
    return [one.point for one in flat(operations) if isinstance(one, Wait)]


def _hand_over_the_last(body: list[Operation]) -> None:
    """After a last wait there is nothing to come back to."""
    last = body[-1] if body else None
    if isinstance(last, Wait):
        body[-1] = Return(last.term, span=last.span)
    elif isinstance(last, Branch):
        _hand_over_the_last(last.then)
        _hand_over_the_last(last.otherwise)


def _unrolled(body: list[Operation]) -> list[Operation]:
    """A loop that waits keeps what is left of its sequence in a variable."""
    unrolled: list[Operation] = []
    for operation in body:
        if isinstance(operation, Branch):
            operation.then, operation.otherwise = _unrolled(operation.then), _unrolled(operation.otherwise)
        elif isinstance(operation, Loop):
            operation.body, rest, span = _unrolled(operation.body), operation.rest, operation.span
            if operation.variable and rest and _points(operation):
                unrolled.append(Assign(rest, operation.term, span=span))
                take = Assign(of((operation.variable, rest)), of((rest[0], rest[1:])), span=span)
                stop = Branch(negated(rest), [Break()], span=span)
                operation = Loop(TRUE, body=[stop, take, *operation.body], span=span)
        unrolled.append(operation)
    return unrolled


class _Guards:
    def __init__(self, call: Sequence[Term], kept: Sequence[Term]) -> None:
        self.call = call
        self.kept = kept

    def block(self, body: list[Operation]) -> list[Operation]:
        guarded: list[Operation] = []
        waiting = [at for at, operation in enumerate(body) if _points(operation)]
        start = 0
        for at in waiting:
            operation, points, plain = body[at], _points(body[at]), body[start:at]
            not_yet = binary(STEP, "<", points[0])
            if isinstance(operation, Wait):
                pause: list[Operation] = [Return(g.pause(*self.call, operation.point, *self.kept))]
                test = operation.term if plain else all_of(not_yet, operation.term)
                asking = Branch(test, pause, span=operation.span)
                guarded.append(Branch(not_yet, [*plain, asking]) if plain else asking)
            else:
                guarded += [Branch(not_yet, plain)] if plain else []
                self._enter(operation)
                guarded.append(operation if at == waiting[-1] else Branch(binary(STEP, "<=", points[-1]), [operation]))
            start = at + 1
        return guarded + body[start:]

    def _enter(self, operation: Operation) -> None:
        if isinstance(operation, Loop):
            operation.body = [*self.block(operation.body), Assign(STEP, ZERO)]
            return
        assert isinstance(operation, Branch)
        inside, outside, test = _points(*operation.then), _points(*operation.otherwise), operation.term
        if inside and outside:
            operation.term = either(binary(STEP, "<", inside[0]), test, binary(STEP, "<=", inside[-1]))
        elif inside:
            operation.term = any_of(binary(STEP, ">=", inside[0]), test)
        else:
            operation.term = all_of(binary(STEP, "<", outside[0]), test)
        operation.then, operation.otherwise = self.block(operation.then), self.block(operation.otherwise)
