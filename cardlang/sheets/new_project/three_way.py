"""Brings a file up to date with its sheet. What differs from the file as it was last written is the designer's."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from ...compiler.check.declarer import FOR_GAMES, FOR_SETS
from ...dsl.formatter import INDENT
from ...dsl.lexer import lex, unquoted
from ...runtime.names import fold

CARD = "card"
ABILITIES = "its text"  # a card's abilities are one part, as no line of them makes sense without the others
NO_CARDS = (*FOR_SETS, *FOR_GAMES, "cardlang", "set", "game", "rules", "deck", "scenario")  # as a first word
_FIELD = re.compile(r"(?:field +)?([\w ]+?) *:")
Parts = dict[str, list[str]]


@dataclass
class Block:
    """A line at the margin, with the comments above it and the lines under it."""

    heading: str
    body: list[str] = field(default_factory=list)
    above: list[str] = field(default_factory=list)

    @property
    def key(self) -> tuple[str, str]:
        """What it declares: its kind, and its name."""
        tokens = lex(self.heading, 1).tokens
        first = tokens[0].casefold() if tokens else ""
        if first in ("set", "rules"):
            return "header", ""
        if name := next((token for token in tokens if token.type == "TEXT"), None):
            return first if first in NO_CARDS else CARD, fold(unquoted(name))
        return first, fold(re.split("[:,#]", self.heading)[0])

    @property
    def lines(self) -> list[str]:
        return [*self.above, *filter(None, [self.heading]), *self.body]


def blocks_in(text: str) -> list[Block]:
    blocks: list[Block] = []
    loose: list[str] = []  # comments and empty lines, which go with what follows
    for line in (line.rstrip() for line in text.split("\n")):
        if not line or line.startswith("#"):
            loose += [line] if line or loose else []
            continue
        if line[0].isspace() and blocks:
            blocks[-1].body += [*loose, line]
        else:
            blocks.append(Block(line, above=loose))
        loose = []
    return [*blocks, Block("", above="\n".join(loose).rstrip().split("\n"))] if loose else blocks


def text_of(blocks: Sequence[Block]) -> str:
    return "\n".join("".join(f"{line}\n" for line in block.lines) for block in blocks)


def _bare(lines: Sequence[str]) -> list[str]:
    return [" ".join(line.split()) for line in lines if line.strip()]


@dataclass
class Merger:
    fields: Collection[str]
    # For each card whose text has changed in the sheet: the lines that keep that text without playing it.
    new_texts: Mapping[tuple[str, str], list[str]]
    tell: Callable[[str], None]

    def merged(self, last: Sequence[Block], now: Sequence[Block], new: Sequence[Block]) -> list[Block]:
        """The sheet's blocks in its order, and each of the designer's after the one that it followed."""
        was, wanted = {block.key: block for block in last}, {block.key: block for block in new}
        mine: dict[tuple[str, str], Block] = {}
        after: dict[tuple[str, str] | None, list[Block]] = {}
        anchor = None
        for block in now:
            key = block.key
            if key in wanted and key not in mine:
                mine[key], anchor = block, key
            elif key not in was or key in mine:
                after.setdefault(anchor, []).append(block)
            elif _bare(block.lines) != _bare(was[key].lines):
                self.tell(f"{_named(block)} is no longer in the sheet, and is kept as you have changed it by hand")
                after.setdefault(anchor, []).append(block)
            else:
                self.tell(f"{_named(block)} is no longer in the sheet, and is removed")
        blocks = after.get(None, [])
        for key, block in wanted.items():
            blocks += [self._block(was.get(key), mine[key], block) if key in mine else block, *after.get(key, [])]
        return blocks

    def _block(self, last: Block | None, mine: Block, new: Block) -> Block:
        if last and _bare(mine.lines) == _bare(last.lines):
            return new
        if last and _bare(new.lines) == _bare(last.lines):
            return mine
        was, now, wanted = self._parts(last or Block("")), self._parts(mine), self._parts(new)
        # Fields go before abilities.
        order = list({**now, ABILITIES: []})
        added, at = [name for name in wanted if name not in order], order.index(ABILITIES)
        parts = {
            name: self._part(mine, name, was.get(name, []), now.get(name, []), wanted.get(name, []))
            for name in (*order[:at], *added, *order[at:])
        }
        [heading] = parts.pop("its heading")
        body = [line for lines in parts.values() for line in lines]
        heading, comment = _without_comment(heading)
        heading = heading.removesuffix(":") + ":" * any(not line.lstrip().startswith("#") for line in body)
        return Block(heading + comment, body, mine.above)

    def _part(self, block: Block, name: str, last: list[str], mine: list[str], new: list[str]) -> list[str]:
        if _bare(mine) in (_bare(last), _bare(new)):
            return new
        if name == ABILITIES and block.key in self.new_texts:
            self.tell(f"{_named(block)} has new text in the sheet, and abilities that you wrote; it now holds both")
            return [*_without_not_yet(mine, last), *self.new_texts[block.key]]
        if name != ABILITIES and _bare(new) != _bare(last):
            sheets = " ".join(_bare(new)) or "nothing"
            self.tell(f"{_named(block)}: you changed {name} by hand, and that is kept; the sheet now gives {sheets}")
        return mine

    def _parts(self, block: Block) -> Parts:
        parts: Parts = {"its heading": [block.heading.removesuffix(":")] if block.heading else []}
        margin = min((len(line) - len(line.lstrip()) for line in block.body if line[:1].isspace()), default=0)
        name, kind = ABILITIES, block.key[0]
        for line in block.body:
            content = line.strip()
            if content.startswith("#") and not parts.get(ABILITIES):
                name = f"{content} {len(parts)}"
            elif content and not content.startswith("#") and not line[margin].isspace():
                name = self._name_of(content, kind)
            # The sheet's lines and the designer's must line up, however the designer indents.
            parts.setdefault(name, []).append(INDENT + line[margin:] if line[:1].isspace() else line)
        return parts

    def _name_of(self, line: str, kind: str) -> str:
        found = _FIELD.match(line)
        name = fold(found[1]).replace(" ", "_") if found else ""
        if kind == CARD:
            return name if name in self.fields else ABILITIES
        return name if line.startswith("field") else line.lstrip("0123456789 ") if kind == "deck" else line


def _named(block: Block) -> str:
    return _without_comment(block.heading)[0].removesuffix(":")[:80]


def _without_comment(heading: str) -> tuple[str, str]:
    tokens = lex(heading, 1).tokens
    end = (tokens[-1].end_column or 1) - 1 if tokens else 0
    return heading[:end], heading[end:]


def _without_not_yet(mine: list[str], last: list[str]) -> list[str]:
    """A card has only one. The designer's own becomes a comment."""
    kept, is_inside = [], False
    for line in mine:
        is_inside = line.startswith(f"{INDENT}not yet") or (is_inside and line.startswith(f"{INDENT} "))
        if not is_inside:
            kept.append(line)
        elif line not in last:
            kept.append(f"{INDENT}# {line.strip()}")
    return kept
