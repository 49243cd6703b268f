"""Where games are played. A pool lasts for a whole command, which is many jobs."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from . import processes
from .batches import Batches

Pool = Callable[[Batches], None]  # plays until the batches have no more to give


@contextmanager
def pool_of(
    jobs: int | None = None, scheduler: str | None = None, tell: Callable[[str], object] = lambda note: None
) -> Iterator[Pool]:
    """A Dask cluster, or so many processes (by default one a core), or with one job this thread."""
    if scheduler:
        from .cluster import on_cluster  # slow to import

        with on_cluster(scheduler, tell) as pool:
            yield pool
    elif (count := jobs or processes.cores()) > 1:
        with processes.Processes(count) as started:
            yield started.play
    else:
        yield processes.play_here
