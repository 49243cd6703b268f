"""Rewrites cards with their generated rules text in place of their abilities."""

from dataclasses import replace

from cardlang import project
from cardlang.compiler import ir
from cardlang.compiler.check.report import last_line
from cardlang.compiler.text.prose import Prose


def text_of(card):
    """Without the lines that only repeat a field."""
    described = sum(isinstance(value, ir.Description) for value in card.fields.values())
    return Prose().generated(card)[described:]


def _ability_lines(card):
    starts = {ability.span.line for ability in card.bundle.abilities}
    lines = [line for line in card.lines if starts & set(range(line.span.line, last_line(line) + 1))]
    return [number for line in lines for number in range(line.span.line, last_line(line) + 1)]


def reworded(source, cards):
    lines = dict(enumerate(source.lines, start=1))
    for card in (card for card in cards if card.span.source.path == source.path):
        first, *others = _ability_lines(card)
        for number in others:
            del lines[number]
        lines[first] = "\n".join(f"  {line}" for line in text_of(card))
    return replace(source, text="\n".join(lines.values()))


def cards_of(checked, sources):
    paths = {source.path for source in sources}
    declared = (card for build in checked.builds for one in build.program.declarations for card in one.cards)
    own = (card for card in declared if card.span.source.path in paths and not (card.is_implied or card.family))
    return [card for card in own if card.bundle.abilities and not (card.override or card.wording)]


def read_back(sources, fixed=(), **options):
    """The original cards, the project in their own words, and the first error of each card that cannot be read."""
    options = {"with_warnings": False, "use_disk": False, **options}
    cards, unread = cards_of(project.check_sources([*fixed, *sources], **options).sound(), sources), {}
    while True:
        readable = [card for card in cards if card.name not in unread]
        checked = project.check_sources([*fixed, *(reworded(source, readable) for source in sources)], **options)
        errors = [found for found in checked.diagnostics if found.severity == "error"]
        if not errors:
            return cards, checked, unread
        names = {name: card.name for card in readable for name in (card.name, card.short_name)}
        blamed = {names[error.within]: error for error in reversed(errors) if error.within in names}
        assert blamed, errors[0]
        unread |= blamed
