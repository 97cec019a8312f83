"""Decides what somebody may see: which timeline they read, and as which `Viewer`.

Sockets and HTTP routes both ask here, so neither can show more than the other.
"""

from typing import NamedTuple

from getaway_events.wire.shape import Role
from getaway_projections.airing import Airing
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import GM, Viewer


class Perspective(NamedTuple):
    """The timeline that a role reads, and whether the secrets are released to it at present."""

    timeline: Timeline
    released: bool

    def viewer(self, role: Role, seat: str | None, moment: Moment) -> Viewer:
        """Return a viewer with the characters that the seat held then, and the secrets as now."""
        if role == "gm":
            return GM
        roster = moment.roster
        return Viewer(role, seat, roster.characters(seat), self.released, roster.held.get(seat, ()))


class Visibility:
    """Holds an encounter's live timeline, and the delayed one that spectators read."""

    def __init__(self, live: Timeline) -> None:
        self.live = live
        self.airing = Airing(live)

    def perspective(self, role: Role) -> Perspective:
        """Return what a role may read. Spectators gain secrets late, but lose them at once."""
        timeline = self.airing.timeline if role == "spectator" else self.live
        released = timeline.head.roster.secrets_released and self.live.head.roster.secrets_released
        return Perspective(timeline, released)
