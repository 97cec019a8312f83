"""Tokens. Each is derived from its encounter's secret, so none is ever stored or logged."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from typing import Final, get_args

from msgspec import Struct

from getaway_events.table import Link, Stamp
from getaway_events.wire.shape import Role
from getaway_projections.roster import Roster

SECRET: Final = "secret"  # its name among an encounter's values


class Identity(Struct, frozen=True):
    """What a token proves."""

    link: Link
    seat: str | None = None
    stamp: Stamp = 0
    autopilot: bool = False  # the server itself, which has no token

    @property
    def role(self) -> Role:
        return "gm" if self.link == "co-gm" else self.link

    @property
    def name(self) -> str:
        """Who the log says that a command came from."""
        return "autopilot" if self.autopilot else self.seat or self.link

    def is_valid(self, roster: Roster) -> bool:
        if self.autopilot:
            return True
        if self.seat:
            return self.seat in roster.seats and self.stamp == roster.seats[self.seat].stamp
        return self.stamp == roster.replaced.get(self.link, 0)


AUTOPILOT: Final = Identity("co-gm", autopilot=True)


def new_stamp() -> Stamp:
    return secrets.randbits(48)  # any JSON tool keeps that many exact


def link_identity(roster: Roster, link: Link) -> Identity:
    return Identity(link, None, roster.replaced.get(link, 0))


def token(secret: str, identity: Identity) -> str:
    signed = hmac.digest(secret.encode(), f"{identity.name}:{identity.stamp}".encode(), "sha256")
    code = urlsafe_b64encode(signed[:18]).decode()
    return f"{identity.seat}.{code}" if identity.seat else code


def recognise(secret: str, roster: Roster, offered: str) -> Identity | None:
    seat = offered.partition(".")[0]
    if seat in roster.seats:
        identities = [Identity("player", seat, roster.seats[seat].stamp)]
    else:
        identities = [link_identity(roster, link) for link in reversed(get_args(Link))]
    return next(
        (identity for identity in identities if secrets_match(offered, token(secret, identity))),
        None,
    )


def secrets_match(offered: str, known: str) -> bool:
    return hmac.compare_digest(offered.encode(), known.encode())
