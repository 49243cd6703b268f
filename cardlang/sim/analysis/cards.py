"""What a run shows about each card."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from math import ceil

from ...compiler.ir.declarations import Card
from ...runtime.for_tools import Face, firing_abilities
from ..decks.plan import Plan
from ..decks.seating import Seating
from ..results import CardResult, Doubt, Flag, IdleAbility, Untested
from ..tally import ANY_CARD, WIN, Tally
from . import impact, standings, statistics
from .statistics import Effect

_MOST_DEALS = 2  # of each copy in a game. With more, one draw decides too little to show a fault.


def _declared(seating: Seating) -> dict[str, Card]:
    return {card.key: card for declared in seating.program.declarations for card in declared.cards}


def card_results(tally: Tally, plan: Plan, seating: Seating, margin: float, own: Collection[str]) -> list[CardResult]:
    """Those flagged as strong come first, the designer's own leading, the weak last but for any with no impact."""
    even = standings.even_share(tally, seating.sides)
    effects = impact.of_cards(tally, plan, even)
    flags = statistics.flags(effects, margin)
    included, cards = {trial.card for trial in plan.trials}, _declared(seating)
    faces = seating.table.book.cards
    results = [
        _result(cards[key], faces[key], sums, effects.get(key), flags.get(key), key in included, key in own)
        for key, sums in tally.cards.items()
        if not faces[key].unfinished
    ]
    lopsided = impact.in_lopsided_decks(tally, plan, even)
    shared = plan.shared.cards if plan.shared else {}
    for card in results:
        effect = effects.get(card.name)
        card.doubt = (
            None
            if card.flag
            else _doubt(effect, card.name in lopsided, tally.cards[card.name], shared.get(card.name, 0))
        )
        if effect and card.doubt == "few games":
            card.games_needed = ceil(tally.outcomes.total() * max(1, impact.shortfall(effect)))
    order = {"strong": 0, None: 1, "weak": 2}
    results.sort(key=lambda card: (card.impact is None, order[card.flag], -(card.impact or 0), card.name))
    return sorted(results, key=lambda card: not (card.own and card.flag == "strong"))


def _doubt(effect: Effect | None, is_lopsided: bool, sums: Counter[str], shared_copies: int) -> Doubt | None:
    if effect is None:
        return "not dealt" if shared_copies else "never drawn blind"
    if 2 * sums["passed on"] > sums["dealt"]:
        return "passed on"
    if sums["dealt"] > _MOST_DEALS * shared_copies * sums["held in"]:
        return "many deals"
    if is_lopsided:
        return "lopsided"
    return "few games" if impact.shortfall(effect) > 1 or not effect.is_testable else None


def _result(
    card: Card,
    face: Face,
    sums: Counter[str],
    effect: Effect | None,
    flag: Flag | None,
    by_inclusion: bool,
    is_own: bool,
) -> CardResult:
    estimate = impact.moderated(effect) if effect else None
    # Seats of one game are not independent, so the intervals count each game once.
    return CardResult(
        name=card.key,
        impact=estimate.value if estimate else None,
        flag=flag,
        own=is_own,
        doubt=None,
        games_needed=None,
        impact_interval=(estimate.low, estimate.high) if estimate else None,
        impact_from=None if not estimate else "inclusion" if by_inclusion else "draws",
        type=card.type.name,
        text=list(face.text),
        games=sums["held in"],
        drawn=statistics.rate(sums["drawn"] / sums["held"], sums["held in"]),
        played=statistics.rate(sums["played"] / sums["held"], sums["held in"]),
        win_rate_when_drawn=statistics.rate(sums["half wins"] / WIN / max(1, sums["drawn"]), sums["drawn in"]),
    )


def never_fired(tally: Tally, seating: Seating, written: Collection[str]) -> list[IdleAbility]:
    """Of the cards that the designer has `written`, if any played. Those of the cards played most come first."""
    idle = []
    wanted = tally.cards.keys() & written or tally.cards.keys()
    for key, card in _declared(seating).items():
        if key in wanted:
            played, span = tally.cards[key]["played"], card.span
            abilities = firing_abilities(seating.table.book.cards[key])
            texts = dict.fromkeys(
                words
                for words, label, is_given in abilities
                if not (played if label is None else (ANY_CARD if is_given else key, label) in tally.fired)
            )
            idle += [
                IdleAbility(card=key, ability=text, times_played=played, file=span.source.name, line=span.line)
                for text in texts
            ]
    return sorted(idle, key=lambda ability: -ability.times_played)


def untested(tally: Tally, plan: Plan, seating: Seating, keys: Sequence[str]) -> list[Untested]:
    listed = {key for deck in (*plan.decks, plan.shared) if deck for key in deck.cards}

    def reason(key: str) -> str:
        if key in plan.refused:
            return f"no legal deck could be built with it: {plan.refused[key]}"
        if key not in listed and seating.may_be_shared(key):
            return "none of the decks holds it; put it in the table's deck, or in one that you give with --shared-deck"
        return "no game with its deck was finished" if key in listed else "none of the decks holds it"

    return [Untested(card=key, reason=reason(key)) for key in keys if key not in tally.cards]
