"""Dropping out, the end of the game, and each player's place and score."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, NoReturn

from ..errors import GameOver, Runaway
from ..kernel import events, replacements, zones
from ..kernel.events import LOSES, OUT_OF_THE_ROUND
from ..kernel.state import State
from ..model.limits import STEP_BUDGET
from ..model.rulebook import Phrase

WINS = Phrase("wins", "{0} wins", ["thing"])
DRAW = Phrase("draw", "The game is a draw")
ALL_LOSE = Phrase("all lose", "Everybody loses")
SCORES = Phrase("scores", "{0} ends with {1}", ["thing", "plain"])
FINISHES = Phrase("finishes", "{0} takes place {1}", ["thing", "plain"])
SAFE = Phrase("safe", "{0} goes out as a winner", ["thing"])
RETURNS = Phrase("returns", "{0} is back in", ["thing"])


def lose(g: State, source: int, you: int) -> bool:
    """Marks a player as beaten. That takes effect at the next check, so that two can lose together."""
    event = (LOSES, source, you)
    if you in g.losers or not _is_playing(g, you) or replacements.forbidden(g, event):
        return False
    return g.pause(_lose) if replacements.replace_event(g, event) else _lose(g)


def _lose(g: State) -> bool:
    if g.answer:
        g.log = (g.answer, g.log)
        g.losers += (g.answer[2],)
        g.decided = True
        if g.table.outlasts_a_loss:
            events.announce(g, g.answer)
    return False


def _is_playing(g: State, player: int) -> bool:
    return player in g.table.players and player not in g.standing.gone


def win(g: State, source: int, you: int) -> None:
    if _is_playing(g, you):
        g.victors += (you,)
        g.decided = True


def drop_out(g: State, source: int, you: int) -> bool:
    event = (OUT_OF_THE_ROUND, source, you)
    if you not in g.seating.players or replacements.forbidden(g, event):
        return False
    return g.pause(_drop_out) if replacements.replace_event(g, event) else _drop_out(g)


def _drop_out(g: State) -> bool:
    if event := g.answer:
        g.log = (event, g.log)
        _set_out(g, g.standing.out | {event[2]})
        events.announce(g, event)
    return False


def come_back(g: State, source: int, you: int) -> None:
    if you in g.standing.out and _is_playing(g, you):
        g.log = ((RETURNS, you), g.log)
        _set_out(g, g.standing.out - {you})


def bring_all_back(g: State) -> None:
    if g.standing.out:
        _set_out(g, g.standing.gone)


def _set_out(g: State, out: frozenset[int]) -> None:
    g.standing = g.standing._replace(out=out)
    g.reseat()


def take_next_place(g: State, source: int, you: int) -> None:
    if _is_playing(g, you) and you not in g.losers:
        g.standing = g.standing._replace(finished=(*g.standing.finished, (you,)))
        g.log = ((FINISHES, you, len(g.standing.safe) + len(g.standing.finished)), g.log)
        _set_out(g, g.standing.out | {you})
        g.decided = True


def go_out_as_a_winner(g: State, source: int, you: int) -> None:
    if _is_playing(g, you) and you not in g.losers:
        g.standing = g.standing._replace(safe=(*g.standing.safe, you))
        g.log = ((SAFE, you), g.log)
        _set_out(g, g.standing.out | {you})
        g.decided = True


def conclude(g: State) -> None:
    """Puts the beaten out, and ends the game if that or a win decides it. To win and lose at once is to lose."""
    team, teams = g.table.team, set(g.table.mode.teams)
    had_losers = _put_out_losers(g)
    standing = {team[player] for player in g.table.players if _is_playing(g, player)}
    winning = standing & {team[player] for player in g.victors}
    if len(standing) > 1 and not winning and (g.table.outlasts_a_loss or not had_losers):
        g.decided, g.victors = False, ()
        _clear_away(g)
        return
    if g.standing.safe:
        winning |= {team[player] for player in g.standing.safe}
    elif g.standing.finished:
        winning = {team[g.standing.finished[0][0]]}
    winning = winning or standing
    _finish(g, () if winning == teams and len(teams) > 1 else _members(g, winning))


def _put_out_losers(g: State) -> bool:
    fallen = _members(g, {g.table.team[player] for player in g.losers})
    if fallen:
        was, ranking = g.standing, g.book.ranking
        results = [(player, ranking(g, player)) for player in fallen] if ranking else []
        g.standing = was._replace(fallen=(*was.fallen, fallen), left_with=(*was.left_with, *results))
    g.losers = ()
    return bool(fallen)


def _clear_away(g: State) -> None:
    """The game goes on without the beaten, and without their cards in play."""
    fallen = {player for some in g.standing.fallen for player in some}
    if not fallen <= g.standing.out:
        _set_out(g, g.standing.out | fallen)
    for card in g.in_play:
        if g.controller[card] in fallen:
            zones.remove(g, 0, 0, card)


def _members(g: State, teams: Iterable[int]) -> tuple[int, ...]:
    return tuple(player for player in g.table.players if g.table.team[player] in teams)


def draw_game(g: State, source: int, you: int) -> None:
    _finish(g, ())


def end_game(g: State, source: int, you: int) -> None:
    _put_out_losers(g)
    g.standing = g.standing._replace(is_ranked=True)
    first = [player for player, place in zip(g.table.players, outcome(g).places, strict=True) if place == 1]
    first = [player for player in first if not any(player in some for some in g.standing.fallen)]
    is_tied = len(first) == len(g.table.players) and len(set(g.table.mode.teams)) > 1
    _finish(g, () if is_tied else tuple(first))


def _finish(g: State, winners: tuple[int, ...]) -> NoReturn:
    g.winners = winners
    for player, score in zip(g.table.players, outcome(g).scores or (), strict=False):
        g.log = ((SCORES, player, score), g.log)
    for player in winners:
        g.log = ((WINS, player), g.log)
    if is_a_draw(g):
        g.log = ((DRAW,), g.log)
    elif not winners and len(g.table.players) > 1:
        g.log = ((ALL_LOSE,), g.log)
    raise GameOver


def is_a_draw(g: State) -> bool:
    """Players who have no rivals can lose with nobody winning."""
    return g.winners == () and not (g.standing.fallen and len(set(g.table.mode.teams)) == 1)


def has_lost(g: State, player: int) -> bool:
    if g.winners is None:
        return any(player in some for some in g.standing.fallen)
    return player not in g.winners and not is_a_draw(g)


class Outcome(NamedTuple):
    """By seat. Players who are level share a place, and the next is left out."""

    places: list[int]
    scores: list[int] | None


def results_of(g: State) -> dict[int, tuple[int, ...]]:
    """The amounts of the game's `result` for each player, if it has one that can be worked out."""
    ranking, left_with = g.book.ranking, dict(g.standing.left_with)
    if ranking is None:
        return {}
    g = g.copy()
    g.steps, g.deriving = STEP_BUDGET, ()
    try:
        return {player: left_with.get(player) or ranking(g, player) for player in g.table.players}
    except (Runaway, RecursionError):
        return {}


def outcome(g: State) -> Outcome:
    results, standing, team = results_of(g), g.standing, g.table.team
    is_level = not standing.is_ranked and not g.winners

    def merit(player: int) -> tuple[int, ...]:
        if player in standing.safe:
            return (4,)
        for at, some in enumerate(standing.finished):
            if player in some:
                return 3, -at
        for at, some in enumerate(standing.fallen):
            if player in some:
                return 0, at
        if player in (g.victors if standing.is_ranked else g.winners or ()):
            return (4,) if standing.safe else (2,)
        amounts = () if is_level else results.get(player, ())
        return 1, *(amount * sign for amount, sign in zip(amounts, g.book.ranking_signs, strict=False))

    best = {team[player]: max(map(merit, g.table.allies[player])) for player in g.table.players}
    places = [1 + sum(other > best[team[player]] for other in best.values()) for player in g.table.players]
    return Outcome(places, [amounts[0] for amounts in results.values()] or None)


def place_of(g: State, player: int) -> int:
    return outcome(g).places[player - 1] if g.winners is not None and player in g.table.players else 0


def score_of(g: State, player: int) -> int:
    return results_of(g).get(player, (0,))[0]
