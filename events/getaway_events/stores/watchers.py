"""The callbacks on this node that wait for another node to change an encounter."""

import asyncio
from collections.abc import Callable


class Watchers:
    def __init__(self) -> None:
        self._wakes: dict[str, dict[object, Callable[[], None]]] = {}

    def add(self, encounter: str, wake: Callable[[], None]) -> Callable[[], None]:
        handle = object()
        wakes = self._wakes.setdefault(encounter, {})
        wakes[handle] = wake

        def stop() -> None:
            if wakes.pop(handle, None) is not None and not wakes:
                del self._wakes[encounter]

        return stop

    def __contains__(self, encounter: str) -> bool:
        return encounter in self._wakes

    def encounters(self) -> list[str]:
        return list(self._wakes)

    def wake(self, encounter: str) -> None:
        # Schedule each callback on the loop, so that one which raises cannot stop the others.
        for wake in self._wakes.get(encounter, {}).values():
            asyncio.get_running_loop().call_soon(wake)
