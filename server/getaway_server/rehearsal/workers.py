"""Spreads the runs of one rehearsal over processes, which last no longer than it does."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator
from contextlib import ExitStack, suppress
from multiprocessing.connection import wait
from typing import Any, Final

from getaway_projections.position import Position
from getaway_rules.rehearsal.tally import Ending, rehearse_once

CORES: Final = os.cpu_count() or 1
_POLL_SECONDS: Final = 0.1  # between calls of `should_stop`


class WorkerLostError(Exception):
    """A worker was killed, or ran into a fault, which it has printed."""


def endings(
    position: Position,
    runs: int,
    seed: int,
    workers: int,
    should_stop: Callable[[], bool] = lambda: False,
) -> Generator[Ending, None, None]:
    """Yield each run's ending, in any order. Closing the generator kills the workers."""
    spawn = multiprocessing.get_context("spawn")  # a fork would copy the server's sockets
    with ExitStack() as cleanup:
        remaining: dict[Any, int] = {}
        for first in range(min(workers, runs)):
            share = range(first, runs, workers)
            ours, theirs = spawn.Pipe(duplex=False)
            cleanup.enter_context(ours)
            with theirs:
                worker = spawn.Process(target=_work, args=(theirs, position, seed, share))
                worker.start()
            cleanup.callback(worker.join)
            cleanup.callback(worker.kill)
            remaining[ours] = len(share)
        while (busy := [pipe for pipe in remaining if remaining[pipe]]) and not should_stop():
            for ready in wait(busy, _POLL_SECONDS):
                remaining[ready] -= 1
                yield _receive(ready)


def _receive(pipe: Any) -> Ending:
    try:
        ending: Ending = pipe.recv()
    except (EOFError, OSError):
        raise WorkerLostError("The rehearsal broke off: one of its processes ended.") from None
    return ending


def _work(pipe: Any, position: Position, seed: int, share: range) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(BrokenPipeError):
        for run in share:
            pipe.send(rehearse_once(position, seed, run))


def _die_with_parent() -> None:
    """Exit when the parent does, since a parent that is killed cannot end its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
