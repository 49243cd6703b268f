"""What a run says about the cards, in sentences: the designer's own first, and what could not be judged."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median_low

from ...messages import counted
from ..analysis import impact
from ..results import CardResult, Results
from .wording import FLAGS, about

_MOST_NAMED = 5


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
    for flag in ("strong", "weak"):
        if flagged := [card for card in cards if card.flag == flag]:
            found.append(f"{len(flagged)} {_is(len(flagged))} {FLAGS[flag]} ({_named(flagged)})")
    doubtful = sum(card.doubt is not None for card in cards)
    if not doubtful:
        return " and ".join(found) or "none is clearly too strong or too weak"
    if fine := sum(not card.flag and not card.doubt for card in cards):
        found.append(f"{fine} {'shows' if fine == 1 else 'show'} no clear fault")
    return " and ".join(filter(None, [", ".join(found), f"{doubtful} cannot be judged"]))


def doubts(results: Results) -> list[str]:
    """Why the cards that the headline leads with cannot be judged, and what would help."""
    own, others = own_and_others(results)
    few, lopsided, unseen, not_dealt, passed_on, redealt = (
        [card for card in own or others if card.doubt == doubt]
        for doubt in ("few games", "lopsided", "never drawn blind", "not dealt", "passed on", "many deals")
    )
    said = []
    if few:
        each = counted(median_low(card.games for card in few), "game")
        needed = sorted(card.games_needed or 0 for card in few)[len(few) * 3 // 4]
        said.append(
            f"Too few games to judge {_named(few)}: {each} a card. It would take {about(needed)} in all to "
            f"measure {'it' if len(few) == 1 else 'most of them'} to within {impact.CLOSE_ENOUGH * 100:.0f} points."
        )
    if lopsided:
        said.append(
            f"Too one-sided to judge {_named(lopsided)}: the decks win, or lose, over {impact.LOPSIDED:.0%} of their "
            "games, which leaves a card little to change. Make the games closer with --deck, --player or --setting."
        )
    if unseen:
        said.append(f"No impact for {_named(unseen)}: never drawn by chance from a shuffled pile in these games.")
    if not_dealt:
        said.append(
            f"No impact for {_named(not_dealt)}: impact is measured only for cards that chance deals to a player, "
            "and not for those that players buy, choose or share."
        )
    if passed_on:
        said.append(
            f"Mostly passed on, and so not judged: {_named(passed_on)}. Impact is what being dealt a card gains, "
            "which says little of one that another player gets."
        )
    if redealt:
        said.append(
            f"Dealt many times a game, and so not judged: {_named(redealt)}. Impact is what one draw gains, which is "
            "little even for a strong card. If the game has a setting or a mode for fewer rounds, try that."
        )
    return said


def never_played(results: Results) -> list[CardResult]:
    """The designer's own cards that were drawn and yet never played."""
    return [c for c in results.cards if c.own and c.drawn and c.drawn.value and c.played and not c.played.value]


def _is(count: int) -> str:
    return "is" if count == 1 else "are"


def _named(cards: Sequence[CardResult]) -> str:
    """With semicolons, as a name may hold a comma."""
    more = f" and {len(cards) - _MOST_NAMED} more" if len(cards) > _MOST_NAMED else ""
    return "; ".join(card.name for card in cards[:_MOST_NAMED]) + more
