"""Describes one socket that is sent updates."""

from dataclasses import dataclass

from getaway_server.access.tokens import Identity
from getaway_server.transport.ws_writer import WebSocketWriter


@dataclass(slots=True, eq=False)
class Subscriber:
    writer: WebSocketWriter
    identity: Identity
    brief: bool = False  # its hello asked for brief frames
