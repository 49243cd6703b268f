"""What a run shows about each card."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from math import ceil
from typing import Any, Literal

from ...compiler.ir.declarations import Card
from ...runtime.for_tools import firing_abilities
from ..decks.plan import Plan
from ..decks.seating import Seating
from ..results import CardResult, Doubt, IdleAbility, Untested
from ..tally import ANY_CARD, WIN, Tally
from . import impact, standings, statistics, troubles, twins, verdicts
from .verdicts import Standard

_ORDER = {"strong": 0, None: 1, "weak": 2}


def _declared(seating: Seating) -> dict[str, Card]:
    return {card.key: card for declared in seating.program.declarations for card in declared.cards}


def measures_of(tally: Tally, plan: Plan, standard: Standard, even: float) -> dict[str, impact.Measure]:
    by_chance = impact.of_cards(tally, plan, even)
    return by_chance | twins.measures(tally, by_chance, standard, even)


def card_results(
    tally: Tally, plan: Plan, seating: Seating, standard: Standard, own: Collection[str]
) -> list[CardResult]:
    """Those flagged as strong come first, the designer's own leading, the weak last but for any with no impact."""
    even, faces, cards = standings.even_share(tally, seating.sides), seating.table.book.cards, _declared(seating)
    held = {key: sums for key, sums in tally.cards.items() if not faces[key].unfinished}
    measures, blamed = measures_of(tally, plan, standard, even), troubles.blamed(tally)
    playable = {faces[key].type for key, sums in held.items() if sums["played"]}
    uses = {key: verdicts.use_of(sums, faces[key].type in playable) for key, sums in held.items()}
    judged = verdicts.judge({key: measures[key] for key in held if key in measures}, uses, standard, own)
    lopsided, shared = impact.in_lopsided_decks(tally, plan, even), plan.shared.cards if plan.shared else {}
    results, twinned = [], twins.games_of(tally)
    for key, sums in held.items():
        verdict, flag, effect, is_settled, was_tried = judged.get(key, verdicts.UNMEASURED)
        doubt: Doubt | None = None
        if effect is None and key in shared and (plan.is_drafted or (plan.is_bought and sums["drawn"])):
            verdict, doubt, is_settled = "not enough games", "few games", not standard.steers
        elif effect is None:
            doubt = "not dealt" if key in shared else "never drawn blind"
        elif verdict in ("fine", "not enough games") and key in lopsided and key not in twinned:
            verdict, doubt, is_settled = "not measured", "lopsided", True
        elif verdict == "not enough games":
            doubt = "few games"
        if key in blamed and not flag:
            verdict, doubt, is_settled = "suspect", None, True
        estimate, source = impact.moderated(effect) if effect else None, measures[key].source if effect else None
        needed = ceil(tally.outcomes.total() * standard.shortfall(effect)) if effect and doubt == "few games" else None
        results.append(
            CardResult(
                name=key,
                own=key in own,
                verdict=verdict,
                is_settled=is_settled,
                reaches=_reach(source, key in shared and sums["dealt"] > 0, plan),
                was_tried=was_tried,
                trouble=blamed.get(key),
                impact=estimate.value if estimate else None,
                flag=flag,
                doubt=doubt,
                games_needed=needed,
                impact_interval=(estimate.low, estimate.high) if estimate else None,
                impact_from=source,
                type=cards[key].type.name,
                text=list(faces[key].text),
                games=sums["held in"],
                **_rates(sums, is_ever_had=doubt != "not dealt" or sums["drawn"] > 0 or plan.is_bought),
            )
        )
    results.sort(key=lambda card: (card.impact is None, _ORDER[card.flag], -(card.impact or 0), card.name))
    return sorted(results, key=lambda card: not (card.own and card.flag == "strong"))


def _reach(source: str | None, is_dealt: bool, plan: Plan) -> Literal["in a deck", "dealt", "bought", "drafted"] | None:
    if source == "choices":
        return "drafted" if plan.is_drafted else "bought"
    return None if source is None else "dealt" if is_dealt else "in a deck"


def _rates(sums: Counter[str], is_ever_had: bool) -> Mapping[str, Any]:
    """Seats of one game are not independent, so the intervals count each game once."""
    games = sums["held in"] * is_ever_had  # a card that only lies on the table is not one that nobody plays
    return {
        "drawn": statistics.rate(sums["drawn"] / sums["held"], games),
        "played": statistics.rate(sums["played"] / sums["held"], games),
        "played_when_able": statistics.rate(sums["chose"] / max(1, sums["offered"]), sums["offered"]),
        "win_rate_when_drawn": statistics.rate(sums["half wins"] / WIN / max(1, sums["drawn"]), sums["drawn in"]),
    }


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
                if (ANY_CARD if is_given else key, label) not in tally.fired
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
            return "the table's deck does not hold it; put it there, or in a deck that you give with --shared-deck"
        return "no game with its deck was finished" if key in listed else "none of the decks holds it"

    return [Untested(card=key, reason=reason(key)) for key in keys if key not in tally.cards]
