"""How the server's address on the internet fares."""

from typing import Literal

from getaway_events.wire.shape import Shape


class Sharing(Shape, frozen=True):
    """GET /api/share gives this to the host. PUT starts sharing, and DELETE stops it."""

    # While it is "down" the server keeps trying. "fixed" means that it has a public URL instead.
    state: Literal["off", "starting", "on", "down", "fixed"]
    address: str | None = None  # the one that links begin with
    problem: str | None = None  # why it is down
