"""Win rates by deck, by matchup and by seat."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import sqrt
from typing import Any

from ..decks.plan import Plan
from ..decks.seating import NO_DECK
from ..job import Lineup
from ..results import DeckResult, Estimate, Matchup, Score, SeatResult
from ..tally import DRAW, FIRST_TURN, LOSS, WIN, Outcome, Tally
from . import statistics

LEAST_GAMES_TO_RANK = 20

Sides = Sequence[tuple[int, ...]]
Team = tuple[int, ...]  # its decks


def is_a_draw(outcome: Outcome, sides: Sides) -> bool:
    """Players with no rivals who do not win have lost."""
    return WIN not in outcome and len(sides) > 1


def _result(outcome: Outcome, seat: int, sides: Sides) -> int:
    return DRAW if is_a_draw(outcome, sides) else outcome[seat]


def _share(results: Counter[int], sides: Sides) -> float:
    return (results[WIN] + (results[DRAW] / 2 if len(sides) <= 2 else 0)) / max(1, results.total())


def _figures(results: Counter[int], sides: Sides) -> dict[str, Any]:
    games = results.total()
    win_rate = statistics.rate(_share(results, sides), games)
    return {"games": games, "wins": results[WIN], "draws": results[DRAW], "losses": results[LOSS], "win_rate": win_rate}


def contenders(lineup: Lineup, sides: Sides) -> Iterator[tuple[int, int]]:
    """Each deck with a seat of each side that has it. One on every side wins and loses at once, and is left out."""
    for deck in dict.fromkeys(lineup):
        holders = [side for side in sides if any(lineup[seat] == deck for seat in side)]
        if len(holders) < max(2, len(sides)):
            yield from ((deck, side[0]) for side in holders)


def side_name(side: Sequence[int]) -> str:
    return ("Seats " if len(side) > 1 else "Seat ") + " and ".join(str(seat + 1) for seat in side)


def seats(tally: Tally, sides: Sides, margin: float | None) -> tuple[list[SeatResult], Score]:
    """And the first turn. With a `margin` they are flagged, which suits only sides that are meant to be even."""
    results: list[Counter[int]] = [Counter() for _ in sides]
    for (_, outcome), games in tally.outcomes.items():
        for side, its in zip(sides, results, strict=True):
            its[_result(outcome, side[0], sides)] += games
    even = even_share(tally, sides)
    leads = {at: lead(_share(its, sides), its.total(), even) for at, its in enumerate([*results, tally.first_turn])}
    if len(sides) == 2:
        del leads[1]  # it says the same as the other seat
    flags = {} if margin is None else statistics.flags(leads, margin)
    if len(sides) == 2 and 0 in flags:
        flags[1] = "weak" if flags[0] == "strong" else "strong"
    found = [
        SeatResult(
            name=side_name(side),
            mean_place=_mean_of(side[0], tally.places),
            mean_score=_mean_of(side[0], tally.scores),
            flag=flags.get(at),
            **_figures(its, sides),
        )
        for at, (side, its) in enumerate(zip(sides, results, strict=True))
    ]
    return found, Score(name=FIRST_TURN, flag=flags.get(len(sides)), **_figures(tally.first_turn, sides))


def lead(share: float, games: int, even: float) -> statistics.Effect:
    return statistics.Effect(share - even, sqrt(even * (1 - even) / max(1, games)), games * even >= 4)


def are_alike(plan: Plan, sides: Sides) -> bool:
    """Whether every side plays the same decks equally often, as a boss does not."""
    held = [Counter(frozenset(lineup[seat] for seat in side) for lineup in plan.schedule) for side in sides]
    return len(sides) > 1 and len(set(map(len, sides))) == 1 and all(its == held[0] for its in held)


def _mean_of(seat: int, counts: Counter[tuple[int, int]]) -> Estimate | None:
    return statistics.mean({value: games for (its, value), games in counts.items() if its == seat})


def decks_and_matchups(tally: Tally, plan: Plan, sides: Sides) -> tuple[list[DeckResult], list[Matchup]]:
    """Only those that were played from every side are tested against an even share of the wins."""
    by_deck: defaultdict[int, Counter[int]] = defaultdict(Counter)
    by_pair: defaultdict[tuple[Team, Team], Counter[int]] = defaultdict(Counter)
    scheduled = {_teams(lineup, sides) for lineup in plan.schedule}
    # A deck that is there only as a yardstick for built ones is not on trial.
    has_built = any(deck.around for deck in plan.decks) and not plan.tries_starters
    unflagged = {at for at, deck in enumerate(plan.decks) if has_built and not deck.around}
    for (lineup, outcome), games in sorted(tally.outcomes.items()):
        for deck, seat in contenders(lineup, sides):
            by_deck[deck][_result(outcome, seat, sides)] += games
        teams = _teams(lineup, sides)
        is_swapped = len(teams) > 1 and (*teams[1:], teams[0]) in scheduled
        unflagged.update(() if is_swapped else lineup)
        if len(teams) == 2 and teams[0] != teams[1]:
            us = int(is_swapped and _rank(teams[1], plan) < _rank(teams[0], plan))
            by_pair[teams[us], teams[1 - us]][outcome[sides[us][0]]] += games
    tested: dict[object, Counter[int]] = {deck: results for deck, results in by_deck.items() if deck not in unflagged}
    tested |= {pair: results for pair, results in by_pair.items() if pair[::-1] in scheduled and pair in scheduled}
    even = even_share(tally, sides)
    flags = statistics.flags(
        {
            key: statistics.Effect(_share(results, sides) - even, sqrt(even * (1 - even) / results.total()))
            for key, results in tested.items()
        }
    )
    names = plan.names
    decks = [
        DeckResult(name=names[at], cards=dict(deck.cards), flag=flags.get(at), **_figures(by_deck[at], sides))
        for at, deck in enumerate(plan.decks)
        if deck is not NO_DECK
    ]
    matchups = [
        Matchup(
            name=_named(us, names), against=_named(them, names), flag=flags.get((us, them)), **_figures(results, sides)
        )
        for (us, them), results in sorted(by_pair.items())
    ]
    return sorted(decks, key=lambda deck: -deck.win_rate.value if deck.win_rate and is_ranked(deck) else 1), matchups


def even_share(tally: Tally, sides: Sides) -> float:
    """The win rate of each side, if none had an advantage. Among more than two, shared wins and draws move it."""
    wins = sum(games for (_, outcome), games in tally.outcomes.items() for side in sides if outcome[side[0]] == WIN)
    chances = tally.outcomes.total() * len(sides)
    return wins / chances if len(sides) > 2 and 0 < wins < chances else 1 / max(2, len(sides))


def is_ranked(deck: Score) -> bool:
    return deck.games >= LEAST_GAMES_TO_RANK or deck.flag is not None


def _teams(lineup: Lineup, sides: Sides) -> tuple[Team, ...]:
    return tuple(tuple(dict.fromkeys(lineup[seat] for seat in side)) for side in sides)


def _rank(team: Team, plan: Plan) -> tuple[bool, Team]:
    """A matchup is told from the side of the deck that was built for the run, or else of the first given."""
    return plan.decks[team[0]].base is None, team


def _named(team: Team, names: Sequence[str]) -> str:
    return " + ".join(names[deck] for deck in team)
