"""The weights by which the default bot plays a game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from .. import project
from ..progress import QUIET, Progress
from ..runtime.for_tools import Table
from ..sim.decks.seating import Seating
from ..sim.fitting import coach
from ..sim.workers.pools import pool_of


def weights_of(
    game: str,
    paths: Sequence[str] = (),
    *,
    mode: str | None = None,
    seats: int | None = None,
    effort: float = coach.FULL,
    afresh: bool = False,
    jobs: int | None = None,
    progress: Progress = QUIET,
) -> str:
    """As JSON text, for `make_bot`. Those that are stored for these rules, or else new ones, which are then stored."""
    build = project.load_game(game, paths)
    seating = Seating(build.program, build.rules, build.rules.catalog.table(mode, None, seats))
    with pool_of(jobs) as pool:
        return coach.weights_for(build, seating, {}, pool, progress, effort=effort, afresh=afresh).to_json()


def quick_weights(
    build: project.Build, table: Table, settings: Mapping[str, str], shared_deck: str | None, progress: Progress = QUIET
) -> str:
    """For somebody who is waiting to play. New ones take a few seconds, in this thread."""
    seating = Seating(build.program, build.rules, table)
    with pool_of(1) as pool:
        shared = seating.shared_deck(shared_deck)
        return coach.weights_for(build, seating, settings, pool, progress, shared=shared, effort=coach.QUICK).to_json()
