"""Limits how many frames each sender may send. Opening more sockets does not raise the limit."""

import asyncio
from time import monotonic
from typing import Final

from getaway_server.access.tokens import Identity

# Frames a second, and how many may come in a burst.
RATES: Final = {
    "gm": (2000, 5000),
    "player": (50, 200),
    "all players": (250, 1000),  # shared, since one person can take many seats
    "spectator": (5, 50),
}
REFUSALS: Final = 1000  # the most frames over the limit that one room answers in a second


class TokenBucket:
    """A token bucket. Each frame also takes a token from its parent, if it has one."""

    __slots__ = ("_burst", "_filled_at", "_left", "_parent", "rate")

    def __init__(self, kind: str, parent: "TokenBucket | None" = None) -> None:
        self.rate, self._burst = RATES[kind]
        self._parent = parent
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
        return self._parent.take() if self._parent else None


class RateLimits:
    """Holds the token buckets of one room."""

    def __init__(self) -> None:
        self._players = TokenBucket("all players")
        self._by_sender: dict[str, TokenBucket] = {}
        self._refused_until = 0.0

    def bucket_for(self, identity: Identity) -> TokenBucket:
        if identity.role == "spectator":  # one for each socket, since thousands share the link
            return TokenBucket("spectator")
        if identity.name not in self._by_sender:
            parent = self._players if identity.role == "player" else None
            self._by_sender[identity.name] = TokenBucket(identity.role, parent)
        return self._by_sender[identity.name]

    async def delay_refusal(self) -> None:
        """Wait before refusing a frame over the limit, so that a flood cannot slow other tables."""
        now = monotonic()
        self._refused_until = max(now, self._refused_until) + 1 / REFUSALS
        await asyncio.sleep(self._refused_until - now)
