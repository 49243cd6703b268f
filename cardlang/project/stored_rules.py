"""Checks one game. Its rules seldom change, so once they are checked they are stored, with the shipped sets."""

from __future__ import annotations

import sys
from collections.abc import Collection, Sequence

from ..compiler.check.program import Checked, add_sets, check_rules, finish
from ..compiler.check.report import Report, Watcher
from ..compiler.ir.declarations import Program
from ..dsl.diagnostics import Diagnostic
from ..dsl.source import Source
from ..files import disk_cache
from ..runtime.names import fold
from .load_order import Summary, shipped
from .parts import Parts

_MOST_HELD = 16
_REACH_OTHER_SETS = {"type", "list"}  # they add to what the game declares
_held: dict[tuple[str, ...], bytes] = {}  # packed, as checking more sets changes a game's objects


def check_game(
    game: str,
    whole: Sequence[Summary],
    prelude: Source,
    parts: Parts,
    *,
    watcher: Watcher | None = None,
    watched: Collection[Source] = (),
    as_played: bool = False,
    use_disk: bool = True,
) -> tuple[Program | None, list[Diagnostic]]:
    """`whole` is all its files, in order. Those that are `watched` are read anew, so that the watcher sees them."""
    report = Report(next(file.title for file in whole if file.kind == "game"), watcher, as_played=as_played)
    base = _base(game, whole)
    sources = [prelude, *(file.source for file in base)]
    may_store = not any(source in watched for source in sources)
    key = (str(as_played), *(fact for source in sources for fact in (source.name, source.text)))
    checked = _stored(key, sources, use_disk) if may_store else None
    if checked:
        for words, headers in checked.opened:
            report.watcher.opened(words, headers)
    else:
        read = parts.of(*sources)
        checked = check_rules([part for part in read[1:] if part.kind != "set"], read[0], report)
        if report.failures:
            return None, report.diagnostics
        add_sets(checked, [part for part in read if part.kind == "set"], report)
        is_clean = not (report.failures or report.diagnostics)
        if may_store and is_clean and not any(found.span.source in sources for found in parts.diagnostics):
            _store(key, checked, sources, use_disk)
    add_sets(checked, parts.of(*(file.source for file in whole if file not in base)), report)
    used = [prelude] * checked.uses_prelude + [file.source for file in whole]
    return finish(checked, used, report), report.diagnostics


def _base(game: str, whole: Sequence[Summary]) -> Sequence[Summary]:
    """The files that mean the same whatever the others say: a shipped game as it comes, or else the rules alone."""
    ours = shipped(game)
    first, rest = whole[: len(ours)], whole[len(ours) :]
    titles = {fold(file.title) for file in ours}
    stands_apart = all(
        file.kind == "set" and fold(file.title) not in titles and not file.openings & _REACH_OTHER_SETS for file in rest
    )
    if ours and stands_apart and [file.source.text for file in first] == [file.source.text for file in ours]:
        return first
    return [file for file in whole if file.kind != "set"]


def _stored(key: tuple[str, ...], sources: Sequence[Source], use_disk: bool) -> Checked | None:
    body = _held.get(key) or (disk_cache.Entry("rules", *key).read() if use_disk else None)
    if body is None:
        return None
    _hold(key, body)
    checked: Checked | None = disk_cache.unpacked(body, _outside(sources))
    return checked


def _store(key: tuple[str, ...], checked: Checked, sources: Sequence[Source], use_disk: bool) -> None:
    if body := disk_cache.packed(checked, _outside(sources)):
        _hold(key, body)
        if use_disk:
            disk_cache.Entry("rules", *key).write(body)


def _hold(key: tuple[str, ...], body: bytes) -> None:
    _held.pop(key, None)
    _held[key] = body
    for oldest in list(_held)[:-_MOST_HELD]:
        _held.pop(oldest, None)


def _outside(sources: Sequence[Source]) -> dict[str, object]:
    """What is told by its identity, and so must not be copied: the sources, and the compiler's named constants."""
    modules = [pair for pair in list(sys.modules.items()) if pair[0].startswith("cardlang.compiler.")]
    # Where several names stand for one object the last is written, and that must be one which every check imports.
    constants = {
        f"{module_name}.{name}": value
        for module_name, module in reversed(modules)
        for name, value in vars(module).items()
        if type(value).__module__.startswith("cardlang.")
    }
    return constants | {str(at): source for at, source in enumerate(sources)}
