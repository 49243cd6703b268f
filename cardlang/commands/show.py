"""`show`: cards as a player reads them, or as Python."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Sequence

from .. import project
from ..compiler import ir
from ..compiler.model import Card
from ..compiler.text.prose import Prose
from ..runtime import names
from ..runtime.costs import in_words
from . import terminal


def run(paths: Sequence[str], wanted: str | None, python: bool) -> None:
    checked = project.check_paths(paths).sound()
    terminal.show_diagnostics(checked.diagnostics, err=True)
    cards = [
        (build, card)
        for build in checked.builds
        for declared in build.program.declarations
        for card in declared.cards
        if card.span.source in build.given
    ]
    if wanted is not None:
        named = [
            pair for pair in cards if names.fold(wanted) in (names.fold(pair[1].name), names.fold(pair[1].short_name))
        ]
        if not named:
            raise names.unknown("card", wanted, dict.fromkeys(card.short_name for _, card in cards))
        cards = named
    if not python:
        for _, card in cards:
            _show_card(card)
    elif wanted is not None:
        for build, card in cards:
            terminal.say(build.output.package.symbols[card][1].sections[card].strip("\n"))
    else:
        for build in checked.builds:
            headers = [build.program.game.span, *(card_set.span for card_set in build.program.sets)]
            for header, text in zip(headers, build.output.modules.values(), strict=False):
                if header.source in build.given:
                    terminal.say(text)
    if not cards and not python:
        terminal.say("There are no cards here.", err=True)


def _show_card(card: Card) -> None:
    width = min(100, shutil.get_terminal_size().columns)
    stats, notes = [], []
    for key, spec in card.type.all_fields.items():
        value, label = card.fields.get(key), spec.property.words
        if value is None or value is False or spec.part_of_name or isinstance(value, ir.Description):
            continue
        shown = ", ".join(value) if isinstance(value, tuple) else in_words(value)
        if spec.property.type.kind == "text" and not spec.pattern:
            notes.append(f'{label}: "{shown}"')
        else:
            stats.append(label if value is True else f"{label} {shown}")
    terminal.say(f"{card.name} — {'token ' if card.is_token else ''}{card.type.name}", bold=True)
    for lines, style in (([" · ".join(stats)], {"fg": "cyan"}), (Prose().card(card), {}), (notes, {"dim": True})):
        for line in filter(None, lines):
            terminal.say(textwrap.fill(line, max(width, 30), initial_indent="  ", subsequent_indent="    "), **style)
    terminal.say()
