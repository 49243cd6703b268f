"""What a run says about the cards, in sentences: the designer's own first, and what could not be judged."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median_low

from ...messages import counted
from ..analysis import impact
from ..results import CardResult, Results
from .wording import about

_MOST_NAMED = 5
_SAID = {
    **{said: (f"is {said}", f"are {said}") for said in ("too strong", "too weak", "suspect", "fine")},
    "not played by the bots": ("is not played by the bots", "are not played by the bots"),
    "not enough games": ("needs more games", "need more games"),
    "not measured": ("cannot be measured", "cannot be measured"),
}


def own_and_others(results: Results) -> tuple[list[CardResult], list[CardResult]]:
    return [card for card in results.cards if card.own], [card for card in results.cards if not card.own]


def headline(results: Results) -> str:
    own, others = own_and_others(results)
    if not results.cards:
        return "No card's impact could be measured."
    if not own:
        return f"Of {counted(len(others), 'card')}, {_findings(others)}."
    flagged = [card for card in others if card.flag]
    aside = f" Of the other cards in these decks, {_findings(flagged)}." if flagged else ""
    return f"Of your {counted(len(own), 'card')} in these games, {_findings(own)}.{aside}"


def _findings(cards: Sequence[CardResult]) -> str:
    found = []
    for verdict, (one, several) in _SAID.items():
        if some := [card for card in cards if card.verdict == verdict]:
            names = f" ({_named(some)})" if verdict in ("too strong", "too weak", "suspect") else ""
            found.append(f"{len(some)} {one if len(some) == 1 else several}{names}")
    return " and ".join(filter(None, [", ".join(found[:-1]), found[-1]]))


def doubts(results: Results) -> list[str]:
    """Why the cards that the headline leads with cannot be judged, and what would help."""
    own, others = own_and_others(results)
    few, lopsided, unseen, not_dealt = (
        [card for card in own or others if card.doubt == doubt]
        for doubt in ("few games", "lopsided", "never drawn blind", "not dealt")
    )
    said = []
    if few:
        each = counted(median_low(card.games for card in few), "game")
        needed = sorted(card.games_needed or 0 for card in few)[len(few) * 3 // 4]
        advice = "Leave out --games to play until they are settled." if results.ended_by == "games" else ""
        advice = advice or f"It would take {about(needed)} in all." * bool(needed)
        said.append(f"Not enough games to judge {_named(few)}: each was in about {each}. {advice}".strip())
    if lopsided:
        said.append(
            f"Too one-sided to judge {_named(lopsided)}: the decks win, or lose, over {impact.LOPSIDED:.0%} of their "
            "games, which leaves a card little to change. Make the games closer with --deck, --player or --setting."
        )
    if unseen:
        said.append(f"No impact for {_named(unseen)}: never drawn by chance from a shuffled pile in these games.")
    if not_dealt:
        said.append(f"No impact for {_named(not_dealt)}: no player got one, by chance or by choice, in these games.")
    return said


def never_played(results: Results) -> list[CardResult]:
    """The designer's own cards that were drawn and yet never played, of a type that is played at all."""
    types = {card.type for card in results.cards if card.played and card.played.value}
    drawn = [card for card in results.cards if card.own and card.type in types and card.drawn and card.drawn.value]
    return [card for card in drawn if card.played and not card.played.value]


def _named(cards: Sequence[CardResult]) -> str:
    """With semicolons, as a name may hold a comma."""
    more = f" and {len(cards) - _MOST_NAMED} more" if len(cards) > _MOST_NAMED else ""
    return "; ".join(card.name for card in cards[:_MOST_NAMED]) + more
