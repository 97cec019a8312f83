"""Who on this node wants to hear that another node has changed an encounter."""

import asyncio
from collections.abc import Callable


class Watchers:
    def __init__(self) -> None:
        self._wakes: dict[str, dict[object, Callable[[], None]]] = {}

    def add(self, encounter: str, wake: Callable[[], None]) -> Callable[[], None]:
        ticket = object()
        wakes = self._wakes.setdefault(encounter, {})
        wakes[ticket] = wake

        def stop() -> None:
            if wakes.pop(ticket, None) is not None and not wakes:
                del self._wakes[encounter]

        return stop

    def __contains__(self, encounter: str) -> bool:
        return encounter in self._wakes

    def encounters(self) -> list[str]:
        return list(self._wakes)

    def wake(self, encounter: str) -> None:
        # Through the loop, so that a watcher which raises cannot silence the others.
        for wake in self._wakes.get(encounter, {}).values():
            asyncio.get_running_loop().call_soon(wake)
