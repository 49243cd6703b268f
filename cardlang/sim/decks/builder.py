"""Chooses which cards go into which decks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from ..job import Cards
from .drafter import Drafter
from .fitter import NoLegalDeck, spread
from .profiles import Profile, Symbol, affinity, is_unspent, unpaid

MOST_BASES_A_CARD = 3
MOST_NEW_CARDS_A_DECK = 4  # about a quarter of the deck, so that it still works


@dataclass(eq=False)
class Deck:
    name: str
    cards: Cards
    base: Deck | None = None  # what it was built from
    around: Sequence[Profile] = ()
    twin: Deck | None = None  # the same without the one card that it is built around
    is_declared: bool = False


# Which of the cards that a deck is built around get played in a few trial games.
Rehearsal = Callable[[Deck], set[str]]


@dataclass
class Built:
    decks: list[Deck] = field(default_factory=list)
    refused: dict[str, str] = field(default_factory=dict)  # a card's key, and the rule that keeps it out


def build_around(cards: Sequence[Profile], bases: Sequence[Deck], drafter: Drafter, rehearse: Rehearsal) -> Built:
    built = Built()
    homes: dict[Profile, list[Deck]] = {}
    for card in cards:
        try:
            homes[card] = _bases_for(card, bases, drafter)
        except NoLegalDeck as error:
            built.refused[card.key] = str(error)
    # Costs aside, only play can tell whether a deck has what a card needs, such as a target.
    playable = {(key, deck.base) for deck in _decks(homes, drafter) for key in rehearse(deck)}
    for card, suited in homes.items():
        homes[card] = ([base for base in suited if (card.key, base) in playable] or suited)[:MOST_BASES_A_CARD]
    built.decks = list(_decks(homes, drafter))
    return built


def _bases_for(card: Profile, bases: Sequence[Deck], drafter: Drafter) -> list[Deck]:
    """Those that can hold the card and best pay for it, or spend what it makes, the most suitable first."""
    ranked, refusal = [], NoLegalDeck("there is no deck to put it in")
    for base in bases:
        try:
            drafter.around([card], base.cards)
        except NoLegalDeck as error:
            refusal = error
            continue
        deck = spread(base.cards, drafter.profiles)
        ranked.append((len(unpaid(card, deck)) + is_unspent(card, deck), -affinity(card, deck), base))
    if not ranked:
        raise refusal
    ranked.sort(key=lambda entry: entry[:2])
    return [base for lacking, _, base in ranked if lacking == ranked[0][0]][: 2 * MOST_BASES_A_CARD]


def _decks(homes: dict[Profile, list[Deck]], drafter: Drafter) -> Iterator[Deck]:
    groups: defaultdict[tuple[Deck, frozenset[Symbol]], list[Profile]] = defaultdict(list)
    for card, bases in homes.items():
        for base in bases:
            if card.is_drawn_blind:
                groups[base, unpaid(card, spread(base.cards, drafter.profiles))].append(card)
            else:
                yield _with_twin(card, base, drafter)
    for (base, _), cards in groups.items():
        count = -(-len(cards) // MOST_NEW_CARDS_A_DECK)
        for group in (cards[at::count] for at in range(count)):
            try:
                yield _deck(group, base, drafter)
            except NoLegalDeck:
                yield from (_deck([card], base, drafter) for card in group)


def _deck(cards: Sequence[Profile], base: Deck, drafter: Drafter) -> Deck:
    more = f" and {len(cards) - 1} more" if len(cards) > 2 else "".join(f" and {card.key}" for card in cards[1:])
    return Deck(f"{base.name} with {cards[0].key}{more}", drafter.around(cards, base.cards), base, cards)


def _with_twin(card: Profile, base: Deck, drafter: Drafter) -> Deck:
    """No shuffle decides whether a player has this card, so it takes two decks to see what it does."""
    deck = _deck([card], base, drafter)
    with suppress(NoLegalDeck):
        cards = drafter.around([card], base.cards, without=card)
        deck.twin = base if cards == base.cards else Deck(f"{base.name} without {card.key}", cards, base)
    return deck
