"""What a designer meant by a character that the language has no use for."""

from __future__ import annotations

import re

from .diagnostics import Mistake
from .fixes import Fix
from .lexer import QUOTES
from .source import Span

_NAME_HINT = 'a name is written "like this"'
_SINGLE_QUOTED = re.compile(r"""['‘‚]([^"\\]+?)['’‘](?!\w)""")
# After 'Thieves' in 'Thieves' Den', the next mark closes too.
_CLOSES_AGAIN = re.compile(r"(?:[^'‘’#]|(?<=\w)['’](?=\w))*(?<![\s(,])['’](?!\w)")
_SYMBOLS = {"≥": ">=", "≤": "<=", "≠": "!=", "×": "*", "&&": "and", "||": "or"}


def stray_character(span: Span) -> Mistake:
    line, at = span.source.lines[span.line - 1], span.column - 1
    character = line[at]
    if character in QUOTES:
        return Mistake("syntax", "this quotation mark has no partner", span, _NAME_HINT)
    if character in "'‘’‚":
        return Mistake("syntax", "names go in double quotes", span, _NAME_HINT, _double_quoted(span))
    for symbol, meant in _SYMBOLS.items():
        if line.startswith(symbol, at):
            span = span._replace(end=span.column + len(symbol))
            spaced = line[at - 1 : at].isspace() and line[span.end - 1 :][:1].isspace()
            fix = Fix.of_span(span, meant if spaced or not meant.isalpha() else f" {meant} ", safe=True)
            return Mistake("syntax", f'"{symbol}" has no meaning here', span, f'write "{meant}"', fix)
    shown = f'"{character}"' if character.isprintable() else f"the invisible character U+{ord(character):04X}"
    return Mistake("syntax", f"{shown} has no meaning here", span, "only a text in quotes can hold it")


def _double_quoted(opening: Span) -> Fix | None:
    line, at = opening.source.lines[opening.line - 1], opening.column - 1
    match = _SINGLE_QUOTED.match(line, at)
    if not match or line[at - 1 : at].isalnum():
        return None
    is_clear = not _CLOSES_AGAIN.match(line, match.end()) and not re.search(r"\s['‘]", match[1])
    # In "'Tis the dogs' day" both marks are apostrophes. A field's text is its whole value.
    is_a_value = line[:at].rstrip().endswith(":")
    is_clear &= not (is_a_value and line[match.end() :].lstrip()[:1].isalnum())
    return Fix.of_span(opening._replace(end=match.end() + 1), f'"{match[1]}"', safe=is_clear)
