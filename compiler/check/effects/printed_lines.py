"""Reads the lines of a card that are in printed English, and says what stands in the way of one that cannot be."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from cardlang.dsl.diagnostics import Mistake
from cardlang.dsl.nodes import Line, Sentence, Token
from cardlang.dsl.printed_lines import is_in_words, looks_printed
from cardlang.dsl.source import Span

from ...phrases import printed_words
from ...phrases.matcher import Matcher
from ...phrases.printed_words import STOP, is_a_bullet
from ...phrases.tokens import Mismatch
from ..meanings import MEANINGS
from ..report import Report
from ..scope import Scope

T = TypeVar("T")
_MOST_PREFIXES_TRIED = 24


def with_bullets_joined(lines: Sequence[Line]) -> list[Line]:
    """A card prints its bullets under "Choose one" with no indent."""
    joined: list[Line] = []
    for line in lines:
        if joined and is_a_bullet(line) and _wants_bullets(joined[-1]):
            joined[-1] = replace(joined[-1], indented=(*joined[-1].indented, line))
        else:
            joined.append(line)
    return joined


def _wants_bullets(line: Line) -> bool:
    return line.first_key != "-" and "choose" in text_of(line).casefold() and all(map(is_a_bullet, line.indented))


def text_of(line: Line) -> str:
    """As it was typed, without its comment. The parser drops a full stop at the end."""
    last = line
    while last.inline:
        last = last.inline
    rest = line.span.source.lines[line.span.line - 1][last.span.end - 1 :].partition("#")[0].rstrip()
    return Span(line.span.source, line.span.line, line.span.column, last.span.end + len(rest)).text


def can_be_printed(line: Line) -> bool:
    last = line
    while last.inline:
        last = last.inline
    is_flat = not (last is not line and last.indented) and all(
        is_a_bullet(one) and not one.indented for one in line.indented
    )
    return is_flat and not line.broken and not any(one.broken for one in line.indented)


def is_meant_as_printed(line: Line) -> bool:
    first = line.head.atoms[0] if line.head.atoms else None
    if isinstance(first, Token) and first.value[:1].islower():
        return False
    return can_be_printed(line) and is_in_words(text_of(line))


def either_way(line: Line, short: Callable[[bool], T], printed: Callable[[bool], T]) -> T:
    """Reads a line in the style that it seems to be in, and failing that in the other. Each is told to make haste."""
    styles = [printed, short] if is_meant_as_printed(line) else [short, printed]
    for style in styles:
        try:
            if style is short or can_be_printed(line):
                return style(True)
        except Mismatch:
            continue
        except Mistake as mistake:
            if style is styles[0] or mistake.diagnostic.code != "too-long":  # a printed line may be longer
                raise
    return styles[0](False)


def is_a_cost(line: Line) -> bool:
    keys = [getattr(atom, "key", "") for atom in line.head.atoms]
    return keys[:1] == ["as"] and keys[3:4] == ["cost"] or "rather" in keys


def wording_of(line: Line, is_keywords: bool) -> dict[int, str]:
    """By line number, the words that the card prints as they are. Bare keywords are printed with their reminders."""
    is_printed = is_meant_as_printed(line) and (not is_keywords or looks_printed(text_of(line)))
    return {one.span.line: text_of(one) for one in (line, *line.indented)} if is_printed else {}


def read(line: Line, kind: str, scope: Scope, report: Report, *given: Any, is_hasty: bool) -> Any:
    sentence = printed_words.printed_sentence(line, scope.words)
    if not sentence.atoms:
        return None
    was_printed, scope.is_printed = scope.is_printed, True
    try:
        return report.read_once(sentence, kind, scope, *given, is_hasty=is_hasty, is_printed=True)
    except Mistake as mistake:
        raise _with_nearest(mistake, sentence, kind, scope, given) from None
    finally:
        scope.is_printed = was_printed


def _with_nearest(mistake: Mistake, sentence: Sentence, kind: str, scope: Scope, given: Sequence[Any]) -> Mistake:
    """Points at all the words that could not be placed, and shows how much of the line works."""
    found = mistake.diagnostic
    tokens = [atom for atom in sentence.atoms if isinstance(atom, Token)]
    at = next((at for at, token in enumerate(tokens) if token.span[1:3] == found.span[1:3]), None)
    if at is None or found.code not in ("unexpected-word", "unknown-word", "incomplete") or found.fix:
        return mistake
    rest = [token for token in tokens[at:] if token.line == tokens[at].line]
    last = next((token for token, after in zip(rest, rest[1:], strict=False) if after.key == STOP), rest[-1])
    if found.facts.is_unplaced:
        span = found.span.to(last.span)
        found = replace(found, span=span, message=f'these words cannot be placed: "{span.text}"')
    if nearest := _longest_that_works(tokens, at, kind, scope, given):
        found = replace(found, help="; ".join(filter(None, [found.help, f'this much works: "{nearest}."'])))
    mistake.diagnostic = replace(
        found, help=found.help or f"cardlang words {scope.words.game.name} lists the words that a card can use"
    )
    return mistake


def _longest_that_works(tokens: Sequence[Token], end: int, kind: str, scope: Scope, given: Sequence[Any]) -> str:
    for length in range(end, max(0, end - _MOST_PREFIXES_TRIED), -1):
        if tokens[length - 1].kind == "symbol" or tokens[length - 1].line != tokens[0].line:
            continue
        prefix = Sentence(tuple(tokens[:length]), tokens[0].span.to(tokens[length - 1].span))
        try:
            Matcher(prefix, "", is_hasty=True, is_printed=True).whole(MEANINGS, kind, scope.inner(), *given)
        except (Mismatch, Mistake):
            continue
        return prefix.span.text
    return ""
