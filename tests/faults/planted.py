"""`getaway`, with four faults planted in it, each of which strikes every so many commands."""

from itertools import count

from msgspec.structs import replace

from getaway_events.commit import encode_commit
from getaway_events.log import Entry
from getaway_events.wire.commands import Chat
from getaway_rules.steps import RefusedError
from getaway_server.broadcast.feed import Feed
from getaway_server.cli import app
from getaway_server.room.room import Room

_submit, _write = Room.submit, Feed.write
_chats, _frames = count(), count()


async def submit(room, identity, command):
    turn = next(_chats) % 4 if isinstance(command, Chat) else None
    if turn == 0:  # acknowledged, and not stored
        return room.head.seq
    seq = await _submit(room, identity, command)
    while turn == 1:  # stored twice
        head = await room.store.head(room.id)
        again = encode_commit(replace(room.timeline[seq].commit, seq=head.seq + 1))
        if await room.store.append(room.id, head, [Entry(f"again {head.seq}", again)]):
            break
    if turn == 2:  # stored, and refused
        raise RefusedError("No.")
    return seq


def write(feed, frame):
    """Spectators miss a frame in ten, though never the last, which would be long waited for."""
    if feed.viewer.role != "spectator" or next(_frames) % 10 or b'"archived":true' in frame:
        _write(feed, frame)


Room.submit, Feed.write = submit, write
app()
