"""Checks the sets that changed and those that depend on them, and takes the rest from the last run without errors.

Sets also meet in a few facts about the whole program. Enough unchanged sets are loaded to supply each such fact, and
if a change adds or removes one, everything is checked.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ... import files, project
from ...compiler.lint import influence
from ...compiler.lint.influence import Fact
from ...compiler.lint.loops.triggers import Trigger
from ...compiler.lint.registry import FROM_READING
from ...compiler.lint.rules import trigger_loop
from ...dsl.diagnostics import Diagnostic, has_errors
from ...dsl.source import Source, Span
from ...progress import Progress
from ...project import ignore_comments
from .dependencies import SHARED, Outline, needs_of, outline_of, outline_of_list, reached, reversed_needs
from .findings import detached, placed_in, stamp

_LOOP = trigger_loop.RULE.name
# Whether these are given, or how they are worded, may depend on any set.
_FAR_REACHING = ("unknown-card", "unknown-set", "never-happens", "circular", "too-deep")


class Known(NamedTuple):
    """What was found of one set."""

    notes: list[Diagnostic]
    facts: set[Fact]
    triggers: list[Trigger]


class Memory(NamedTuple):
    """`files` has each path's stamp and outline, in the order given, and `sets` is by title."""

    files: dict[str, tuple[bytes, Outline]]
    sets: dict[str, Known]


def check(
    sources: Sequence[Source], memory: Memory | None, use_disk: bool, progress: Progress
) -> tuple[project.Project, Memory | None]:
    """What a full check would find, but without its builds, and what to remember if there is no error."""
    check_some = partial(project.check_sources, keep_reviews=True, use_disk=use_disk, progress=progress)
    if memory and (result := (change := _Change(sources, memory)).lint(check_some)):
        return project.Project(diagnostics=result[0], games=[change.game]), result[1]
    checked, memory = check_some(sources), None
    if len(sources) > 1 and len(checked.games) == 1 and _is_whole(checked):
        game, parts = checked.games[0], {part.file.source: part for part in checked.parts}
        outlines = {
            one.path: (stamp(one), outline_of(parts[one]) if one in parts else outline_of_list(one, game))
            for one in sources
        }
        memory = Memory(outlines, _learn(checked, outlines))
    return project.Project(diagnostics=checked.diagnostics, games=checked.games), memory


def _is_whole(checked: project.Project) -> bool:
    """Whether every warning was looked for."""
    return not has_errors(checked.diagnostics) and not checked.reviews[0].possible.tracer.gave_up


def _learn(checked: project.Project, outlines: Mapping[str, tuple[bytes, Outline]]) -> dict[str, Known]:
    review = checked.reviews[0]
    titles = defaultdict(lambda: SHARED, {path: outline.title for path, (_, outline) in outlines.items()})
    known: dict[str, Known] = defaultdict(lambda: Known([], set(), []))
    for card_set, facts in influence.influence(review).items():
        title = titles[card_set.span.source.path] if card_set else SHARED
        # That a set uses its own words, or words that are not linted, concerns no other.
        known[title].facts.update(
            fact
            for fact in facts
            if fact.kind not in influence.OF_USE or (fact.path in outlines and titles[fact.path] != title)
        )
    for trigger in review.triggers:
        known[titles[trigger.holder.path]].triggers.append(trigger)
    for found in checked.diagnostics:
        if found.code != _LOOP:
            known[titles[found.file]].notes.append(detached(found))
    return dict(known)


class _Change:
    def __init__(self, sources: Sequence[Source], memory: Memory) -> None:
        self.sources = sources
        self.by_path = {source.path: source for source in sources}
        self.before = memory
        self.game = next(outline.game for _, outline in memory.files.values() if outline.game)
        self.files = {source.path: self._outlined(source) for source in sources}
        versions = {*self.files.values(), *memory.files.values()}
        changed = {outline.title for _, outline in set(self.files.values()) ^ set(memory.files.values())}
        self.needs = needs_of([outline for _, outline in versions])
        self.stale = reached(changed, reversed_needs(self.needs))
        self.kept = {title: known for title, known in memory.sets.items() if title not in self.stale}

    def _outlined(self, source: Source) -> tuple[bytes, Outline]:
        now, known = stamp(source), self.before.files.get(source.path)
        if known and known[0] == now:
            return known
        if files.is_deck_list(source.name):
            return now, outline_of_list(source, self.game)
        return now, outline_of(project.part_of(source))

    def lint(
        self, check: Callable[[Sequence[Source]], project.Project]
    ) -> tuple[list[Diagnostic], Memory | None] | None:
        """None if only a full run can tell."""
        outlines = [outline for _, outline in self.files.values()]
        # A deck list with headings has no game in its outline, as it depends on every card.
        if SHARED in self.stale or {outline.game for outline in outlines} != {self.game}:
            return None
        loaded = self._loaded()
        sources = [one for one in self.sources if self.files[one.path][1].title in loaded]
        if len(sources) == len(self.sources) or all(files.is_deck_list(one.name) for one in sources):
            return None  # nothing would be saved, or nothing would say which game they are for
        checked = check(sources)
        if not checked.builds:
            return self._with_errors(checked.diagnostics)
        if not _is_whole(checked):
            return None
        if any(outline.has_decks for outline in outlines):
            _ = checked.builds[0].rules  # as a full run would compile it, and find what is too deep for Python
        fresh = {title: known for title, known in _learn(checked, self.files).items() if title in self.stale}
        after = Memory(self.files, self.kept | fresh)
        if self._lasting_facts(after) != self._lasting_facts(self.before):
            return None
        found = [placed_in(note, self.by_path[note.file]) for known in after.sets.values() for note in known.notes]
        return project.in_order(found + self._loops(checked.builds[0], after), self.sources), after

    def _loaded(self) -> set[str]:
        loaded = reached({SHARED, *self.stale}, self.needs)
        while True:
            absent = {path for path, (_, outline) in self.files.items() if outline.title not in loaded}
            supplied = set[Fact]().union(*(self.kept[title].facts for title in loaded & self.kept.keys()))
            offers = {
                title: sum(f.kind not in influence.OF_USE and f.path not in absent for f in known.facts - supplied)
                for title, known in self.kept.items()
            }
            if not any(offers.values()):
                return loaded
            loaded = reached({*loaded, max(offers, key=offers.__getitem__)}, self.needs)

    def _lasting_facts(self, memory: Memory) -> set[Fact]:
        """Those that bear on the sets which are not checked again."""
        gone = {path for path, (_, outline) in memory.files.items() if outline.title in self.stale}
        return {fact for fact in _facts(memory.sets.values()) if fact.path not in gone}

    def _with_errors(self, found: Sequence[Diagnostic]) -> tuple[list[Diagnostic], None] | None:
        at_risk = _facts(self.before.sets.values()) - _facts(self.kept.values())
        if any(one.code in _FAR_REACHING for one in found) or any(fact.kind in influence.NEEDED for fact in at_risk):
            return None
        notes = [note for known in self.kept.values() for note in known.notes if note.code in FROM_READING]
        return project.in_order(
            [*found, *(placed_in(note, self.by_path[note.file]) for note in notes)], self.sources
        ), None

    def _loops(self, build: project.Build, memory: Memory) -> list[Diagnostic]:
        triggers = [trigger for known in memory.sets.values() for trigger in known.triggers]
        found = [
            Diagnostic(_LOOP, message, Span(self.by_path[site.path], *site[1:4]), hint, "warning", site.within)
            for site, message, hint in trigger_loop.loops(build.program.game, triggers)
            if site.within
        ]
        return ignore_comments.by_comments(found, list({one.span.source for one in found}))


def _facts(sets: Collection[Known]) -> set[Fact]:
    return set[Fact]().union(*(known.facts for known in sets))
