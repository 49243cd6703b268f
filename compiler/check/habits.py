"""Things that designers write from habit, with how the language says them."""

from __future__ import annotations

import re

_HINTS = [
    (re.compile(pattern, re.IGNORECASE), hint)
    for pattern, hint in (
        (r"^//", 'a comment starts with "#"'),
        (r"[+-]\d+/[+-]\d+", 'name each stat: "+1 this and +1 that"'),
        (r"^at the (start|beginning|end)\b", 'write "when your turn begins:" or "when your turn ends:"'),
        (r"\bthis (?!turn)", 'a card calls itself "self"'),
        (r"^they\b", 'name the player: "opponent", "that player"'),
        (r"\bits (controller|owner)\b(?!['’]s)", 'write "it.controller" or "it.owner"'),
        (r"\bthat (much|many)\b", 'write "event.amount"'),
        (r"\bany target\b", 'say what it may be: "target card or player"'),
        (r"\bor (less|more|fewer|greater)\b", 'compare with "where", as in: where it.cost <= 2'),
        (r"^search\b", 'write "put a card in your deck into your hand", and then "shuffle your deck"'),
        (r"\bgains? control\b.*\b(until|this turn)\b", 'write "you control ... until end of turn"'),
        (r"\w you control\b(?! (an?|no|another)\b)", 'write "friendly" before the noun'),
        (r'(?<!"" )\bcounters? on\b', 'a counter has its name in quotes, as in: put 2 "charge" counters on self'),
        (r"^as an? (additional|extra) cost", 'write "extra cost:" and the cost'),
        (r".\bwhile\b", '"while ...:" goes on a line of its own, with the ability under it'),
        (r"^action \d", 'a cost is a verb, as in "action pay 2:"'),
        (r"^your \w+s (get|have)\b", 'write "each friendly ... has"'),
        (r"\bthen\b|\band (draw|lose|gain|deal|discard|destroy)", "put each thing that happens on a line of its own"),
    )
]


def hint_for(sentence: str) -> str | None:
    words = re.sub(r'"[^"]*"', '""', sentence)
    return next((hint for pattern, hint in _HINTS if pattern.search(words)), None)
