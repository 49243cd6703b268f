"""The kinds of gap that are not made of phrases: numbers, texts, new names, and the names that a game declares."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from cardlang.dsl.nodes import Sentence

from .. import english
from . import spoken_names
from .patterns import END, Word
from .tokens import Surroundings, Tokens
from .vocabulary import LEXICONS

ABSENT: Any = object()  # what a gap gives when it cannot be read
# A token has a bit for its kind, for being a name in scope, and for each lexicon that has a name which starts with it.
KIND_BITS = {"word": 1, "number": 2, "text": 4, "symbol": 8, END: 16}
NAMED_BIT, NAMED_NUMBER_BIT = 32, 64
FIRST_FREE_BIT = 128 << len(LEXICONS)
_AS_SPOKEN: dict[str, Callable[[Tokens, Surroundings], Any]] = {
    "properties": spoken_names.stat,
    "adjectives": spoken_names.status,
}
_ORDINAL = re.compile(r"([0-9]{1,4})(st|nd|rd|th)")


class Terminal(NamedTuple):
    """`read` is told whether to note the names that it would take. `wanted` is what a message calls it."""

    read: Callable[[Tokens, Surroundings, bool], Any]
    openings: int = KIND_BITS["word"]
    wanted: str = ""


def _token(kind: str, wanted: str, value_of: Callable[[str], Any] = str) -> Terminal:
    def read(t: Tokens, scope: Surroundings, is_suggested: bool) -> Any:
        if t.kinds[t.at] != kind:
            return ABSENT
        t.at += 1
        return value_of(t.tokens[t.at - 1].value)

    return Terminal(read, KIND_BITS[kind], wanted)


def _words(t: Tokens, scope: Surroundings, is_suggested: bool) -> Any:
    start = t.at
    while t.kinds[t.at] == "word":
        t.at += 1
    return " ".join(token.value for token in t.tokens[start : t.at]) or ABSENT


def _words_before_for(t: Tokens, scope: Surroundings, is_suggested: bool) -> Any:
    start = t.at
    while t.kinds[t.at] == "word" and t.keys[t.at] != "for":
        t.at += 1
    return " ".join(token.value for token in t.tokens[start : t.at]) or ABSENT


def _declared(name: str) -> Terminal:
    def read(t: Tokens, scope: Surroundings, is_suggested: bool) -> Any:
        lexicon = getattr(scope.words, name)
        found, start = lexicon.match(t.keys, t.at), t.at
        if t.is_printed and name in _AS_SPOKEN and (longer := _AS_SPOKEN[name](t, scope)):
            if found is None or t.at > start + found[1]:
                return longer
            t.at = start
        if found is None:
            if is_suggested:
                t.want(lexicon, t.at)
            return ABSENT
        t.at += found[1]
        t.note(t.at - found[1], t.at, found[0])
        return found[0]

    return Terminal(read, LEXICONS[name])


def _named(t: Tokens, scope: Surroundings, is_suggested: bool) -> Any:
    if (found := scope.names.get(t.keys[t.at])) is not None:
        t.at += 1
        return found
    for name in scope.names if is_suggested else ():
        t.want(Word(name, frozenset([name]), True), t.at)
    return ABSENT


def _named_number(t: Tokens, scope: Surroundings, is_suggested: bool) -> Any:
    found = scope.names.get(t.keys[t.at])
    return _named(t, scope, False) if found and found.type.kind == "number" else ABSENT


def _stat_in_the_plural(t: Tokens, scope: Surroundings, is_suggested: bool) -> Any:
    found = scope.words.properties.get(english.drop_s(t.keys[t.at] or END))
    t.at += found is not None
    return found or ABSENT


def _longest_noun(t: Tokens, scope: Surroundings, is_suggested: bool) -> Any:
    """A noun that is at least as long as any adjective that starts here."""
    words = scope.words
    if noun := words.nouns.match(t.keys, t.at):
        rivals = words.adjectives.match(t.keys, t.at), words.values.match(t.keys, t.at)
        if all(rival is None or rival[1] <= noun[1] for rival in rivals):
            t.at += noun[1]
            return noun[0]
    return ABSENT


def _ordinal(t: Tokens, scope: Surroundings, is_suggested: bool) -> Any:
    found = _ORDINAL.fullmatch(t.keys[t.at])
    t.at += found is not None
    return int(found[1]) if found else ABSENT


def _slot(t: Tokens, scope: Surroundings, is_suggested: bool) -> Any:
    found = t.slots.get(t.at)
    t.at += found is not None
    return found or ABSENT


def _up_to(*ends: str) -> Terminal:
    def read(t: Tokens, scope: Surroundings, is_suggested: bool) -> Any:
        start = t.at
        while t.keys[t.at] not in ends:
            t.at += 1
        return Sentence(tuple(t.tokens[start : t.at]), t.span(start, t.at)) if t.at > start else ABSENT

    return Terminal(read, -1)


def _spoken(find: Callable[[Tokens, Surroundings], Any], openings: int = KIND_BITS["word"]) -> Terminal:
    return Terminal(lambda t, scope, _: ABSENT if (found := find(t, scope)) is None else found, openings)


_LEXICONS = {
    "zone": "zones",
    "card type": "card_types",
    "declared noun": "nouns",
    "list": "lists",
    "list value": "values",
    "stat": "properties",
    "status": "adjectives",
    "keyword": "keywords",
    "setting": "settings",
    "resource": "resource_kinds",
    "kind of zone": "zone_kinds",
}
TERMINALS = {
    "number": _token("number", "a number", int),
    "text": _token("text", "a text in quotes"),
    "word": _token("word", "a name"),
    "words": Terminal(_words, wanted="a name"),
    "words before for": Terminal(_words_before_for, wanted="a name"),
    "ordinal number": Terminal(_ordinal),
    "slot": Terminal(_slot, KIND_BITS["symbol"]),
    "up to a comma": _up_to(",", END),
    "rest": _up_to(END),
    "named": Terminal(_named, NAMED_BIT),  # by `let`, `as` or a gap; and self and you
    "named number": Terminal(_named_number, NAMED_NUMBER_BIT),
    "stat in the plural": Terminal(_stat_in_the_plural),
    "longest noun": Terminal(_longest_noun, LEXICONS["nouns"]),
    "own name": _spoken(spoken_names.own_name),
    "spoken card": _spoken(spoken_names.card),
    "spoken counter": _spoken(spoken_names.counter),
    "spoken stat": _spoken(spoken_names.stat),
    "spoken status": _spoken(spoken_names.status),
    "spoken zone": _spoken(spoken_names.zone),
    "capitalised words": _spoken(spoken_names.new_name),
    "third person": _spoken(spoken_names.third_person),
    "letters ahead": _spoken(spoken_names.letters_ahead, -1),
    "aside": _spoken(spoken_names.aside, KIND_BITS["symbol"]),
    **{kind: _declared(lexicon) for kind, lexicon in _LEXICONS.items()},
}
