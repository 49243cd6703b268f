"""What the table is made of: kinds of phrase, each with its entries."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple


class Phrase:
    """One meaning, with each way to write it. `meaning` names the checker's function for it.

    `english` is its rules text, and `denied` that of its negation. In them, {0} is the first operand, and {is} and
    {has} agree with it. They are found by `operator`, which is the meaning's name unless several entries share one.
    """

    role: Literal["meaning", "alias", "constant", "record"] = "meaning"
    is_a_mistake = False
    is_printed = False  # it is suggested only for a line of printed English

    def __init__(
        self,
        meaning: str,
        *patterns: str,
        only: str = "",
        value: Any = None,
        operator: str = "",
        english: str = "",
        denied: str = "",
        called: str = "",
        rank: int = 0,
        declared: Literal["", "verbs", "events", "moves", "definitions"] = "",
    ) -> None:
        self.meaning = meaning
        self.patterns = patterns
        self.only = only  # the name of a context, outside which the phrase does not exist
        self.value = value  # for the meaning, where entries share one
        self.operator = operator or meaning.replace("_", " ")
        self.english = english
        self.denied = denied
        self.called = called  # in a message
        self.rank = rank  # of readings that are equally long, the lowest wins
        self.declared = declared  # it stands for each of these phrases that the game and its sets declare


class Alias(Phrase):
    """It means what its one gap means."""

    role = "alias"

    def __init__(self, *patterns: str, **options: Any) -> None:
        super().__init__("", *patterns, **options)


class Constant(Phrase):
    """It means `value`."""

    role = "constant"

    def __init__(self, value: Any, *patterns: str, **options: Any) -> None:
        super().__init__("", *patterns, value=value, **options)


class Record(Phrase):
    """All its gaps are read at once, and the checker is given the node.

    A gap that repeats has a list of values, each with its span. The node also has spans called "opening" and "all".
    """

    role = "record"


class Mistaken(Phrase):
    """A wording that is recognised only so as to say what is wrong with it. Nothing suggests it."""

    is_a_mistake = True


class Means(Phrase):
    """It means what `means` does, read as a phrase of the kind `kind`, with each gap's value under the gap's name.

    There, `doer` is the subject of the sentence.
    """

    def __init__(self, *patterns: str, means: str, kind: str = "action", **options: Any) -> None:
        super().__init__("reworded", *patterns, value=(kind, means), **options)


class More(NamedTuple):
    """Entries for a kind that is declared elsewhere, to be tried before its own or after them."""

    kind: str
    first: Sequence[Phrase] = ()
    last: Sequence[Phrase] = ()


def same(*words: str, **options: Any) -> list[Phrase]:
    """Words that stand for themselves."""
    return [Constant(one, one, **options) for one in words]


@dataclass(frozen=True, eq=False)
class Kind:
    """What can fill a gap. Its entries are tried in order, and the first that fits is meant.

    A kind that `continues` goes on from what stands before it, as "is asleep" does. After a phrase of this kind may
    come any number of the kind `then`, each of which is given the meaning so far.
    """

    name: str
    phrases: list[Phrase]
    wanted: str = ""  # what a message calls it
    then: str = ""
    continues: bool = False
    opening_decides: bool = False  # once an entry's first words are there, no later one is tried
    is_never_empty: bool = False  # though all its steps are optional, so that its first word can be foreseen
    longest_wins: bool = False  # every entry is tried, and a tie is an error
    is_remembered: bool = False  # it is read once at each place, which keeps brackets from taking exponential time
