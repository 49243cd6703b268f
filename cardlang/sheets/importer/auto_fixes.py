"""Changes to drafted lines that need the checker's word: its safe fixes, and a heading for a bare effect."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...compiler.ir.declarations import HAS_AN_EFFECT
from ...dsl.diagnostics import Diagnostic
from ...dsl.fixes import Fix
from ...dsl.formatter import INDENT
from ...dsl.lexer import lex
from ...dsl.source import Source
from ...project import Project
from .. import cell_values
from ..columns import Own
from .card_lines import Drafted, Drafter, is_code
from .rows import Record

_MOST_ROUNDS = 10  # a line shows one mistake at a time
_LONGEST_QUOTE = 80
_UNDER_EFFECT = 'this stood under no heading, and is now under "effect:"'


class Block(NamedTuple):
    """A card or a definition. Its lines are mended in place."""

    lines: list[Drafted]
    start: int  # the number of its first line
    record: Record | None


class File(NamedTuple):
    lines: list[tuple[Drafted, Record | None]]
    source: Source
    blocks: list[Block]


Checked = tuple[list[File], Project]
_Found = dict[int, list[Diagnostic]]  # by position in a block


def mended(check: Callable[[], Checked], drafter: Drafter) -> Checked:
    """`check` writes out the blocks as they now are, and checks them."""
    checked = _with_safe_fixes(check(), check, drafter)
    tried = _with_effects(checked, check, drafter)
    return checked if tried is checked else _with_safe_fixes(tried, check, drafter)


def _blocks(checked: Checked) -> Iterator[tuple[Source, Block, _Found]]:
    files, project = checked
    on_line: dict[tuple[Source, int], list[Diagnostic]] = {}
    for diagnostic in project.diagnostics:
        on_line.setdefault((diagnostic.span.source, diagnostic.line), []).append(diagnostic)
    for file in files:
        for block in file.blocks:
            found = {at: on_line.get((file.source, block.start + at), []) for at in range(len(block.lines))}
            yield file.source, block, found


def _with_safe_fixes(checked: Checked, check: Callable[[], Checked], drafter: Drafter) -> Checked:
    for _ in range(_MOST_ROUNDS):
        if not sum(_fix(source, block, found, drafter) for source, block, found in _blocks(checked)):
            break
        checked = check()
    return checked


def _fix(source: Source, block: Block, found: _Found, drafter: Drafter) -> bool:
    """From the end backwards, so that each fix finds its place. One that overlaps another waits for the next round."""
    fixes = [d.fix for here in found.values() for d in here if d.fix and d.fix.safe]
    limit, changed = (block.start + len(block.lines), 0), False
    texts = list(source.lines[block.start - 1 : limit[0] - 1]) if fixes else []
    for fix in sorted(fixes, key=lambda fix: fix.start, reverse=True):
        first, last = fix.start[0] - block.start, fix.end[0] - block.start
        if first < 0 or fix.end >= limit or not _is_of_one_cell(block.lines[first : last + 1]):
            continue
        old, line = texts[first : last + 1], block.lines[first]
        new = _fixed(old, fix)
        if new == old or (block.record and not all(text.startswith(INDENT) for text in new)):
            continue
        texts[first : last + 1] = new
        block.lines[first : last + 1] = [line._replace(text=text) for text in new]
        drafter.notes.add(f"mended: {_shown(old)} → {_shown(new)}", line.place)
        limit, changed = fix.start, True
    if changed:
        block.lines[:] = _formatted(block)
    return changed


def _is_of_one_cell(lines: Sequence[Drafted]) -> bool:
    return all(line.place and line.place == lines[0].place and not line.fault for line in lines)


def _fixed(lines: Sequence[str], fix: Fix) -> list[str]:
    return (lines[0][: fix.start[1] - 1] + fix.text + lines[-1][fix.end[1] - 1 :]).split("\n")


def _shown(lines: Sequence[str]) -> str:
    text = " ".join(line.strip() for line in lines)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def _formatted(block: Block) -> list[Drafted]:
    """A line could not be put in order while it had its mistake."""
    lines: list[Drafted] = []
    depth = int(block.record is not None)
    for place, of_a_cell in groupby(block.lines, key=lambda line: line.place):
        group = list(of_a_cell)
        if _is_of_one_cell(group) and group[0].text.startswith(INDENT * depth):
            texts = cell_values.formatted([line.text.removeprefix(INDENT * depth) for line in group], depth)
            group = [Drafted(text, place) for text in texts]
        lines += group
    return lines


def _with_effects(checked: Checked, check: Callable[[], Checked], drafter: Drafter) -> Checked:
    """Every card is tried at once, and those that it does not help are put back."""
    trials: dict[Record, tuple[list[Drafted], list[int], bool]] = {}
    for _, block, found in _blocks(checked):
        kind = block.record and drafter.kind(block.record)
        if block.record and kind and kind.has(HAS_AN_EFFECT) and (loose := _loose(block, found, drafter)):
            # The checker says "misplaced" of a line that it could read as a statement.
            is_sure = any(d.code == "misplaced" for at in loose for d in found[at])
            lines, moved = _under_effect(block.lines, loose)
            trials[block.record] = list(block.lines), moved, is_sure
            block.lines[:] = lines
    if not trials:
        return checked
    checked, is_undone = check(), False
    for _, block, found in _blocks(checked):
        if block.record in trials:
            before, moved, is_sure = trials[block.record]
            compile_now = [not errors_in(found[at]) for at in moved if is_code(block.lines[at].text)]
            if all(compile_now) or (is_sure and compile_now[0] and any(compile_now[1:])):
                for at in moved:
                    drafter.notes.add(_UNDER_EFFECT, block.lines[at].place)
            else:
                block.lines[:], is_undone = before, True
    return check() if is_undone else checked


def errors_in(found: Sequence[Diagnostic]) -> list[Diagnostic]:
    return [diagnostic for diagnostic in found if diagnostic.severity == "error"]


def _loose(block: Block, found: _Found, drafter: Drafter) -> list[int]:
    """The lines that are no ability as they stand, with those under them."""
    cells = {entry.place for entry in block.record.all(Own.ABILITIES)} if block.record else set()
    loose: list[int] = []
    is_loose = follows_a_trigger = False
    for at, line in enumerate(block.lines):
        if line.place not in cells or line.fault:
            is_loose = False
        elif not is_code(line.text):
            follows_a_trigger &= bool(line.text.strip())
        elif not line.text.startswith(INDENT * 2):
            first = "".join(lex(line.text, 1).tokens[:1]).casefold()
            errors = errors_in(found[at])
            meant = {first, *(d.fix.text.casefold().partition(" ")[0] for d in errors if d.fix)}
            is_an_ability = first in cell_values.STARTS_A_HEADING or not meant.isdisjoint(drafter.columns.keywords)
            is_loose = not (is_an_ability or follows_a_trigger) and any(d.code != "never-happens" for d in errors)
            # A statement straight after "when ...: ..." may have been meant as more of that.
            if is_an_ability:
                follows_a_trigger = first in cell_values.RUNS and first != "effect"
        loose += [at] * is_loose
    return loose


def _under_effect(lines: Sequence[Drafted], loose: Sequence[int]) -> tuple[list[Drafted], list[int]]:
    """The new lines, and where the loose ones and their headings are among them."""
    new: list[Drafted] = []
    moved: list[int] = []
    for is_loose, numbered in groupby(enumerate(lines), key=lambda pair: pair[0] in loose):
        group = [line for _, line in numbered]
        if is_loose:
            indented = (line._replace(text=line.text and INDENT + line.text) for line in group)
            group = [Drafted(f"{INDENT}effect:", group[0].place), *indented]
            moved += range(len(new), len(new) + len(group))
        new += group
    return new, moved
