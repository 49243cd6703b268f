"""A resumable function does the same whether or not it has to wait, whatever its shape."""

import itertools

from hypothesis import given, settings
from hypothesis import strategies as st

from cardlang.compiler.emit import flow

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


def items_for(shape, numbers, variables, in_loop=False):
    items = []
    for part in shape:
        n = next(numbers)
        if part == "wait":
            items.append(flow.Wait(f"g.wait({n}, total)"))
        elif part == "break" and in_loop:
            items.append(flow.Branch("g.toss()", then=[flow.Code("break")]))
        elif part[0] == "if":
            branches = [items_for(branch, numbers, variables, in_loop) for branch in part[1:]]
            items.append(flow.Branch("g.toss()", None, *branches))
        elif part[0] == "for":
            variables += [f"each{n}", f"rest{n}"]
            body = [*items_for(part[1], numbers, variables, True), flow.Code(f"g.trace.append(each{n})")]
            items.append(flow.Loop("'ab'", None, f"each{n}", f"rest{n}", body))
        else:
            items.append(flow.Code(f"total += {n}; g.trace.append(total)"))
    return items


def as_plain_python(items, depth=1):
    for item in items:
        if isinstance(item, flow.Branch):
            yield f"{' ' * depth}if {item.text}:"
            yield from as_plain_python(item.then, depth + 1)
            yield f"{' ' * depth}else:"
            yield from as_plain_python(item.otherwise or [flow.Code("pass")], depth + 1)
        elif isinstance(item, flow.Loop):
            yield f"{' ' * depth}for {item.variable} in {item.text}:"
            yield from as_plain_python(item.body, depth + 1)
        else:
            yield " " * depth + item.text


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
    variables = ["total"]
    items = [flow.Code("total = 0"), *items_for(shape, itertools.count(1), variables)]
    expected = Machine(tosses, [False]).run(["def f(g):", *as_plain_python(items)])
    printed = flow.print_function("f", ["g"], variables, None, items, None)
    assert Machine(tosses, waits).run([text for text, _ in printed]) == expected
