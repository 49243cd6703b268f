"""What a change did, from games that were played under both versions with the same seeds."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from math import hypot
from typing import Literal

from ..decks.builder import Deck
from ..decks.plan import Plan
from ..decks.versions import Edits
from ..results import Change, Comparison, Estimate, Flag
from ..tally import WIN, Totals
from . import impact, standings, statistics
from .statistics import Effect

Pairs = Counter[tuple[int, int]]  # games by their result now and before
_DIRECTIONS: dict[Flag | None, Literal["up", "down", None]] = {"strong": "up", "weak": "down", None: None}


def compare(
    totals: Totals, plan: Plan, sides: standings.Sides, edits: Edits, replaced: Mapping[Deck, str]
) -> Comparison:
    by_deck: defaultdict[int, Pairs] = defaultdict(Counter)
    by_side: defaultdict[str, Pairs] = defaultdict(Counter)
    differing = 0
    for (lineup, now, before), games in totals.pairs.items():
        differing += games if now != before else 0
        for deck, seat in standings.contenders(lineup, sides):
            by_deck[deck][now[seat], before[seat]] += games
        for side in sides:
            by_side[standings.side_name(side)][now[side[0]], before[side[0]]] += games
    games, names = totals.pairs.total(), plan.names
    new, old = totals.versions
    even, lists = standings.even_share(new, sides), dict(zip(plan.decks, names, strict=True))
    return Comparison(
        games=games,
        edited=edits.edited,
        added=edits.added,
        removed=edits.removed,
        earlier_lists={lists.get(deck, deck.name): path for deck, path in replaced.items()},
        other_result=statistics.rate(differing / max(1, games), games),
        length=Change(
            name="Turns",
            before=statistics.mean(old.lengths),
            now=statistics.mean(new.lengths),
            change=statistics.mean(totals.longer_by),
        ),
        decks=_win_rates({names[deck]: pairs for deck, pairs in sorted(by_deck.items()) if names[deck]}),
        seats=_win_rates(by_side),
        cards=_impacts(_usual(impact.of_cards(new, plan, even)), _usual(impact.of_cards(old, plan, even)), edits),
    )


def _win_rates(rows: Mapping[str, Pairs]) -> list[Change]:
    effects = {}
    for name, pairs in rows.items():
        gains: Counter[int] = Counter()
        for (now, before), games in pairs.items():
            gains[now - before] += games
        effects[name] = statistics.paired_change(gains)
    flags = statistics.flags(effects)
    return [
        _change(name, _rate(pairs, 1), _rate(pairs, 0), effects[name], flags.get(name)) for name, pairs in rows.items()
    ]


def _rate(pairs: Pairs, version: int) -> Estimate | None:
    half_wins = sum(results[version] * games for results, games in pairs.items())
    return statistics.rate(half_wins / WIN / pairs.total(), pairs.total())


def _usual(measures: Mapping[str, impact.Measure]) -> dict[str, Effect]:
    return {card: measure.usual for card, measure in measures.items() if measure.usual}


def _impacts(now: Mapping[str, Effect], before: Mapping[str, Effect], edits: Edits) -> list[Change]:
    """Of the edited cards. Taking the two as independent overstates the error, as they share their seeds."""
    pairs = {card: (now[card], before[card]) for card in edits.edited if card in now and card in before}
    effects = {
        card: Effect(new.value - old.value, hypot(new.error, old.error), new.is_testable and old.is_testable)
        for card, (new, old) in pairs.items()
    }
    flags = statistics.flags(effects)
    return [
        _change(card, impact.moderated(old), impact.moderated(new), effects[card], flags.get(card))
        for card, (new, old) in pairs.items()
    ]


def _change(name: str, before: Estimate | None, now: Estimate | None, effect: Effect, flag: Flag | None) -> Change:
    assert before is not None and now is not None
    change = effect.estimate(now.value - before.value)
    return Change(name=name, before=before, now=now, change=change, flag=_DIRECTIONS[flag])
