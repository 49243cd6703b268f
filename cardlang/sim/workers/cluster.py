"""Plays games on a Dask cluster that is already running."""

from __future__ import annotations

import hashlib
import logging
import pickle
import threading
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from ... import bots, runtime
from ...compiler.python import linking
from ...extras import needing
from ...runtime.errors import GameError
from ..tally import Totals
from . import bot_code
from .batches import Batches
from .worker import Worker

SECONDS_TO_CONNECT = 10
_BATCHES_A_THREAD = 2  # so that a worker has its next batch before it ends one
_SECONDS_BETWEEN_LOOKS = 2
# As text, because a worker that has no cardlang dies of being sent one of its functions.
_ITS_FINGERPRINT = f"__import__('importlib').import_module('{__name__}').engine_fingerprint()"
_ANOTHER_VERSION = "a worker of the cluster has another version of cardlang, and would play other games"
_starting = threading.Lock()


@cache
def engine_fingerprint() -> str:
    """Of the code that decides how a game goes, and how it is counted."""
    folders = [Path(__file__).parents[1], Path(bots.__file__).parent, Path(runtime.__file__).parent]
    paths = [path for folder in folders for path in sorted(folder.rglob("*.py"), key=Path.as_posix)]
    texts = [path.read_text(encoding="utf-8") for path in (*paths, Path(linking.__file__))]
    return hashlib.sha256("".join(texts).encode()).hexdigest()


@lru_cache(maxsize=2)
def _worker_for(parcel: bytes) -> Worker:
    _, job, code = pickle.loads(parcel)
    bot_code.install(code)
    return Worker(job)


def _play(parcel: bytes, fingerprint: str, first: int, end: int) -> Totals:
    if fingerprint != engine_fingerprint():
        raise GameError(_ANOTHER_VERSION)
    with _starting:
        worker = _worker_for(parcel)
    return worker.play(range(first, end))


@contextmanager
def on_cluster(address: str, tell: Callable[[str], object]) -> Iterator[Callable[[Batches], None]]:
    with needing("cluster"):
        import distributed

    dask: Any = distributed  # it has few type annotations
    # It logs tracebacks for the failures that are put into words here.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        dask.comm.get_address_host(address)  # a client that fails on a malformed address hangs as Python exits
        client = dask.Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, RuntimeError, dask.TimeoutError) as error:
        raise GameError(f'no Dask scheduler answers at "{address}": {error}') from None

    def play(batches: Batches) -> None:
        try:
            _run(dask, client, batches, tell)
        except (OSError, CancelledError):
            batches.is_lost = True
            tell("The scheduler was lost. These are the results of the games that had finished.")
        except GameError:
            raise
        except Exception as error:  # another cardlang, or none, can fail in any way before it compares fingerprints
            why = f"{type(error).__name__}: {error}".splitlines()[0]
            raise GameError(f"the cluster cannot play: does all of it have this cardlang? {why}") from None

    with client:
        yield play


def _check(client: Any, workers: list[str]) -> None:
    for address, answer in client.run(eval, _ITS_FINGERPRINT, workers=workers, on_error="return").items():
        if isinstance(answer, ImportError | AttributeError):
            raise GameError(f"the worker at {address} lacks this cardlang: {answer}")
        if isinstance(answer, str) and answer != engine_fingerprint():  # any other error is that of a worker leaving
            raise GameError(f"{_ANOTHER_VERSION}: {address}")


def _run(dask: Any, client: Any, batches: Batches, tell: Callable[[str], object]) -> None:
    # No two runs have the same parcel, so each imports its bots afresh, as a run on this machine does.
    parcel = pickle.dumps((uuid.uuid4(), batches.job, bot_code.of_players(batches.job.players)))
    # A task and not scattered data, so that the scheduler can make it again when its worker dies.
    job = client.submit(bytes, parcel, pure=False)
    running: dict[Any, range] = {}
    ended: SimpleQueue[None] = SimpleQueue()
    threads, checked = 1, set[str]()
    while True:
        workers = client.nthreads()
        if new := [address for address in workers if address not in checked]:
            _check(client, new)
            checked.update(new)
        had_threads, threads = threads, sum(workers.values())
        if had_threads and not threads:
            tell("The cluster has no workers. Waiting for one; Ctrl-C stops.")
        room = max(1, threads)
        while len(running) < _BATCHES_A_THREAD * room and (numbers := batches.take(room)):
            future = client.submit(_play, job, engine_fingerprint(), numbers.start, numbers.stop, pure=False)
            running[future] = numbers
            future.add_done_callback(lambda _: ended.put(None))
        if not running or batches.is_cancelled():
            return
        with suppress(Empty):
            ended.get(timeout=_SECONDS_BETWEEN_LOOKS)
        for future in [future for future in running if future.done()]:
            numbers = running.pop(future)
            try:
                batches.finish(future.result())
            except dask.KilledWorker:
                batches.lose(numbers)
