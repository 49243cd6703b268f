"""Choices of cards, modes, orders and shares. A large one is asked as a series of small ones."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal

from .. import rng
from ..kernel import decisions
from ..kernel.decisions import CARD, CHOICE, DONE, NO, NONE, ORDER, YES
from ..kernel.state import State
from ..kernel.table import NOTHING
from ..model.abilities import Arguments, Effect
from ..model.limits import at_least_zero
from ..model.rulebook import Phrase, Said
from . import likeness
from .card_sets import CardSets

SHARES_LISTED = 30
_PARTS_OF_A_RANGE = 10

SHARE = Phrase("share", "{0} to {1}", ["plain", "thing"])
BETWEEN = Phrase("between", "from {0} to {1}", ["plain", "plain"])
MODE = Phrase("mode", "{1}", ["plain", "plain"])
FIRST = Phrase("first", "{1}: {2}", ["unseen", "thing", "plain", "ability", "unseen"])


def confirm(g: State, source: int, player: int, prompt: str) -> bool:
    """The answer is YES or NO."""
    return decisions.ask(g, CHOICE, player, [YES, NO], prompt, source)


def card_options(g: State, player: int, cards: Sequence[int], apart: Sequence[int]) -> list[Said]:
    for card in cards:
        if g.zone[card] not in g.table.open_zones:
            cards = _lay_open(g, player, cards)
            break
    options: list[Said] = []
    for card in likeness.distinct(g, player, cards, apart) if len(cards) > 1 else cards:
        options.append((CARD, card))
    return options


def _lay_open(g: State, player: int, cards: Sequence[int]) -> Sequence[int]:
    """Choosing among cards shows them to the chooser, unless they lie face down, but never a deck's order."""
    for card in cards:
        if card not in g.true_face:
            g.show(card, 1 << player)
    if any(g.zone[card] and not g.table.watchers[g.zone[card]][g.controller[card]] for card in cards):
        return sorted(cards, key=lambda card: g.face[card].key)
    return cards


def pick_one(g: State, source: int, player: int, cards: Sequence[int], prompt: str, apart: Sequence[int]) -> bool:
    """`g.answer[1]` is one of the cards, of which there must be some."""
    return decisions.ask(g, CHOICE, player, card_options(g, player, cards, apart), prompt, source)


def pick(
    g: State,
    source: int,
    player: int,
    cards: Sequence[int],
    least: int,
    most: int,
    prompt: str,
    apart: Sequence[int] = (),
    picked: tuple[int, ...] = (),
    resumed: bool = False,
) -> bool:
    """Picks cards one at a time. The answer is a tuple, shorter than `least` only if there are too few."""
    if not cards or (not resumed and least >= len(cards) > 1 and most >= least):
        g.answer = tuple(cards)
        return False
    while True:
        if not resumed:
            if len(picked) >= most:
                break
            left = [card for card in cards if card not in picked] if picked else cards
            if not left:
                break
            options = card_options(g, player, left, apart)
            if len(picked) >= least:
                options.append(DONE if picked else NONE)
            if decisions.ask(g, CHOICE, player, options, prompt, source):
                return g.pause(pick, source, player, cards, least, most, prompt, apart, picked, True)
        resumed = False
        if g.answer[0] is not CARD:
            break
        picked += (g.answer[1],)
    g.answer = picked
    return False


def can_reach(weights: Mapping[int, int], total: int) -> bool:
    return sum(weight for weight in weights.values() if weight > 0) >= total


def pick_total(
    g: State,
    source: int,
    player: int,
    weights: Mapping[int, int],
    sign: Literal[">=", "<=", "=="],
    total: int,
    prompt: str,
    picked: tuple[int, ...] = (),
    resumed: bool = False,
) -> bool:
    """Picks cards whose weights add up to `>=`, `<=` or `==` a total, or none if they cannot."""
    while sign != ">=" or can_reach(weights, total):
        if not resumed:
            owed = total - sum(weights[card] for card in picked)
            if sign == "==":
                left = CardSets(tuple(weights), 0, len(weights), weights, total, total, picked).next_cards(g)
            else:
                fitting = (card for card, weight in weights.items() if (weight > 0 if sign == ">=" else weight <= owed))
                left = [card for card in fitting if card not in picked]
            if not left:
                break
            options = card_options(g, player, left, (source,))
            if sign == "<=" or owed == 0 or (sign == ">=" and owed < 0):
                options.append(DONE if picked else NONE)
            if decisions.ask(g, CHOICE, player, options, prompt, source):
                return g.pause(pick_total, source, player, weights, sign, total, prompt, picked, True)
        resumed = False
        if g.answer[0] is not CARD:
            break
        picked += (g.answer[1],)
    g.answer = picked
    return False


def pick_order(
    g: State, source: int, player: int, cards: Sequence[int], picked: tuple[int, ...] = (), resumed: bool = False
) -> bool:
    """The answer is all the cards, in the order that the player picks them."""
    if resumed:
        picked += (g.answer[1],)
    while len(left := [card for card in cards if card not in picked]) > 1:
        if decisions.ask(g, ORDER, player, card_options(g, player, left, ()), "Which goes next?", source):
            return g.pause(pick_order, source, player, cards, picked, True)
        picked += (g.answer[1],)
    g.answer = (*picked, *left)
    return False


def pick_modes(
    g: State,
    source: int,
    player: int,
    modes: Sequence[tuple[int, str]],
    least: int,
    most: int,
    picked: tuple[int, ...] = (),
    resumed: bool = False,
) -> bool:
    """The answer is a tuple of mode numbers."""
    while True:
        if not resumed:
            options: list[Said] = [(MODE, *mode) for mode in modes if mode[0] not in picked]
            if len(picked) >= most or not options:
                break
            if len(options) > 1 and len(picked) + len(options) <= least:
                picked += tuple(option[1] for option in options)
                break
            if len(picked) >= least:
                options.append(DONE if picked else NONE)
            if decisions.ask(g, CHOICE, player, options, "Choose what happens", source):
                return g.pause(pick_modes, source, player, modes, least, most, picked, True)
        resumed = False
        if g.answer[0] is not MODE:
            break
        picked += (g.answer[1],)
    g.answer = picked
    return False


def first_of(g: State, player: int, choices: Sequence[tuple[Effect, int, Arguments]], prompt: str) -> bool:
    """Asks which of several abilities comes first, if they differ. `g.answer[1]` is its index."""
    twins = likeness.twins_among(g, player, [card for _, card, _ in choices])
    kinds = [(ability, twins.get(card, card), arguments) for ability, card, arguments in choices]
    options: list[Said] = []
    for at, (ability, card, arguments) in enumerate(choices):
        if kinds.index(kinds[at]) == at:
            options.append((FIRST, at, card, ability.label(arguments), ability, arguments[: ability.gaps]))
    return decisions.ask(g, ORDER, player, options, prompt)


def number(g: State, source: int, player: int, numbers: range, listed: int, like: Said, prompt: str) -> bool:
    """The answer is `like`, with one of the numbers. Of many, the first few and the last are offered at once."""
    parts = [numbers[at : at + 1] for at in range(min(listed, len(numbers)))]
    parts += filter(None, [numbers[listed:-1], numbers[listed:][-1:]])
    return _narrow_down(g, source, player, parts, like, prompt)


def _narrow_down(g: State, source: int, player: int, parts: list[range] | None, like: Said, prompt: str) -> bool:
    while parts or g.answer[0] is BETWEEN:
        if not parts:
            rest = range(g.answer[1], g.answer[2] + 1)
            size = -(-len(rest) // _PARTS_OF_A_RANGE)
            parts = [rest[at : at + size] for at in range(0, len(rest), size)]
        options = [(BETWEEN, part[0], part[-1]) if len(part) > 1 else (like[0], part[0], *like[2:]) for part in parts]
        parts = None
        if decisions.ask(g, CHOICE, player, options, prompt, source):
            return g.pause(_narrow_down, source, player, None, like, prompt)
    return False


def split(
    g: State,
    player: int,
    total: int,
    cards: Sequence[int],
    least: int,
    shares: tuple[int, ...] = (),
    resumed: bool = False,
) -> bool:
    """Shares out a number, a card at a time. The answer pairs each card with its share."""
    if len(cards) < 2:
        g.answer = ((cards[0], at_least_zero(total)),) if cards else ()
        return False
    if resumed:
        shares += (g.answer[1],)
    while len(shares) < len(cards):
        left, later = max(0, total - sum(shares)), len(cards) - len(shares) - 1
        most = max(min(least, left), left - later * least)
        amounts = range(min(least, most), most + 1) if later else range(left, left + 1)
        g.answer = share = (SHARE, amounts[0], cards[len(shares)])
        prompt = f"Share out {total} ({left} left)"
        if len(amounts) > 1 and number(g, NOTHING, player, amounts, SHARES_LISTED, share, prompt):
            return g.pause(split, player, total, cards, least, shares, True)
        shares += (g.answer[1],)
    g.answer = tuple(zip(cards, shares, strict=True))
    return False


def pick_at_random(g: State, cards: Sequence[int], count: int) -> tuple[int, ...]:
    g.random, order = rng.shuffled(g.random, cards)
    return tuple(order[: max(0, count)])
