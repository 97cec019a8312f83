"""Connects an encounter to a Discord channel. No answer ever includes the webhook's URL."""

from typing import Final

from msgspec.structs import replace
from starlette.responses import Response
from starlette.routing import Route

from getaway_events.wire.http import DiscordStatus, Webhook
from getaway_server.api.auth import Caller, for_gm
from getaway_server.api.bodies import reply
from getaway_server.discord import channel as channels
from getaway_server.discord.channel import VALUE, Channel, load, read_webhook, stored
from getaway_server.room.room import Room


@for_gm
async def discord(caller: Caller) -> Response:
    room = caller.room
    if caller.request.method == "PUT":
        try:
            await _connect(room, (await caller.body(Webhook)).url)
        finally:  # a swap with no answer may have happened
            room.values_changed.set()
    _, channel = await load(room.store, room.id)
    if channel is None:
        return reply(DiscordStatus(connected=False))
    return reply(DiscordStatus(not channel.refused, channel.problem))


async def _connect(room: Room, url: str | None) -> None:
    """Store the webhook. A new one starts at the present, and the same one keeps its place."""
    webhook = None if url is None else read_webhook(url)
    while True:
        value, old = await load(room.store, room.id)
        now = room.airing.timeline.head.seq
        new = None if webhook is None else Channel(webhook=webhook, since=now, cursor=now)
        if old and webhook and _goes_on(old, webhook):
            new = replace(old, webhook=webhook, refused=False, problem=None) if old.refused else old
        if new == old or await room.store.swap(room.id, VALUE, value, stored(new)):
            return


def _goes_on(old: Channel, webhook: channels.Webhook) -> bool:
    """Return whether this is the same webhook, or only mends a thread that never took a post."""
    mended = old.refused and not old.posts and old.webhook.id == webhook.id
    return mended or old.webhook == webhook


ROUTES: Final = [Route("/api/encounters/{encounter}/discord", discord, methods=["GET", "PUT"])]
