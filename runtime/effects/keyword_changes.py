"""Keywords are derived, so nothing announces their coming and going. A check notices it instead."""

from __future__ import annotations

from ..kernel import events
from ..kernel.state import State
from ..kernel.table import NOTHING
from ..model.abilities import REMOVALS
from ..model.marks import KEYWORDS_SEEN
from ..model.rulebook import Event
from . import lasting

KEYWORD_GAINED = Event("keyword gained", "", ["thing", "plain"], affects=3)
KEYWORD_LOST = Event("keyword lost", "", ["thing", "plain"], affects=3)


def notice_keywords(g: State, you: int) -> bool:
    watched = g.book.watched_keywords
    for card in g.in_play:
        now = tuple([bool(has(g, card)) for _, _, has in watched])
        before = g.marks[card].get(KEYWORDS_SEEN)
        if before == now:
            continue
        g.mark(card, KEYWORDS_SEEN, now)
        for at, (name, key, _) in enumerate(watched):
            if now[at] != (before[at] if before else _came_with(g, card, key, now[at])):
                events.announce(
                    g, (KEYWORD_GAINED if now[at] else KEYWORD_LOST, NOTHING, g.controller[card], card, name)
                )
    return False


def _came_with(g: State, card: int, key: str, has_it: bool) -> bool:
    """A new card had what it has now, unless an effect has since given it this keyword or taken it away."""
    hooks = (f"stat {key}", REMOVALS)
    is_changed = any(hook in effect.bundle.by_hook for effect in lasting.on(g, card) for hook in hooks)
    return key in g.face[card].keywords if is_changed else has_it
