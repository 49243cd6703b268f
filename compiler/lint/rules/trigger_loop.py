"""Triggers that can set each other off, with nothing used up on the way round."""

from __future__ import annotations

from collections.abc import Iterator

from ..chains import Chains, Trigger
from ..cycles import shortest_cycle
from ..index import name_of
from ..rule import Finding, Review, Rule

# Each chain takes a search of its whole knot, and mending a few often undoes the rest.
_MOST_FOR_A_KNOT = 10
_MOST_NAMED = 8
_HINT = 'add ", once per turn" to one of them, or narrow its event'


def check(review: Review) -> Iterator[Finding]:
    if review.possible.tracer.gave_up:
        return
    named: set[object] = set()
    for graph in Chains(review).endless():
        triggers = [vertex for vertex in graph if isinstance(vertex, Trigger) and vertex.spot.owner.is_linted]
        reported = 0
        for trigger in sorted(triggers, key=lambda trigger: trigger.number):
            if trigger.effect in named or reported == _MOST_FOR_A_KNOT:
                continue
            chain = [vertex for vertex in shortest_cycle(graph, trigger) if isinstance(vertex, Trigger)]
            named.update(link.effect for link in chain)
            reported += 1
            yield Finding(
                trigger.spot, _message(chain), _HINT if len(chain) > 1 else _HINT.replace(" to one of them", "")
            )


def _message(chain: list[Trigger]) -> str:
    if len(chain) == 1:
        return f"this can set itself, or a copy of itself, off again and again: {_link(chain[0])} -> {_link(chain[0])}"
    links = [_link(trigger) for trigger in chain[:_MOST_NAMED]]
    links += [f"{len(chain) - _MOST_NAMED} more"] * (len(chain) > _MOST_NAMED)
    return f"these can set each other off in a loop: {' -> '.join([*links, links[0]])}"


def _link(trigger: Trigger) -> str:
    declared = trigger.spot.owner.declared
    return f'"{name_of(declared) if declared else "the rules"}" ({trigger.effect.span.text})'


RULE = Rule("trigger-loop", check)
