"""Cards as a player reads them or as Python, and the words that they can use."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .. import project
from ..compiler.ir.declarations import Card
from ..compiler.text.prose import Prose
from ..compiler.text.reference import reference
from ..export.card_content import fields_in_words
from ..progress import QUIET, Progress
from ..project import Build
from ..runtime import names


class CardText(NamedTuple):
    name: str
    type: str
    stats: list[str]
    notes: list[str]  # the fields that are prose
    rules: list[str]
    understood: list[str]  # in our words, where the rules are in the designer's


def texts_of(paths: Sequence[str], name: str | None = None, progress: Progress = QUIET) -> list[CardText]:
    return [_text_of(card) for _, card in _cards(_builds(paths, progress), name)]


def _text_of(card: Card) -> CardText:
    understood = Prose().generated(card) if card.wording or card.override else []
    kind = "token " * card.is_token + card.type.name
    return CardText(card.name, kind, *fields_in_words(card), Prose().card(card), understood)


def python_of(paths: Sequence[str], name: str | None = None, progress: Progress = QUIET) -> list[str]:
    """The code of each card with this name, or else the module of each game and set that was given."""
    builds, texts = _builds(paths, progress), []
    if name is not None:
        return [build.output.code_of(card) for build, card in _cards(builds, name)]
    for build in builds:
        for part, modules in build.output.modules_of.items():
            texts += [build.output.modules[name] for name in modules if part and part.span.source in build.given]
    return texts


def words_of(game: str, paths: Sequence[str]) -> str:
    """What a game, and the sets given with it, let a card say."""
    build = project.load_game(game, paths)
    return reference(
        build.program, [card_set for card_set in build.program.sets if card_set.span.source in build.given]
    )


def _builds(paths: Sequence[str], progress: Progress) -> list[Build]:
    checked = project.check_paths(paths, progress=progress).sound()
    progress.found(checked.diagnostics)
    return checked.builds


def _cards(builds: Sequence[Build], name: str | None) -> list[tuple[Build, Card]]:
    cards = [(build, card) for build in builds for card in build.given_cards]
    if name is None:
        return cards
    wanted = names.fold(name)
    named = [
        (b, card)
        for b, card in cards
        if wanted in map(names.fold, (card.name, card.short_name, card.family or card.name))
    ]
    if not named:
        raise names.unknown("card", name, dict.fromkeys(card.short_name for _, card in cards))
    return named
