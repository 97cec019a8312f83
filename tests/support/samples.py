"""Saved logs: making one from a `Play`, and opening one on a server."""

import json

from getaway_clients import Client
from getaway_server.history.logfile import checksum, write_log


def export_of(play):
    return b"".join(write_log(play.timeline, play.timeline.head))


def resealed(values):
    """An export of these lines, with checksums that are right whatever the lines hold."""
    total, lines = "", []
    for value in values:
        value = {key: item for key, item in value.items() if key != "sum"}
        total = checksum(total, json.dumps(value).encode())
        lines.append(json.dumps(value | {"sum": total}) + "\n")
    return "".join(lines).encode()


async def open_sample(server, sample):
    """Imports a file or its bytes, and gives the GM's client, for `async with`."""
    return Client((await server.host().import_encounter(sample)).links["gm"])
