"""Finds a game's weights, or fits them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from ...bots import FITTED
from ...bots.fitted import Weights
from ...progress import Cancelled, Progress
from ...project import Build
from ...runtime.errors import GameError
from ..decks import plan, ways
from ..decks.builder import Deck
from ..decks.seating import Seating
from ..job import Job, Version
from ..lessons import Lesson
from ..workers.batches import Batches
from ..workers.pools import Pool
from . import store

QUICK, FULL, THOROUGH = 0.15, 1.0, 2.5  # efforts: for one game or a few, for a report, and for the weights that ship


def weights_for(
    build: Build,
    seating: Seating,
    settings: Mapping[str, str],
    pool: Pool,
    progress: Progress,
    *,
    shared: Deck | None = None,
    effort: float = FULL,
    afresh: bool = False,
) -> Weights:
    """The bot learns with the game's own decks, so that it meets a designer's new card as a player would."""
    stamp, table = store.stamp_of_rules(build.program), seating.table
    lineups = plan.with_starters(seating, with_mirrors=True)
    lineups.shared = shared = seating.shared_deck(None) if shared is None else shared
    cards = {key for deck in (*lineups.decks, shared) if deck for key in deck.cards}
    if not afresh and (found := store.find(stamp, table, effort, cards)):
        return found
    from . import generations  # numpy is slow to import

    progress.note("Teaching the bots these rules, by self-play. This is done again only when the rules change.")
    job = Job(
        versions=(
            Version(build.output.modules, tuple(d.cards for d in lineups.decks), shared.cards if shared else None),
        ),
        mode=table.mode.name,
        settings=settings,
        players=(FITTED,) * seating.seats,
        schedule=tuple(lineups.schedule),
        seed=0,
        games=0,
        kept=0,
        bot_seconds=0,
        limits=ways.rehearse(seating, lineups).limits,
    )

    def teach(job: Job) -> Mapping[int, Lesson]:
        batches = Batches(job, is_cancelled=lambda: progress.is_cancelled)
        pool(batches)
        if progress.is_cancelled:
            raise Cancelled
        if batches.is_lost:
            raise GameError("the scheduler was lost while the bots were being taught the rules")
        return batches.totals().lessons

    weights = replace(generations.fit(job, table, effort, teach, progress.step), rules=stamp)
    store.keep(weights, table, effort)
    return Weights.from_json(weights.to_json())
