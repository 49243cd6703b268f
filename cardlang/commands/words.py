"""`words`: what a game, and the sets given with it, let a card say."""

from __future__ import annotations

from collections.abc import Sequence

from .. import project
from ..cli import terminal
from ..compiler.text.reference import reference


def run(game: str, paths: Sequence[str]) -> None:
    build = project.load_game(game, paths)
    given = [card_set for card_set in build.program.sets if card_set.span.source in build.given]
    terminal.say(reference(build.program, given))
