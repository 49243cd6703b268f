"""The reference page of a game's words, and of those that some sets add."""

from __future__ import annotations

from collections.abc import Sequence

from ..ir.declarations import CardSet, Declarations, Program
from . import reference_phrases as phrases
from . import reference_things as things
from .markdown import code, paragraph, section, text

_OPENING = (
    "Generated from the game's rules by {command}. A word in CAPITALS inside a phrase is a gap for you to fill. "
    "CARD takes any card and PLAYER any player, unless a note says otherwise."
)
_LEADS = {
    "Card types": "A type has the fields of every card as well as its own. A token may leave out any field.",
    "Stats": "Read one as `self.NAME` or `you.NAME`. A status or a trait is an adjective: `if self is NAME`.",
    "Nouns": "Each stands for its description, wherever a card type could be written.",
    "Verbs": "A card in a gap must be in play, unless the gap says where. A verb passes over a card that does not fit.",
    "Events": (
        "Fill a gap with `self`, `you` or `a DESCRIPTION`, and write `your` or `enemy` for `PLAYER's`. Besides its own "
        "values, every event has `event.player` (PLAYER, who does it) and `event.source` (SOURCE, the card that causes "
        "it, if any)."
    ),
    "Moves": "As a scenario writes them. Fill a gap with a card's name in quotes, a label or a player.",
}


def reference(program: Program, sets: Sequence[CardSet]) -> str:
    game = program.game
    parts = {
        "Card types": things.card_types(game),
        **_declared(program, game.declared, 3),
        "Zones": [things.zones(game)],
        "Settings": [things.settings(game)],
        "Modes": [things.modes(game)],
        "Moves": [phrases.moves(game)],
    }
    blocks = [
        f"# The words of {text(game.title)}",
        paragraph(_OPENING.format(command=code("cardlang words"))),
        *(section(2, title, *body, lead=_LEADS.get(title, "")) for title, body in parts.items()),
        *(_set(program, card_set) for card_set in sets),
    ]
    return "\n\n".join(filter(None, blocks))


def _set(program: Program, card_set: CardSet) -> str:
    parts = [section(3, title, *body) for title, body in _declared(program, card_set.declared, 4).items()]
    return section(2, f"Set: {text(card_set.name)}", *(parts if any(parts) else ["It has no words of its own."]))


def _declared(program: Program, declared: Declarations, level: int) -> dict[str, list[str]]:
    """What a set can declare too. `level` is that of the headings inside a part."""
    return {
        "Stats": things.stats(program.game, declared, level),
        "Lists": [things.lists(program.game, declared)],
        "Nouns": [things.nouns(declared)],
        "Keywords": [phrases.keywords(declared)],
        "Counters": [phrases.counters(declared)],
        "Tokens": [things.tokens(declared)],
        "Verbs": [phrases.verbs(program.game, declared)],
        "Events": [phrases.events(program, declared)],
    }
