"""Decides which decks play, and in which seats."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ...errors import CardError
from ...runtime import names
from ...runtime.errors import GameError, HandlerError
from ...runtime.for_tools import listed, observed, rng
from ..job import Lineup
from ..workers.card_facts import CardFacts
from .builder import Deck, build_around
from .seating import Seated, Seating

_REHEARSALS = 12
_DECISIONS_A_REHEARSAL = 1000


class Trial(NamedTuple):
    """Two lineups that differ only in whether the side of a seat has a card."""

    card: str
    lineup: Lineup
    control: Lineup
    seat: int


class _Turn(NamedTuple):
    """A built deck's game against starter decks, with the game that goes with it."""

    against: frozenset[Deck]
    seat: int
    lineups: list[Lineup]


@dataclass
class Plan:
    decks: list[Deck] = field(default_factory=list)
    schedule: list[Lineup] = field(default_factory=list)  # played in this order, again and again
    trials: list[Trial] = field(default_factory=list)
    refused: dict[str, str] = field(default_factory=dict)  # a card's key, and why no deck could hold it
    given: list[Deck] = field(default_factory=list)  # one for each --deck
    shared: Deck | None = None  # the table's
    is_bought: bool = False  # players take cards from the table
    is_drafted: bool = False  # players keep a card of a hand, and pass the rest on
    tries_starters: bool = False  # beside built decks, they are otherwise only a yardstick

    def lineup(self, seated: Seated) -> Lineup:
        self.decks += [deck for deck in dict.fromkeys(seated) if deck not in self.decks]
        return tuple(map(self.decks.index, seated))

    @property
    def names(self) -> list[str]:
        """Those of the decks, told apart where they are the same."""
        taken: dict[str, None] = {}
        for deck in self.decks:
            numbered = (f"{deck.name} ({number})" for number in range(2, len(self.decks) + 2))
            taken[deck.name if deck.name not in taken else next(name for name in numbered if name not in taken)] = None
        return list(taken)


def _plan_of(lineups: Iterable[Seated]) -> Plan:
    plan = Plan()
    plan.schedule = [plan.lineup(seated) for seated in lineups]
    return plan


def with_starters(seating: Seating, *, with_mirrors: bool = False) -> Plan:
    lineups = seating.round_robin([])
    mirrors = [(deck,) * seating.seats for deck in seating.starters(0) if with_mirrors]
    return _plan_of([*lineups, *(seated for seated in mirrors if seated not in lineups and seating.can_play(seated))])


def with_starters_and(seating: Seating, keys: Sequence[str], shared: Deck | None) -> Plan:
    """The starters meet each other, and decks are built around the cards that none of them holds."""
    try:
        plan = around_cards(seating, keys, shared, with_mirrors=True)
    except GameError:
        return with_starters(seating)
    starters = [plan.lineup(seated) for seated in seating.round_robin([])]
    repeats = max(1, len(plan.schedule) // len(starters))
    places = [
        ((at + 0.5) / len(some), one) for some in (starters * repeats, plan.schedule) for at, one in enumerate(some)
    ]
    plan.schedule, plan.tries_starters = [lineup for _, lineup in sorted(places)], True
    return plan


def with_decks(seating: Seating, choices: Sequence[str], is_round_robin: bool) -> Plan:
    is_round_robin |= len(choices) > seating.seats
    decks: list[Deck] = []
    for at, choice in enumerate(choices):
        deck = given_deck(seating, choice, [side[0] for side in seating.sides] if is_round_robin else [at])
        if not deck.is_declared and _shares_its_name(choice, choices, seating):
            deck.name = choice
        # A deck that is given twice is counted as two.
        decks.append(Deck(deck.name, deck.cards, is_declared=True) if deck in decks else deck)
    plan = _plan_of(seating.round_robin(decks) if is_round_robin else seating.in_turn(decks))
    plan.given = decks
    return plan


def _shares_its_name(path: str, choices: Sequence[str], seating: Seating) -> bool:
    others = {names.fold(Path(other).stem) for other in choices if other != path}
    return names.fold(Path(path).stem) in others | seating.declared.keys()


def given_deck(seating: Seating, choice: str, seats: Sequence[int]) -> Deck:
    """It must be legal in one of the seats."""
    errors = []
    for seat in seats:
        try:
            cards = {face.key: count for face, count in seating.rules.catalog.deck_for(seating.table, seat, choice)}
            return seating.declared.get(names.fold(choice)) or Deck(Path(choice).stem, cards)
        except (GameError, CardError) as error:
            errors.append(error)
    raise errors[0]


def around_cards(seating: Seating, keys: Sequence[str], shared: Deck | None, *, with_mirrors: bool) -> Plan:
    plan, decks = Plan(), []
    for seat, *_ in seating.sides:
        cards = [seating.profiles[key] for key in keys]
        built = build_around(
            cards, seating.starters(seat), seating.drafter(seat), lambda deck: _rehearse(seating, deck, shared)
        )
        decks += built.decks
        keys = list(built.refused)
        plan.refused = {key: plan.refused.get(key, built.refused[key]) for key in keys}
    if not decks:
        card, rule = next(iter(plan.refused.items()))
        message = f'no legal deck in {seating.table.mode.name} could be built around these cards. For "{card}": {rule}'
        raise GameError(message, blames_cards=True)
    plan.schedule = _evenly([_games_of(deck, seating, plan, with_mirrors) for deck in decks])
    return plan


def _evenly(waiting: Sequence[list[_Turn]]) -> list[Lineup]:
    """A run may stop anywhere, so each deck gets a turn before any has a second, against whom it has met least."""
    schedule: list[Lineup] = []
    used: Counter[object] = Counter()
    while any(waiting):
        for deck, turns in enumerate(waiting):
            if turns:
                wear = [(used[deck, t.against], used[t.against], used[deck, t.seat], used[t.seat]) for t in turns]
                turn = turns.pop(wear.index(min(wear)))
                used.update([(deck, turn.against), turn.against, (deck, turn.seat), turn.seat])
                schedule += turn.lineups
    return schedule


def _games_of(deck: Deck, seating: Seating, plan: Plan, with_mirrors: bool) -> list[_Turn]:
    turns = []
    mirror = (deck,) * seating.seats
    for seated, side in seating.against_starters(deck):
        lineups = [plan.lineup(seated)]
        turns.append(_Turn(frozenset(seated) - {deck}, side[0], lineups))
        if deck.twin:
            control = tuple(deck.twin if seat in side else other for seat, other in enumerate(seated))
            lineups.append(plan.lineup(control))
            plan.trials.append(Trial(deck.around[0].key, plan.lineup(seated), plan.lineup(control), side[0]))
        elif with_mirrors and seating.can_play(mirror):
            # A deck that wins nearly every game cannot show which card does it. Against itself it wins half.
            lineups.append(plan.lineup(mirror))
    return turns


def _rehearse(seating: Seating, deck: Deck, shared: Deck | None) -> set[str]:
    wanted = {card.key for card in deck.around}
    played: set[str] = set()
    lineups, catalog = seating.against_starters(deck), seating.rules.catalog
    for seed in range(_REHEARSALS):
        seated, side = lineups[seed % len(lineups)]
        lists = [listed(catalog.book, each.cards) for each in (*seated, shared) if each]
        start = catalog.deal(seating.table, lists).with_seed(seed)
        facts, bot = CardFacts(), ~seed & rng.MASK
        with suppress(HandlerError), observed(start, facts) as game:  # the run itself will report a failure
            for _ in range(_DECISIONS_A_REHEARSAL):
                if game.decision is None:
                    break
                bot, number = rng.draw(bot)
                game.choose(number % len(game.decision.options))
        played.update(key for seat, key in facts.played if seat in side and key in wanted)
        if played == wanted:
            break
    return played
