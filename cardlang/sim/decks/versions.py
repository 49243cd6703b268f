"""The earlier version in a comparison: its sources, how its cards differ, and its decks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ... import files, project
from ...compiler import ir
from ...compiler.ir.declarations import Card, Keyword, Program
from ...compiler.text.prose import Prose
from ...runtime import names
from ...runtime.errors import GameError
from ..job import Cards
from .builder import Deck
from .fitter import NoLegalDeck
from .plan import Plan, given_deck
from .seating import NO_DECK, Seating


def load_earlier(game: str, paths: Sequence[str]) -> project.Build:
    """The paths take the place of the sets given, and of the game's own sets and rules if they have those too."""
    sources = files.gather(paths)
    parts = [part for part in map(project.part_of, sources) if part]
    is_shipped = game in files.shipped_games()
    if not is_shipped and not any(part.kind == "game" for part in parts):
        replaced = {names.fold(part.title) for part in parts if part.kind == "set"}
        for source in files.gather([game]):
            part = project.part_of(source)
            if not (part and part.kind == "set" and names.fold(part.title) in replaced):
                sources.append(source)
    checked = project.check_sources(sources, game=game if is_shipped else None, with_warnings=False)
    return checked.only_build([game, *paths])


@dataclass(frozen=True)
class Edits:
    """The keys of cards."""

    edited: list[str]
    added: list[str]
    removed: list[str]


def edits_between(now: Program, before: Program) -> Edits:
    new, old = ({c.key: _meaning(c) for d in program.declarations for c in d.cards} for program in (now, before))
    return Edits(
        edited=[key for key in new if key in old and new[key] != old[key]],
        added=[key for key in new if key not in old],
        removed=[key for key in old if key not in new],
    )


def _meaning(card: Card) -> object:
    """All that bears on play, with its keywords spelt out."""
    assert card.bundle is not None
    prose, specs = Prose(), card.type.all_fields
    fields = {
        key: prose.described(value) if isinstance(value, ir.Description) else getattr(value, "words", value)
        for key, value in card.fields.items()
        if specs[key].property.type.kind != "text"
    }
    keywords = [use.given for use in ir.walk(card.bundle) if isinstance(use, ir.Use) and isinstance(use.given, Keyword)]
    spelt_out = [prose.ability(ability) for keyword in keywords for ability in keyword.bundle.abilities]
    return card.type.key, fields, prose.generated(card), spelt_out


def earlier_lists(plan: Plan, before: Seating, replaced: Mapping[Deck, str]) -> tuple[Cards, ...]:
    """`replaced` has the path of each deck's earlier list, where one was given."""
    seats: dict[int, set[int]] = {}
    for lineup in plan.schedule:
        for seat, deck in enumerate(lineup):
            seats.setdefault(deck, set()).add(seat)
    return tuple(
        _read_list(replaced[deck], sorted(seats[at]), before)
        if deck in replaced
        else _earlier_list(deck, sorted(seats[at]), before)
        for at, deck in enumerate(plan.decks)
    )


def earlier_shared_list(deck: Deck | None, before: Seating, path: str | None) -> Cards | None:
    """The table's deck: the list at the path, or as that version declares it, or else the same list."""
    if deck is None or not before.table.book.shared_deck_zone:
        earlier = before.shared_deck(path)
    elif path or (deck.is_declared and names.fold(deck.name) in before.declared):
        earlier = before.shared_deck(path or deck.name)
    elif deck.base:  # it was given the cards under test
        known = {key: copies for key, copies in deck.cards.items() if key in before.table.book.cards}
        return dict(earlier_shared_list(deck.base, before, None) or {}) | known
    elif lacking := [key for key in deck.cards if key not in before.table.book.cards]:
        advice = "give the earlier list after --compare too" if not deck.is_declared else "declare the deck there too"
        message = f'the deck "{deck.name}" holds "{lacking[0]}", which the earlier version lacks: {advice}'
        raise GameError(message, blames_cards=True)
    else:
        earlier = deck
    return earlier.cards if earlier else None


def _read_list(path: str, seats: Sequence[int], before: Seating) -> Cards:
    """It must be legal in every seat that its deck takes."""
    return [given_deck(before, path, [seat]) for seat in seats][0].cards


def _earlier_list(deck: Deck, seats: Sequence[int], before: Seating) -> Cards:
    """The deck as that version declares it. Otherwise the same list, as far as its cards and rules allow."""
    if deck is NO_DECK:
        return deck.cards
    declared = before.declared.get(names.fold(deck.name)) if deck.is_declared else None
    for candidate in filter(None, [declared, deck]):
        if before.profiles.keys() >= candidate.cards.keys() and before.is_legal(candidate, *seats):
            return candidate.cards
    try:
        return before.drafter(seats[0]).refitted(deck.cards, deck.base.cards if deck.base else {})
    except NoLegalDeck as error:
        message = f'the deck "{deck.name}" cannot be played in the version that it is compared with: {error}'
        raise GameError(message, blames_cards=True) from None
