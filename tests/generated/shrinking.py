"""Cuts failing cards down to the least that fails in the same way."""

import re
import time
import traceback
from dataclasses import replace

from .hangs import deadline
from .trials import try_cards


def signature(error):
    """What two failures share if they are likely to be one fault."""
    error = error.__cause__ if isinstance(error.__cause__, Exception) else error
    frame = traceback.extract_tb(error.__traceback__)[-1]
    message = re.sub(r"\d+", "N", str(error).split("\n")[0])
    if isinstance(error, AssertionError):
        return f"{frame.name}: {message[:40] or frame.line}"
    return f"{type(error).__name__}: " + re.sub(r"'.*?'", "NAME", message)[:60]


def failure(words, cards, seeds):
    try:
        try_cards(words, cards, seeds, deadline)
    except Exception as error:
        return error
    return None


def _indent(line):
    return len(line) - len(line.lstrip())


def _with_fewer_lines(text):
    """Without a line and those under it, or with those under it in its place."""
    lines = text.split("\n")
    for start, line in enumerate(lines):
        end = next((at for at in range(start + 1, len(lines)) if _indent(lines[at]) <= _indent(line)), len(lines))
        is_alone = start and _indent(lines[start - 1]) < _indent(line)
        if not (is_alone and (end == len(lines) or _indent(lines[end]) < _indent(line))):
            yield "\n".join(lines[:start] + lines[end:])
        if end > start + 1 and (_indent(line) or line.startswith("while")):
            under = [re.sub(r"^( *)- ", r"\1", inner[2:]) for inner in lines[start + 1 : end]]
            yield "\n".join(lines[:start] + under + lines[end:])


def _with_simpler_parts(text, parts):
    for part in parts:
        if part.text in text:
            whole_words = re.compile(rf"(?:(?<!\w)|(?=,)){re.escape(part.text)}(?!\w)")
            inner = [other.text for other in parts if other.family is part.family and other.text in part.text]
            for simpler in [*part.family.simplest, *inner]:
                if len(simpler) < len(part.text):
                    yield re.sub(r"(?<=\S) +", " ", whole_words.sub(simpler, text))


def _smaller(card):
    def texts(text):
        return filter(None, [*_with_fewer_lines(text), *_with_simpler_parts(text, card.parts)])

    smaller = [replace(card, abilities=text) for text in texts(card.abilities)]
    for at, declaration in enumerate(card.declarations):
        before, after = card.declarations[:at], card.declarations[at + 1 :]
        smaller.append(replace(card, declarations=before + after))
        smaller += [replace(card, declarations=(*before, text, *after)) for text in texts(declaration)]
    return sorted(dict.fromkeys(smaller), key=lambda candidate: len(candidate.source))


def shrink(words, cards, error, seconds):
    """The smallest cards found, and their failure. A smaller deck plays other games, so more seeds are tried."""
    seeds = [error.game_seed, *range(5)] if hasattr(error, "game_seed") else []
    wanted, tried = signature(error), set()
    give_up_at = time.monotonic() + seconds

    def still_fails(candidates):
        nonlocal error
        key = tuple(card.source for card in candidates)
        if key in tried or time.monotonic() > give_up_at:
            return False
        tried.add(key)
        found = failure(words, candidates, seeds)
        if found is None or signature(found) != wanted:
            return False
        error = found
        return True

    def fewer():
        half = len(cards) // 2
        return [cards[:half], cards[half:], *(cards[:at] + cards[at + 1 :] for at in range(len(cards)))]

    def simpler():
        return ([*cards[:at], small, *cards[at + 1 :]] for at, card in enumerate(cards) for small in _smaller(card))

    for candidates in (fewer, simpler):
        while found := next((some for some in candidates() if some and still_fails(some)), None):
            cards = found
    return cards, error
