"""Triggers that can set each other off, with nothing used up on the way round."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ... import ir
from ...ir.declarations import Game
from ..index import Spot
from ..loops.chains import Chains, Link, Refills
from ..loops.cycles import shortest_cycle
from ..loops.triggers import Site, Trigger
from ..rule import Finding, Review, Rule

# Each chain takes a search of its whole knot, and mending a few often undoes the rest.
_MOST_FOR_A_KNOT = 10
_MOST_NAMED = 8


def check(review: Review) -> Iterator[Finding]:
    if review.possible.tracer.gave_up:
        return
    found = list(loops(review.game, review.triggers))
    spots: dict[object, dict[object, Spot]] = defaultdict(dict)  # a family has one for each of its cards
    for one, spot in review.index.linted(ir.Effect) if found else ():
        spots[(one.span.source.path, *one.span[1:])][spot.owner.declared] = spot
    for site, message, hint in found:
        yield from (Finding(spot, message, hint) for spot in spots[site[:4]].values())


def loops(game: Game, triggers: Iterable[Trigger]) -> Iterator[tuple[Site, str, str]]:
    """With a message and a hint for each."""
    named: set[Site] = set()
    for graph in Chains(game, triggers).endless():
        links = [vertex for vertex in graph if isinstance(vertex, Link) and vertex.trigger.site.is_linted]
        reported, refills = 0, Refills(graph)
        for link in sorted(links, key=lambda link: link.trigger[:2]):
            if link.trigger.site in named or reported == _MOST_FOR_A_KNOT:
                continue
            triggers = [vertex.trigger for vertex in shortest_cycle(graph, link) if isinstance(vertex, Link)]
            chain = [trigger.site for trigger in triggers]
            named.update(chain)
            reported += 1
            yield chain[0], _message(chain), _hint(triggers, refills)


def _hint(chain: list[Trigger], refills: Refills) -> str:
    stoppable = [trigger.site for trigger in chain if not refills.renews(trigger)]
    if not stoppable:
        return "a limit does not stop this, as each new card has its own: add a cost, or a condition that fails in time"
    which = f" to {_link(stoppable[0])}" if len(stoppable) < len(chain) else " to one of them" * (len(chain) > 1)
    return f'add ", once per turn"{which}, or narrow its event'


def _message(chain: list[Site]) -> str:
    if len(chain) == 1:
        return f"this can set itself, or a copy of itself, off again and again: {_link(chain[0])} -> {_link(chain[0])}"
    links = [_link(site) for site in chain[:_MOST_NAMED]]
    links += [f"{len(chain) - _MOST_NAMED} more"] * (len(chain) > _MOST_NAMED)
    return f"these can set each other off in a loop: {' -> '.join([*links, links[0]])}"


def _link(site: Site) -> str:
    return f'"{site.within or "the rules"}" ({site.heading})'


RULE = Rule("trigger-loop", check)
