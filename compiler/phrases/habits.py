"""Things that designers write from habit, with how the language says them."""

from __future__ import annotations

import re
from dataclasses import replace

from cardlang.dsl.diagnostics import Diagnostic, Facts
from cardlang.dsl.fixes import Fix

FOR_A_COLON = (",", "then")
FOR_ALWAYS = {"gets": "has", "get": "have", "becomes": "is", "become": "are"}
STARTS_A_CLAUSE = re.compile(r"(?i)\d|(if|or|and|once|twice|only|the|first|second|third|fourth|fifth)$")
SELF = 'a card calls itself "self"'
_COUNTER = 'a counter has its name in quotes, as in: put 2 "charge" counters on self'
_AT_A_TIME = 'write "when your turn begins:" or "when your turn ends:", and inside an effect, "next time" for "when"'
_WHOSE = 'say whose zone it is: "your", "enemy" or "its owner\'s"'
_ONE_WORD = 'its name is one word, and may be printed as more: two_words, called "two words"'
_AN_OBJECT = re.compile(r" +(target|an?|another|each|all|the|your|self|\d+)\b", re.IGNORECASE)
# These are no slips of the pen, however like some word of the game they look.
_SURE_HINTS = [
    (r"^(put|remove) \w+ \w+ counters? (on|from)\b", _COUNTER),
    (r"\bkill(s|ed)?\b", 'write "destroy", "destroys" or "is destroyed"'),
    (r"\b(to|into|from) (hand|deck|graveyard)$", _WHOSE),
]
_HINTS = [
    *_SURE_HINTS,
    (r"\bself from your\b", 'put the whole ability under "while self is in your ...:", and leave out "from ..."'),
    (r"^(field|stat|trait|pool|number|status|link) \w+ \w+$", _ONE_WORD),
    (r"\bno longer\b", 'write "becomes not ...", or in a condition, "is not ..."'),
    (r"^//", 'a comment starts with "#"'),
    (r"^[\w ]+ \([\w ,']+ \w+ \w+\.\)$", "leave the reminder out: it is printed for you"),
    (r"[+-]\d+/[+-]\d+", 'name each stat: "+1 this and +1 that"'),
    (r"^(when\w*|before) \w+ or (an?|another)\b", 'give each its event, as in "self dies or another ... dies"'),
    (r"^(when|whenever|before) [^,]*, \w+s( \w+)?,? or\b", 'join events with "or": "enters or attacks or blocks"'),
    (r"\buntil (?!end of|your next|the end).* or until\b", 'write "until end of turn or until EVENT"'),
    (r"\buntil (it|that)\b", 'name the card first, with "let NAME = ...", and write "until NAME ..."'),
    (r"\bnext to target\b", 'name the card first, with "let NAME = target ...", and write "next to NAME"'),
    (r"\b(into|in|from) an? (graveyard|hand|deck)\b", 'say whose zone it is: "your", "enemy" or "any"'),
    (r"^at (the )?(start|beginning|end)\b", _AT_A_TIME),
    (r"\bthis way\b", 'name the cards where they are moved, with "as NAME" at the end of that line'),
    (r"\bthis game\b", "only this turn's events are counted; keep a longer count with a counter"),
    (r"\bthis (?!turn)", SELF),
    (r"^\w+ enters (?!play)\w", 'write "before self enters:", and under it what happens to the card'),
    (r"\b(played|cast|died|attacked|drew|drawn)\b.*\bthis turn", "count events: times(EVENT this turn) > 0"),
    (r"\w at random\b", 'put "random" before the noun: "a random card"'),
    (r"\bthe (battlefield|field|graveyard|deck)\b", _WHOSE),
    (r"\bequal to\b", "write the amount where its number would stand, as in: draw self.cost cards"),
    (r"^(flip|toss) a coin|^roll\b", "write: let roll = a random number from 1 to 2"),
    (r"\ba random number\b", "name it first: let roll = a random number from 1 to 6"),
    (r"^set (the|its|your|self)\b", 'write "... gets base STAT 1", or for a total, "you.STAT = 1"'),
    (r"\bduring\b", 'put the line under "until your next turn:", or use "next time EVENT:"'),
    (r"^(?!while|if|when|before|action).*\bcannot\b.*\b(if|unless)\b", 'put the rule under "while CONDITION:"'),
    (r"\badjacent\b", 'write "next to self" after the noun'),
    (r"\b(more|fewer|less)\b.*\bthan\b", 'compare two amounts with ">" or "<"'),
    (r"^they\b", 'name the player: "opponent", "that player"'),
    (r"\bits (controller|owner)\b(?!['’]s)", 'name the card with "let", and write "NAME.controller"'),
    (r"\bthat (much|many)\b", 'write "event.amount"'),
    (r"\bany target\b", 'name the card types that it may be: "target TYPE or player"'),
    (r"\bor (less|more|fewer|greater)\b", 'compare with "where", as in: where it.cost <= 2'),
    (r"^search\b", 'write "put a card in your deck into your hand", and then "shuffle your deck"'),
    (r"\bgains? control\b.*\b(until|this turn)\b", 'write "you control ... until end of turn"'),
    (r"\w you control\b(?! (an?|no|another)\b)", 'write "friendly" before the noun'),
    (r'(?<!"" )\bcounters? on\b', _COUNTER),
    (r"^if .*\bdies\b(?! this turn)", "damage destroys a card only once the effect is over, so compare its stats"),
    (r"^(when\w*|before) \w+ed$", 'say what it happens to, as in "when self is ...:"'),
    (r"^(\w+|.* to) (enemy|friendly) \w+$", 'say which: put "target", "a" or "each" before these words'),
    (r"\bcosts? \w+ (less|more)\b", 'write a bonus to what is paid, as in "self has -1 price"'),
    (r"^as an? (additional|extra) cost", 'write "extra cost:" and the cost'),
    (r".\bwhile\b", '"while ...:" goes on a line of its own, with the ability under it'),
    (r"^action \d", 'a cost is a verb, as in "action pay 2:"'),
    (r"^your \w+s (get|have)\b", 'write "each friendly ... has"'),
    (r"^double\b", 'name the card with "let", and write "NAME gets +NAME.STAT STAT"'),
    (r"\bthe [\w -]+ with the (highest|lowest)\b", 'several may be tied, so write "a" or "each" for "the"'),
    (r"\b(to|from|on) the \w+$", 'say which: "target TYPE", or under a heading, "that TYPE" or "event.NAME"'),
    (r"\bthen\b|\band (draw|lose|gain|deal|discard|destroy)", "put each thing that happens on a line of its own"),
]


def hint_for(sentence: str, *, may_be_a_slip: bool) -> str | None:
    words = re.sub(r'"[^"]*"', '""', sentence)
    hints = _SURE_HINTS if may_be_a_slip else _HINTS
    return next((hint for pattern, hint in hints if re.search(pattern, words, re.IGNORECASE)), None)


def about_self(found: Diagnostic) -> Diagnostic:
    """With a hint and a fix, if the mistake is at a card's own name or at "this ..."."""
    if found.code not in ("unknown-word", "unexpected-word") or not found.within:
        return found
    span = found.span
    names = [re.escape(found.within), *([r"this \w+"] if found.facts.is_about_self else [])]
    match = re.compile(rf"(?i)(?:{'|'.join(names)})\b").match(span.source.lines[span.line - 1], span.column - 1)
    if not match or (found.fix and " " not in match[0]):
        return found
    if _AN_OBJECT.match(match.string, match.end()):
        return found  # the name is also a verb
    span = span._replace(end=match.end() + 1)
    fix = Fix.of_span(span, "self", safe=False)
    return replace(
        found,
        code="unexpected-word",
        message=f'"{span.text}" does not fit here',
        span=span,
        help=SELF,
        fix=fix,
        facts=Facts(),
    )
