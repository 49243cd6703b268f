"""Finds the one line that is out of place, where its neighbours would otherwise take the blame."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from .limits import MAX_NESTING

_HEADING = re.compile(r'(?:[^"#]|"[^"]*")*:\s*(?:#.*)?')
_NAMES_A_THING = re.compile(r'\s*\w+(?: \w+)? "')


class Shape(NamedTuple):
    """What a line's indentation can be judged by."""

    width: int
    text: str
    follows_a_gap: bool

    @property
    def is_heading(self) -> bool:
        return ":" in self.text and _HEADING.fullmatch(self.text) is not None

    @property
    def may_open(self) -> bool:
        return ":" in self.text or self.text.lstrip().startswith("-")

    @property
    def names_a_thing(self) -> bool:
        return _NAMES_A_THING.match(self.text) is not None


def usual_step(widths: Sequence[int]) -> int:
    steps = Counter(below - above for above, below in pairwise(widths) if below > above)
    return min(steps, key=lambda step: (-steps[step], step), default=2)


def is_astray_at_the_margin(above: Shape, shape: Shape, below: Shape | None = None) -> bool:
    """Whether a line at the margin has lost its indentation, and so belongs to the declaration above."""
    if shape.follows_a_gap or (shape.names_a_thing and ":" not in shape.text.partition('"')[0]):
        return False
    return above.is_heading or (above.width > 0 and below is not None and below.width > 0 and not shape.is_heading)


def first_fault(shapes: Sequence[Shape], step: int | None = None) -> int | None:
    """The first line that does not fit the colons above it, or, if one is given, the step."""
    indents = [0]
    for at, (above, shape) in enumerate(pairwise(shapes), start=1):
        if shape.width > indents[-1]:
            if not above.may_open or (step and shape.width != indents[-1] + step):
                return at
            indents.append(shape.width)
        elif shape.width not in indents or above.is_heading:
            return at
        else:
            del indents[indents.index(shape.width) + 1 :]
    return None


def under_a_stray(shapes: Sequence[Shape], step: Callable[[], int]) -> int | None:
    """A line that goes on from "name: value" only because that one is short of its indentation."""
    for at, (above, shape) in enumerate(pairwise(shapes), start=1):
        if shape.width > above.width and not above.is_heading and above.width % step() and not shape.width % step():
            return at
    return None


def misplaced(shapes: Sequence[Shape], fault: int, step: int) -> tuple[int, int] | None:
    """A line, and the width that would put the whole declaration in order."""
    openers = [at for at in range(1, fault) if shapes[at].width > shapes[at - 1].width][-2:]
    is_out_of_line = shapes[fault].width not in [shape.width for shape in shapes[:fault]]
    is_out_of_line = is_out_of_line and shapes[fault].width < shapes[fault - 1].width
    for at in dict.fromkeys([fault, fault - 1, *reversed(openers)]):
        shape = shapes[at]
        starts_anew = shape.follows_a_gap and shape.is_heading and (shape.names_a_thing or shape.width < step)
        # Otherwise the indentation may be right and a colon wrong, and the checker can tell which.
        if at and (is_out_of_line or shape.width % step or not shape.width or starts_anew):
            widths = sorted(range(step, step * MAX_NESTING, step), key=lambda width: abs(width - shape.width))
            for width in [0] * starts_anew + widths:
                if first_fault([*shapes[:at], shape._replace(width=width), *shapes[at + 1 :]], step) is None:
                    return at, width
    return None
