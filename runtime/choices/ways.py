"""Narrows the legal ways to make a move down to one, a card at a time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..kernel import decisions
from ..kernel.decisions import CARD, DONE, NONE, PAYMENT
from ..kernel.state import State
from .card_sets import CardSets, in_brief
from .picks import card_options

Answer = tuple[int, ...] | CardSets
Way = tuple[Answer, ...]  # an answer for each of a move's questions. Only the last may stand for several.


def pick_way(g: State, source: int, player: int, ways: list[Way], questions: Sequence[tuple[str, str]]) -> bool:
    """With no way, the answer is None."""
    g.answer = ways[0] if ways else None
    return bool(ways) and (_are_several(ways) or g.stepwise) and _narrow(g, source, player, ways, questions)


def _are_several(ways: list[Way]) -> bool:
    return len(ways) > 1 or isinstance(ways[0][-1], CardSets)


def _narrow(
    g: State,
    source: int,
    player: int,
    ways: list[Way],
    questions: Sequence[tuple[str, str]],
    at: int = 0,
    picked: tuple[int, ...] = (),
    resumed: bool = False,
) -> bool:
    while at < len(questions) and (_are_several(ways) or resumed or g.stepwise):
        if not resumed:
            cards = list(dict.fromkeys([card for way in ways for card in _cards(g, way[at]) if card not in picked]))
            is_stepped = g.stepwise and questions[at][0] == PAYMENT
            if cards and (_are_several(ways) or len(cards) == 1 or is_stepped):
                apart = [card for earlier in ways[0][:at] for card in _cards(g, earlier)]
                options = card_options(g, player, cards, apart)
                if _ending(g, ways, at, picked):
                    options.insert(0, DONE if picked else NONE)
                kind, prompt = questions[at]
                if decisions.ask(g, kind, player, options, prompt, source):
                    return g.pause(_narrow, source, player, ways, questions, at, picked, True)
            else:
                picked, g.answer = tuple(_cards(g, ways[0][at])), DONE
        resumed = False
        answer: Any = g.answer
        if answer[0] is CARD:
            ways, picked = _holding(g, ways, at, answer[1]), (*picked, answer[1])
        else:
            ways, at, picked = _ending(g, ways, at, picked), at + 1, ()
    g.answer = ways[0]
    return False


def _cards(g: State, answer: Answer) -> Sequence[int]:
    return answer.next_cards(g) if isinstance(answer, CardSets) else answer


def _holding(g: State, ways: list[Way], at: int, card: int) -> list[Way]:
    kept: list[Way] = []
    for way in ways:
        if isinstance(answer := way[at], CardSets):
            kept += [(*way[:at], last) for last in in_brief(g, answer.holding(card))] if card in answer.cards else []
        elif card in answer:
            kept.append(way)
    return kept


def _ending(g: State, ways: list[Way], at: int, picked: tuple[int, ...]) -> list[Way]:
    """The ways that need no more cards for this question."""
    kept: list[Way] = []
    for way in ways:
        if isinstance(answer := way[at], CardSets):
            kept += [(*way[:at], last) for last in answer.with_no_more().first(g)]
        elif len(answer) == len(picked):
            kept.append(way)
    return kept
