"""The tree of a sentence. Verbs are made to agree, and pronouns put in their case, only as it is written out."""

from __future__ import annotations

from dataclasses import dataclass, replace

from .. import english

_WORDS_IN_A_BREATH = 24
_PRONOUNS = {"you": ("you", "your"), "it": ("it", "its"), "they": ("them", "their")}


@dataclass(frozen=True)
class NounPhrase:
    words: str
    is_plural: bool = False  # as far as a verb can tell, so "you" is

    @property
    def as_object(self) -> str:
        return _PRONOUNS.get(self.words, (self.words,))[0]

    @property
    def possessive(self) -> str:
        if self.words in _PRONOUNS:
            return _PRONOUNS[self.words][1]
        return self.words + ("'" if self.is_plural and self.words.endswith("s") else "'s")


YOU, IT, THEY = NounPhrase("you", True), NounPhrase("it"), NounPhrase("they", True)


@dataclass(frozen=True)
class Clause:
    """With no subject it is an order. With no verb, `rest` is all of it."""

    subject: NounPhrase | None
    verb: str  # as it follows "to"
    rest: str = ""
    modal: str = ""  # such as "may" or "would"
    is_denied: bool = False
    is_past: bool = False
    is_a_rate: bool = False  # it ends in "for each ...", which would take in anything after it
    more: tuple[Clause, ...] = ()  # what else is said of the same subject

    def __str__(self) -> str:
        return joined(self.subject.words if self.subject else "", self.predicate)

    @property
    def predicate(self) -> str:
        others = (replace(one, subject=self.subject, modal=self.modal and " ").predicate for one in self.more)
        return " and ".join([joined(self._verb, self.rest), *others])

    def followed_by(self, words: str) -> Clause:
        if self.more:
            return replace(self, more=(*self.more[:-1], self.more[-1].followed_by(words)))
        return replace(self, rest=joined(self.rest, words))

    @property
    def _verb(self) -> str:
        verb, is_plural = self.verb, self.subject is None or self.subject.is_plural
        if self.modal:
            return joined({"can": "can't"}.get(self.modal, f"{self.modal} not") if self.is_denied else self.modal, verb)
        if verb == "be":
            present = "be" if self.subject is None else "are" if is_plural else "is"
            return (english.past(present) if self.is_past else present) + "n't" * self.is_denied
        if self.is_denied:
            return ("didn't " if self.is_past else "don't " if is_plural else "doesn't ") + verb
        return english.past(verb) if self.is_past else verb if is_plural or not verb else english.add_s(verb)


def fits_in_one_breath(*clauses: Clause) -> bool:
    words = " ".join(map(str, clauses))
    return len(words.split()) <= _WORDS_IN_A_BREATH and set(words).isdisjoint(',"(')


def plain(words: str) -> Clause:
    return Clause(None, "", words)


def joined(*pieces: str) -> str:
    words = ""
    for piece in filter(None, map(str.strip, pieces)):
        words += piece if not words or piece[0] == "," else f" {piece}"
    return words


def as_sentence(clause: str) -> str:
    return english.capitalised(clause) + ("" if clause.endswith((".", '."', ".)", "—")) else ".")


def in_words(number: int) -> str:
    return english.NUMBER_WORDS[number] if 0 <= number < len(english.NUMBER_WORDS) else str(number)
