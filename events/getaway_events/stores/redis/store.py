"""The `Store` implementation for Redis and Valkey."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain, starmap
from typing import Any, Final, Self

from msgspec.structs import astuple
from redis.crc import key_slot

from getaway_events.log import (
    GLANCE,
    UNREADABLE,
    EncounterExistsError,
    Entry,
    Head,
    NoSuchEncounterError,
    StoreAwayError,
    Swaps,
    check_new_log,
    in_order,
    keys_differ,
)
from getaway_events.stores.batch import slices
from getaway_events.stores.redis import scripts
from getaway_events.stores.redis.address import parse_url
from getaway_events.stores.redis.keys import ENCOUNTERS, LIBRARY, SETTINGS, keys_of
from getaway_events.stores.redis.router import Router
from getaway_events.stores.redis.scripts import Command, Part

_PAGE: Final = 1000  # entries per XRANGE; Redis serves no other client while one runs
_DRAFT_SECONDS: Final = 60


class RedisStore:
    """A `Store` on one Redis or Valkey, a Sentinel set or a Cluster."""

    def __init__(self, router: Router, node: bytes) -> None:
        self._router = router
        self._node = node

    @classmethod
    async def open(cls, url: str, *, accept_risk: bool = False) -> Self:
        node = secrets.token_hex(8).encode()
        router = Router(parse_url(url), node, accept_risk=accept_risk)
        try:
            await router.start()
        except BaseException:
            await router.close()
            raise
        return cls(router, node)

    async def create(
        self, encounter: str, entries: Sequence[Entry], values: dict[str, str]
    ) -> None:
        check_new_log(entries)
        keys = keys_of(encounter)
        suffix = b":draft:" + secrets.token_hex(8).encode()
        draft = keys.log + suffix, keys.index + suffix
        # List the name first. The list is in another slot, so it cannot change atomically with the
        # log, and `encounters` skips a name that has no log.
        await self._call(ENCOUNTERS, ("SADD", ENCOUNTERS, encounter))
        try:
            for after, some in slices(entries):
                parts = chain.from_iterable(map(astuple, some))
                more = scripts.DRAFT(draft, _DRAFT_SECONDS, after, *parts)
                await self._router.primary(keys.slot).bulk_call(more)
            names = *draft, keys.log, keys.index, keys.values
            publish = scripts.PUBLISH(names, len(entries), *chain.from_iterable(values.items()))
            if not await self._call(keys.log, publish):
                raise EncounterExistsError(encounter)
        except (StoreAwayError, EncounterExistsError):
            # Delete the draft now. If it filled Redis, all writes would fail until it expired.
            with suppress(StoreAwayError):
                await self._call(keys.log, ("UNLINK", *draft))
            raise

    async def append(self, encounter: str, after: Head, entries: Sequence[Entry]) -> bool:
        if len(entries) > 1 and not keys_differ(entries):
            return False
        keys = keys_of(encounter)
        return await self._router.primary(keys.slot).append(keys, after, entries)

    async def read(self, encounter: str, after: int, limit: int) -> list[Entry]:
        keys = keys_of(encounter)
        entries: list[Entry] = []
        for start in range(after, after + limit, _PAGE):
            count = min(_PAGE, after + limit - start)
            primary = self._router.primary(keys.slot)
            send = primary.call if count <= GLANCE else primary.bulk_call
            rows = await send(("XRANGE", keys.log, f"{start + 1}-0", "+", "COUNT", count))
            page = in_order(dict(starmap(_numbered, rows)), start, count)
            entries += page
            if len(page) < count:
                break
        if not entries and not await self._exists(encounter):
            raise NoSuchEncounterError(encounter)
        return entries

    async def head(self, encounter: str) -> Head:
        log = keys_of(encounter).log
        for position, fields in await self._call(log, ("XREVRANGE", log, "+", "-", "COUNT", 1)):
            return Head.at(*_numbered(position, fields))
        raise NoSuchEncounterError(encounter)

    async def encounters(self) -> list[str]:
        listed = await self._call(ENCOUNTERS, ("SMEMBERS", ENCOUNTERS))
        names = sorted(name.decode() for name in listed)
        found = await asyncio.gather(*map(self._exists, names))
        return [name for name, exists in zip(names, found, strict=True) if exists]

    async def delete(self, encounter: str) -> None:
        keys = keys_of(encounter)
        everything = keys.log, keys.index, keys.values, keys.presence
        await self._call(keys.log, scripts.DELETE(everything, self._node))
        await self._call(ENCOUNTERS, ("SREM", ENCOUNTERS, encounter))

    async def values(self, encounter: str) -> dict[str, str]:
        keys = keys_of(encounter)
        words = await self._call(keys.log, scripts.VALUES((keys.log, keys.values)))
        if words is None:
            raise NoSuchEncounterError(encounter)
        return {n.decode(): v.decode() for n, v in zip(words[::2], words[1::2], strict=True)}

    async def swap(self, encounter: str, name: str, old: str | None, new: str | None) -> bool:
        keys = keys_of(encounter)
        marked = ("" if value is None else f"={value}" for value in (old, new))
        swap = scripts.SWAP((keys.log, keys.values), self._node, name, *marked)
        swapped = await self._call(keys.log, swap)
        if swapped is None:
            raise NoSuchEncounterError(encounter)
        return bool(swapped)

    async def setting(self, name: str, default: str) -> str:
        value: bytes = await self._call(SETTINGS, scripts.SETTING([SETTINGS], name, default))
        return value.decode()

    async def library(self) -> dict[str, bytes]:
        words = await self._router.primary(key_slot(LIBRARY)).bulk_call(("HGETALL", LIBRARY))
        return {key.decode(): item for key, item in zip(words[::2], words[1::2], strict=True)}

    async def swap_library(self, swaps: Swaps) -> bool:
        parts: list[Part] = []
        for key, values in swaps.items():
            parts += key, *(b"" if value is None else b"=" + value for value in values)
        swap = scripts.SWAP_LIBRARY([LIBRARY], *parts)
        return bool(await self._router.primary(key_slot(LIBRARY)).bulk_call(swap))

    async def announce(self, encounter: str, node: str, presence: str, seconds: float) -> list[str]:
        key = keys_of(encounter).presence
        notes = await self._call(key, scripts.ANNOUNCE([key], node, presence, int(seconds * 1000)))
        return [note.decode() for note in notes]

    def watch(self, encounter: str, wake: Callable[[], None]) -> Callable[[], None]:
        return self._router.watch(encounter, wake)

    async def ping(self, encounter: str | None = None) -> None:
        router = self._router
        asked = [router.primary(keys_of(encounter).slot)] if encounter else router.primaries()
        await asyncio.gather(*(primary.ping() for primary in asked))

    async def close(self) -> None:
        await self._router.close()

    async def _exists(self, encounter: str) -> bool:
        log = keys_of(encounter).log
        return bool(await self._call(log, ("EXISTS", log)))

    async def _call(self, key: bytes, command: Command) -> Any:
        return await self._router.primary(key_slot(key)).call(command)


def _numbered(position: bytes, fields: list[bytes]) -> tuple[int, Entry]:
    """Return the seq and the entry that a row of a stream holds."""
    seq = int(position.partition(b"-")[0])
    if len(fields) != 4:
        return seq, UNREADABLE
    return seq, Entry(fields[1].decode(errors="replace"), fields[3])
