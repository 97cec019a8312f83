"""Decides what somebody may see: which timeline they read, as which `Viewer`, by which numbers.

Sockets and HTTP routes both ask here, so neither can show more than the other.
"""

from typing import NamedTuple

from getaway_events.wire.shape import Role
from getaway_projections.airing import Airing
from getaway_projections.numbering import Numbering, OutsiderNumbers
from getaway_projections.numbers import Numbers
from getaway_projections.timeline import Moment, Timeline
from getaway_projections.viewer import GM, Viewer


class Perspective(NamedTuple):
    """The timeline that a role reads, and whether the secrets are released to it at present."""

    timeline: Timeline
    released: bool
    numbering: Numbering

    def numbers(self, role: Role, seat: str | None) -> Numbers:
        """Return what translates seqs for this viewer. Only the GM is ever sent a seq itself."""
        return Numbers(self.timeline) if role == "gm" else OutsiderNumbers(self.numbering, seat)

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
        self._live_numbering = self._aired_numbering = Numbering(live)

    def count(self, most: int | None = None) -> bool:
        """Number up to `most` more commits of each timeline, and return whether that was all."""
        if not self._live_numbering.count(most):
            return False
        if self._aired_numbering.timeline is not self.airing.timeline:
            self._aired_numbering = self._live_numbering.branch(self.airing.timeline)
        return self._aired_numbering.count(most)

    def perspective(self, role: Role) -> Perspective:
        """Return what a role may read. Spectators gain secrets late, but lose them at once."""
        self.count()
        numbering = self._aired_numbering if role == "spectator" else self._live_numbering
        timeline = numbering.timeline
        released = timeline.head.roster.secrets_released and self.live.head.roster.secrets_released
        return Perspective(timeline, released, numbering)
