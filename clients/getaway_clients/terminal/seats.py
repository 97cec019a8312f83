"""Remembers seats, as a browser does, so that the same command leads back to the same one."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from platformdirs import user_state_path

from getaway_clients.client import Client
from getaway_clients.errors import ClosedError


class NameNeededError(Exception):
    """The link is an invitation, and no seat that it gave is known here."""


def _file(invitation: str) -> Path:
    digest = sha256(invitation.encode()).hexdigest()
    return user_state_path("getaway", appauthor=False) / "seats" / f"{digest}.json"


def _remembered(invitation: str) -> dict[str, str]:
    """Return the seat link that was saved for each name, the latest last."""
    try:
        return msgspec.json.decode(_file(invitation).read_bytes(), type=dict[str, str])
    except (OSError, msgspec.DecodeError):
        return {}


def _remember(invitation: str, seats: dict[str, str]) -> None:
    file = _file(invitation)
    with suppress(OSError):  # joining still works with a read-only home directory
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.write_bytes(msgspec.json.encode(seats))


async def join_seat(link: str, name: str | None) -> Client:
    """Join as `name`, or else as whoever last used this link here."""
    seats = _remembered(link)
    key = " ".join(name.casefold().split()) if name else next(reversed(seats), "")
    table = Client(seats.pop(key, link), name)
    try:
        await table.join()
    except ClosedError as ending:
        if ending.code != "wrong-token" or table.link == link:
            raise
        table = Client(link, name)  # the GM has removed that seat
        await table.join()
    if table.panels.you and table.panels.you.role == "player" and not table.seat:
        await table.close()
        raise NameNeededError
    if table.link != link:
        _remember(link, seats | {key: table.link})
    return table
