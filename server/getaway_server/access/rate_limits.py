"""Limits how many frames each sender may send. Opening more sockets does not raise the limit."""

import asyncio
from time import monotonic
from typing import Final

from getaway_projections.roster import Roster
from getaway_server.access.tokens import Identity

# Frames a second, and how many may come in a burst.
RATES: Final = {
    "gm": (2000, 5000),
    "player": (50, 200),
    "all players": (250, 1000),  # shared, since one person can take many seats
    "spectator": (5, 50),
}
REFUSALS: Final = 1000  # the most frames over the limit that one room answers in a second
NEWCOMERS: Final = 50  # the most seats that a full table gives out in a second


class TokenBucket:
    """A token bucket, from which each frame takes one."""

    __slots__ = ("_burst", "_filled_at", "_left", "rate")

    def __init__(self, kind: str) -> None:
        self.rate, self._burst = RATES[kind]
        self._left = float(self._burst)
        self._filled_at = monotonic()

    def take(self) -> int | None:
        """Take a token for one frame and return None, or return the rate that has been exceeded."""
        now = monotonic()
        self._left = min(self._burst, self._left + (now - self._filled_at) * self.rate)
        self._filled_at = now
        if self._left < 1:
            return self.rate
        self._left -= 1
        return None


class _Queue:
    """Lets callers through in turn, at a steady rate."""

    def __init__(self) -> None:
        self._busy_until = 0.0

    async def wait(self, rate: int) -> None:
        now = monotonic()
        self._busy_until = max(now, self._busy_until) + 1 / rate
        await asyncio.sleep(self._busy_until - now)


class RateLimits:
    """Holds the token buckets of one room."""

    def __init__(self) -> None:
        # Seats without a character share a bucket apart, so that they cannot stop the game.
        self._playing, self._idle = TokenBucket("all players"), TokenBucket("all players")
        self._by_sender: dict[str, TokenBucket] = {}
        self._refusals, self._newcomers = _Queue(), _Queue()

    def bucket_for(self, identity: Identity) -> TokenBucket:
        if identity.role == "spectator":  # one for each socket, since thousands share the link
            return TokenBucket("spectator")
        if identity.name not in self._by_sender:
            self._by_sender[identity.name] = TokenBucket(identity.role)
        return self._by_sender[identity.name]

    def take(self, own: TokenBucket, identity: Identity, roster: Roster) -> int | None:
        """Count one frame and return None, or return the rate that has been exceeded."""
        if (limit := own.take()) is not None or identity.role != "player":
            return limit
        return (self._playing if roster.characters(identity.seat) else self._idle).take()

    async def delay_refusal(self) -> None:
        """Wait before refusing a frame over the limit, so that a flood cannot slow other tables."""
        await self._refusals.wait(REFUSALS)

    async def delay_newcomer(self) -> None:
        """Wait before making room at a full table, so that hellos cannot flood the log."""
        await self._newcomers.wait(NEWCOMERS)
