"""Says what is wrong with a sentence that no reading fits, from how far any got and what it wanted there."""

from __future__ import annotations

from dataclasses import replace

from cardlang.dsl.diagnostics import Facts, Mistake, closest, guessed

from .. import english
from . import habits
from .patterns import Word
from .tokens import Tokens
from .vocabulary import Lexicon

THE_END = "the end of the line"
_MOST_ALTERNATIVES_SHOWN = 4
_MOST_WORDS_LISTED = 24
_VAGUE = ("unexpected-word", "incomplete", "unknown-word", "wrong-type", "unclear-reference")
_EVERYDAY_WORDS = frozenset(
    ("at", "it", "none", "this", "they", "then", "search", "and", "the", "its", "for", "with", "while", "each", "into")
    + ("more", "set", "had", "next", "get", "by", "than", "less")
)


def explained(t: Tokens) -> Mistake:
    at = t.furthest
    slip = _slip(t) if at < len(t.tokens) and t.tokens[at].kind == "word" else None
    if t.complaint and (t.complaint[0] > at or (t.complaint[0] == at and not slip)):
        mistake = t.complaint[1]
    else:
        mistake = slip or _unexpected(t)
    found = mistake.diagnostic
    if found.code in _VAGUE and (hint := habits.hint_for(t.sentence.span.text, may_be_a_slip=mistake is slip)):
        facts = Facts(is_surplus=found.facts.is_surplus, is_unplaced=found.facts.is_unplaced)
        mistake.diagnostic = replace(found, help=hint, fix=None, facts=facts)
    return mistake


def _unexpected(t: Tokens) -> Mistake:
    expected, hint = _expected(t)
    if t.furthest >= len(t.tokens):
        message = f"this line stops too early: {expected} should come next" if expected else "this line is not complete"
        return Mistake("incomplete", message, t.tokens[-1].span, hint)
    token = t.tokens[t.furthest]
    written = token.span.text if token.kind == "text" else f'"{token.span.text}"'
    if token.key == "/":
        hint = "to halve a number, write half_up(...) or half_down(...)"
    if t.furthest == 0:
        mistake = Mistake("unknown-word", f"{t.title} has nothing here that starts with {written}", token.span, hint)
    else:
        message = f"{written} does not fit here" + (f": expected {expected}" if expected else "")
        mistake = Mistake("unexpected-word", message, token.span, hint)
    facts = Facts(is_surplus=expected == THE_END and t.furthest > 0, is_unplaced=True)
    mistake.diagnostic = replace(mistake.diagnostic, facts=facts)
    return mistake


def _slip(t: Tokens) -> Mistake | None:
    """A word that is nearly one of those wanted."""
    kinds: dict[str, str] = {}
    for what, _ in t.wanted:
        if isinstance(what, Lexicon):
            kinds.update(dict.fromkeys(what.names(), what.kind))
        elif isinstance(what, Word) and what.text[0].isalpha():
            kinds.setdefault(what.text, "word")
    for length in (3, 2, 1):
        tokens = t.tokens[t.furthest : t.furthest + length]
        if len(tokens) < length or any(token.kind != "word" for token in tokens):
            continue
        written = " ".join(token.value for token in tokens)
        joined = [name for name in kinds if length > 1 and name.casefold() == written.replace(" ", "").casefold()]
        match = closest(written, joined or [name for name in kinds if length == 1 or name.count(" ") == length - 1])
        if match and match.casefold() != written.casefold() and _is_likely(written, match, kinds[match]):
            kind = kinds[match]
            message = f'"{written}" does not fit here' if kind == "word" else f'{t.title} has no {kind} "{written}"'
            return Mistake("unknown-word", message, tokens[0].span.to(tokens[-1].span), guessed(written, match))
    return None


def _is_likely(written: str, match: str, kind: str) -> bool:
    """An everyday word is no slip, and neither is a word that only resembles a small word of the language."""
    written = written.casefold()
    is_near = abs(len(written) - len(match)) <= 1 and (written[0] == match[0] or written[1:] in (match, match[1:]))
    return written not in _EVERYDAY_WORDS and (
        kind != "word" or is_near or match[1:] == written or sorted(written) == sorted(match)
    )


def _expected(t: Tokens) -> tuple[str, str | None]:
    described = [what for what, _ in t.wanted if isinstance(what, str)]
    lexicons = [what for what, _ in t.wanted if isinstance(what, Lexicon) and what.names()]
    words = [f'"{what.text}"' for what, _ in t.wanted if isinstance(what, Word)]
    wanted = list(dict.fromkeys(described or [*(english.with_article(one.kind) for one in lexicons), *words]))
    phrases = list(dict.fromkeys(str(within) for _, within in t.wanted if within))
    hint = None
    if 0 < len(phrases) <= 2 and t.furthest:
        hint = "it is written: " + "; or: ".join(phrases)
    elif len(lexicons) == 1 and not described:
        names = [name for name in lexicons[0].names() if english.drop_s(name) == name or " " in name]
        is_said = len(wanted) <= _MOST_ALTERNATIVES_SHOWN and t.furthest
        lead = "there are" if is_said else f"{english.with_article(lexicons[0].kind)} would fit"
        hint = f"{lead}: {', '.join(names)}" if len(names) <= 16 else None
    elif not described and len(wanted) > _MOST_ALTERNATIVES_SHOWN and t.furthest and not t.is_printed:
        hint = "it could be: " + ", ".join(word.strip('"') for word in wanted[:_MOST_WORDS_LISTED])
    return english.listed(wanted, "or") if len(wanted) <= _MOST_ALTERNATIVES_SHOWN else "", hint
