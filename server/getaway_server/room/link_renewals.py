"""Keeps a socket connected when it replaces its own link, while the link's other sockets close."""

from getaway_server.access.tokens import link_identity
from getaway_server.broadcast.subscriber import Subscriber
from getaway_server.room.log import EncounterLog


class LinkRenewals:
    """Remembers the commands by which sockets have asked to replace their own link.

    A command is remembered after it fails, since an append that got no answer can still turn up.
    """

    def __init__(self) -> None:
        self._command_ids: dict[Subscriber, list[str]] = {}

    def expect(self, subscriber: Subscriber, command_id: str) -> None:
        self._command_ids.setdefault(subscriber, []).append(command_id)

    def forget(self, subscriber: Subscriber) -> None:
        self._command_ids.pop(subscriber, None)

    def apply(self, log: EncounterLog) -> None:
        """Give the new link to each socket whose own command replaced the link that it held."""
        for subscriber, command_ids in self._command_ids.items():
            for command_id in command_ids:
                old = subscriber.identity
                seq = log.seq_of(old.name, command_id)
                if seq and old.is_valid(log.timeline[seq - 1].roster):
                    subscriber.identity = link_identity(log.timeline[seq].roster, old.link)
