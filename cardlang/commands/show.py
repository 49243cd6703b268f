"""`show`: cards as a player reads them, or as Python."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Sequence

from .. import project
from ..cli import terminal
from ..compiler.ir.declarations import Card
from ..compiler.text.prose import Prose
from ..export.card_content import fields_of, given_cards
from ..runtime import names


def run(paths: Sequence[str], wanted: str | None, python: bool) -> None:
    checked = project.check_paths(paths).sound()
    terminal.show_diagnostics(checked.diagnostics, err=True)
    cards = [(build, card) for build in checked.builds for card in given_cards(build)]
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
    for field in (field for field in fields_of(card) if not field.spec.part_of_name):
        if field.is_prose:
            notes.append(f'{field.label}: "{field.words}"')
        else:
            stats.append(field.label if field.value is True else f"{field.label} {field.words}")
    terminal.say(f"{card.name} — {'token ' if card.is_token else ''}{card.type.name}", bold=True)
    for lines, style in (([" · ".join(stats)], {"fg": "cyan"}), (Prose().card(card), {}), (notes, {"dim": True})):
        for line in filter(None, lines):
            terminal.say(textwrap.fill(line, max(width, 30), initial_indent="  ", subsequent_indent="    "), **style)
    terminal.say()
