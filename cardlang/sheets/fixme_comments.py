"""The comment that `import` leaves on a line with a mistake."""

from __future__ import annotations

import re

from ..dsl.diagnostics import Diagnostic
from ..dsl.lexer import QUOTES, lex
from .cell_text import one_line

MARK = "FIXME"  # no part of the language, so a card that has it in place of a value cannot be played by mistake
LONGEST_MARK = 500
_NO_QUOTES = str.maketrans(QUOTES, "'" * len(QUOTES))  # in a mark, one could close a text that its line left open
_WITH_A_PLACE = re.compile(rf"# {MARK} (?:worksheet '.{{1,100}}', )?row [0-9]+(?::|, column [A-Z]+\b)")


def marked(line: str, mistake: Diagnostic) -> str:
    words = one_line("; ".join(filter(None, [mistake.message, mistake.help])))[:LONGEST_MARK]
    return f"{line}  # {MARK} {words.translate(_NO_QUOTES)}".rstrip()


def unmarked(line: str) -> str:
    """A designer's own FIXME names no row, and stays. So does one in a text."""
    if not _WITH_A_PLACE.search(line):
        return line
    tokens = lex(line, 1).tokens
    mark = _WITH_A_PLACE.search(line, (tokens[-1].end_column or 1) - 1 if tokens else 0)
    return line[: mark.start()].rstrip() if mark else line
