"""The little English grammar that matching and rules text need."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

_IRREGULAR = (("be", "is", "are"), ("have", "has"), ("do", "does"), ("go", "goes"), ("a", "an"))
_UNINFLECTED = frozenset(("as", "its", "it", "this", "to", "in", "on", "of", "by", "at", "the", "'s", "your"))
_PLURALS = {"wolf": "wolves", "elf": "elves", "dwarf": "dwarves", "thief": "thieves", "hero": "heroes"}
_PLURALS |= {f"{stem}fe": f"{stem}ves" for stem in ("li", "kni", "wi")} | {"loaf": "loaves", "half": "halves"}
_PASTS = """
    is:was are:were have:had do:did go:went become:became begin:began bite:bit break:broke bring:brought build:built
    buy:bought cast:cast catch:caught choose:chose cut:cut deal:dealt dig:dug draw:drew eat:ate fall:fell feed:fed
    fight:fought find:found fly:flew freeze:froze get:got give:gave grow:grew hide:hid hit:hit hold:held keep:kept
    lay:laid leave:left lose:lost make:made pay:paid put:put rise:rose run:ran see:saw sell:sold send:sent set:set
    shoot:shot slay:slew spend:spent stand:stood steal:stole take:took throw:threw wake:woke win:won
"""
_PAST = dict(pair.split(":") for pair in _PASTS.split())
_NO_NOUNS = """
    seen chosen taken risen fallen stolen kept drawn shown found made sent held lost cast hit dead left
    caught dug bought brought built dealt fed paid sold slain spent thrown won given hidden broken frozen eaten beaten
    foreseen unseen forgotten forsaken ours theirs mine yours again old best worst first second third next last
"""


_PARTICIPLES = """
    be:been do:done go:gone become:become begin:begun bite:bitten break:broken choose:chosen draw:drawn eat:eaten
    fall:fallen fly:flown freeze:frozen give:given grow:grown hide:hidden rise:risen run:run see:seen slay:slain
    steal:stolen take:taken throw:thrown wake:woken
"""
_PARTICIPLE = dict(pair.split(":") for pair in _PARTICIPLES.split())


def participle(verb: str) -> str:
    return _PARTICIPLE.get(drop_s(verb)) or past(verb)


def is_no_noun(name: str) -> bool:
    """Of the names that designers give to cards, those that need "card" after them."""
    last = name.split()[-1].casefold() if name.strip() else ""
    return last.endswith("ed") or last in _NO_NOUNS.split() or (len(last) > 6 and last.endswith("est"))


def past(verb: str) -> str:
    base = verb if verb in ("is", "are") else drop_s(verb)
    if base in _PAST:
        return _PAST[base]
    if base.endswith("e"):
        return base + "d"
    if base.endswith("y") and base[-2:-1] not in "aeiou":
        return base[:-1] + "ied"
    is_short = re.fullmatch(r"(un)?[^aeiou]*[aeiou][bdgmnpt]", base)
    return base + (base[-1] if is_short else "") + "ed"


def add_s(word: str) -> str:
    """The plural of a noun, or the form of a verb that follows "it"."""
    lower = word.lower()
    for forms in _IRREGULAR[:-1]:
        if lower in forms:
            return forms[1]
    if lower.endswith(("s", "x", "z", "ch", "sh")):
        return word + "es"
    if lower.endswith("y") and lower[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return word + "s"


def plural(noun: str) -> str:
    *first, last = noun.split(" ")
    if last.lower().endswith(("ware", "fish", "folk")):
        return noun
    if last.lower() in _PLURALS:
        last = last[0] + _PLURALS[last.lower()][1:]
    elif not last.endswith("s") or last.endswith(("ss", "us")):
        last = add_s(last)
    return " ".join([*first, last])


def singular(noun: str) -> str:
    """As `drop_s`, for the plurals that it gets wrong."""
    lower = noun.lower()
    irregular = (one for one, several in _PLURALS.items() if several == lower)
    return next(irregular, noun[:-1] if lower.endswith("ies") else noun)


def singular_of(noun: str) -> str:
    irregular = next((one for one, several in _PLURALS.items() if several == noun.lower()), None)
    return noun[0] + irregular[1:] if irregular else drop_s(noun)


def singular_noun(noun: str) -> str:
    """A name with a capital, such as "Chaos", is no plural."""
    return singular_of(noun) if noun.islower() else noun


def drop_s(word: str) -> str:
    """The inverse of `add_s`, as far as spelling alone can tell."""
    lower = word.lower()
    for forms in _IRREGULAR[:-1]:
        if lower in forms:
            return forms[0]
    if lower.endswith("ies") and len(lower) > 4:
        return word[:-3] + "y"
    if lower.endswith(("sses", "xes", "zzes", "ches", "shes")):
        return word[:-2]
    return (
        word[:-1]
        if lower.endswith("s") and not lower.endswith(("ss", "us", "is")) and lower not in _UNINFLECTED
        else word
    )


@cache
def inflections(key: str) -> frozenset[str]:
    """The spellings that count as this word: "draw" and "draws", "card" and "cards"."""
    for forms in _IRREGULAR:
        if key in forms:
            return frozenset(forms)
    if key in _UNINFLECTED or not key[0].isalpha():
        return frozenset([key])
    base = drop_s(key)
    return frozenset([key, base, add_s(base), plural(base), singular_of(key)])


def with_article(words: str) -> str:
    start = words.lower().lstrip('"')
    vowel = start[:1] in "aeiou" and not start.startswith(("uni", "use", "eu", "one"))
    return f"{'an' if vowel or start.startswith(('hour', 'honor', 'honour')) else 'a'} {words}"


def listed(items: Sequence[str], joiner: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def ordinal(number: int) -> str:
    names = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth"}
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return names.get(number, f"{number}{suffix}")


NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def number_in(word: str) -> int | None:
    """What "7" or "Seven" stands for."""
    return (
        int(word) if word.isdigit() else NUMBER_WORDS.index(key) if (key := word.casefold()) in NUMBER_WORDS else None
    )
