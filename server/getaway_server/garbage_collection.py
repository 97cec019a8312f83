"""Runs Python's garbage collector on a timer, so that its pauses stay short on a large node.

By default, Python collects when the number of objects has grown. Play replaces objects without
adding many, so collections would be rare, and each would stop every table to check a long backlog.
"""

import asyncio
import gc
from itertools import count
from typing import Final

# `gc.collect(n)` collects generations 0 to n.
_YOUNG: Final = 1
_ALL: Final = 2


async def collect_garbage(seconds: float = 0.1, full_every: int = 36_000) -> None:
    """Collect new objects every `seconds`, and all objects on every `full_every`th collection.

    The period is short because a pause grows with the number of new objects. Full collections are
    hourly because they check every open log, and play and sockets leave no cycles to free.
    """
    gc.freeze()  # Modules and rulesets are never freed, so no collection need check them.
    gc.disable()
    try:
        for tick in count(1):
            await asyncio.sleep(seconds)
            gc.collect(_YOUNG if tick % full_every else _ALL)
    finally:
        gc.enable()
        gc.unfreeze()
