"""Things that designers write from habit, with how the language says them."""

from __future__ import annotations

import re

FOR_A_COLON = (",", "then")
STARTS_A_CLAUSE = re.compile(r"(?i)\d|(if|or|and|once|twice|only|the|first|second|third|fourth|fifth)$")
_WHOSE = 'say whose zone it is: "your", "your opponent\'s" or "its owner\'s"'
_ONE_WORD = 'its name is one word, and may be printed as more: two_words, called "two words"'
# These are no slips of the pen, however like some word of the game they look.
_SURE_HINTS = [
    (r"\b(to|into|from) (hand|deck|graveyard)$", _WHOSE),
    (r"^when.* kills\b", 'write "destroys"'),
]
_HINTS = [
    *_SURE_HINTS,
    (r"^(field|stat|trait|pool|number|status|link) \w+ \w+$", _ONE_WORD),
    (r"\b(until it|next to target)\b", 'name it first with "let NAME = ...", and then write its name here'),
    (r"\buntil .* or until (the )?end of turn$", 'the fixed time comes first: "until end of turn or until ..."'),
    (r"^if it dies$", 'cards die only once the effect is over: listen for it with "next time"'),
    (r"^when[^,]*, \w+ or ", 'join events with "or" alone'),
    (r"\bcannot \w+ more than\b", 'compare two amounts under "while", as in: while times(EVENT this turn) > 0:'),
    (r"^//", 'a comment starts with "#"'),
    (
        r"\b(died|played|cast|drawn|drew|attacked) this game\b",
        "only this turn's events are counted; keep a longer count with a counter",
    ),
    (r"\bthe (graveyard|deck|hand)\b", _WHOSE),
    (r"^(when\w*|before) \w+ed$", 'say what it happens to, as in "when this is ..."'),
    (r"^(\w+|.* to) (enemy|friendly) \w+$", 'say which: put "target", "a" or "each" before these words'),
]


def hint_for(sentence: str, *, may_be_a_slip: bool) -> str | None:
    words = re.sub(r'"[^"]*"', '""', sentence)
    hints = _SURE_HINTS if may_be_a_slip else _HINTS
    return next((hint for pattern, hint in hints if re.search(pattern, words, re.IGNORECASE)), None)
