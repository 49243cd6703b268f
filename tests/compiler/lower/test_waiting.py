"""A resumable function does the same whether or not it has to wait, whatever its shape."""

import itertools

from hypothesis import given, settings
from hypothesis import strategies as st

from cardlang.compiler.lower import operations as op
from cardlang.compiler.lower.dead_code import without_dead_code
from cardlang.compiler.lower.terms import Name, g, of
from cardlang.compiler.lower.waiting import resumable
from cardlang.compiler.python.definitions import printed
from cardlang.compiler.python.expressions import flat

shapes = st.recursive(
    st.lists(st.sampled_from(["note", "wait", "wait", "break"]), min_size=1, max_size=3),
    lambda inner: st.lists(
        st.one_of(
            st.sampled_from(["note", "wait"]), st.tuples(st.just("if"), inner, inner), st.tuples(st.just("for"), inner)
        ),
        min_size=1,
        max_size=3,
    ),
    max_leaves=12,
)


TOTAL = Name("total")


def operations_for(shape, numbers, variables, in_loop=False):
    made = []
    for part in shape:
        n = next(numbers)
        if part == "wait":
            made.append(op.Wait(g.wait(n, TOTAL)))
        elif part == "break" and in_loop:
            made.append(op.Branch(g.toss(), [op.Break()]))
        elif part[0] == "if":
            made.append(op.Branch(g.toss(), *[operations_for(side, numbers, variables, in_loop) for side in part[1:]]))
        elif part[0] == "for":
            variables += (each := Name(f"each{n}"), rest := Name(f"rest{n}"))
            body = [*operations_for(part[1], numbers, variables, True), op.Run(g.trace.append(each))]
            made.append(op.Loop(of("ab"), each, rest, body))
        else:
            made += [op.Assign(TOTAL, of(n), "+="), op.Run(g.trace.append(TOTAL))]
    return made


def as_plain_python(operations, depth=1):
    for one in operations:
        if isinstance(one, op.Branch):
            yield f"{' ' * depth}if {flat(one.term)}:"
            yield from as_plain_python(one.then, depth + 1)
            yield f"{' ' * depth}else:"
            yield from as_plain_python(one.otherwise or [op.Run(of(0))], depth + 1)
        elif isinstance(one, op.Loop):
            yield f"{' ' * depth}for {flat(one.variable)} in {flat(one.term)}:"
            yield from as_plain_python(one.body, depth + 1)
        elif isinstance(one, op.Assign):
            yield f"{' ' * depth}{flat(one.target)} {one.sign} {flat(one.term)}"
        else:
            yield " " * depth + ("break" if isinstance(one, op.Break) else flat(one.term))


class Machine:
    def __init__(self, tosses, waits):
        self.tosses, self.waits = itertools.cycle(tosses), itertools.cycle(waits)
        self.trace, self.paused = [], None

    def toss(self):
        self.trace.append("toss")
        return next(self.tosses)

    def wait(self, *values):
        self.trace.append(values)
        return next(self.waits)

    def pause(self, function, *arguments):
        self.paused = function, arguments
        return True

    def run(self, lines):
        names = {}
        exec("\n".join(lines), names)
        self.paused = names["f"], ()
        while self.paused:
            (function, arguments), self.paused = self.paused, None
            function(self, *arguments)
        return self.trace


@settings(max_examples=300)
@given(shapes, st.lists(st.booleans(), min_size=1), st.lists(st.booleans(), min_size=1))
def test_waiting_changes_nothing(shape, tosses, waits):
    variables = [TOTAL]
    body = [op.Assign(TOTAL, of(0)), *operations_for(shape, itertools.count(1), variables)]
    expected = Machine(tosses, [False]).run(["def f(g):", *as_plain_python(body)])
    procedure = op.Procedure(*resumable(Name("f"), [g], variables, without_dead_code(body)), None, None)
    assert Machine(tosses, waits).run([printed(op.Definition("f", procedure, None, None, True)).text]) == expected
