"""The results as tables for a terminal."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import TypeVar

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..messages import counted, harmless, one_line
from ..sim.analysis import standings
from ..sim.report import verdict, wording
from ..sim.report.wording import FLAGS, percent, points, turns
from ..sim.results import CardResult, Comparison, Results, Score

MOST_ROWS = 12
MOST_OWN_CARDS = 200
_ENDS_OF_THE_CARDS = 5
_MOST_FINDINGS = 20
_WIDTH_IN_A_FILE = 132
_COLOURS = {FLAGS["strong"]: "bold red", FLAGS["weak"]: "bold blue", FLAGS["up"]: "bold", FLAGS["down"]: "bold"}
_FOR_A_SEAT = {"strong": "advantage", "weak": "handicap", None: ""}
Row = TypeVar("Row")


def console(*, err: bool = False) -> Console:
    plain = bool(os.environ.get("NO_COLOR"))
    made = Console(stderr=err, color_system=None if plain else "auto", highlight=False)
    if not made.is_terminal:
        made.width = _WIDTH_IN_A_FILE
    return made


def _text(words: str, style: str = "") -> Text:
    """Never a string, which rich would read as markup."""
    return Text(harmless(one_line(words)), style)


class Summary:
    def __init__(self, results: Results, given: Iterable[str]) -> None:
        self.results = results
        self.given = set(given)
        self.out = console()

    def print(self) -> None:
        results, length = self.results, self.results.length
        self._say(wording.headline(results), "bold")
        self._findings()
        self._say()
        self._say(f"In brackets are {results.confidence:.0%} confidence intervals. {wording.counting(results)}")
        self._decks()
        if len(results.matchups) > 1:
            uneven = [matchup for matchup in results.matchups if matchup.flag or len(results.matchups) <= MOST_ROWS]
            self._scores("Matchup", [(f"{matchup.name} against {matchup.against}", matchup) for matchup in uneven])
        self._seats()
        self._say()
        self._say(f"Turns: mean {turns(length.mean)}, median {turns(length.median, '.0f')}. ", end="")
        self._say(f"Draws: {percent(results.drawn_games)}.")
        self._cards()
        self._oddities()
        if results.comparison:
            self._comparison(results.comparison)
        self._problems()

    def _findings(self) -> None:
        results = self.results
        self._say()
        for number, finding in enumerate(results.findings[:_MOST_FINDINGS], start=1):
            lead, stop, rest = finding.text.partition(". ")
            text = Text.assemble(_text(lead + stop, _COLOURS.get(finding.kind, "bold")), _text(rest))
            row = Table.grid(padding=(0, 1))
            row.add_column(justify="right", min_width=3)
            row.add_row(f"{number}.", text)
            self.out.print(row)
            if finding.game and finding.game.record:
                self._say(f"    {wording.replay(finding.game)}", "dim")
        self._more(len(results.findings) - _MOST_FINDINGS)
        if results.findings:
            self._say()
        for line in filter(None, [verdict.headline(results), wording.ending(results), *verdict.doubts(results)]):
            self._say(line)

    def _say(self, words: str = "", style: str = "", end: str = "\n") -> None:
        self.out.print(_text(words, style), soft_wrap=True, end=end)

    def _table(self, headings: Sequence[str], rows: Sequence[Sequence[str]], left_out: int = 0) -> None:
        """The first column holds names, and the last one flags."""
        if not rows:
            return
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for at, heading in enumerate([*headings, ""]):
            table.add_column(heading, justify="right" if 0 < at < len(headings) else "left", overflow="fold")
        for *cells, flag in rows:
            table.add_row(*map(_text, cells), _text(flag, _COLOURS.get(flag, "")))
        self._say()
        self.out.print(table)
        self._more(left_out)

    def _more(self, left_out: int) -> None:
        if left_out > 0:
            self._say(f"and {left_out} more: --report and --format json have them all", "dim")

    def _scores(self, heading: str, scores: Sequence[tuple[str, Score]]) -> None:
        shown = _ends(scores, MOST_ROWS // 2)
        rows = [(name, f"{score.games:,}", percent(score.win_rate), FLAGS[score.flag]) for name, score in shown]
        self._table([heading, "Games", "Win rate"], rows, len(scores) - len(shown))

    def _seats(self) -> None:
        results = self.results
        first_turn = [results.first_turn] if results.first_turn.games else []
        figures = {
            "Mean place": [turns(seat.mean_place, ".2f") for seat in results.seats],
            "Mean score": [turns(seat.mean_score) for seat in results.seats],
        }
        shown = {
            name: cells
            for name, cells in figures.items()
            if wording.has_standings(results) and set(cells) != {wording.NOTHING}
        }

        def more(at: int) -> list[str]:
            return [[*cells, ""][at] for cells in shown.values()]

        rows = [
            (seat.name, f"{seat.games:,}", percent(seat.win_rate), *more(at), _FOR_A_SEAT[seat.flag])
            for at, seat in enumerate([*results.seats, *first_turn])
        ]
        self._table(["Seat", "Games", "Win rate", *shown], rows)

    def _decks(self) -> None:
        decks = [(deck.name, deck) for deck in self.results.decks if deck.win_rate]
        self._scores("Deck", [row for row in decks if standings.is_ranked(row[1])])
        self._scores("Deck, not ranked", [row for row in decks if not standings.is_ranked(row[1])])
        if note := wording.unranked(self.results):
            self._say(note)

    def _cards(self) -> None:
        own, others = verdict.own_and_others(self.results)
        shown = self._card_table("Your card", own, _ends(own, MOST_OWN_CARDS // 2))
        measured = [card for card in others if card.impact is not None]
        # Beside the designer's own cards, the others matter only if they are flagged.
        ends = [] if own else _ends(measured, _ENDS_OF_THE_CARDS)
        shown += self._card_table("Other card" if own else "Card", others, ends)
        if shown:
            self._say()
            for line in wording.key(self.results):
                self._say(line, "dim")

    def _card_table(self, heading: str, cards: Sequence[CardResult], wanted: Sequence[CardResult]) -> list[CardResult]:
        shown = [card for card in cards if card.flag or card in wanted]
        self._table([heading, "Drawn", "Played", "Impact"], list(map(_card_row, shown)), len(cards) - len(shown))
        return shown

    def _oddities(self) -> None:
        idle = [
            f"{a.card} ({a.file}:{a.line}, played {counted(a.times_played, 'time')}): {a.ability}"
            for a in sorted(self.results.never_fired, key=lambda ability: ability.card not in self.given)
        ]
        unplayed = [card.name for card in verdict.never_played(self.results)]
        self._list("Your cards that were drawn but never played", unplayed)
        self._list("Abilities that never fired", idle)
        self._list("Cards that were not tested", [f"{card.card}: {card.reason}" for card in self.results.untested])

    def _list(self, heading: str, lines: Sequence[str]) -> None:
        if lines:
            self._say()
            self._say(heading, "bold")
            most = MOST_OWN_CARDS if self.given else MOST_ROWS
            for line in lines[:most]:
                self._say(f"  {line}")
            self._more(len(lines) - most)

    def _comparison(self, comparison: Comparison) -> None:
        self._say()
        self._say("What the change did", "bold")
        self._say(wording.edits(self.results))
        self._say(f"Games with another result: {percent(comparison.other_result)}. ", end="")
        self._say(f"Change in turns: {turns(comparison.length.change, '+.1f')}.")
        for heading, changes, shown_as in (
            ("Win rate", [*comparison.decks, *comparison.seats], percent),
            ("Impact", comparison.cards, points),
        ):
            shown = [change for at, change in enumerate(changes) if change.flag or at < MOST_ROWS]
            rows = [(c.name, shown_as(c.before), shown_as(c.now), points(c.change), FLAGS[c.flag]) for c in shown]
            self._table([heading, "Before", "Now", "Change"], rows, len(changes) - len(shown))

    def _problems(self) -> None:
        for problem in self.results.problems:
            what = wording.HAPPENED[problem.kind]
            when = " in the earlier version" if problem.version == "before" else ""
            self._say()
            self._say(f"{counted(problem.games, 'game')} {what}{when}: {problem.message}", "bold red")
            if problem.records:
                self._say(f"  {wording.saved(problem)}")


def _ends(rows: Sequence[Row], count: int) -> Sequence[Row]:
    return rows if len(rows) <= 2 * count else [*rows[:count], *rows[-count:]]


def _card_row(card: CardResult) -> tuple[str, ...]:
    figures = percent(card.drawn), percent(card.played), points(wording.impact_of(card))
    return card.name + wording.marked(card), *figures, wording.verdict_of(card)
