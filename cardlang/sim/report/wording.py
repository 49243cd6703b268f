"""Figures in words, the same on the terminal and on the page."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from math import ceil

from ..analysis import standings
from ..results import CardResult, Estimate, Problem, Results, ShownGame

NOTHING = "-"
FLAGS = {"strong": "too strong", "weak": "too weak", "up": "went up", "down": "went down", None: ""}
HAPPENED = {
    "looped": "would not end",
    "swamped": "got swamped",
    **dict.fromkeys(("failed", "bot", "crashed"), "failed"),
}
_IMPACTS = {
    "in a deck": "drawing it, against drawing another from the same deck",
    "dealt": "one deal of it, against another card",
    "bought": "buying it, against spending as much on another",
    "drafted": "picking it, against picking another",
}


def percent(rate: Estimate | None) -> str:
    return f"{rate.value:.0%} ({rate.low * 100:.0f} to {rate.high * 100:.0f})" if rate else NOTHING


def points(change: Estimate | None) -> str:
    """A difference between rates, in percentage points."""
    if not change:
        return NOTHING
    return _interval([figure * 100 for figure in (change.value, change.low, change.high)], "+.0f")


def turns(length: Estimate | None, form: str = ".1f") -> str:
    return _interval([length.value, length.low, length.high], form) if length else NOTHING


def _interval(figures: Sequence[float], form: str) -> str:
    """Zero has no sign."""
    value, low, high = (text if float(text) else text.lstrip("+-") for text in (format(f, form) for f in figures))
    return f"{value} ({low} to {high})"


def impact_of(card: CardResult) -> Estimate | None:
    if card.impact is None or card.impact_interval is None:
        return None
    return Estimate(value=card.impact, low=card.impact_interval[0], high=card.impact_interval[1])


def headline(results: Results) -> str:
    games = f"{results.games:,} game{'' if results.games == 1 else 's'}"
    if results.ended_by in ("cancelled", "fault", "stalls"):
        games = f"stopped after {results.games:,} of {results.games_asked:,} games"
    players = " against ".join(results.players) if len(set(results.players)) > 1 else f"{results.players[0]} players"
    if results.sides > 2 and len(set(results.players)) == 1:
        players = f"{len(results.players)} {players}"
    return f"{results.title}, {results.mode}: {games}, {players}, seed {results.seed}"


def ending(results: Results) -> str:
    """Why a run stopped where it did, if it chose that itself."""
    return {
        "settled": "It stopped as soon as the cards were settled.",
        "budget": "The budget was spent before every card was settled. --budget raises it.",
        "stalls": "It was stopped early, as most games would not end.",
    }.get(results.ended_by, "")


def verdict_of(card: CardResult) -> str:
    """For a table. A card that is fine has what is ruled out."""
    if card.verdict == "fine" and card.impact_interval:
        return f"fine, within {ceil(100 * max(map(abs, card.impact_interval)) - 1e-9)}"
    return f"suspect, {card.trouble}" if card.verdict == "suspect" and card.trouble else card.verdict


def replay(game: ShownGame) -> str:
    return f"{game.about}: {shlex.join(['cardlang', 'replay', game.record])}" if game.record else ""


def key(results: Results) -> list[str]:
    """What the columns of the table of cards mean."""
    reaches = {card.reaches for card in results.cards if card.impact_from != "inclusion"}
    ways = "; ".join(words for way, words in _IMPACTS.items() if way in reaches)
    margin, fine = f"{100 * results.margin:g}", f"{100 * results.fine_within:g}"
    lines = [
        f"Impact is the points of win rate that a card gains in an even game{': ' * bool(ways)}{ways}.",
        f"Too strong and too weak are clearly beyond {margin} points, allowing for the number of cards. "
        f"Fine rules out more than {fine} either way.",
        "Drawn and Played are shares of the players who had the card in their deck.",
        sharing(results),
    ]
    if any(card.impact_from == "inclusion" for card in results.cards):
        lines.append(
            "* It comes in most games, or starts outside the pile. So this is what one copy adds to its deck, "
            "from games with a twin deck that lacks it."
        )
    if any(card.was_tried for card in results.cards):
        lines.append("† The bots decline it, so this is from games in which they were made to play it.")
    return list(filter(None, lines))


def marked(card: CardResult) -> str:
    return " *" * (card.impact_from == "inclusion") + " †" * card.was_tried


def counting(results: Results) -> str:
    """How wins are counted."""
    even = f"An even share of the wins is {results.even_share:.0%}. A shared win counts in full, and a draw as no win."
    has_mirrors = 0 < sum(deck.games for deck in results.decks) < sum(seat.games for seat in results.seats)
    mirrors = " A deck's figures leave out its games against itself." * has_mirrors
    return ("A draw counts as half a win." if results.sides <= 2 else even) + mirrors


def has_standings(results: Results) -> bool:
    """Whether places and scores say more than win rates do."""
    return results.sides > 2 or any(seat.mean_score for seat in results.seats)


def sharing(results: Results) -> str:
    if not results.shared_deck:
        return ""
    return f"The cards of the table's deck, \"{results.shared_deck.name}\", count as in every player's deck."


def about(games: float) -> str:
    """Rounded up to two figures."""
    step = 10 ** max(1, len(str(ceil(games))) - 2)
    return f"about {ceil(games / step) * step:,} games"


def unranked(results: Results) -> str:
    games = [deck.games for deck in results.decks if deck.games and not standings.is_ranked(deck)]
    if not games:
        return ""
    least = standings.LEAST_GAMES_TO_RANK
    enough = about(results.games * least / min(games))
    return f"Decks with under {least} games are in no order. It would take {enough} in all to rank them."


def saved(problem: Problem) -> str:
    """A replay has no bots in it, so it cannot show one failing."""
    count, first = len(problem.records), problem.records[0]
    if problem.kind == "bot":
        return f"{count} saved, at the decision that the bot failed on. The first is {first}"
    return f"{count} saved. To see the first: {shlex.join(['cardlang', 'replay', first])}"


def edits(results: Results) -> str:
    assert results.comparison is not None
    change = results.comparison
    kinds = {"Edited": change.edited, "Added": change.added, "Removed": change.removed}
    said = [f"{kind}: {'; '.join(cards)}." for kind, cards in kinds.items() if cards] or ["No card differs."]
    return " ".join([*said, *(f"Before, {deck} was the list {path}." for deck, path in change.earlier_lists.items())])
