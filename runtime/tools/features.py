"""Positions and options as plain terms, from what the compiler derives of a game. A fitted bot weighs these."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

from ..errors import Runaway
from ..kernel.decisions import MOVE
from ..kernel.state import State
from ..kernel.table import Table
from ..model.abilities import Face
from ..model.limits import STEP_BUDGET

# A name with an amount, or a zone with the face of a card in it.
Term = tuple[str, Any]
# Whose a card or player is and where, its face, and its numbers if it is in play.
Named = tuple[str, Face | None, tuple[Term, ...]]
# An option: what kind it is, when it is offered, the card that asks, the card on show, what it names, its other values.
Sketch = tuple[str, str, Face | None, Face | None, tuple[Named, ...], tuple[Hashable, ...]]

OWNED = "(owned)"  # as a zone: all of a player's, in a game in which their decks gain cards from the table's
SCORE = "(score)"
PASSING = "(pass)"


class Gauge:
    """Reads the games of one table."""

    def __init__(self, table: Table) -> None:
        book = table.book
        self._of_players = [(one.name, one.read) for one in book.measures if "player" in one.types]
        self._of_types = {kind: [(m.name, m.read) for m in book.measures if kind in m.types] for kind in book.types}
        # By zone and type: what to call how many there are, each number that is read, and each that is stored
        self._in_play = {
            zone: {
                kind: (
                    f"{zone}: {kind}",
                    [(f"{zone}: {kind} {name}", read) for name, read in reads],
                    {mark: f"{zone}: {kind} {mark}" for mark in book.measured_marks},
                )
                for kind, reads in self._of_types.items()
            }
            for zone in table.play_zones
        }
        self._is_built_up = bool(book.shared_deck_zone) and table.has_seat_decks
        is_all_shared = not table.has_seat_decks
        self._zones = [
            (name, f"cards in {name}", zone.in_play or name in table.hands or is_all_shared)
            for name, zone in book.zones.items()
            if zone.in_play or not zone.is_shared
        ]
        self.names = [*(size for _, size, _ in self._zones), *(name for name, _ in self._of_players)]
        face_up = [name for name, zone in book.zones.items() if zone.seen_by == "all" and not zone.in_play]
        self.heaps = [size for name, size, _ in self._zones if name in face_up]  # such as that of a graveyard
        self._on_show = [name for name in face_up if book.zones[name].is_shared]

    def terms(self, g: State) -> list[list[Term]]:
        """All that each player has. If a number will not stop being worked out, there is nothing."""
        g.steps = STEP_BUDGET
        try:
            return [self._terms(g, player) for player in g.table.players]
        except (Runaway, RecursionError):
            g.deriving = ()
            return [[] for _ in g.table.players]

    def _terms(self, g: State, player: int) -> list[Term]:
        faces = g.face
        terms: list[Term] = [("(out)", player in g.standing.out), ("(there)", True)]
        for zone, size, shows_faces in self._zones:
            if pile := g.piles[zone][player]:
                terms.append((size, len(pile)))
                if shows_faces:
                    terms += [(zone, faces[card]) for card in pile]
                if self._is_built_up:
                    terms += [(OWNED, faces[card]) for card in pile]
                if zone in self._in_play:
                    terms += self._sums(g, zone, pile).items()
        terms += [(name, read(g, player)) for name, read in self._of_players]
        if g.book.score:
            terms.append((SCORE, g.book.score(g, player)))
        return terms

    def _sums(self, g: State, zone: str, pile: Sequence[int]) -> dict[str, int]:
        sums: dict[str, int] = {}
        for card in pile:
            count, reads, marked = self._in_play[zone][g.face[card].type]
            sums[count] = sums.get(count, 0) + 1
            for name, read in reads:
                sums[name] = sums.get(name, 0) + read(g, card)
            for mark, value in g.marks[card].items():
                if mark in marked:
                    sums[marked[mark]] = sums.get(marked[mark], 0) + value
        return sums

    def sketches(self, g: State) -> list[Sketch]:
        """One for each option of the open question. Options that are alike in all but their cards' ids are equal."""
        assert g.question is not None
        kind, player, options, prompt, source = g.question
        when = f"{g.phase}{'' if g.active == player else ', not active'}{', in response' if g.stack else ''}"
        asker = g.face[source] if source else None
        shown = None
        for zone in self._on_show:
            if pile := g.piles[zone][g.table.itself]:
                shown = g.face[pile[-1]]
                break
        passing, is_move = g.offered[1], kind == MOVE
        if not is_move:
            when = "".join([letter for letter in prompt if not letter.isdigit()])
        found: list[Sketch] = []
        described: dict[int, Named] = {}  # as each attacker is named with each of its victims
        for option in options:
            phrase = option[0]
            if option is passing:
                found.append((PASSING, when, None, None, (), ()))
                continue
            named: tuple[Named, ...] = ()
            for at in phrase.things:
                if (thing := option[at]) not in described:
                    described[thing] = self._named(g, player, thing)
                named += (described[thing],)
            others: tuple[Hashable, ...] = ()
            if len(option) > len(named) + 1:
                values = zip(phrase.kinds, option[1:], strict=False)
                others = tuple([v for k, v in values if k not in ("thing", "unseen") and type(v) in (int, str, bool)])
            found.append((phrase.wording if is_move else f"({phrase.key})", when, asker, shown, named, others))
        return found

    def _named(self, g: State, player: int, thing: int) -> Named:
        table, zone, holder = g.table, g.zone[thing], g.controller[thing]
        whose = "own" if table.team[holder] == table.team[player] else "shared" if holder == table.itself else "enemy"
        if not zone:
            return f"{whose} player", None, ()
        face = g.face[thing]
        if zone not in table.play_zones:
            return f"{whose} {zone}", face if g.known[thing] >> player & 1 else None, ()
        marks, measured = g.marks[thing], g.book.measured_marks
        numbers = [(name, read(g, thing)) for name, read in self._of_types[face.type]]
        if marks:
            numbers += [(mark, marks[mark]) for mark in marks if mark in measured]
        return f"{whose} {zone}", face, tuple(numbers)
