"""From the text of a cell to the language's."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from ..compiler.ir import types
from ..compiler.ir.declarations import Field
from ..dsl import layout
from ..dsl.formatter import INDENT, format_source
from ..dsl.lexer import lex
from ..dsl.source import Source, quoted
from .cell_text import is_a_dash, one_line
from .columns import is_prose
from .tables import Cell

_YES = ("yes", "y", "true", "1", "x", "✓", "✔", "☑")
_NO = ("no", "n", "false", "0", "☐")
_DECIMAL = re.compile(r"[-+−]?[0-9]{1,9}(?:[.,][0-9]{1,9})?(?:[eE][-+]?0?[0-9])?")
_GROUPED = re.compile(r"[-+−]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_PLAINLY_GROUPED = re.compile(r"[-+−]?[1-9][0-9]{0,2}(?:(?:[ \xa0\u202f'’][0-9]{3})+|([.,])[0-9]{3}\1[0-9]{3})")
RUNS = ("effect", "when", "whenever", "before", "action")  # these take statements, so a keyword ends them
STARTS_A_HEADING = (*RUNS, "while", "extra", "optional", "alternative", "rules")


class Unclear(Exception):
    """A cell could mean two things."""


def _number(text: str) -> float:
    return float(text.replace(",", ".").replace("−", "-"))


def truth(text: str) -> bool | None:
    text = f"{_number(text):g}" if _DECIMAL.fullmatch(text) else text.casefold()
    return True if text in _YES else False if text in _NO else None


def says_nothing(text: str, spec: Field, *, is_for_this_type: bool) -> bool:
    """A dash, or an empty tick box in a column for other types of card."""
    if is_a_dash(text):
        return not (is_prose(spec) and is_for_this_type)
    return not is_for_this_type and spec.property.type == types.TRUTH and truth(text) is False


def as_meant(cell: Cell, spec: Field) -> Cell:
    """A format is part of a text, as in AB007, but only the dress of a number, as in $3.00."""
    kind = spec.property.type
    if not cell.number or kind == types.TEXT:
        return cell
    bare = cell._replace(text=cell.number, fault="")
    shown = cell.text.replace(",", "").replace(" ", "")
    if _DECIMAL.fullmatch(shown) and _number(shown) != float(cell.number):
        return cell._replace(fault=f"this cell shows {cell.text}, but holds {cell.number}")
    if kind in (types.NUMBER, types.TRUTH):
        return cell if "%" in shown and not float(cell.number).is_integer() else bare
    has_words = re.search(r"[^\W\d]", shown) and not _DECIMAL.fullmatch(shown)  # as in 2 + Fire
    return cell if has_words else bare


def field_value(cell: Cell, spec: Field) -> str:
    kind, text = spec.property.type, cell.text.strip()
    if kind == types.TEXT:
        return quoted(re.sub(r"\s*[\n\t]\s*", " ", text))
    if kind == types.TRUTH and (answer := truth(text)) is not None:
        return "yes" if answer else "no"
    if kind.many:
        return ", ".join(filter(None, map(one_line, re.split(r"[,;/|\n]", text))))
    if kind == types.NUMBER:
        if _PLAINLY_GROUPED.fullmatch(text):
            return re.sub(r"[^-\d]", "", text.replace("−", "-"))
        if _GROUPED.fullmatch(text) and not cell.number:
            raise Unclear(f"{text} could be {_number(text):g} or {text[:-4]}{text[-3:]}")
        if _DECIMAL.fullmatch(text) and _number(text).is_integer():
            return str(int(_number(text)))
    return one_line(text)


def aligned(text: str) -> list[str]:
    """The lines of a cell, indented with spaces, and with the first line and the outermost at the margin."""
    lines = [(layout.margin_of(line), line) for line in text.split("\n")]
    measured = [(layout.width_of(margin), line[len(margin) :].rstrip()) for margin, line in lines]
    written = [at for at, (_, content) in enumerate(measured) if content]
    if not written:
        return []
    first = next((width for width, content in measured if content and not content.startswith("#")), 0)
    kept = measured[written[0] : written[-1] + 1]
    return [" " * max(0, width - first) + content if content else "" for width, content in kept]


def under_headings(lines: Sequence[str], keywords: Collection[str]) -> list[str]:
    """A cell is awkward to indent in. Without any, a heading takes the lines up to a gap or the next ability."""
    if any(line.startswith(" ") for line in lines):
        return list(lines)
    indented: list[str] = []
    heading, is_in_list = "", False
    for line in lines:
        tokens = lex(line, 1).tokens
        first, opens = tokens[0].casefold() if tokens else "", tokens[-1:] == [":"]
        if not line or (":" in tokens and first in STARTS_A_HEADING) or (first in keywords and heading in RUNS):
            heading = ""
        is_item = bool(heading) and is_in_list and first == "-"
        indented.append(INDENT * (bool(heading) + is_item) + line)
        is_in_list = is_item or (bool(heading) and opens)
        heading = heading or (first if opens else "")
    return indented


def formatted(lines: Sequence[str], depth: int) -> list[str]:
    """Lines with a syntax error stay as they are, and the others are still put in order."""
    heading = ["card:"] * depth
    text = "".join(f"{line}\n" for line in [*heading, *(INDENT * depth + line for line in lines)])
    # Comments alone would be read as standing after the card.
    if all(line.lstrip()[:1] in ("", "#") for line in lines):
        return [INDENT * depth + line.lstrip() for line in lines if line]
    text, mistakes = format_source(Source("", "", text))
    if not mistakes:
        return text.rstrip("\n").split("\n")[depth:]
    return [INDENT * depth + _formatted_alone(line) if line else "" for line in lines]


def _formatted_alone(line: str) -> str:
    content = line.lstrip(" ")
    return line.removesuffix(content) + format_source(Source("", "", content))[0].rstrip("\n")
