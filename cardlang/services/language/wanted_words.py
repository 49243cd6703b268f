"""What the readings of a sentence want at one place, less what would be refused a word later."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from ...compiler.ir.declarations import Form, Property, Value, Zone
from ...compiler.ir.rules import Setting
from ...compiler.phrases.vocabulary import Vocabulary

_NOT_AFTER_A_CONSTANT = frozenset(["=", "+=", "-=", ".", "'s"])
_NOT_AFTER_A_ZONE = _NOT_AFTER_A_CONSTANT | {"+", "-", "*", "/"}
# Each is tried by way of a word that fits wherever it does.
_TRIED_AS = {
    **dict.fromkeys(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), "two"),
    **{word: word for word in ("zero", "mode", "phase", "bearer", "it", "them")},
}


class Named(NamedTuple):
    """`column` is where the name starts, as its first words may be typed already."""

    name: str
    kind: str
    meaning: object
    column: int


@dataclass
class Wanted:
    words: dict[str, None] = field(default_factory=dict)
    named: dict[tuple[str, str], Named] = field(default_factory=dict)
    phrases: dict[tuple[Form, int], None] = field(default_factory=dict)  # each with the part that comes next
    described: set[str] = field(default_factory=set)  # in the words of the checker's messages

    def add(self, other: Wanted) -> None:
        self.words |= other.words
        self.named |= other.named
        self.phrases |= other.phrases
        self.described |= other.described

    def __bool__(self) -> bool:
        return bool(self.words or self.named or self.phrases or self.described)


def sift(wanted: Wanted, after: Callable[[str], Wanted], words: Vocabulary, typed: Sequence[str], column: int) -> None:
    """The checker reads a word before it asks whether it makes sense. So words are tried.

    `after` gives what would be wanted next, if some words were put in.
    """

    may_compare = not {"and", "or", "not"}.isdisjoint(typed)  # where a number alone is refused, before it is compared

    @cache
    def fits(trial: str, never_next: frozenset[str] = frozenset()) -> bool:
        following = after(trial)
        for symbol in never_next:
            following.words.pop(symbol, None)
        return bool(following or (may_compare and after(f"{trial} ==")))

    alike: dict[frozenset[str], str] = {}
    for key, (name, _, meaning, start) in list(wanted.named.items()):
        if start != column:
            continue
        if isinstance(meaning, Value | Setting):
            is_kept = fits(
                alike.setdefault(meaning.lists, name) if isinstance(meaning, Value) else name, _NOT_AFTER_A_CONSTANT
            )
        elif isinstance(meaning, Property):
            is_kept = fits(name) or (meaning.type.kind == "thing" and fits(f"{name} ."))
        else:
            is_kept = not isinstance(meaning, Zone) or fits(name, _NOT_AFTER_A_ZONE)
        if not is_kept:
            del wanted.named[key]
    guesses: list[str] = []
    if "zero" in wanted.words:  # so an expression may start here
        functions = [word for word in wanted.words if word.endswith("(")]
        for word in functions if not fits("zero", _NOT_AFTER_A_CONSTANT) else ():
            del wanted.words[word]
        del wanted.words["event ."]
        if "one of the event's values" in after("event .").described:
            wanted.words["event"] = None
        for word in [word for word in wanted.words if word in _TRIED_AS]:
            trial = _TRIED_AS[word]
            if not (fits(trial, _NOT_AFTER_A_CONSTANT) or (trial == word and fits(f"{word} ."))):
                del wanted.words[word]
    if "one of the event's values" in wanted.described:
        events = [event for layer in words.layers for event in layer.declared.events]
        guesses += ["player", *(gap.variable.name for event in events for gap in event.gaps)]
    if "the name of a move" in wanted.described:
        guesses += [move.name for move in words.game.moves]
    wanted.words.update(dict.fromkeys(guess for guess in guesses if fits(guess)))
