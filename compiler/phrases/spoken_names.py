"""Gaps for a game's names as a card prints them: with no quotes or underscores, and in the singular or the plural."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from cardlang.runtime.for_compiler import fold

from .. import english
from ..ir.declarations import Card, Property
from .patterns import END
from .printed_words import STOP
from .tokens import Surroundings, Tokens
from .vocabulary import Vocabulary

T = TypeVar("T")
LONGEST_NAME = 10  # in words and signs
OWN_NAME = object()  # stands for the card that a line is on


def squeezed(name: str) -> str:
    return fold(name).replace(" ", "")


def _candidates(t: Tokens) -> Iterator[tuple[str, int]]:
    """What the next words could spell, the longest first, each with its length."""
    tokens = t.tokens[t.at : t.at + LONGEST_NAME]
    for length in range(len(tokens), 0, -1):
        start, last = "".join(token.value for token in tokens[: length - 1]), tokens[length - 1].value
        if all(token.kind != "text" and token.key != STOP for token in tokens[:length]):
            for ending in dict.fromkeys([last, english.drop_s(last), english.singular(last)]):
                yield squeezed(start + ending), length


def _take(t: Tokens, find: Callable[[str], T | None]) -> T | None:
    for name, length in _candidates(t):
        if (found := find(name)) is not None:
            t.at += length
            t.note(t.at - length, t.at, found)
            return found
    return None


def _is_capitalised(t: Tokens) -> bool:
    return t.keys[t.at] != END and not t.tokens[t.at].value[:1].islower()


def own_name(t: Tokens, scope: Surroundings) -> bool | None:
    """The name of the card that the line is on."""
    for name, length in _candidates(t) if scope.own_names and _is_capitalised(t) else ():
        if name in scope.own_names and name == squeezed("".join(one.value for one in t.tokens[t.at : t.at + length])):
            t.at += length
            t.note(t.at - length, t.at, OWN_NAME)
            return True
    return None


def card(t: Tokens, scope: Surroundings) -> Card | None:
    def find(name: str) -> Card | None:
        named = (_cards_by_name(layer).get(name, ()) for layer in scope.words.layers)
        cards = next(filter(None, named), ())
        return cards[0] if len(cards) == 1 else None

    return _take(t, find) if t.is_printed and _is_capitalised(t) else None


def _cards_by_name(words: Vocabulary) -> dict[str, list[Card]]:
    if len(words.spoken_cards) != len(words.cards):
        words.spoken_cards = {name.replace(" ", ""): cards for name, cards in words.cards.items()}
    return words.spoken_cards


def _among(t: Tokens, named: Iterable[tuple[str, T]]) -> T | None:
    first = english.drop_s(t.keys[t.at])[:3]
    known = {fold(name): value for name, value in named if name.casefold().startswith(first)}
    for length in range(max((name.count(" ") + 1 for name in known), default=0), 0, -1):
        *start, last = t.keys[t.at : t.at + length]
        for ending in dict.fromkeys([last, english.drop_s(last), english.singular(last)]):
            if (found := known.get(" ".join([*start, ending]))) is not None and len(start) + 1 == length:
                t.at += length
                t.note(t.at - length, t.at, found)
                return found
    return None


def counter(t: Tokens, scope: Surroundings) -> Any:
    return _among(t, (pair for layer in reversed(scope.words.layers) for pair in layer.counters.items()))


def _names_of(stat: Property) -> Iterator[tuple[str, Property]]:
    for name in (stat.words, stat.name.replace("_", " ")):
        yield from ((english.drop_s(name), stat), (name, stat))
        for word in ("max", "maximum", "full") if stat.maximum else ():
            yield f"{word} {name}", stat.maximum or stat


def stat(t: Tokens, scope: Surroundings) -> Property | None:
    stats = [one for one in reversed(scope.words.properties.values()) if not one.is_maximum]
    start, zone = t.at, scope.words.zones.match(t.keys, t.at)
    found = _among(t, (pair for one in stats for pair in _names_of(one)))
    if found and zone and zone[1] >= t.at - start:
        t.at, found = start, None
    return found


def status(t: Tokens, scope: Surroundings) -> tuple[Property, bool] | None:
    return _among(t, ((one.words, (one, wanted)) for one, wanted in scope.words.adjectives.values() if wanted))


def zone(t: Tokens, scope: Surroundings) -> Any:
    return _among(t, ((name, one) for one in scope.words.game.zones for name in (one.name, *one.other_names)))


def new_name(t: Tokens, scope: Surroundings) -> list[str] | None:
    """Capitalised words, up to a card type."""
    start, words = t.at, scope.words
    while t.kinds[t.at] == "word" and _is_capitalised(t) and t.keys[t.at] not in ("token", "tokens"):
        if t.at > start and words.card_types.get(english.drop_s(t.keys[t.at])):
            break
        t.at += 1
    return [token.value for token in t.tokens[start : t.at]] or None


def third_person(t: Tokens, scope: Surroundings) -> bool | None:
    """A word that could be the verb of "it"."""
    key = t.keys[t.at]
    is_one = t.kinds[t.at] == "word" and (english.drop_s(key) != key or key in ("cannot", "can", "must"))
    t.at += is_one
    return is_one or None


def letters_ahead(t: Tokens, scope: Surroundings) -> list[str] | None:
    """The letters that the rest of this sentence defines, with "where X is". It reads no word."""
    keys = t.keys[t.at :]
    keys = keys[: next((at for at, key in enumerate(keys) if key in (STOP, "•")), None)]
    triples = zip(keys, keys[1:], keys[2:], strict=False)
    found = [b for a, b, c in triples if a in ("where", "and") and len(b) == 1 and b.isalpha() and c == "is"]
    return found if "where" in keys and found else None


def aside(t: Tokens, scope: Surroundings) -> bool | None:
    """All that stands in a pair of brackets."""
    if t.keys[t.at] != "(":
        return None
    depth = 0
    while depth or t.keys[t.at] == "(":
        depth += (t.keys[t.at] == "(") - (t.keys[t.at] == ")")
        t.at += 1
        if not depth:
            break
    return True
