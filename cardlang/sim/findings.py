"""What a designer should look at, in plain words, each with a game that shows it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..messages import counted
from .analysis import standings
from .decks.plan import Plan
from .job import Job
from .report import wording
from .results import CardResult, Finding, Results, Score, ShownGame
from .tally import FIRST_TURN, Incident, Point, Tally

_GETTING = {"in a deck": "Drawing it", "dealt": "Being dealt it", "bought": "Buying it", "drafted": "Picking it"}
_INSTEAD = {
    "in a deck": "drawing another card of its deck",
    "dealt": "being dealt another card",
    "bought": "spending as much on another card",
    "drafted": "picking another card",
}
_DOES = {"swamps": "swamps games", "loops": "sets off a loop that never ends", "stalls": "stalls games"}
_ORDER = ("failed", "stalled", "too strong", "too weak", "seat", "deck", "suspect", "not played by the bots")


class Found(NamedTuple):
    finding: Finding
    game: Incident | None


def findings_of(results: Results, tally: Tally, plan: Plan, job: Job, sides: standings.Sides) -> list[Found]:
    """The gravest first, and among cards the designer's own. Of the others, only clear faults are told."""
    finder = _Finder(results, tally, job)
    has_own = any(card.own for card in results.cards)
    cards = sorted(results.cards, key=lambda card: (not card.own, -abs(card.impact or 0)))
    found = [
        *finder.of_troubles(),
        *(one for card in cards if card.own or card.flag or not has_own for one in finder.of_card(card)),
        *finder.of_seats(sides),
        *finder.of_decks(plan),
    ]
    return sorted(found, key=lambda one: _ORDER.index(one.finding.kind))


class _Finder:
    def __init__(self, results: Results, tally: Tally, job: Job) -> None:
        self._results, self._tally, self._job = results, tally, job

    def _found(self, kind: str, subject: str, text: str, game: Incident | None, about: str) -> Found:
        shown = ShownGame(seed=self._job.seed_of(game.number), about=about) if game else None
        return Found(Finding.model_validate({"kind": kind, "subject": subject, "text": text, "game": shown}), game)

    def _with_example(self, kind: str, subject: str, text: str, point: Point, about: str) -> Found:
        example = self._tally.examples.get(point)
        seat = f"Player {example.seat + 1}" if example else ""
        return self._found(kind, subject, text, example.game if example else None, f"{seat} {about}")

    def of_troubles(self) -> Iterator[Found]:
        tally, results = self._tally, self._results
        stallers = [card.name for card in results.cards if card.trouble == "stalls"]
        for trouble, games in sorted(tally.troubles.items()):
            game, count = tally.incidents[trouble][0], f"{games:,} of {counted(results.games, 'game')}"
            if trouble.kind not in ("looped", "swamped"):
                shown = game if trouble.kind == "failed" else None  # a replay has no bots, and would not fail
                yield self._found("failed", "", f"{count} failed: {game.message}", shown, "It stops at the failure")
                continue
            why = game.message.removeprefix("The game is a draw").lstrip(":, ").removeprefix("because ")
            text = f"{count} had to be stopped, and {'counts as a draw' if games == 1 else 'count as draws'}: {why}."
            if card := trouble.card or "".join(stallers[:1]):
                trouble_of_card = next((one.trouble for one in results.cards if one.name == card), None)
                text = f"{card} {_DOES[trouble_of_card or 'swamps']}. {text}"
                text += " After that the bots were kept from playing it." * (card in self._job.steering.barred)
            elif "decisions" in why:
                text += " Either the rules let a game go on for ever, or these bots cannot find the way to end it."
                text += " If your games really are so long, raise --most-decisions."
            text += " If your game is meant to have so many, raise --most-tokens." * (trouble.kind == "swamped")
            yield self._found("stalled", card, text, game, "It runs up to where it was stopped")

    def of_card(self, card: CardResult) -> Iterator[Found]:
        name, is_up = card.name, (card.impact or 0) > 0
        able = card.played_when_able
        point: Point = ("won with" if is_up else "lost with", name)
        about = f"has {name}, and {'wins' if is_up else 'does not win'}"
        declined = f"The bots choose it in only {able.value:.0%} of the games in which they can" if able else ""
        unable = card.played is not None and card.drawn is not None and card.played.value < card.drawn.value / 8
        use = f"{declined}, so it was then played for them. " if card.was_tried else ""
        if not card.was_tried and unable and not (able and able.value < 0.25):
            use = "It can hardly ever be played. "
        if card.flag:
            text = f"{name} is {card.verdict}. {use}{_impact(card)}"
            yield self._with_example(card.verdict, name, text, point, about)
        elif card.verdict == "suspect" and not card.trouble:
            how = "a little" if card.is_settled else "too"
            text = f"{name} may be {how} {'strong' if is_up else 'weak'}. {use}{_impact(card)}"
            yield self._with_example("suspect", name, text, point, about)
        elif card.verdict == "not played by the bots":
            told = f"{use}{_impact(card)}" if card.was_tried else use.strip() or f"{declined}."
            held: Point = ("held back", name) if able else ("lost with", name)
            text = f"{name} is not played by the bots. {told}"
            yield self._with_example(card.verdict, name, text, held, f"has {name}, and does not play it")

    def of_seats(self, sides: standings.Sides) -> Iterator[Found]:
        results = self._results
        first = results.first_turn
        if first.flag:
            text = f"Going first is {_worth(first)}: the player with the first turn {self._wins(first)}"
            yield self._of_score("seat", FIRST_TURN, first, text, FIRST_TURN, "has the first turn")
        for side, seat in zip(sides, results.seats, strict=True):
            says_the_same = len(sides) == 2 and seat.flag == "weak"
            if seat.flag and not says_the_same and not (first.flag and first.win_rate == seat.win_rate):
                text = f"{seat.name} {'has' if len(side) == 1 else 'have'} {_worth(seat)}: it {self._wins(seat)}"
                yield self._of_score("seat", seat.name, seat, text, str(side[0]), "has that seat")

    def of_decks(self, plan: Plan) -> Iterator[Found]:
        """One that was built for the run is told of only if it wins, and no verdict on its cards says why."""
        names, flagged = plan.names, {card.name for card in self._results.cards if card.flag}
        for deck in self._results.decks:
            around = {card.key for card in plan.decks[names.index(deck.name)].around}
            if around and (around & flagged or deck.flag != "strong"):
                continue
            even, rate = self._results.even_share, deck.win_rate
            if deck.flag and rate and max(rate.low - even, even - rate.high) > self._results.margin:
                text = f'The deck "{deck.name}" is {wording.FLAGS[deck.flag]}: it {self._wins(deck)}'
                yield self._of_score("deck", deck.name, deck, text, str(names.index(deck.name)), "has that deck")

    def _of_score(self, kind: str, subject: str, score: Score, text: str, key: str, about: str) -> Found:
        wins = score.flag == "strong"
        point: Point = (("seat won" if wins else "seat lost"), key)
        point = (("deck won" if wins else "deck lost"), key) if kind == "deck" else point
        return self._with_example(kind, subject, text, point, f"{about}, and {'wins' if wins else 'loses'}")

    def _wins(self, score: Score) -> str:
        even = self._results.even_share
        return f"wins {wording.percent(score.win_rate)} of games, where an even share is {even:.0%}."


def _worth(score: Score) -> str:
    return "an advantage" if score.flag == "strong" else "a handicap"


def _impact(card: CardResult) -> str:
    figure = wording.points(wording.impact_of(card))
    if card.impact_from == "inclusion":
        return f"Having a copy changes its deck's win rate by {figure} points."
    reaches = card.reaches or "in a deck"
    return f"{_GETTING[reaches]}, against {_INSTEAD[reaches]}, changes the chance of winning by {figure} points."
