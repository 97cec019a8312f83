"""Tells the GMs who ask for it who is connected, to this node or to any other."""

import secrets
from typing import Final

import msgspec

from getaway_events.log import Store
from getaway_events.wire.messages import Presence
from getaway_server.transport.ws_writer import WebSocketWriter, framed

_NOTE_SECONDS: Final = 30  # a note expires, so that a dead node's sockets stop counting
_NOBODY: Final = Presence(seats=(), gms=0, spectators=0)


class PresenceReporter:
    """Shares this node's connections through the store, and adds up those of all nodes."""

    def __init__(self, store: Store, encounter: str) -> None:
        self._store = store
        self._encounter = encounter
        self._node = secrets.token_hex(8)
        self._last_sent: dict[WebSocketWriter, Presence | None] = {}
        self._announced = _NOBODY
        self._announced_at = 0.0

    def add(self, writer: WebSocketWriter) -> None:
        self._last_sent[writer] = None

    def discard(self, writer: WebSocketWriter) -> None:
        self._last_sent.pop(writer, None)

    async def report(self, here: Presence, now: float) -> None:
        """Announce who is `here` if that is needed, and send the total to GMs who lack it."""
        running_out = here != _NOBODY and now - self._announced_at > _NOTE_SECONDS / 2
        if not (self._last_sent or running_out or here != self._announced):
            return
        note = msgspec.json.encode(here).decode()
        notes = await self._store.announce(self._encounter, self._node, note, _NOTE_SECONDS)
        self._announced, self._announced_at = here, now
        nodes = [here, *(msgspec.json.decode(note, type=Presence) for note in notes)]
        everywhere = Presence(
            seats=tuple(sorted({seat for node in nodes for seat in node.seats})),
            gms=sum(node.gms for node in nodes),
            spectators=sum(node.spectators for node in nodes),
        )
        for writer, sent in self._last_sent.items():
            if sent != everywhere:
                self._last_sent[writer] = everywhere
                writer.write(framed(everywhere))
