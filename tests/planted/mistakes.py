"""The kinds of mistake. Each takes one line, and gives the line as a designer might have mistyped it."""

import re
from typing import NamedTuple

from cardlang.compiler import english

_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_PIECE = re.compile(r'"[^"]*"|[A-Za-z_][\w-]*|\d+')
# Misspelling a name where it is declared only renames it.
_DECLARES = re.compile(r'^\s*let (\w+)|\bas (\w+):?$|^(?:token )?\w+ ("[^"]*")|^keyword ([\w ]+)|\{(\w+)|: ("[^"]*")$')
_FIELD = re.compile(r"^(  [a-z_ ]+: )(.+)$")


class Planted(NamedTuple):
    text: str
    meant: str | None = None  # the word that a misspelling stands for


def _pieces(line):
    return list(_PIECE.finditer(line))


def _replaced(line, piece, text):
    return line[: piece.start()] + text + line[piece.end() :]


def _neighbour(letter, rng):
    row = next((row for row in _KEY_ROWS if letter.lower() in row), letter)
    at = max(0, row.find(letter.lower()))
    return rng.choice(row[max(0, at - 1) : at] + row[at + 1 : at + 2] or "x")


def _typo(word, rng):
    at = rng.choice([at for at, letter in enumerate(word) if letter.isalpha()])
    before, letter, after = word[:at], word[at], word[at + 1 :]
    return rng.choice(
        [
            before + after,
            before + letter * 2 + after,
            before + _neighbour(letter, rng) + after,
            before + after[:1] + letter + after[1:],
        ]
    )


def misspelt_word(line, rng, real_words):
    """A letter is left out, doubled, swapped with the next, or struck on the next key. The result is no word."""
    declared = [match.span(match.lastindex) for match in _DECLARES.finditer(line)]
    pieces = [p for p in _pieces(line) if len(p[0]) >= 3 and not any(a <= p.start() < b for a, b in declared)]
    pieces = [piece for piece in pieces if re.search("[A-Za-z]{3}", piece[0])]
    if not pieces:
        return None
    piece = rng.choice(pieces)
    meant = piece[0].strip('"')
    written = _typo(meant, rng)
    if written.casefold() == meant.casefold() or english.inflections(written.casefold()) & real_words:
        return None
    return Planted(_replaced(line, piece, piece[0].replace(meant, written)), meant)


def dropped_word(line, rng, real_words):
    if len(pieces := _pieces(line)) < 2:
        return None
    piece = rng.choice(pieces)
    return Planted(line[: piece.start()] + line[piece.end() :].removeprefix(" "))


def doubled_word(line, rng, real_words):
    piece = rng.choice(_pieces(line))
    return Planted(_replaced(line, piece, f"{piece[0]} {piece[0]}"))


def swapped_words(line, rng, real_words):
    if len(pieces := _pieces(line)) < 2:
        return None
    at = rng.randrange(len(pieces) - 1)
    first, second = pieces[at : at + 2]
    return Planted(_replaced(_replaced(line, second, first[0]), first, second[0]))


def wrong_value(line, rng, real_words):
    """A field gets something of another kind, or a number gets a word."""
    if (field := _FIELD.match(line)) and '"' not in field[2]:
        return Planted(field[1] + rng.choice(["-1", "Purple", '"3"', "2.5", "yes", "99", "Rare"]))
    numbers = [piece for piece in _pieces(line) if piece[0].isdigit()]
    return (
        Planted(_replaced(line, rng.choice(numbers), rng.choice(["many", "1.5", '"2"', "self"]))) if numbers else None
    )


def _without_one(marks, line, rng):
    outside_texts = re.sub(r'(?<=")[^"]*(?="(?:[^"]*"[^"]*")*[^"]*$)', lambda text: " " * len(text[0]), line)
    places = [at for at, letter in enumerate(line if marks == '"' else outside_texts) if letter == marks]
    if not places:
        return None
    at = rng.choice(places)
    return Planted(line[:at] + line[at + 1 :])


def lost_colon(line, rng, real_words):
    return _without_one(":", line, rng)


def lost_quote(line, rng, real_words):
    """One quotation mark, or both."""
    if '"' in line and rng.random() < 0.3:
        return Planted(line.replace('"', "", 2))
    return _without_one('"', line, rng)


def lost_indentation(line, rng, real_words):
    """One space, one level, or all of it."""
    margin = len(line) - len(line.lstrip())
    return Planted(line[rng.choice([1, 2, margin]) :]) if margin else None


def extra_indentation(line, rng, real_words):
    return Planted(" " * rng.choice([1, 2]) + line)


KINDS = [
    *[misspelt_word] * 3,
    dropped_word,
    doubled_word,
    swapped_words,
    wrong_value,
    lost_colon,
    lost_quote,
    lost_indentation,
    extra_indentation,
]
