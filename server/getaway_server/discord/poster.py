"""Posts an encounter's public journal to its Discord channel, as a room's background task.

A webhook cannot tell a repeated post from a new one. So a node first stores the channel as if the
post had gone out, then sends it, and puts it back only when Discord has clearly not taken it. A
node that dies in between may lose that one post, and can never double it.
"""

import asyncio
import secrets
import ssl
from contextlib import suppress
from functools import cache
from typing import Final

import httpx
from msgspec.structs import replace

from getaway_events.log import NoSuchEncounterError, StoreAwayError
from getaway_server.discord import story
from getaway_server.discord.api import ADDRESS, REFUSALS, TIMEOUT, Answer, Api
from getaway_server.discord.channel import VALUE, Channel, PendingPost, load, stored
from getaway_server.room.background import ChangeSignal, jittered, keep_loaded
from getaway_server.room.room import Room

CLAIM: Final = 2 * TIMEOUT  # seconds for which other nodes leave a request alone
_LONGEST_RETRY: Final = 64  # intervals
# Intervals between checks for a webhook that another node has stored. That node posts meanwhile.
_IDLE_INTERVALS: Final = 15

_PROBLEMS: Final = {
    "away": "Discord cannot be reached. The posts will follow when it is back.",
    "unanswered": "Discord did not confirm the last post. It may be missing from the channel.",
    "rejected": "Discord turned down the last post (code {code}).",
    "refused": "Discord does not accept this webhook (code {code}). Make a new one, and paste it.",
}


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


class Poster:
    def __init__(self, address: str = ADDRESS, interval: float = 2.0) -> None:
        self._address = address
        self._interval = interval  # seconds between polls, and before the first retry

    async def __call__(self, room: Room) -> None:
        changes = ChangeSignal(room)
        while True:
            try:
                await self._wait_or_deliver(room, changes)
            except StoreAwayError:
                await asyncio.sleep(self._interval)
            except NoSuchEncounterError:
                return

    async def _wait_or_deliver(self, room: Room, changes: ChangeSignal) -> None:
        room.values_changed.clear()
        value, channel = await load(room.store, room.id)
        airing = room.airing
        if channel is None or channel.refused:
            # Ignore commits here, or every table without Discord would read the store for each.
            with suppress(TimeoutError):
                async with asyncio.timeout(jittered(_IDLE_INTERVALS * self._interval)):
                    await room.values_changed.wait()
        elif _has_work(room, channel):
            with keep_loaded(room):
                pause = channel.not_before - room.clock()
                if channel.pause is not None and pause > channel.pause + self._interval:
                    # A fast clock set that time. Wait only as long as was meant.
                    await asyncio.sleep(channel.pause)
                    await self._deliver(room, value, replace(channel, not_before=0))
                elif pause > 0:
                    await asyncio.sleep(min(pause, self._interval))
                else:
                    await self._deliver(room, value, channel)
        elif airing.next_due is not None:
            with keep_loaded(room):
                await changes.wait()
        else:
            await changes.wait()

    async def _deliver(self, room: Room, value: str | None, channel: Channel) -> None:
        certificates = await asyncio.to_thread(_certificates)
        async with httpx.AsyncHTTPTransport(verify=certificates) as transport:
            api = Api(transport, self._address, channel.webhook)
            await _Delivery(room, api, value, self._interval).deliver(channel)


def _has_work(room: Room, channel: Channel) -> bool:
    timeline = room.airing.timeline
    if channel.cursor > timeline.head.seq:  # another node is ahead of this one
        return False
    behind = channel.cursor < timeline.head.seq
    return bool(behind or channel.outbox or story.next_edit(channel, timeline))


def _problem(answer: Answer) -> str | None:
    if answer.verdict not in _PROBLEMS:
        return None
    return REFUSALS.get(answer.code) or _PROBLEMS[answer.verdict].format(code=answer.code)


class _ConflictError(Exception):
    """Another node, or the GM, has changed the channel."""


class _Delivery:
    """Sends all that is pending on one connection, until it must pause or another node acts."""

    def __init__(self, room: Room, api: Api, value: str | None, interval: float) -> None:
        self._room, self._api, self._value, self._interval = room, api, value, interval
        self._reachable = False

    async def deliver(self, channel: Channel) -> None:
        try:
            while _has_work(self._room, channel) and not channel.refused:
                if (pause := channel.not_before - self._room.clock()) > self._interval:
                    return
                await asyncio.sleep(pause)
                timeline = self._room.airing.timeline
                channel = await self._step(channel)
                if not (channel.outbox or story.next_edit(channel, timeline)):
                    channel = story.forget_old(channel)
                await self._store(channel)
        except _ConflictError:
            return

    async def _step(self, channel: Channel) -> Channel:
        timeline = self._room.airing.timeline
        # Posts go first, because an archived thread refuses edits until a post wakes it.
        edit = None if channel.outbox else story.next_edit(channel, timeline)
        if not (edit or channel.outbox):
            return story.read_more(channel, timeline)
        if not self._reachable:  # check first, since a post that gets no answer may be lost
            await self._claim(channel)
            answer = await self._api.check_webhook()
            if answer.verdict != "done":
                understood = answer.verdict in ("limited", "away", "refused")
                return self._after_answer(channel, answer if understood else Answer("away"))
            self._reachable = True
            return self._paused(channel, answer.pause)
        if edit and edit.post.id:
            await self._claim(channel)
            answer = await self._api.edit(edit.post.id, edit.content)
            if answer.verdict == "archived":
                return self._after_answer(replace(channel, archived=True), answer)
            return self._after_answer(channel, answer, story.after_editing(channel, edit.post))
        return await self._post(channel, channel.outbox[0])

    async def _post(self, channel: Channel, pending: PendingPost) -> Channel:
        await self._claim(story.after_sending(channel, pending.post))
        pinged = story.still_up(pending.mentions, self._room.airing.timeline.head)
        answer = await self._api.post(pending.content, pinged)
        sent = story.after_sending(channel, replace(pending.post, id=answer.message))
        return self._after_answer(channel, answer, sent)

    def _after_answer(
        self, channel: Channel, answer: Answer, done: Channel | None = None
    ) -> Channel:
        """Return the channel after an answer: `done` if the request is not to be repeated."""
        verdict, pause = answer.verdict, answer.pause
        self._reachable &= verdict not in ("away", "unanswered")
        failed = verdict in ("away", "unanswered") or (verdict == "limited" and not pause)
        if failed:
            pause = max(pause, self._interval * min(2 ** min(channel.failures, 16), _LONGEST_RETRY))
        is_over = verdict in ("done", "rejected", "unanswered")
        return replace(
            self._paused(done if done and is_over else channel, pause),
            failures=channel.failures + 1 if failed else 0,
            problem=_problem(answer),
            refused=verdict == "refused",
        )

    def _paused(self, channel: Channel, pause: float) -> Channel:
        return replace(channel, not_before=self._room.clock() + pause, pause=pause)

    async def _claim(self, channel: Channel) -> None:
        """Store a claim, which keeps other nodes from sending until it expires."""
        await self._store(replace(self._paused(channel, CLAIM), claim=secrets.token_hex(8)))

    async def _store(self, channel: Channel) -> None:
        """Swap in the channel, retrying while the store is away.

        A swap that got no answer may have succeeded, so a later failure is checked against the
        stored value.
        """
        store, encounter, new = self._room.store, self._room.id, stored(channel)
        unsure = False
        while True:
            try:
                if await store.swap(encounter, VALUE, self._value, new) or (
                    unsure and (await store.values(encounter)).get(VALUE) == new
                ):
                    self._value = new
                    return
                raise _ConflictError
            except StoreAwayError:
                unsure = True
                await asyncio.sleep(self._interval)
