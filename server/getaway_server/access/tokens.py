"""Makes and checks tokens. Each is derived from its encounter's secret, so none is stored."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from typing import Final, get_args

from msgspec import Struct
from msgspec.structs import replace

from getaway_events.table import Link, Stamp
from getaway_events.wire.shape import Role
from getaway_projections.roster import Roster

SECRET: Final = "secret"  # its name among an encounter's values


class Identity(Struct, frozen=True):
    """Who sent a request: the holder of a link or of a seat, or the autopilot."""

    link: Link
    seat: str | None = None
    stamp: Stamp = 0
    autopilot: bool = False  # the server itself, which has no token
    recovery: str = ""  # the digest of the recovery key of a GM's socket

    @property
    def role(self) -> Role:
        return "gm" if self.link == "co-gm" else self.link

    @property
    def name(self) -> str:
        """The name under which the log records this sender's commits."""
        return "autopilot" if self.autopilot else self.seat or self.link

    def is_valid(self, roster: Roster) -> bool:
        """Return whether the link has not been replaced since, nor the seat removed.

        A socket that has replaced its own link stays valid, until somebody else replaces it.
        """
        if self.autopilot:
            return True
        if self.seat:
            return self.seat in roster.seats and self.stamp == roster.seats[self.seat].stamp
        if self.stamp == roster.replaced.get(self.link, 0):
            return True
        return self.link in roster.heirs and roster.heirs[self.link].digest == self.recovery


AUTOPILOT: Final = Identity("co-gm", autopilot=True)


def new_stamp() -> Stamp:
    return secrets.randbits(48)  # few enough bits for any JSON tool to keep them exactly


def link_identity(roster: Roster, link: Link) -> Identity:
    """Return the identity of whoever holds the current version of a link."""
    return Identity(link, None, roster.replaced.get(link, 0))


def seat_identity(roster: Roster, seat: str) -> Identity:
    """Return the identity of whoever holds a seat's current token."""
    return Identity("player", seat, roster.seats[seat].stamp)


def request_id(secret: str, seat: str, key: str) -> str:
    """Return the id of a request for a seat. The log and the GM see it, and never the key."""
    signed = f"seat request {(seat, key)!a}".encode()
    return hmac.digest(secret.encode(), signed, "sha256")[:16].hex()


def token(secret: str, identity: Identity) -> str:
    signed = hmac.digest(secret.encode(), f"{identity.name}:{identity.stamp}".encode(), "sha256")
    code = urlsafe_b64encode(signed[:18]).decode()
    return f"{identity.seat}.{code}" if identity.seat else code


def recognise(secret: str, roster: Roster, offered: str) -> Identity | None:
    """Return the identity that a token proves, or None if it is wrong or has been revoked."""
    seat = offered.partition(".")[0]
    if seat in roster.seats:
        identities = [seat_identity(roster, seat)]
    else:
        identities = [link_identity(roster, link) for link in reversed(get_args(Link))]
    return next(
        (identity for identity in identities if secrets_match(offered, token(secret, identity))),
        None,
    )


def recognise_socket(secret: str, roster: Roster, offered: str, key: str | None) -> Identity | None:
    """Return the identity that a hello proves, with its token and any recovery key.

    A replaced token still counts beside the key of the client that replaced it. A GM's socket that
    brings no key gets a random one, so that it too outlives the replacement of its own link.
    """
    identity = recognise(secret, roster, offered)
    if identity and identity.role != "gm":
        return identity
    signed = f"recovery key {key or secrets.token_hex()}".encode()
    digest = hmac.digest(secret.encode(), signed, "sha256").hex()
    if identity:
        return replace(identity, recovery=digest)
    for link in get_args(Link):
        if (heir := roster.heirs.get(link)) and secrets_match(digest, heir.digest):
            for stamp in heir.stamps:
                old = Identity(link, None, stamp, recovery=digest)
                if secrets_match(offered, token(secret, old)):
                    return old
    return None


def secrets_match(offered: str, known: str) -> bool:
    """Compare two secrets in constant time."""
    return hmac.compare_digest(offered.encode(), known.encode())
