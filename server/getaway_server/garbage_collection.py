"""Runs Python's cycle collector by the clock, so that its pauses stay short on a large node.

Python itself collects when the number of objects has grown. Play replaces objects without adding
many, so a collection would come late, and walk all that every table had made since the last.
"""

import asyncio
import gc
from itertools import count
from typing import Final

_YOUNG: Final = 1  # the generations up to this one
_ALL: Final = 2


async def collect_garbage(seconds: float = 0.1, full_every: int = 36_000) -> None:
    """Collect the objects made in each `seconds`, and all objects once in `full_every` times.

    A pause lasts as long as there are new objects to walk, so a longer period means a longer pause.
    A full collection walks every log in memory, and neither play nor sockets leave cycles for it.
    """
    gc.freeze()  # modules and rulesets stay for good
    gc.disable()
    try:
        for turn in count(1):
            await asyncio.sleep(seconds)
            gc.collect(_YOUNG if turn % full_every else _ALL)
    finally:
        gc.enable()
        gc.unfreeze()
